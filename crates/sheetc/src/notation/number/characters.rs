//! The other forms in which keyboards type the characters of a number.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::suggest::is_invisible;

/// The text, trimmed, with full-width forms, odd spaces and minus signs made plain.
pub(crate) fn ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text.trim());
    }
    Cow::Owned(with_plain_characters(text))
}

fn with_plain_characters(text: &str) -> String {
    let visible = text.chars().filter(|c| !is_invisible(*c));
    let plain: String = visible.map(plain_character).collect();
    plain.trim().to_owned()
}

fn plain_character(c: char) -> char {
    const MINUS_SIGN: char = '\u{2212}';
    const CURLY_APOSTROPHE: char = '\u{2019}';
    match c {
        MINUS_SIGN => '-',
        CURLY_APOSTROPHE => '\'',
        // Only the full-width block is folded: `2²` and `①` are not digits.
        '\u{FF01}'..='\u{FF5E}' => c.nfkc().next().unwrap_or(c),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printable_ascii_needs_no_folding() {
        let printable: String = (' '..='~').chain([' ']).collect();
        assert_eq!(ascii(&printable), with_plain_characters(&printable));
    }
}
