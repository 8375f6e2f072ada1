//! `merge-conflict`: names the table of each marked cell, and drops what only follows from a marker.

use std::collections::HashSet;

use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::merge_conflict::MergeConflict;
use crate::diagnostic::{Finding, Location, Rule};
use crate::load::LoadedCatalog;

/// What is reported of a sheet whose header is disputed.
const ABOUT_HEADERS: [Rule; 2] = [Rule::MissingColumn, Rule::MisspeltColumn];

/// Reading the sheets has found the conflicts. This adds what the schema knows of their cells.
pub(super) fn name_tables(catalog: &LoadedCatalog, findings: &mut [Finding]) {
    for finding in findings {
        if finding.rule != Rule::MergeConflict || finding.location.cell.is_none() {
            continue;
        }
        let mut parts = catalog.all_parts();
        if let Some((table, part)) = parts.find(|(_, part)| part.covers(&finding.location)) {
            let column = part.column_at(&finding.location);
            finding.table = Some(table.path.clone());
            finding.column = column.map(|id| table.column(id).name.clone());
        }
    }
}

/// A marker is no number, no key and no header, but the conflict is the one mistake.
pub(super) fn drop_consequences(findings: &mut Vec<Finding>) {
    let mut conflicts = Conflicts::default();
    for finding in findings.iter() {
        conflicts.add(finding);
    }
    if !conflicts.cells.is_empty() {
        findings.retain(|finding| !conflicts.explain(finding));
    }
}

#[derive(Default)]
struct Conflicts {
    cells: HashSet<Location>,
    /// The rows that hold a note, each as the place of its sheet and its number.
    note_rows: HashSet<(Location, u32)>,
    /// Both values of each cell that may be a key.
    values: HashSet<String>,
    /// The sheets with a disputed cell that is in no record, as a header is.
    sheets: HashSet<Location>,
}

impl Conflicts {
    fn add(&mut self, finding: &Finding) {
        let Fact::MergeConflict(conflict) = finding.message.fact() else {
            return;
        };
        let Some(cell) = finding.location.cell else {
            return;
        };
        self.cells.insert(finding.location.clone());
        let sheet = sheet_of(&finding.location);
        if let MergeConflict::Cell { ours, theirs } = conflict {
            self.values.extend([ours.clone(), theirs.clone()]);
            if finding.row_key.is_none() && finding.column.is_none() {
                self.sheets.insert(sheet);
            }
        } else {
            self.note_rows.insert((sheet, cell.row));
        }
    }

    fn explain(&self, finding: &Finding) -> bool {
        if finding.rule == Rule::MergeConflict {
            return false;
        }
        let sheet = sheet_of(&finding.location);
        if ABOUT_HEADERS.contains(&finding.rule) && self.sheets.contains(&sheet) {
            return true;
        }
        let is_disputed = |value: &str| self.values.contains(value);
        if finding.rule == Rule::DanglingRef && finding.value().is_some_and(is_disputed) {
            return true;
        }
        let row = finding.location.cell.map_or(0, |cell| cell.row);
        self.cells.contains(&finding.location) || self.note_rows.contains(&(sheet, row))
    }
}

fn sheet_of(location: &Location) -> Location {
    Location {
        sheet: location.sheet.clone(),
        ..Location::file(&location.file)
    }
}
