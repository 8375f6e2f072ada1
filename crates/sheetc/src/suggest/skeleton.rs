//! What is left of a text when all that looks alike is made equal.

use unicode_normalization::UnicodeNormalization;

use super::fold::is_invisible;

/// The characters by which a text is compared with known names.
///
/// Hangul becomes the keys that type it on the standard two-set keyboard. That measures Korean
/// slips by jamo, and makes text typed in the wrong input mode equal to what was meant.
pub(crate) fn skeleton(text: &str) -> Vec<char> {
    if text.is_ascii() {
        let mut skeleton = Vec::with_capacity(text.len());
        let chars = text.chars().filter(|c| !is_ignored(*c));
        skeleton.extend(chars.map(|c| look_alike(c.to_ascii_lowercase())));
        return skeleton;
    }
    skeleton_in_any_script(text)
}

fn skeleton_in_any_script(text: &str) -> Vec<char> {
    let mut skeleton = Vec::with_capacity(text.len());
    for c in text.nfkd() {
        if let Some(keys) = keystrokes(c) {
            skeleton.extend(keys.chars());
        } else if !is_ignored(c) {
            skeleton.extend(c.to_lowercase().map(look_alike));
        }
    }
    skeleton
}

fn is_ignored(c: char) -> bool {
    matches!(c, '_' | '-') || c.is_whitespace() || is_invisible(c)
}

/// The Latin letter that a digit or a lower-case letter can be taken for.
fn look_alike(c: char) -> char {
    const CYRILLIC_AND_GREEK: &str = "авсԁеһніјкморѕтухαβεηικμνορτυχζ";
    const LATIN: &str = "abcdehhijkmopstyxabehikmnoptyxz";
    match c {
        '0' => 'o',
        '1' => 'l',
        _ if c.is_ascii() => c,
        _ => CYRILLIC_AND_GREEK
            .chars()
            .zip(LATIN.chars())
            .find(|(foreign, _)| *foreign == c)
            .map_or(c, |(_, latin)| latin),
    }
}

/// The keys that type a Hangul jamo, without Shift. Each list is in Unicode's order.
fn keystrokes(jamo: char) -> Option<&'static str> {
    const INITIALS: [&str; 19] = [
        "r", "r", "s", "e", "e", "f", "a", "q", "q", "t", "t", "d", "w", "w", "c", "z", "x", "v",
        "g",
    ];
    const VOWELS: [&str; 21] = [
        "k", "o", "i", "o", "j", "p", "u", "p", "h", "hk", "ho", "hl", "y", "n", "nj", "np", "nl",
        "b", "m", "ml", "l",
    ];
    const FINALS: [&str; 27] = [
        "r", "r", "rt", "s", "sw", "sg", "e", "f", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "a",
        "q", "qt", "t", "t", "d", "w", "c", "z", "x", "v", "g",
    ];
    let code = jamo as usize;
    match jamo {
        '\u{1100}'..='\u{1112}' => Some(INITIALS[code - 0x1100]),
        '\u{1161}'..='\u{1175}' => Some(VOWELS[code - 0x1161]),
        '\u{11A8}'..='\u{11C2}' => Some(FINALS[code - 0x11A8]),
        // The two clusters that decompose to archaic leading consonants when they stand alone.
        '\u{111A}' => Some("fg"),
        '\u{1121}' => Some("qt"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ascii_short_cut_agrees_with_the_general_form() {
        let all_ascii: String = ('\0'..='\u{7F}').collect();
        assert_eq!(skeleton(&all_ascii), skeleton_in_any_script(&all_ascii));
    }
}
