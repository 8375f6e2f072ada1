//! Makes visible what a reader could not see in a value, such as a space at its end.

use unicode_normalization::char::is_combining_mark;

use crate::suggest::is_invisible;

const VISIBLE_SPACE: char = '␣';

/// A text with a stand-in for each character that would pass unseen beside the `other` text, if it
/// has any.
pub(super) fn revealed(text: &str, other: &str) -> Option<String> {
    let mut shown = String::new();
    for (at, c) in text.char_indices() {
        if c == ' ' && is_unseen_space(&text[..at], &text[at + 1..]) {
            shown.push(VISIBLE_SPACE);
        } else if is_unseen(c, other) && !other.contains(c) {
            shown.push_str(&format!("<U+{:04X}>", u32::from(c)));
        } else {
            shown.push(c);
        }
    }
    (shown != text).then_some(shown)
}

/// Only a single space between two words shows.
fn is_unseen_space(before: &str, after: &str) -> bool {
    before.is_empty() || after.is_empty() || before.ends_with(' ') || after.starts_with(' ')
}

fn is_unseen(c: char, other: &str) -> bool {
    let is_odd_space = c.is_whitespace() && c != ' ';
    let is_hangul_piece = matches!(c, '\u{1100}'..='\u{11FF}');
    let is_greek_or_cyrillic = matches!(c, '\u{370}'..='\u{4FF}');
    is_odd_space
        || is_invisible(c)
        || is_hangul_piece
        || (is_combining_mark(c) && !other.contains(is_combining_mark))
        || (is_greek_or_cyrillic && other.is_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_cannot_be_seen_gets_a_stand_in() {
        for (text, other, shown) in [
            ("Clear ", "Clear", Some("Clear␣")),
            ("a  b", "a b", Some("a␣␣b")),
            ("a\u{A0}b", "a b", Some("a<U+00A0>b")),
            ("Cl\u{435}ar", "Clear", Some("Cl<U+0435>ar")),
            ("e\u{301}", "é", Some("e<U+0301>")),
            ("Big Sowrd", "Big Sword", None),
            ("мечь", "меч", None),
        ] {
            assert_eq!(revealed(text, other).as_deref(), shown);
        }
    }
}
