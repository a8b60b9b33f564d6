//! Makes the end of a step's output fit to store and to show.

use secrecy::ExposeSecret;

use super::Secrets;
use crate::Redactor;
use crate::redact::MASK;

const KEPT_CHARS: usize = 2000;
const KEPT_LINES: usize = 30;
/// A shorter piece of a secret tells nothing, and would match ordinary text.
pub(super) const SHORTEST_PIECE: usize = 4;

/// `parts` are in order, and each may have been cut at either end, even within a secret.
pub(crate) fn ending(parts: &[Vec<u8>], secrets: &Secrets, redactor: &Redactor) -> String {
    let clean = |part: &Vec<u8>| {
        // A secret may hold a control character, and colours may split one, so both forms are redacted.
        let text = redactor.redact(&plain(&redactor.redact(&String::from_utf8_lossy(part))));
        let text = text.trim_matches(char::REPLACEMENT_CHARACTER).to_owned();
        secrets.values().fold(text, |text, secret| without_pieces(text, secret.expose_secret()))
    };
    let text = redactor.redact(&parts.iter().map(clean).collect::<String>());
    let text = text.trim_end();
    let by_lines = text.rmatch_indices('\n').nth(KEPT_LINES - 1).map(|(at, _)| at + 1);
    let by_chars = text.char_indices().nth_back(KEPT_CHARS - 1).map(|(at, _)| at);
    match by_lines.max(by_chars) {
        None | Some(0) => text.to_owned(),
        Some(start) => format!("…{}", &text[start..]),
    }
}

/// Masks the end of the secret at the start of the text, and its start at the end.
fn without_pieces(mut text: String, secret: &str) -> String {
    let cuts = || secret.char_indices().map(|(at, _)| at);
    let is_telling = |piece: &&str| piece.len() >= SHORTEST_PIECE;
    if let Some(piece) =
        cuts().map(|at| &secret[at..]).filter(is_telling).find(|piece| text.starts_with(piece))
    {
        text.replace_range(..piece.len(), MASK);
    }
    if let Some(piece) =
        cuts().rev().map(|at| &secret[..at]).filter(is_telling).find(|piece| text.ends_with(piece))
    {
        text.replace_range(text.len() - piece.len().., MASK);
    }
    text
}

/// The text without colours, or anything else that would steer a terminal or reorder a line.
fn plain(text: &str) -> String {
    let mut kept = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\u{1b}' if chars.next_if_eq(&'[').is_some() => {
                while chars.next_if(|c| (' '..='?').contains(c)).is_some() {}
                chars.next_if(|c| ('@'..='~').contains(c));
            }
            '\r' if chars.peek() == Some(&'\n') => {}
            '\r' | '\n' | '\u{2028}' | '\u{2029}' => kept.push('\n'),
            '\t' => kept.push(' '),
            '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            _ if c.is_control() => {}
            _ => kept.push(c),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECRET: &str = "made-up-token-0123456789";

    fn shown(output: &str) -> String {
        let redactor = Redactor::default();
        redactor.register(SECRET);
        ending(&[output.into()], &[("TOKEN".into(), SECRET.into())].into(), &redactor)
    }

    #[test]
    fn no_cut_and_no_colour_leaves_a_piece_of_a_secret() {
        assert_eq!(shown("token-0123456789 and made-up-tok"), "[redacted] and [redacted]");
        assert_eq!(shown("is made-up-\u{1b}[1;31mtoken\u{1b}[0m-0123456789."), "is [redacted].");
        for padding in KEPT_CHARS - SECRET.len()..=KEPT_CHARS {
            assert!(!shown(&format!("so {SECRET}{}", "x".repeat(padding))).contains('9'));
        }
    }

    #[test]
    fn it_is_bounded_and_cannot_steer_a_terminal() {
        assert_eq!(shown("\u{1b}[2Ja\u{7}\u{9b}\u{202e}b\0\r\n10%\r20%\tc\n\n"), "ab\n10%\n20% c");
        assert_eq!(shown(&"é".repeat(5000)).chars().count(), KEPT_CHARS + 1);
        let lines = shown(&(1..=100).map(|n| format!("{n}\n")).collect::<String>());
        assert!(lines.starts_with("…71\n") && lines.ends_with("\n100"), "{lines}");
    }
}
