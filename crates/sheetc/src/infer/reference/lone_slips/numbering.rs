//! Reports a key that is a slip of the number that its table skips, as in `1, 2, 33, 4`.
//!
//! Such a key needs no reference to show it, and often only the game's code refers to it.

use std::collections::HashSet;

use super::short_column::ShortColumn;
use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::key_out_of_sequence::KeyOutOfSequence;
use crate::diagnostic::facts::mistyped_id::KeyOutOfStep;
use crate::diagnostic::{Finding, Severity};
use crate::infer::hypothesis::{ColumnPlace, TablePosition};
use crate::infer::id_value::{IdSet, IdValue};
use crate::infer::names::column_name;
use crate::infer::reference::keystroke::{is_sentinel, is_slip_of};
use crate::infer::reference::misplaced_key::MisplacedKey;
use crate::infer::reference::target::ReferenceTarget;
use crate::infer::reference::verdict::ReferenceVerdict;

/// A column that is not the key shows that it counts up by this many steps of one,
const FEWEST_STEPS: usize = 4;
/// and by no more than one other step in so many, apart from the two around a slip.
const STEPS_TO_A_JUMP: usize = 5;
const JUMPS_AROUND_A_SLIP: usize = 2;
/// A lesser round number often heads a series of longer ones, as 10 does `102, 103`.
const LEAST_CUT_KEY: i64 = 100;
/// Keys that differ by less than this are of one series, and those that differ by its square are not.
const SERIES_REACH: u64 = 10;

/// A key, and the number that its place calls for.
struct KeySlip {
    key: i64,
    expected: i64,
    fact: Fact,
}

/// The findings, each with its table. A slip that a broken reference already shows gets none.
pub(super) fn findings<'v, 'a: 'v>(
    targets: &[ReferenceTarget<'a>],
    verdicts: impl Iterator<Item = &'v ReferenceVerdict<'a>>,
) -> Vec<(TablePosition, Finding)> {
    let reported = reported_numbers(verdicts);
    let mut findings = Vec::new();
    for target in targets.iter().filter(|target| target.is_key()) {
        for misplaced in target.misplaced_keys() {
            if let Some(slip) = slip_at(&target.ids, misplaced.position)
                && !target.has(&IdValue::Number(slip.expected))
                && !reported.contains(&(target.place, slip.expected))
                && let Some(finding) = at_key(target, slip)
            {
                findings.push((target.place.table, finding));
            }
        }
    }
    findings
}

/// The findings in a further column of ids that numbers the rows as a key would.
pub(super) fn in_later_column(column: &ShortColumn<'_, '_>) -> Vec<(TablePosition, Finding)> {
    if column.is_key() || column.is_reference || !column.is_headed_as_ids() || !counts_up(column) {
        return Vec::new();
    }
    let ids: IdSet<'_> = column.uses.keys().cloned().collect();
    let mut findings = Vec::new();
    for misplaced in MisplacedKey::all_in(&ids) {
        if let Some(slip) = slip_at(&ids, misplaced.position)
            && !ids.contains(&IdValue::Number(slip.expected))
        {
            findings.extend(column.warning(&misplaced.key, slip.fact, slip.expected.to_string()));
        }
    }
    findings
}

fn counts_up(column: &ShortColumn<'_, '_>) -> bool {
    if column.uses.values().any(|count| *count > 1) {
        return false;
    }
    let numbers: Vec<i64> = column.uses.keys().filter_map(IdValue::number).collect();
    let is_step = |pair: &&[i64]| pair[0].checked_add(1) == Some(pair[1]);
    let steps = numbers.windows(2).filter(is_step).count();
    let jumps = column.uses.len().saturating_sub(steps + 1);
    steps >= FEWEST_STEPS && jumps <= JUMPS_AROUND_A_SLIP + steps / STEPS_TO_A_JUMP
}

