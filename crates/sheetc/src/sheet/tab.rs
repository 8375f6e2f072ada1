//! A sheet as its workbook lists it.

use std::sync::Arc;

use crate::diagnostic::{Address, CellRange};

/// What spreadsheet programs call a new tab, before its number.
const DEFAULT_NAMES: [&str; 8] = [
    "Sheet",
    "시트",
    "シート",
    "工作表",
    "Tabelle",
    "Feuil",
    "Hoja",
    "Лист",
];

#[derive(Clone, Debug)]
pub(crate) struct Tab {
    /// A text file has one tab, with no name.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) hidden: bool,
    pub(crate) tables: Vec<ExcelTable>,
}

/// A range of a sheet that its author has made a table, and named.
#[derive(Clone, Debug)]
pub(crate) struct ExcelTable {
    pub(crate) name: String,
    /// Its headers and its data.
    pub(crate) range: CellRange,
    /// How many rows of totals follow its range.
    rows_of_totals: u32,
}

impl ExcelTable {
    /// Leaves out the rows of totals with which the range ends.
    pub(super) fn new(name: String, mut range: CellRange, rows_of_totals: u32) -> Self {
        range.rows = *range.rows.start()..=range.rows.end().saturating_sub(rows_of_totals);
        Self {
            name,
            range,
            rows_of_totals,
        }
    }

    pub(crate) fn has_total_at(&self, cell: Address) -> bool {
        let rows_below = cell.row.saturating_sub(*self.range.rows.end());
        self.range.cols.contains(&cell.col) && (1..=self.rows_of_totals).contains(&rows_below)
    }
}

impl Tab {
    pub(super) fn name_or_empty(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// Whether it may be one of the empty tabs, such as `Sheet2`, that a new workbook comes with.
    pub(super) fn may_be_spare(&self) -> bool {
        let stem = self.name_or_empty().trim_end_matches(char::is_numeric);
        !self.hidden && DEFAULT_NAMES.contains(&stem.trim_end())
    }
}
