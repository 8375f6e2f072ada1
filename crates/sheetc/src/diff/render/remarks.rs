//! What is said about a diff as a whole.

use super::line::LONGEST_VALUE;
use crate::diagnostic::Text;
use crate::diff::model::{Diff, NotCompared, Snapshot};
use crate::diff::wording;
use crate::escape::cut;

/// Of the tables and columns that were not compared. The rest are counted.
const MOST_NAMED: usize = 20;

pub(super) fn title(diff: &Diff) -> Text {
    wording::title(&name_of(&diff.snapshots.old), &name_of(&diff.snapshots.new))
}

/// The totals, and then whatever limits the comparison.
pub(super) fn totals_and_limits(diff: &Diff) -> Vec<Text> {
    let mut remarks = vec![wording::totals(diff.changes.len(), diff.breaking())];
    for snapshot in [&diff.snapshots.old, &diff.snapshots.new] {
        if snapshot.catalog.is_none() {
            remarks.push(wording::has_no_project(&name_of(snapshot)));
        } else if snapshot.errors > 0 {
            remarks.push(wording::has_errors(&name_of(snapshot), snapshot.errors));
        }
    }
    for skipped in diff.not_compared.iter().take(MOST_NAMED) {
        remarks.push(wording::not_compared(&cut(
            &path_of(skipped),
            LONGEST_VALUE,
        )));
    }
    let unnamed = diff.not_compared.len().saturating_sub(MOST_NAMED);
    if unnamed > 0 {
        remarks.push(wording::more_not_compared(unnamed));
    }
    remarks
}

/// The remark for a format that has room for only `shown` of the changes.
pub(super) fn left_out(diff: &Diff, shown: usize) -> Option<Text> {
    let count = diff.changes.len() - shown;
    (count > 0).then(|| wording::changes_left_out(count))
}

fn name_of(snapshot: &Snapshot) -> Text {
    match &snapshot.name {
        Some(name) => Text::verbatim(cut(name, LONGEST_VALUE)),
        None => wording::working_tree(),
    }
}

fn path_of(NotCompared { table, column }: &NotCompared) -> String {
    match column {
        Some(column) => format!("{table}.{column}"),
        None => table.to_string(),
    }
}
