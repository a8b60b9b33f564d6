//! Text from a user's file, made fit to show: on one line, and of a bounded width.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::escape::visible;

/// Wider than any id or image name in ordinary use.
const WIDEST_WORD: usize = 80;
/// Wider than any of our own paragraphs, so only one that quotes a huge label is cut.
const WIDEST_PARAGRAPH: usize = 900;

/// A label, id or heading in at most so many columns.
pub fn label(text: &str, columns: usize) -> String {
    let text: String = text.chars().map(visible).collect();
    if text.trim().width() == 0 { "(blank)".to_owned() } else { cut(text.trim(), columns) }
}

/// Sentences that may quote labels.
pub fn prose(text: &str) -> String {
    prose_within(text, WIDEST_PARAGRAPH)
}

pub fn prose_within(text: &str, columns: usize) -> String {
    let text: String = text.chars().map(visible).collect();
    let words: Vec<String> =
        text.split(' ').filter(|word| !word.is_empty()).map(|word| cut(word, WIDEST_WORD)).collect();
    cut(&words.join(" "), columns)
}

/// It drops the middle, since images and ids often differ only at the end.
fn cut(text: &str, columns: usize) -> String {
    if text.chars().map(room_for).sum::<usize>() <= columns {
        return text.to_owned();
    }
    let tail = columns / 3;
    let start: String = within(columns.saturating_sub(tail + 1), text.chars()).collect();
    let end: Vec<char> = within(tail, text.chars().rev()).collect();
    start.chars().chain(['…']).chain(end.into_iter().rev()).collect()
}

fn within(columns: usize, chars: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    chars.scan(0, move |used, c| {
        *used += room_for(c);
        (*used <= columns).then_some(c)
    })
}

/// A combining mark counts too, or any number of them would fit.
fn room_for(c: char) -> usize {
    c.width().unwrap_or_default().max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_keeps_both_ends_within_its_columns() {
        assert_eq!(label("python-3.12", 12), "python-3.12");
        assert_eq!(label("registry.example/team/app:v41", 12), "registr…:v41");
        assert_eq!(label("日本語のとても長いラベル", 12), "日本語…ベル");
        assert_eq!(label(&format!("a{}", "\u{301}".repeat(500)), 12).chars().count(), 12);
    }

    #[test]
    fn what_cannot_be_seen_becomes_a_space() {
        assert_eq!(label("a\nb\u{1b}[2J\u{202e}c", 20), "a b [2J c");
        assert_eq!(label(" \t\u{200b}", 20), "(blank)");
        assert_eq!(prose("Shrink a\r\nb."), "Shrink a b.");
    }
}
