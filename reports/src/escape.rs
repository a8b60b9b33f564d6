//! Keeps users' text as text, in each format.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

const ENDS_A_LINK: &AsciiSet = &CONTROLS
    .add(b'(')
    .add(b')')
    .add(b'<')
    .add(b'>')
    .add(b'|')
    .add(b'"')
    .add(b'\'')
    .add(b'`')
    .add(b'\\')
    .add(b' ');

/// The address, if it is an ordinary web address. Nothing in the result can end an attribute or a Markdown link.
pub fn safe_link(address: &str) -> Option<String> {
    let url = url::Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(utf8_percent_encode(url.as_str(), ENDS_A_LINK).to_string())
}

/// A space in place of what cannot be seen. Direction overrides go too, since they could reorder the figures after them.
pub fn visible(c: char) -> char {
    match c {
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => ' ',
        c if c.is_control() => ' ',
        c => c,
    }
}

/// Text for HTML or SVG, in an element or a quoted attribute.
pub fn escape_html(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars().map(visible) {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&#39;",
            c => escaped.push(c),
        }
    }
    escaped
}

/// Text for Markdown, in a paragraph or a table's cell.
pub fn escape_markdown(text: &str) -> String {
    let chars: Vec<char> = text.trim().chars().map(visible).skip_while(|&c| c == ' ').collect();
    let digits = chars.iter().take_while(|c| c.is_ascii_digit()).count();
    let mut escaped = String::with_capacity(text.len());
    for (index, &c) in chars.iter().enumerate() {
        let next = chars.get(index + 1).copied().unwrap_or(' ');
        let is_special = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' => true,
            '_' => !(index > 0 && chars[index - 1].is_alphanumeric() && next.is_alphanumeric()),
            // GitHub reads `$x$` as mathematics, but not a `$` before a digit as its end.
            '$' => !next.is_ascii_digit(),
            '-' | '+' | '=' => index == 0 && next != '$' && !next.is_ascii_digit(),
            '.' | ')' => index == digits && index > 0 && next == ' ',
            _ => false,
        };
        if is_special {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Escapes text, setting what the advisor put in backticks between `open` and `close`.
pub fn with_code(text: &str, escape: fn(&str) -> String, [open, close]: [&str; 2]) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " _:.-=/,".contains(c);
    let pieces: Vec<&str> = text.split('`').collect();
    let is_code = |piece: &&str| !piece.trim().is_empty() && piece.chars().all(is_plain);
    let is_well_formed =
        pieces.len() % 2 == 1 && pieces.iter().skip(1).step_by(2).all(is_code) && !text.contains("``");
    if pieces.len() == 1 || !is_well_formed {
        return escape(text);
    }
    let set = |(index, piece): (usize, &&str)| {
        if index % 2 == 1 {
            return format!("{open}{piece}{close}");
        }
        let space = |is_there: bool| if is_there { " " } else { "" };
        let words = piece.trim();
        let ends_in_space = piece.ends_with(' ') && !words.is_empty();
        format!("{}{}{}", space(piece.starts_with(' ')), escape(words), space(ends_in_space))
    };
    pieces.iter().enumerate().map(set).collect()
}