/// The numbers that references are warned of, each with a column in which it was looked for.
fn reported_numbers<'v, 'a: 'v>(
    verdicts: impl Iterator<Item = &'v ReferenceVerdict<'a>>,
) -> HashSet<(ColumnPlace, i64)> {
    let mut reported = HashSet::new();
    for verdict in verdicts.filter(|verdict| verdict.is_sure()) {
        for number in verdict.values.slips.iter().filter_map(IdValue::number) {
            reported.extend(verdict.targets.iter().map(|it| (it.place, number)));
        }
    }
    reported
}

fn slip_at(ids: &IdSet<'_>, position: usize) -> Option<KeySlip> {
    out_of_sequence(ids, position)
        .or_else(|| out_of_step(ids, position, -1))
        .or_else(|| out_of_step(ids, position, 1))
}

fn number_near(ids: &IdSet<'_>, position: usize, offset: isize) -> Option<i64> {
    let id = ids.get_index(position.checked_add_signed(offset)?)?;
    id.number()
}

/// A key that fails to go on from the rows on one side of it: above for -1, and below for 1.
///
/// It may also start a new series, so it must be no round number, and have no successor.
fn out_of_step(ids: &IdSet<'_>, position: usize, side: isize) -> Option<KeySlip> {
    let number_at = |offset| number_near(ids, position, offset);
    let key = number_at(0)?;
    let neighbour = number_at(side)?;
    let step = match number_at(2 * side) {
        Some(further) => neighbour.checked_sub(further)?,
        None => -side as i64,
    };
    let expected = neighbour.checked_add(step)?;
    let is_in_order = number_at(-1).is_none_or(|before| before < expected)
        && number_at(1).is_none_or(|after| expected < after);
    let has = |number| ids.contains(&IdValue::Number(number));
    let is_at_an_end = number_at(-side).is_none();
    // After `1001, 1002`, the key 100 is round only because it has lost its last digit.
    let is_cut_short = key >= LEAST_CUT_KEY && key == expected / 10 && expected % 10 != 0;
    let is_set_apart = is_sentinel(key) && !is_cut_short;
    let joins_other_side = number_at(-side).is_some_and(|other| {
        other.abs_diff(key) < SERIES_REACH && other.abs_diff(expected) >= SERIES_REACH.pow(2)
    });
    let may_be_meant = has(key - 1)
        || has(key.saturating_add(1))
        || joins_other_side
        || (is_at_an_end && is_set_apart);
    let is_slip = is_in_order
        && !may_be_meant
        && expected > 0
        && is_slip_of(&IdValue::Number(key), &IdValue::Number(expected));
    let fact = KeyOutOfStep {
        key,
        neighbour,
        expected,
    };
    is_slip.then(|| KeySlip {
        key,
        expected,
        fact: fact.into(),
    })
}

/// A key in the midst of rows that count in even steps.
fn out_of_sequence(ids: &IdSet<'_>, position: usize) -> Option<KeySlip> {
    let number_at = |offset| number_near(ids, position, offset);
    let key = number_at(0)?;
    let before = number_at(-1)?;
    let after = number_at(1)?;
    let expected = before.midpoint(after);
    let step = expected.checked_sub(before)?;
    let is_usual_step = number_at(-2).and_then(|it| it.checked_add(step)) == Some(before)
        || number_at(2).and_then(|it| it.checked_sub(step)) == Some(after);
    let is_slip = is_usual_step
        && expected.checked_add(step) == Some(after)
        && is_slip_of(&IdValue::Number(key), &IdValue::Number(expected));
    let fact = KeyOutOfSequence {
        key,
        before,
        after,
        expected,
    };
    is_slip.then(|| KeySlip {
        key,
        expected,
        fact: fact.into(),
    })
}

fn at_key(target: &ReferenceTarget<'_>, slip: KeySlip) -> Option<Finding> {
    let column = target.column;
    let col = column.cols[0];
    let key = IdValue::Number(slip.key);
    let mut rows = column.rows.iter();
    let row = rows.find(|row| IdValue::of(row.get(col)) == key)?;
    let expected = slip.expected.to_string();
    let finding = Finding::new(slip.fact, row.locate(col))
        .with_severity(Severity::Warning)
        .with_value(key.to_string())
        .in_column(&column_name(&column.header).into())
        .suggesting(Some(expected));
    Some(finding)
}
