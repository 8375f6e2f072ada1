//! The forms in which texts are compared, from strictest to loosest.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Whether a character takes no room on screen, so that its author cannot know of it.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{61C}' | '\u{180E}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{3164}' | '\u{FEFF}' | '\u{FFA0}')
        || (c.is_control() && !c.is_whitespace())
}

/// A key as its author sees it: trimmed, composed, and free of invisible characters.
pub(crate) fn clean_key(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_graphic())
        || (!text.contains(is_invisible) && is_nfc(text))
    {
        return Cow::Borrowed(text.trim());
    }
    let visible: String = text.chars().filter(|c| !is_invisible(*c)).nfc().collect();
    Cow::Owned(visible.trim().to_owned())
}

/// A header or an enum's name without letter case, spaces, `_` and normal form.
pub(crate) fn loose(text: &str) -> String {
    let kept = |c: &char| *c != '_' && !c.is_whitespace() && !is_invisible(*c);
    if text.is_ascii() {
        return text
            .chars()
            .filter(kept)
            .map(|c| c.to_ascii_lowercase())
            .collect();
    }
    text.chars()
        .filter(kept)
        .nfkc()
        .flat_map(char::to_lowercase)
        .collect()
}

/// What is left of a text when all that looks alike is made equal.
///
/// Hangul becomes the keys that type it on the standard two-set keyboard. That measures Korean
/// slips by jamo, and makes text typed in the wrong input mode equal to what was meant.
pub(super) fn skeleton(text: &str) -> Vec<char> {
    let mut out = Vec::with_capacity(text.len());
    let mut push = |c: char| match keystrokes(c) {
        Some(keys) => out.extend(keys.chars()),
        None if matches!(c, '_' | '-') || c.is_whitespace() || is_invisible(c) => {}
        None if c.is_ascii() => out.push(look_alike(c.to_ascii_lowercase())),
        None => out.extend(c.to_lowercase().map(look_alike)),
    };
    if text.is_ascii() {
        text.chars().for_each(&mut push);
    } else {
        text.nfkd().for_each(&mut push);
    }
    out
}

fn look_alike(c: char) -> char {
    const FOREIGN: &str = "авсԁеһніјкморѕтухαβεηικμνορτυχζ";
    const LATIN: &str = "abcdehhijkmopstyxabehikmnoptyxz";
    match c {
        '0' => 'o',
        '1' => 'l',
        _ if c.is_ascii() => c,
        _ => FOREIGN
            .chars()
            .zip(LATIN.chars())
            .find(|(foreign, _)| *foreign == c)
            .map_or(c, |(_, latin)| latin),
    }
}

fn keystrokes(jamo: char) -> Option<&'static str> {
    const LEADS: [&str; 19] = [
        "r", "r", "s", "e", "e", "f", "a", "q", "q", "t", "t", "d", "w", "w", "c", "z", "x", "v",
        "g",
    ];
    const VOWELS: [&str; 21] = [
        "k", "o", "i", "o", "j", "p", "u", "p", "h", "hk", "ho", "hl", "y", "n", "nj", "np", "nl",
        "b", "m", "ml", "l",
    ];
    const TAILS: [&str; 27] = [
        "r", "r", "rt", "s", "sw", "sg", "e", "f", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "a",
        "q", "qt", "t", "t", "d", "w", "c", "z", "x", "v", "g",
    ];
    let code = jamo as usize;
    match jamo {
        '\u{1100}'..='\u{1112}' => Some(LEADS[code - 0x1100]),
        '\u{1161}'..='\u{1175}' => Some(VOWELS[code - 0x1161]),
        '\u{11A8}'..='\u{11C2}' => Some(TAILS[code - 0x11A8]),
        // The two clusters that decompose to archaic leading consonants when they stand alone.
        '\u{111A}' => Some("fg"),
        '\u{1121}' => Some("qt"),
        _ => None,
    }
}
