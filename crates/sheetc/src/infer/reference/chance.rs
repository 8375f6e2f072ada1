//! How unlikely it is that a column's values are a table's ids by chance, in bits.

use super::target::ReferenceTarget;
use super::target_index::TargetIndex;
use crate::infer::id_value::IdValue;

/// Levels, counts and percentages are below this, and so are some ids of nearly every table.
pub(super) const FIRST_TELLING_NUMBER: i64 = 101;
/// The density of ids is measured at least this far to each side of a number.
const LEAST_REACH: i64 = 2;

/// A new series of ids most often starts just after a multiple of this.
const SERIES_LENGTH: i64 = 1000;
const CHANCE_OF_THE_SAME_START: f64 = 0.08;

/// No single value says more than this, because one coincidence is always possible.
const MOST_BITS_OF_A_VALUE: f64 = 7.0;
/// A letter or two, such as a grade, is in many columns.
const BITS_OF_A_LETTER: f64 = 1.0;
/// A short word such as `fire` may well be an element here and a skill there.
const BITS_OF_A_SHORT_WORD: f64 = 3.0;
const BITS_OF_A_LONG_WORD: f64 = 4.0;
/// In bytes, so that a syllable of Korean or Chinese counts for three letters.
const SHORTEST_WORD: usize = 3;
const SHORTEST_LONG_WORD: usize = 5;

/// A match that says less than this is one that most columns of numbers would have.
const LEAST_TELLING_BITS: f64 = 1.0;
/// Each of those shows only that the column stays within the table's ids.
const BITS_OF_A_COMMONPLACE: f64 = 0.21;
const MOST_BITS_OF_COMMONPLACES: f64 = 2.0;
/// Each miss takes this from those, for it shows that the column does not stay within them.
const BITS_OF_STRAYING: f64 = 0.7;

/// Each value that is not found cancels this much, since matches by chance come with misses.
const BITS_OF_A_MISS: f64 = 2.0;
/// The values of a column are not independent, so their evidence does not grow without end.
const MOST_BITS: f64 = 12.0;

/// How a sample of values fares in some targets.
#[derive(Clone, Copy, Default)]
pub(super) struct SampleMatch {
    pub(super) hits: usize,
    pub(super) misses: usize,
    commonplaces: usize,
    telling_bits: f64,
}

impl SampleMatch {
    /// The `sample` is in ascending order.
    pub(super) fn of<'a>(
        sample: &[IdValue<'a>],
        targets: &[&ReferenceTarget<'a>],
        index: &TargetIndex<'a>,
    ) -> Self {
        let mut found = Self::default();
        let mut previous = 0;
        for id in sample {
            match targets.iter().find(|target| target.has(id)) {
                None => found.misses += 1,
                Some(target) => found.add_hit(match id {
                    IdValue::Text(text) => bits_of_text(text),
                    IdValue::Number(number) => {
                        let chance = chance_of_number(*number, previous, target);
                        let least = index.popularity(id).max(chance_of_start(*number));
                        -chance.max(least).log2()
                    }
                }),
            }
            previous = id.number().unwrap_or(previous);
        }
        found
    }

    fn add_hit(&mut self, bits: f64) {
        self.hits += 1;
        if bits < LEAST_TELLING_BITS {
            self.commonplaces += 1;
        } else {
            self.telling_bits += bits.min(MOST_BITS_OF_A_VALUE);
        }
    }

    /// What the matches say together. Some misses are `excused`, as slips or as markers.
    pub(super) fn bits(&self, excused: usize) -> f64 {
        let misses = self.misses.saturating_sub(excused) as f64;
        let telling = (self.telling_bits - BITS_OF_A_MISS * misses).max(0.0);
        let commonplace = BITS_OF_A_COMMONPLACE * self.commonplaces as f64;
        let within = commonplace.min(MOST_BITS_OF_COMMONPLACES) - BITS_OF_STRAYING * misses;
        (telling + within.max(0.0)).min(MOST_BITS)
    }
}

/// Whether finding an id in a table means anything when no name points there.
pub(super) fn is_telling(id: &IdValue<'_>, target: &ReferenceTarget<'_>) -> bool {
    let bits = match id {
        IdValue::Text(text) => bits_of_text(text),
        IdValue::Number(number) => -chance_of_number(*number, 0, target).log2(),
    };
    bits >= BITS_OF_A_SHORT_WORD
}

/// The share of the numbers around one that are ids. "Around" reaches as far as the column's
/// `previous` value, so that 5002 says nothing new after 5001.
fn chance_of_number(number: i64, previous: i64, target: &ReferenceTarget<'_>) -> f64 {
    if number < FIRST_TELLING_NUMBER {
        return 1.0;
    }
    let reach = number.saturating_sub(previous).max(LEAST_REACH);
    let ids = &target.numbers;
    let start = ids.partition_point(|id| *id < number.saturating_sub(reach));
    let end = ids.partition_point(|id| *id <= number.saturating_add(reach));
    let density = (end - start).max(1) as f64 / (2.0 * reach as f64 + 1.0);
    // Prices are round, and so are many ids. Among round numbers the ids are that much denser.
    (density * roundness(number)).min(1.0)
}

/// Two tables may each start a series at 9001, and have nothing to do with each other.
fn chance_of_start(number: i64) -> f64 {
    if number % SERIES_LENGTH == 1 {
        CHANCE_OF_THE_SAME_START
    } else {
        0.0
    }
}

/// 100 for 2300, and 1 for 2301.
fn roundness(number: i64) -> f64 {
    let mut unit = 1;
    while number / unit % 10 == 0 {
        unit *= 10;
    }
    unit as f64
}

fn bits_of_text(text: &str) -> f64 {
    if text.len() < SHORTEST_WORD {
        BITS_OF_A_LETTER
    } else if text.len() < SHORTEST_LONG_WORD {
        BITS_OF_A_SHORT_WORD
    } else if is_made_up(text) {
        MOST_BITS_OF_A_VALUE
    } else {
        BITS_OF_A_LONG_WORD
    }
}

/// Whether a text is like `fire_axe`, `FireAxe` or `axe2`, which nobody types but as an id.
fn is_made_up(text: &str) -> bool {
    let mut neighbours = text.chars().zip(text.chars().skip(1));
    text.contains(|c: char| !c.is_alphabetic() && c != ' ')
        || neighbours.any(|(left, right)| left.is_lowercase() && right.is_uppercase())
}
