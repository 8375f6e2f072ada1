//! How much evidence it takes to say that a word is misspelt.
//!
//! The more a word looks like one that somebody meant to type, the higher the score that another
//! word needs in order to overrule it.

use super::Score;
use super::lists::{Tier, english_tier, is_listed, tier};
use super::morphology::{has_ending, has_prefix, is_plural, is_three_words, is_two_words};
use super::vocabulary::{JUDGED_LENGTHS, Vocabulary};

/// Well-known words run together. Only a likely slip from a much-used word outweighs this, as
/// `material` does `materail`.
const SOUND_COMPOUND: Score = 13;
/// A real but rare word, which only a word that the project uses can outweigh.
const RARE_WORD: Score = 11;
/// A word that English allows and the lists lack, such as `craftable`.
const POSSIBLE_WORD: Score = 8;
/// Nearly any four letters are one slip from some word.
const FOUR_LETTERS: Score = 7;
/// A listed stem with `ed` or `ing`, such as `stoped`.
const UNLISTED_INFLECTION: Score = 6;
const FIVE_OR_SIX_LETTERS: Score = 4;
const SEVEN_LETTERS: Score = 2;
/// Eight letters or more are seldom near a word by chance, so any candidate will do.
pub(super) const LONG_WORD: Score = 1;

const DERIVING_PREFIXES: &[&str] = &["un", "re", "de", "non", "pre", "anti"];
const DERIVING_ENDINGS: &[&str] = &["able", "er", "ers", "or", "less", "ness", "ize", "ized"];

/// A shorter word of the project's turns up inside others by chance.
const SHORTEST_OWN_PART: usize = 3;
/// So does a shorter word of everyday English.
const SHORTEST_COMMON_PART: usize = 4;

/// The score that a candidate needs in order to overrule a word; `None` if nothing can.
pub(super) fn required_score(vocabulary: &Vocabulary, word: &str) -> Option<Score> {
    if !JUDGED_LENGTHS.contains(&word.len()) || vocabulary.is_widely_used(word) {
        return None;
    }
    match tier(word) {
        Some(Tier::Rare) => Some(RARE_WORD),
        Some(_) => None,
        None if is_regular_inflection(vocabulary, word) => None,
        None => Some(required_for_unlisted(vocabulary, word)),
    }
}

fn required_for_unlisted(vocabulary: &Vocabulary, word: &str) -> Score {
    let is_sound = |part: &str| is_well_known(vocabulary, part);
    if is_two_words(word, is_sound) || is_three_words(word, is_sound) {
        return SOUND_COMPOUND;
    }
    let is_stem = |part: &str| is_ordinary(vocabulary, part);
    if has_ending(word, DERIVING_ENDINGS, is_stem)
        || has_prefix(word, DERIVING_PREFIXES, is_stem)
        || is_two_words(word, is_stem)
    {
        return POSSIBLE_WORD;
    }
    if has_ending(word, &["ed", "ing"], is_listed) {
        return UNLISTED_INFLECTION;
    }
    match word.len() {
        4 => FOUR_LETTERS,
        5 | 6 => FIVE_OR_SIX_LETTERS,
        7 => SEVEN_LETTERS,
        _ => LONG_WORD,
    }
}

/// Whether a word is a plural, or a form of a word that games have coined, as `debuffed` is.
fn is_regular_inflection(vocabulary: &Vocabulary, word: &str) -> bool {
    // The English list has every form of its own words, so one that it lacks is wrong.
    let is_coined = |stem: &str| is_domain_word(vocabulary, stem) && english_tier(stem).is_none();
    is_plural(word, |stem| is_ordinary(vocabulary, stem))
        || has_ending(word, &["es", "ed", "ing"], is_coined)
}

/// Whether a word belongs to game data in general, or to this project.
fn is_domain_word(vocabulary: &Vocabulary, word: &str) -> bool {
    tier(word).is_some_and(|tier| tier <= Tier::Jargon)
        || (word.len() >= SHORTEST_OWN_PART && vocabulary.is_own(word))
}

/// Whether a word is a domain word or among the most common in English.
fn is_well_known(vocabulary: &Vocabulary, word: &str) -> bool {
    is_domain_word(vocabulary, word)
        || (word.len() >= SHORTEST_COMMON_PART && tier(word) == Some(Tier::Common))
}

/// Whether a word is a domain word or one that most speakers of English use.
fn is_ordinary(vocabulary: &Vocabulary, word: &str) -> bool {
    is_domain_word(vocabulary, word) || tier(word).is_some_and(|tier| tier <= Tier::Ordinary)
}
