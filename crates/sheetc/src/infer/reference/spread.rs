//! What small numbers say together, though each alone is an id of nearly every table.

use super::chance::FIRST_TELLING_NUMBER;
use super::keystroke::{is_slip_of, keys_near};
use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::id_value::IdValue;

/// Fewer values than this fill some table by chance.
const FEWEST_VALUES: usize = 7;
/// A column that uses less of a table's keys says nothing of where the table ends.
const LEAST_SHARE: f64 = 0.5;
/// In bits, if every key is used. That alone makes no reference of a column that names no table.
const USES_EVERY_KEY: f64 = 2.9;
/// For each gap in the keys that the values have too, as `6, 10` in `5, 6, 10, 11`.
const A_SHARED_GAP: f64 = 1.5;
/// One or two gaps are shared by chance, and more than the most would add nothing.
const FEWEST_SHARED_GAPS: usize = 3;
const MOST_SHARED_GAPS: usize = 4;

/// For numbered columns that use many keys of a long table, and end where it ends. Amounts repeat
/// and are round, so they do not fill a range like that. A single column may, as an order of sorting.
const FILLS_A_LONG_TABLE: f64 = 7.0;
const FEWEST_KEYS_OF_A_LONG_TABLE: usize = 120;
/// Such columns use one key in this many, and none but a slip lies beyond the keys.
const KEYS_TO_A_USED_ONE: usize = 3;
/// Their greatest value is past this share of the keys.
const LEAST_REACH: f64 = 0.9;

/// A number this near to a table's last key may be the next row of a slightly longer table.
const NEAR_THE_END: i64 = 3;
/// Designers choose amounts and levels in steps of this.
const ROUND_STEP: i64 = 5;

/// How a column's numbers lie among a target's keys.
#[derive(Clone, Copy, Default)]
pub(super) struct KeySpread {
    /// The share of the keys that are used, or 0 if that is too few to tell.
    share: f64,
    shared_gaps: usize,
    fills_a_long_table: bool,
}

impl KeySpread {
    /// One value of the sample may be missing, if it looks like a slip.
    pub(super) fn of(referring: &ReferringColumns<'_>, target: &ReferenceTarget<'_>) -> Self {
        let sample = &referring.sample;
        let keys = &target.numbers;
        let position = |id: &IdValue<'_>| keys.binary_search(&id.number()?).ok();
        let used: Vec<usize> = sample.iter().filter_map(position).collect();
        if used.len() < FEWEST_VALUES || used.len() + 1 < sample.len() {
            return Self::default();
        }
        let share = used.len() as f64 / target.ids.len() as f64;
        let mut misses = sample.iter().filter(|id| position(id).is_none());
        let is_filled = share >= LEAST_SHARE && misses.all(|id| is_far_slip(id, target));
        let neighbours = used.windows(2).filter(|pair| pair[0] + 1 == pair[1]);
        let gaps = neighbours.filter(|pair| is_telling_gap(keys[pair[0]], keys[pair[1]]));
        Self {
            share: if is_filled { share } else { 0.0 },
            shared_gaps: gaps.count(),
            fills_a_long_table: fills_a_long_table(referring, &used, keys.len()),
        }
    }

    /// Levels and ranks fill tables too, so that counts only if the header `suggests_ids`.
    pub(super) fn bits(self, suggests_ids: bool) -> f64 {
        let mut bits = 0.0;
        if suggests_ids {
            bits += USES_EVERY_KEY * self.share;
        }
        if self.fills_a_long_table {
            bits += FILLS_A_LONG_TABLE;
        }
        if self.shared_gaps >= FEWEST_SHARED_GAPS {
            bits += A_SHARED_GAP * self.shared_gaps.min(MOST_SHARED_GAPS) as f64;
        }
        bits
    }
}

/// `used` are the positions of the sample among the keys, in ascending order.
fn fills_a_long_table(referring: &ReferringColumns<'_>, used: &[usize], keys: usize) -> bool {
    let reach = used.last().map_or(0.0, |last| *last as f64 / keys as f64);
    referring.is_series()
        && keys >= FEWEST_KEYS_OF_A_LONG_TABLE
        && referring.values_seen * KEYS_TO_A_USED_ONE >= keys
        && reach >= LEAST_REACH
}

/// Larger numbers speak for themselves, and any two series of round numbers have the same gaps.
fn is_telling_gap(before: i64, after: i64) -> bool {
    after < FIRST_TELLING_NUMBER && before + 1 < after && !(is_round(before) && is_round(after))
}

pub(super) fn is_round(number: i64) -> bool {
    number % ROUND_STEP == 0
}

/// Whether a number lies well past the last key, is one key-stroke from a key, and is not one that
/// a designer would pick, as 100 and 99 are.
pub(super) fn is_far_slip(id: &IdValue<'_>, target: &ReferenceTarget<'_>) -> bool {
    let (Some(number), Some(last)) = (id.number(), target.numbers.last()) else {
        return false;
    };
    let is_chosen = number % 10 == 0 || number % 100 == 99;
    number > last.saturating_add(NEAR_THE_END)
        && !is_chosen
        && keys_near(id, &target.ids)
            .iter()
            .any(|key| is_slip_of(id, key))
}
