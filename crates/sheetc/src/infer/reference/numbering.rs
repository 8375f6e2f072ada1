//! Reports a key that is a slip of the number that its table skips, as in `1, 2, 33, 4`.
//!
//! Such a key needs no reference to show it, and often only the game's code refers to it.

use std::collections::HashSet;

use super::keystroke::is_slip_of;
use super::target::ReferenceTarget;
use super::verdict::ReferenceVerdict;
use crate::diagnostic::facts::key_out_of_sequence::KeyOutOfSequence;
use crate::diagnostic::{Finding, Severity};
use crate::infer::hypothesis::{ColumnPlace, TablePosition};
use crate::infer::id_value::{IdSet, IdValue};
use crate::infer::names::column_name;

/// The findings, each with its table. A slip that a broken reference already shows gets none.
pub(super) fn findings<'v, 'a: 'v>(
    targets: &[ReferenceTarget<'a>],
    verdicts: impl Iterator<Item = &'v ReferenceVerdict<'a>>,
) -> Vec<(TablePosition, Finding)> {
    let reported = reported_numbers(verdicts);
    let mut findings = Vec::new();
    for target in targets.iter().filter(|target| target.is_key()) {
        for misplaced in target.misplaced_keys() {
            if let Some(fact) = out_of_sequence(&target.ids, misplaced.position)
                && !target.has(&IdValue::Number(fact.expected))
                && !reported.contains(&(target.place, fact.expected))
                && let Some(finding) = at_key(target, fact)
            {
                findings.push((target.place.table, finding));
            }
        }
    }
    findings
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

/// The rows around the key must count in even steps. A first or last key may start a new series.
fn out_of_sequence(ids: &IdSet<'_>, position: usize) -> Option<KeyOutOfSequence> {
    let number_at = |offset| {
        ids.get_index(position.checked_add_signed(offset)?)?
            .number()
    };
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
    is_slip.then_some(KeyOutOfSequence {
        key,
        before,
        after,
        expected,
    })
}

fn at_key(target: &ReferenceTarget<'_>, fact: KeyOutOfSequence) -> Option<Finding> {
    let column = target.column;
    let col = column.cols[0];
    let key = IdValue::Number(fact.key);
    let mut rows = column.rows.iter();
    let row = rows.find(|row| IdValue::of(row.get(col)) == key)?;
    let expected = fact.expected.to_string();
    let finding = Finding::new(fact, row.locate(col))
        .with_severity(Severity::Warning)
        .with_value(key.to_string())
        .in_column(&column_name(&column.header).into())
        .suggesting(Some(expected));
    Some(finding)
}
