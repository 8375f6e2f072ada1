//! Tells a slip, such as `Waepon` for `Weapon`, from a difference that is meant, as in `Night`
//! beside `Light`.

use unicode_normalization::UnicodeNormalization;

use super::labels::NUMBER;
use crate::spell::{Slip, is_listed, is_well_known, lower_case_words};
use crate::suggest::{clean_key, loose, skeleton};

/// In a shorter text, such as the grades `S` and `s`, letter case may carry meaning.
const SHORTEST_WITH_CASE_SLIP: usize = 3;
/// Shorter English words are mostly abbreviations.
const SHORTEST_WORD: usize = 3;
/// From this length on, few words are a slip apart by chance.
const SHORTEST_DISTINCTIVE_WORD: usize = 5;
/// A word that no list has is taken for a code if it is shorter than this.
const SHORTEST_COINED_WORD: usize = 6;
/// Shorter Korean and Japanese words often differ by one letter, as `전사` and `천사` do.
const SHORTEST_ASIAN_WORD: usize = 3;
/// A label with one of these is a formula, in which spaces mean nothing and a `-` is a minus.
const OPERATORS: [char; 5] = ['*', '+', '=', '<', '>'];

/// How much the difference between two labels looks like a slip, whatever their column is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// A slip could make it, and so could a designer who wants a new name.
    Possible,
    /// It would be an odd new name.
    Likely,
    /// Nobody would mean it.
    Plain,
}

/// For labels that differ only in case, spacing, look-alike letters or input mode.
pub(super) fn of_forms(rare: &str, common: &str) -> Option<Likeness> {
    let letters = common.chars().filter(|c| c.is_alphabetic()).count();
    // Invisible characters have a rule of their own.
    if clean_key(rare) == clean_key(common) || skeleton(rare) != skeleton(common) {
        return None;
    }
    if rare.is_ascii() && rare.contains(OPERATORS) {
        return None;
    }
    if differ_in_width_of_signs(rare, common) {
        return Some(Likeness::Possible);
    }
    if loose(rare) == loose(common) {
        let is_long_enough =
            letters >= SHORTEST_WITH_CASE_SLIP || (!common.is_ascii() && letters > 1);
        return is_long_enough.then_some(Likeness::Plain);
    }
    if rare.is_ascii() != common.is_ascii() {
        return (letters > 1).then_some(Likeness::Plain);
    }
    let has_sign = has_minus(rare) || has_minus(common);
    (letters >= SHORTEST_WITH_CASE_SLIP && !has_sign).then_some(Likeness::Likely)
}

/// Whether two names of several words differ as `of Fire Ball` and `of Fireball` do. Players read
/// such names, and no code compares them.
pub(super) fn are_spellings_of_a_display_name(rare: &str, common: &str) -> bool {
    let rare_words = rare.split_whitespace().count();
    let common_words = common.split_whitespace().count();
    rare_words != common_words && rare_words.min(common_words) > 1 && loose(rare) == loose(common)
}

/// A `-` before a number, or at the start of a name, is a sign and no hyphen.
fn has_minus(label: &str) -> bool {
    label.starts_with('-') || label.contains("(-") || label.contains(&format!("-{NUMBER}"))
}

/// Whether two labels of Chinese, Japanese or Korean differ only as `（` and `(` do, which is typography.
fn differ_in_width_of_signs(rare: &str, common: &str) -> bool {
    let letters = |label: &str| label.replace(|c: char| !c.is_alphanumeric(), "");
    common.contains(is_asian_letter)
        && letters(rare) == letters(common)
        && rare.nfkc().eq(common.nfkc())
}

/// Whether a label lacks a distinctive English word that another has, and so is not just another code.
pub(super) fn spoils_a_word(rare: &str, common: &str) -> bool {
    let typed = lower_case_words(rare);
    lower_case_words(common).iter().any(|word| {
        let is_long = word.len() >= SHORTEST_DISTINCTIVE_WORD && is_listed(word);
        let is_familiar = word.len() > SHORTEST_WORD && is_well_known(word);
        (is_long || is_familiar) && !typed.contains(word)
    })
}

