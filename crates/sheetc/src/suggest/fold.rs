//! The forms in which two texts count as the same key or the same name.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Whether a character takes no room on screen, so that its author cannot know of it.
pub(crate) fn is_invisible(c: char) -> bool {
    match c {
        // A soft hyphen, zero-width spaces and joiners, and a byte-order mark.
        '\u{AD}' | '\u{180E}' | '\u{200B}'..='\u{200D}' | '\u{2060}'..='\u{2065}' | '\u{FEFF}' => {
            true
        }
        // Marks that set the direction of writing.
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
            true
        }
        // Hangul fillers.
        '\u{3164}' | '\u{FFA0}' => true,
        _ => c.is_control() && !c.is_whitespace(),
    }
}

/// A key as its author sees it: trimmed, composed, and free of invisible characters.
pub(crate) fn clean_key(text: &str) -> Cow<'_, str> {
    let is_plain_ascii = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain_ascii || (!text.contains(is_invisible) && is_nfc(text)) {
        return Cow::Borrowed(text.trim());
    }
    Cow::Owned(clean_any_key(text))
}

fn clean_any_key(text: &str) -> String {
    let visible: String = text.chars().filter(|c| !is_invisible(*c)).nfc().collect();
    visible.trim().to_owned()
}

/// A header or an enum's name without letter case, spaces, `_` and normal form.
pub(crate) fn loose(text: &str) -> String {
    if text.is_ascii() {
        let chars = significant_chars(text);
        return chars.map(|c| c.to_ascii_lowercase()).collect();
    }
    loose_in_any_script(text)
}

fn loose_in_any_script(text: &str) -> String {
    let composed = significant_chars(text).nfkc();
    composed.flat_map(char::to_lowercase).collect()
}

fn significant_chars(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|c| *c != '_' && !c.is_whitespace() && !is_invisible(*c))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::{config, text_of};

    const PIECES: &[&str] = &[
        "a", "Z", "7", "_", "-", " ", "\t", "\u{1}", "\u{7F}", "é", "\u{301}", "농", "\u{1102}",
        "\u{1169}", "Ｗ", "\u{200B}", "\u{A0}",
    ];

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn the_short_cuts_agree_with_the_general_forms(text in text_of(PIECES, 4)) {
            prop_assert_eq!(clean_key(&text), clean_any_key(&text));
            prop_assert_eq!(loose(&text), loose_in_any_script(&text));
        }
    }
}
