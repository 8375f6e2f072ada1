//! A sheet as its workbook lists it.

use std::sync::Arc;

use crate::diagnostic::CellRange;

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
}

impl ExcelTable {
    /// Leaves out the rows of totals with which the range ends.
    pub(super) fn new(name: String, mut range: CellRange, rows_of_totals: u32) -> Self {
        range.rows = *range.rows.start()..=range.rows.end().saturating_sub(rows_of_totals);
        Self { name, range }
    }
}

impl Tab {
    pub(super) fn name_or_empty(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }
}
