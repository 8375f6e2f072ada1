//! Finds a lone id that has lost a digit, such as 1003 among ids that run from 10001 to 10020.

use super::short_column::ShortColumn;
use crate::diagnostic::facts::mistyped_id::ShortId;
use crate::infer::id_value::IdValue;
use crate::infer::reference::key_form::digits;
use crate::infer::reference::keystroke::{is_sentinel, is_slip_of};
use crate::infer::reference::target::ReferenceTarget;

/// Shorter ids grow by a digit as they count up, so their length is no habit.
const FEWEST_DIGITS: u32 = 4;
/// Fewer other values than this show no habit.
const FEWEST_OTHER_VALUES: usize = 5;

pub(super) fn find<'a>(
    column: &ShortColumn<'_, 'a>,
    targets: &[ReferenceTarget<'a>],
) -> Option<ShortId> {
    if column.is_reference || !column.is_headed_as_ids() {
        return None;
    }
    let numbers = column.uses.keys().filter_map(IdValue::number);
    let mut numbers: Vec<i64> = numbers.filter(|number| *number > 0).collect();
    numbers.sort_unstable();
    let (&id, others) = numbers.split_first()?;
    let least_other = *others.first()?;
    let length = digits(least_other);
    let value = IdValue::Number(id);
    let stands_alone = column.uses[&value] == 1
        && others.len() >= FEWEST_OTHER_VALUES
        && length >= FEWEST_DIGITS
        && digits(*others.last()?) == length
        && digits(id) + 1 == length;
    if !stands_alone || is_sentinel(id) || is_known_elsewhere(column, &value, targets) {
        return None;
    }
    // The id that was meant is at home in the column. In a key, it is one that no row has.
    let has = |number: &i64| others.binary_search(number).is_ok();
    let mut at_home = others
        .iter()
        .flat_map(|other| [*other, other - 1, other.saturating_add(1)]);
    let meant = at_home.find(|number| {
        !(column.is_key() && has(number)) && is_slip_of(&value, &IdValue::Number(*number))
    })?;
    Some(ShortId { id, length, meant })
}

fn is_known_elsewhere<'a>(
    column: &ShortColumn<'_, 'a>,
    id: &IdValue<'a>,
    targets: &[ReferenceTarget<'a>],
) -> bool {
    let is_own =
        |target: &ReferenceTarget<'_>| column.referring.places().any(|it| it == target.place);
    targets.iter().any(|it| it.has(id) && !is_own(it))
}
