//! Tells a slip, such as `Waepon` for `Weapon`, from a difference that is meant, as in `tier2`.

use unicode_normalization::UnicodeNormalization;

use crate::spell::{is_listed, lower_case_words};
use crate::suggest::{clean_key, loose};

/// In a shorter text, such as the grades `S` and `s`, letter case may carry meaning.
const SHORTEST_WITH_CASE_SLIP: usize = 3;
/// A text with more digits than this is an id, and ids are close to each other on purpose.
const MOST_DIGITS: usize = 2;
/// Shorter Korean words often differ by one jamo, as `공격` and `공력` do.
const SHORTEST_KOREAN_WORD: usize = 3;
/// Shorter English words are mostly abbreviations.
const SHORTEST_ENGLISH_WORD: usize = 4;
/// A word that no list has is taken for a code if it is shorter than this.
const SHORTEST_COINED_WORD: usize = 6;

/// Whether two close texts differ as a slip does, and not as two members of a family do.
pub(super) fn is_slip(rare: &str, common: &str) -> bool {
    if clean_key(rare) == clean_key(common) {
        // Invisible characters have a rule of their own.
        return false;
    }
    if loose(rare) == loose(common) {
        return rare.chars().count() >= SHORTEST_WITH_CASE_SLIP;
    }
    let number = digits(rare);
    if number != digits(common) || number.len() > MOST_DIGITS {
        return false;
    }
    match (rare.is_ascii(), common.is_ascii()) {
        (true, true) => is_english_slip(rare, common),
        (false, false) => is_korean_slip(rare, common),
        // A look-alike letter or the wrong input mode, unless a single sign is all there is.
        _ => common.chars().count() > 1,
    }
}

fn digits(text: &str) -> String {
    text.chars().filter(|c| c.is_numeric()).collect()
}

/// Whether exactly one word differs, and is misspelt.
fn is_english_slip(rare: &str, common: &str) -> bool {
    let typed = lower_case_words(rare);
    let meant = lower_case_words(common);
    if typed.len() != meant.len() {
        return false;
    }
    let mut changed = typed
        .iter()
        .zip(&meant)
        .filter(|(typed, meant)| typed != meant);
    match (changed.next(), changed.next()) {
        (Some((typed, meant)), None) => is_misspelling(typed, meant),
        _ => false,
    }
}

fn is_misspelling(typed: &str, meant: &str) -> bool {
    // `PATK` and `MATK`, or `typea` and `typeb`, are codes that differ on purpose.
    let is_code =
        !is_listed(meant) && (meant.len() < SHORTEST_COINED_WORD || typed[1..] == meant[1..]);
    meant.len() >= SHORTEST_ENGLISH_WORD
        && !is_code
        && !is_listed(typed)
        && strsim::osa_distance(typed, meant) == 1
}

/// There is no dictionary for Korean, so only an unfinished syllable or one wrong jamo counts.
fn is_korean_slip(rare: &str, common: &str) -> bool {
    if !is_hangul(rare) || !is_hangul(common) {
        return false;
    }
    rare.contains(is_lone_jamo)
        || (common.chars().count() >= SHORTEST_KOREAN_WORD
            && strsim::osa_distance(&as_jamo(rare), &as_jamo(common)) == 1)
}

fn is_hangul(text: &str) -> bool {
    text.chars()
        .all(|c| matches!(c, '가'..='힣' | ' ') || is_lone_jamo(c))
}

fn is_lone_jamo(c: char) -> bool {
    matches!(c, 'ㄱ'..='ㅣ')
}

fn as_jamo(text: &str) -> String {
    text.nfd().collect()
}
