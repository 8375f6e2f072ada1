//! Sheets that look like tables and are no game data: backup copies, guides, change logs and scratch.
//!
//! Each is told by comparing it with the sheets around it.

mod backups;
mod guides;
mod side_tabs;

use super::sheet_table::SheetTable;
use crate::diagnostic::facts::skipped_row::NotATable;

/// For each sheet, why it is to be left out, if it is. A sheet is given by its first table, and the
/// tabs of a workbook stand together.
pub(super) fn find(sheets: &[&SheetTable]) -> Vec<Option<NotATable>> {
    let originals = backups::Originals::of(sheets);
    let headers = guides::KnownHeaders::of(sheets);
    let workbooks = || sheets.chunk_by(|left, right| left.grid().file == right.grid().file);
    let habit = side_tabs::ExportHabit::of(workbooks());

    let mut verdicts = Vec::new();
    for workbook in workbooks() {
        let tabs = side_tabs::Workbook::new(workbook, habit);
        for (position, sheet) in workbook.iter().enumerate() {
            let verdict = originals
                .copied_by(sheet)
                .or_else(|| guides::judge(sheet, &headers))
                .or_else(|| tabs.judge(position));
            verdicts.push(verdict);
        }
    }
    verdicts
}
