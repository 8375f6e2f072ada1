//! How unlikely it is that a word was meant as it is typed.

use super::habits::{Habit, Habits};
use super::letters::cost_as_invented;
use super::lists::{Tier, english_tier, is_well_known, tier};
use super::morphology::{has_ending, has_prefix, is_plural};
use super::parts::{cost_as_clipped, glued_starts};
use super::romanised::cost_as_romanised;
use super::vocabulary::Vocabulary;
use super::{Bits, IMPOSSIBLE};

/// A word that English allows and the lists lack, such as `craftable`.
const DERIVED_WORD: Bits = 23.0;
/// Shorter jargon starts too many other words: `seped` is no form of `sep`.
const SHORTEST_COINED_STEM: usize = 4;
const DERIVING_PREFIXES: &[&str] = &["un", "re", "de", "non", "pre", "anti"];
const DERIVING_ENDINGS: &[&str] = &["able", "er", "ers", "or", "less", "ness", "ize", "ized"];

/// What a word costs in each way in which it can be meant.
pub(super) struct Readings {
    /// As a word of English, whatever the project's habits.
    english: Bits,
    by_habit: [Bits; Habit::ALL.len()],
}

impl Readings {
    pub(super) fn of(vocabulary: &Vocabulary, word: &str) -> Self {
        Self {
            english: cost_as_english(vocabulary, word),
            by_habit: Habit::ALL.map(|habit| match habit {
                Habit::Glued => glued_starts(vocabulary, word)[word.len()],
                Habit::Clipped => cost_as_clipped(vocabulary, word),
                Habit::Romanised => cost_as_romanised(word),
                Habit::Invented => cost_as_invented(word),
            }),
        }
    }

    /// The cost of the likeliest reading in a project with these habits.
    pub(super) fn cost(&self, habits: &Habits) -> Bits {
        let costs = Habit::ALL.map(|habit| self.cost_by(habit, habits));
        costs.into_iter().fold(self.english, Bits::min)
    }

    /// The habit that the word shows, unless it is English.
    pub(super) fn habit(&self) -> Option<Habit> {
        let usual = Habits::default();
        let least = self.cost(&usual);
        let mut habits = Habit::ALL.into_iter();
        habits.find(|habit| self.cost_by(*habit, &usual) <= least)
    }

    fn cost_by(&self, habit: Habit, habits: &Habits) -> Bits {
        habits.cost(habit) + self.by_habit[habit as usize]
    }
}

/// How unlikely it is that somebody who wants an unusual word types these lower-case ASCII letters.
pub(crate) fn strangeness(word: &str) -> Bits {
    let readings = Readings::of(&Vocabulary::default(), word);
    let costs = readings.by_habit.into_iter();
    costs.fold(readings.english, Bits::min)
}

/// Whether a word is beyond doubt: well known, the project's own, or a regular form of such a word.
pub(super) fn is_plain(vocabulary: &Vocabulary, word: &str) -> bool {
    let is_stem = |stem: &str| is_well_known(stem) || vocabulary.is_widely_used(stem);
    // The English list has every form of its own words, so one that it lacks is wrong.
    let is_coined = |stem: &str| {
        stem.len() >= SHORTEST_COINED_STEM && is_stem(stem) && english_tier(stem).is_none()
    };
    // Tables also count what English does not, as in `healths`.
    let is_countable = |stem: &str| is_coined(stem) || tier(stem) == Some(Tier::Everyday);
    is_stem(word)
        || is_plural(word, is_countable)
        || has_ending(word, &["es", "ed", "ing"], is_coined)
}

fn cost_as_english(vocabulary: &Vocabulary, word: &str) -> Bits {
    if let Some(tier) = tier(word) {
        return tier.cost(word);
    }
    let is_stem = |stem: &str| is_well_known(stem) || vocabulary.is_own(stem);
    let is_derived = is_plural(word, is_stem)
        || has_ending(word, DERIVING_ENDINGS, is_stem)
        || has_prefix(word, DERIVING_PREFIXES, is_stem);
    if is_derived { DERIVED_WORD } else { IMPOSSIBLE }
}
