//! Keys that break the order of their table, as 33 does in `1, 2, 33, 4`.

use std::ops::Range;

use super::key_form::digits;
use super::keystroke::is_slip_of;
use crate::infer::id_value::{IdSet, IdValue};

/// A table with more such keys than this keeps no order.
const MOST_MISPLACED: usize = 8;

pub(super) struct MisplacedKey {
    pub(super) key: IdValue<'static>,
    /// Its place among the table's ids.
    pub(super) position: usize,
    /// The numbers that would be in order in its place.
    gap: Range<i64>,
}

impl MisplacedKey {
    pub(super) fn all_in(ids: &IdSet<'_>) -> Vec<Self> {
        let misplaced = (0..ids.len()).filter_map(|position| Self::at(ids, position));
        let misplaced: Vec<Self> = misplaced.take(MOST_MISPLACED + 1).collect();
        if misplaced.len() > MOST_MISPLACED {
            return Vec::new();
        }
        misplaced
    }

    fn at(ids: &IdSet<'_>, position: usize) -> Option<Self> {
        let number_at = |position| ids.get_index(position).and_then(IdValue::number);
        let key = number_at(position)?;
        let before = position.checked_sub(1).and_then(number_at);
        // At either end of the table, the gap reaches as far as the numbers are equally long.
        let gap = match (before, number_at(position + 1)) {
            (Some(before), Some(after)) => before.saturating_add(1)..after,
            (Some(before), None) => before.saturating_add(1)..10_i64.saturating_pow(digits(before)),
            (None, Some(after)) => 10_i64.pow(digits(after) - 1)..after,
            (None, None) => return None,
        };
        let is_misplaced = !gap.is_empty() && !gap.contains(&key) && key > 0;
        is_misplaced.then_some(Self {
            key: IdValue::Number(key),
            position,
            gap,
        })
    }

    /// Whether an id would be in order here, and is one key-stroke from the key.
    pub(super) fn was_meant_as(&self, id: &IdValue<'_>) -> bool {
        id.number().is_some_and(|number| self.gap.contains(&number)) && is_slip_of(&self.key, id)
    }
}