/// For labels that are one slip apart.
pub(super) fn of_slip(rare: &str, common: &str, slip: Slip) -> Option<Likeness> {
    let difference = Difference::between(rare, common);
    let changed = || difference.typed.chars().chain(difference.meant.chars());
    if changed().all(|c| c.is_ascii_alphabetic()) {
        return of_english(rare, common, slip);
    }
    if changed().all(is_asian_letter) {
        return of_asian(&difference, slip);
    }
    // A separator may be doubled, lost or misplaced. Other signs and numbers mean something.
    let is_in_name = |c: char| c.is_alphabetic() || matches!(c, '_' | '/' | '.' | ' ');
    let is_long = common.chars().count() >= SHORTEST_COINED_WORD;
    (is_long && slip.is_mechanical() && changed().all(is_in_name)).then_some(Likeness::Likely)
}

/// What is left of two labels without the start and the end that they share.
struct Difference {
    typed: String,
    meant: String,
    /// How many letters of Chinese, Japanese or Korean the common label has.
    asian_letters: usize,
}

impl Difference {
    fn between(rare: &str, common: &str) -> Self {
        let rare: Vec<char> = rare.chars().collect();
        let common: Vec<char> = common.chars().collect();
        let head = rare.iter().zip(&common).take_while(|(a, b)| a == b).count();
        let backward = rare[head..].iter().rev().zip(common[head..].iter().rev());
        let tail = backward.take_while(|(a, b)| a == b).count();
        Self {
            typed: rare[head..rare.len() - tail].iter().collect(),
            meant: common[head..common.len() - tail].iter().collect(),
            asian_letters: common.iter().filter(|c| is_asian_letter(**c)).count(),
        }
    }
}

fn of_english(rare: &str, common: &str, slip: Slip) -> Option<Likeness> {
    let typed = lower_case_words(rare);
    let meant = lower_case_words(common);
    let pairs = typed.iter().zip(&meant);
    let changed: Vec<_> = pairs.filter(|(typed, meant)| typed != meant).collect();
    if let [(typed_word, meant_word)] = changed[..]
        && typed.len() == meant.len()
    {
        return of_words(
            typed_word,
            meant_word,
            Slip::between(typed_word, meant_word)?,
        );
    }
    // The slip moved the edge of a word, as in `FirBeall`. A word of one letter marks a variant.
    let is_variant = typed.len() != meant.len() && meant.iter().any(|word| word.len() == 1);
    let is_long = common.len() >= SHORTEST_DISTINCTIVE_WORD;
    (slip.is_mechanical() && is_long && !is_variant).then_some(Likeness::Likely)
}

fn of_words(typed: &str, meant: &str, slip: Slip) -> Option<Likeness> {
    if meant.len() < SHORTEST_WORD || is_singular_and_plural(typed, meant) {
        return None;
    }
    if is_well_known(typed) {
        return slip.is_mechanical().then_some(Likeness::Possible);
    }
    if meant.len() == SHORTEST_WORD {
        // `ATS` and `ATK` are both meant, but `AKT` and `Boww` are not.
        return match slip {
            Slip::Swapped if is_listed(meant) && !is_listed(typed) => Some(Likeness::Likely),
            Slip::Doubled => Some(Likeness::Likely),
            _ => None,
        };
    }
    if is_listed(meant) {
        Some(of_listed_word(typed, meant, slip))
    } else {
        of_coined_word(typed, meant, slip)
    }
}

fn of_listed_word(typed: &str, meant: &str, slip: Slip) -> Likeness {
    let is_distinctive = meant.len() >= SHORTEST_DISTINCTIVE_WORD;
    match slip {
        // `matk` and `typeb` are a word and a letter.
        Slip::AddedAtAnEnd => Likeness::Possible,
        _ if is_listed(typed) && !slip.is_mechanical() => Likeness::Possible,
        _ if is_listed(typed) => Likeness::Likely,
        Slip::Swapped | Slip::Doubled => Likeness::Plain,
        Slip::DroppedFirst | Slip::DroppedLast | Slip::OtherLetter => Likeness::Likely,
        _ if is_distinctive => Likeness::Plain,
        _ => Likeness::Likely,
    }
}

