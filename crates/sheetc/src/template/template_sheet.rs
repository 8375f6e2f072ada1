//! One sheet of a template, before it is written.

use super::columns::TemplateColumn;
use crate::schema::Table;

/// The last row that Excel has, counted from 0.
pub(super) const LAST_ROW: u32 = 1_048_575;

pub(super) struct TemplateSheet<'a> {
    pub(super) name: String,
    pub(super) table: &'a Table,
    pub(super) columns: Vec<TemplateColumn>,
}

impl TemplateSheet<'_> {
    /// Counted from 0. In a transposed sheet it is a column.
    pub(super) fn header_row(&self) -> u32 {
        self.table.layout.header_row.unwrap_or(0)
    }

    /// Counted from 0. In a transposed sheet it is a column.
    pub(super) fn first_data_row(&self) -> u32 {
        let stated = self.table.layout.data_row.unwrap_or(0);
        stated.max(self.header_row() + 1)
    }

    pub(super) fn is_transposed(&self) -> bool {
        self.table.layout.transposed
    }
}
