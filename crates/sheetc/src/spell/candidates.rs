//! The words that may have been meant in place of one that was typed.

use super::Bits;
use super::habits::{Habit, Habits};
use super::lists::{Tier, is_listed, tier};
use super::parts::{glued_ends, glued_starts};
use super::slips::{Slip, each_origin};
use super::vocabulary::Vocabulary;

/// Shorter words are near too many things, and all the more so inside a glued name.
const SHORTEST_WORD: usize = 3;
const SHORTEST_GLUED_WORD: usize = 4;
/// An abbreviation is often a slip away from a shorter word of the project's by chance.
const SHORTEST_PRECEDENT: usize = 5;
/// A word of this length is seldom near another by chance, so it need not be as common.
const LONG_WORD: usize = 8;
/// From this length on, a word that is two slips from one of the project's is no coincidence.
const SHORTEST_WITH_TWO_SLIPS: usize = 9;
/// People seldom get the start of a word wrong, so two slips must leave this many letters alone.
const SAME_FIRST_LETTERS: usize = 2;
const TWO_SLIPS: Bits = 16.0;
/// For the same reason, `itme` is `item` before it is `time`.
const AT_THE_START: Bits = 1.0;
/// But a letter and a word are seldom by chance one of the project's words, begun on the next key.
const OWN_WORD_MISSTRUCK: Bits = -3.0;

pub(super) struct Candidate {
    pub(super) text: String,
    /// How unlikely it is that this was wanted, and that a slip in it gave what was typed.
    cost: Bits,
    /// Whether it is several words run together.
    is_glued: bool,
    /// Whether it is a whole word that another name of the project spells rightly.
    pub(super) has_precedent: bool,
}

impl Candidate {
    pub(super) fn cost(&self, habits: &Habits) -> Bits {
        if self.is_glued {
            self.cost + habits.cost(Habit::Glued)
        } else {
            self.cost
        }
    }
}

/// Each word, or run of words, that is a slip away from a lower-case ASCII word.
pub(super) fn candidates(vocabulary: &Vocabulary, word: &str) -> Vec<Candidate> {
    let starts = glued_starts(vocabulary, word);
    let ends = glued_ends(vocabulary, word);
    let mut found = Vec::new();
    for (start, before) in starts.iter().enumerate() {
        for (end_length, after) in ends.iter().enumerate() {
            let end = word.len() - end_length;
            if (before + after).is_finite() && start + SHORTEST_WORD <= end {
                let piece = Piece {
                    word,
                    start,
                    end,
                    cost_of_rest: before + after,
                };
                piece.add_candidates(vocabulary, &mut found);
            }
        }
    }
    if found.is_empty() && word.len() >= SHORTEST_WITH_TWO_SLIPS {
        return two_slips_away(vocabulary, word);
    }
    found
}

/// The part of a word that may hold the slip, because the rest is whole words.
struct Piece<'a> {
    word: &'a str,
    start: usize,
    end: usize,
    cost_of_rest: Bits,
}

impl Piece<'_> {
    fn add_candidates(&self, vocabulary: &Vocabulary, found: &mut Vec<Candidate>) {
        let typed = &self.word[self.start..self.end];
        let is_glued = typed.len() < self.word.len();
        each_origin(typed, |origin| {
            let Some(word_cost) = vocabulary.cost(origin) else {
                return;
            };
            if !may_be_suggested(vocabulary, origin, typed, is_glued) {
                return;
            }
            let Some(slip) = Slip::between(typed, origin) else {
                return;
            };
            let is_at_start = typed[..1] != origin[..1] && slip != Slip::DroppedFirst;
            let for_start = match slip {
                _ if !is_at_start => 0.0,
                Slip::NearLetter if !is_glued && vocabulary.is_own(origin) => OWN_WORD_MISSTRUCK,
                _ => AT_THE_START,
            };
            found.push(Candidate {
                text: [&self.word[..self.start], origin, &self.word[self.end..]].concat(),
                cost: self.cost_of_rest + word_cost + slip.cost(origin.len()) + for_start,
                is_glued,
                has_precedent: !is_glued
                    && origin.len() >= SHORTEST_PRECEDENT
                    && vocabulary.is_own(origin),
            });
        });
    }
}

/// A correction is never a rare word, unless the project itself uses that word.
fn may_be_suggested(vocabulary: &Vocabulary, origin: &str, typed: &str, is_glued: bool) -> bool {
    let (shortest, rarest) = if is_glued {
        (SHORTEST_GLUED_WORD, Tier::Common)
    } else if origin.len() >= LONG_WORD {
        (LONG_WORD, Tier::Uncommon)
    } else {
        (SHORTEST_WORD, Tier::Ordinary)
    };
    let is_its_plural = origin.strip_suffix('s') == Some(typed);
    if origin.len() < shortest || (is_its_plural && (is_listed(typed) || !is_listed(origin))) {
        return false;
    }
    // A letter before a short word is a prefix even if the word starts with it, as in `mmax`.
    if origin.len() == SHORTEST_WORD && typed[1..] == *origin {
        return false;
    }
    let uses = vocabulary.uses(origin);
    if typed.len() == SHORTEST_WORD {
        // Any three letters may be an abbreviation, unless they are most of a much-used word.
        let is_much_used = uses.names > 0 || tier(origin) == Some(Tier::Everyday);
        let slip = Slip::between(typed, origin);
        if !is_much_used || slip != Some(Slip::Dropped) {
            return false;
        }
    }
    if !is_listed(origin) {
        // Two unlisted words that are used as often say nothing about each other.
        return uses.times > 2 * vocabulary.uses(typed).times;
    }
    uses.names > 0 || tier(origin).is_some_and(|tier| tier <= rarest)
}

/// The project's own words that are two slips from a long word.
fn two_slips_away(vocabulary: &Vocabulary, word: &str) -> Vec<Candidate> {
    vocabulary
        .own_words_from(&word[..SAME_FIRST_LETTERS])
        .filter(|own| own.len().abs_diff(word.len()) <= 1)
        .filter(|own| strsim::osa_distance(own, word) == 2)
        .filter_map(|own| {
            Some(Candidate {
                text: own.to_owned(),
                cost: vocabulary.cost(own)? + TWO_SLIPS,
                is_glued: false,
                has_precedent: false,
            })
        })
        .collect()
}