/// Codes and invented names come in families, which mostly differ at one end: `PATK` and `MATK`.
fn of_coined_word(typed: &str, meant: &str, slip: Slip) -> Option<Likeness> {
    let is_long = meant.len() >= SHORTEST_COINED_WORD;
    let has_same_ends = typed[..1] == meant[..1] && typed.ends_with(&meant[meant.len() - 1..]);
    match slip {
        Slip::Swapped | Slip::Doubled if is_long => Some(Likeness::Plain),
        Slip::Swapped | Slip::Doubled | Slip::Dropped => Some(Likeness::Likely),
        _ if is_long && has_same_ends => Some(Likeness::Likely),
        _ if is_long => Some(Likeness::Possible),
        _ => None,
    }
}

pub(super) fn is_singular_and_plural(a: &str, b: &str) -> bool {
    let is_plural_of = |plural: &str, singular: &str| {
        // `bonu` is no singular, and `bosss` no plural.
        plural.strip_suffix('s') == Some(singular)
            && !singular.ends_with('s')
            && (is_listed(singular) || !is_listed(plural))
    };
    is_plural_of(a, b) || is_plural_of(b, a)
}

/// There is no dictionary for these languages, so only the kind of difference counts.
fn of_asian(difference: &Difference, slip: Slip) -> Option<Likeness> {
    if difference.typed.contains(is_lone_jamo) {
        return Some(Likeness::Plain);
    }
    let is_long = difference.asian_letters >= SHORTEST_ASIAN_WORD;
    match slip {
        _ if difference.asian_letters == 1 => None,
        Slip::Swapped | Slip::Doubled => Some(Likeness::Likely),
        // A kana is only a sound, but without a syllable of Chinese or Korean a word is often another.
        Slip::Dropped if difference.meant.chars().all(is_kana) => Some(Likeness::Likely),
        Slip::Dropped | Slip::DroppedLast if is_long => Some(Likeness::Possible),
        Slip::OtherLetter if are_nearly_one_letter(&difference.typed, &difference.meant) => {
            Some(if is_long {
                Likeness::Likely
            } else {
                Likeness::Possible
            })
        }
        // Another character is another word, as in `火属性` and `水属性`.
        _ => None,
    }
}

/// Whether two syllables differ in one jamo, or two kana in their size, voicing or script.
fn are_nearly_one_letter(typed: &str, meant: &str) -> bool {
    let is_hangul = |text: &str| text.chars().all(|c| matches!(c, '가'..='힣'));
    if is_hangul(typed) && is_hangul(meant) {
        let typed: String = typed.nfd().collect();
        let meant: String = meant.nfd().collect();
        return Slip::between(&typed, &meant).is_some();
    }
    typed.nfd().next().map(plain_kana) == meant.nfd().next().map(plain_kana)
}

/// The full-sized katakana that a kana, or a character that looks like one, stands for.
fn plain_kana(c: char) -> char {
    const SMALL_OR_ALIKE: &str = "ァィゥェォッャュョ一力工口卜二夕ンシ";
    const PLAIN: &str = "アイウエオツヤユヨーカエロトニタソツ";
    const HIRAGANA_TO_KATAKANA: u32 = 'ア' as u32 - 'あ' as u32;
    let katakana = match c {
        'ぁ'..='ゖ' => char::from_u32(u32::from(c) + HIRAGANA_TO_KATAKANA).unwrap_or(c),
        _ => c,
    };
    let mut pairs = SMALL_OR_ALIKE.chars().zip(PLAIN.chars());
    let pair = pairs.find(|(alike, _)| *alike == katakana);
    pair.map_or(katakana, |(_, plain)| plain)
}

fn is_asian_letter(c: char) -> bool {
    matches!(c, '一'..='鿿' | '가'..='힣') || is_kana(c) || is_lone_jamo(c)
}

fn is_kana(c: char) -> bool {
    matches!(c, 'ぁ'..='ヿ')
}

fn is_lone_jamo(c: char) -> bool {
    matches!(c, 'ㄱ'..='ㅣ')
}
