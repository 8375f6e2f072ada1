//! Finds a lone id with a digit typed twice, such as 1433 among ids below 200.

use super::short_column::ShortColumn;
use crate::diagnostic::facts::mistyped_id::OutlyingId;
use crate::infer::hypothesis::InferredShape;
use crate::infer::id_value::IdValue;
use crate::infer::reference::key_form::digits;
use crate::infer::reference::keystroke::is_sentinel;
use crate::infer::reference::target::ReferenceTarget;
use crate::infer::words::is_quantity;

/// An outlier is at least this many times as great as any other id. It has a digit more, too.
const LEAST_RATIO: i64 = 2;
/// Fewer other values than this show no range.
const FEWEST_OTHER_VALUES: usize = 4;
/// Where no header says so, it takes this many different keys of one table to show a column of ids.
const FEWEST_KEYS_AS_EVIDENCE: usize = 6;
/// Amounts are mostly multiples of this, and ids are not.
pub(super) const ROUND_STEP: i64 = 5;

pub(super) struct Outlier {
    pub(super) fact: OutlyingId,
    pub(super) meant: i64,
}

pub(super) fn find<'a>(
    column: &ShortColumn<'_, 'a>,
    targets: &[ReferenceTarget<'a>],
) -> Option<Outlier> {
    let numbers = column.uses.keys().filter_map(IdValue::number);
    let mut others: Vec<i64> = numbers.filter(|number| *number > 0).collect();
    others.sort_unstable();
    let id = others.pop()?;
    let greatest_other = *others.last()?;
    let stands_alone = column.uses[&IdValue::Number(id)] == 1
        && column.uses.values().sum::<usize>() > FEWEST_OTHER_VALUES
        && digits(id) > digits(greatest_other)
        && id / LEAST_RATIO >= greatest_other;
    if !stands_alone || is_sentinel(id) {
        return None;
    }
    let meant = without_a_doubled_digit(id).find(|meant| fits(*meant, column, &others, targets))?;
    let fact = OutlyingId { id, greatest_other };
    Some(Outlier { fact, meant })
}

fn without_a_doubled_digit(number: i64) -> impl Iterator<Item = i64> {
    let text = number.to_string();
    (1..text.len()).filter_map(move |at| {
        if text.as_bytes()[at - 1] != text.as_bytes()[at] {
            return None;
        }
        [&text[..at], &text[at + 1..]].concat().parse().ok()
    })
}

/// Whether a number would be at home among the `others` of its column, which ascend.
fn fits<'a>(
    meant: i64,
    column: &ShortColumn<'_, 'a>,
    others: &[i64],
    targets: &[ReferenceTarget<'a>],
) -> bool {
    let has = |number: i64| others.binary_search(&number).is_ok();
    let has_neighbour = has(meant - 1) || has(meant + 1);
    if column.is_key() {
        // A slip in a key leaves a gap in the numbering.
        return !has(meant) && has_neighbour && !is_quantity(&column.referring.stem.words);
    }
    if column.is_reference {
        return false;
    }
    if column.is_headed_as_ids() {
        let is_in_range = others[0] <= meant && meant <= others[others.len() - 1];
        return has(meant) || has_neighbour || is_in_range;
    }
    !holds_amounts(column, others) && are_keys_of_one_table(meant, others, targets)
}

fn holds_amounts(column: &ShortColumn<'_, '_>, numbers: &[i64]) -> bool {
    let round = numbers.iter().filter(|number| *number % ROUND_STEP == 0);
    // A list under `costs` may well be of the items that are paid.
    let is_single = column.referring.first_column().shape == InferredShape::Single;
    (is_single && is_quantity(&column.referring.stem.words)) || round.count() * 2 >= numbers.len()
}

fn are_keys_of_one_table(meant: i64, others: &[i64], targets: &[ReferenceTarget<'_>]) -> bool {
    let has_all = |target: &ReferenceTarget<'_>| {
        let mut numbers = others.iter().chain([&meant]);
        numbers.all(|number| target.numbers.binary_search(number).is_ok())
    };
    others.len() >= FEWEST_KEYS_AS_EVIDENCE && targets.iter().filter(|it| it.is_key()).any(has_all)
}
