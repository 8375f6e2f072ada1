//! Scores the words that may have been meant, and picks the one that clearly was.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Score;
use super::lists::{Tier, is_listed, tier};
use super::slips::each_origin;
use super::threshold::{LONG_WORD, required_score};
use super::vocabulary::{JUDGED_LENGTHS, Vocabulary};

/// How far the best candidate's score must be ahead of an unrelated one's.
const WINNING_MARGIN: Score = 2;
/// From this length on, a word that is two slips from one of the project's is no coincidence.
const SHORTEST_WITH_TWO_SLIPS: usize = 9;
/// People seldom get the start of a word wrong, so two slips must leave this many letters alone.
const SAME_FIRST_LETTERS: usize = 2;
/// Jargon of up to this length is mostly abbreviations, which are near too many other things.
const LONGEST_ABBREVIATION: usize = 4;

/// A word that the project uses scores at least this, however rare it is elsewhere.
const USED_AT_ALL: Score = 3;
/// What is added for a word in one name, in two, and in more.
const BONUS_FOR_ONE_USE: Score = 3;
const BONUS_FOR_TWO_USES: Score = 4;
const BONUS_FOR_WIDE_USE: Score = 5;

/// Each word that may have been meant, with its score.
type Candidates = BTreeMap<String, Score>;

/// The word that was meant, if this one is wrong and one candidate is clearly the best.
pub(super) fn meant_word(vocabulary: &Vocabulary, word: &str) -> Option<String> {
    let required = required_score(vocabulary, word)?;
    let mut candidates = one_slip_away(vocabulary, word);
    if candidates.is_empty() && required == LONG_WORD && word.len() >= SHORTEST_WITH_TWO_SLIPS {
        candidates = two_slips_away(vocabulary, word);
    }
    let (best, &score) = candidates
        .iter()
        .max_by_key(|(candidate, score)| (**score, Reverse(candidate.len())))?;
    let has_rival = candidates.iter().any(|(other, other_score)| {
        score - other_score < WINNING_MARGIN && !are_forms_of_one_word(best, other)
    });
    (score >= required && !has_rival).then(|| best.clone())
}

/// `reward` and `rewards` do not compete.
fn are_forms_of_one_word(a: &str, b: &str) -> bool {
    a.starts_with(b) || b.starts_with(a)
}

fn one_slip_away(vocabulary: &Vocabulary, word: &str) -> Candidates {
    let mut candidates = Candidates::new();
    each_origin(word, |origin, slip_score| {
        if origin.len() < *JUDGED_LENGTHS.start() {
            return;
        }
        let Some(word_score) = word_score(vocabulary, origin) else {
            return;
        };
        // Two unlisted words that are used as often say nothing about each other.
        if is_listed(origin) || vocabulary.uses(origin) > vocabulary.uses(word) {
            let best = candidates.entry(origin.to_owned()).or_insert(Score::MIN);
            *best = (*best).max(word_score + slip_score);
        }
    });
    candidates
}

/// The project's own words that are two slips from a long word.
fn two_slips_away(vocabulary: &Vocabulary, word: &str) -> Candidates {
    vocabulary
        .own_words_from(&word[..SAME_FIRST_LETTERS])
        .filter(|own| own.len().abs_diff(word.len()) <= 1)
        .filter(|own| strsim::osa_distance(own, word) == 2)
        .map(|own| (own.to_owned(), LONG_WORD))
        .collect()
}

/// How likely a word is to be wanted in a name of this project, if at all.
fn word_score(vocabulary: &Vocabulary, word: &str) -> Option<Score> {
    let listed = score_in_lists(word);
    let used = listed.unwrap_or(USED_AT_ALL).max(USED_AT_ALL);
    match (vocabulary.uses(word), listed) {
        (0, _) if vocabulary.is_foreign => None,
        (0, _) => listed,
        // An unlisted word in one name may be a typo itself, and one in two names a copied typo.
        (1, None) => None,
        (2, None) => Some(USED_AT_ALL),
        (1, Some(_)) => Some(used + BONUS_FOR_ONE_USE),
        (2, Some(_)) => Some(used + BONUS_FOR_TWO_USES),
        _ => Some(used + BONUS_FOR_WIDE_USE),
    }
}

/// How likely a word is in the names of any game.
fn score_in_lists(word: &str) -> Option<Score> {
    Some(match tier(word)? {
        Tier::Everyday => 6,
        Tier::Common => 4,
        Tier::Jargon if word.len() > LONGEST_ABBREVIATION => 4,
        Tier::Jargon | Tier::Ordinary => 2,
        Tier::Uncommon => 1,
        Tier::Rare => -1,
    })
}
