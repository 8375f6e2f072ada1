//! A table as one side has it.

use crate::load::{LoadedCatalog, RecordId, RowId, Value};
use crate::schema::{FieldId, Table};

#[derive(Clone, Copy)]
pub(super) struct TableVersion<'a> {
    pub(super) catalog: &'a LoadedCatalog,
    pub(super) table: &'a Table,
}

impl TableVersion<'_> {
    pub(super) fn row_count(self) -> usize {
        self.catalog.data(self.table.id).len as usize
    }

    pub(super) fn row(self, position: usize) -> RowId {
        RowId {
            table: self.table.id,
            at: position as u32,
        }
    }

    pub(super) fn column_named(self, name: &str) -> Option<FieldId> {
        let mut columns = self.table.fields();
        let (id, _) = columns.find(|(_, column)| *column.name == *name)?;
        Some(id)
    }

    pub(super) fn has_all_rows(self) -> bool {
        self.catalog.data(self.table.id).complete
    }

    /// Whether every sheet that has rows has cells or a default for a column.
    pub(super) fn has_read(self, column: FieldId) -> bool {
        let data = self.catalog.data(self.table.id);
        data.own_parts().iter().all(|part| {
            let mut records = (part.first..).take(part.len()).map(RecordId);
            let Some(first) = records.find_map(|record| data.row_of(record)) else {
                return true;
            };
            let has_cells = !part.cols(column).is_empty();
            let first_value = self.catalog.slot(self.row(first as usize), column);
            has_cells || !matches!(first_value.get(), Value::Invalid)
        })
    }

    /// Whether it is known that no two rows have the same values in some columns.
    pub(super) fn is_unique(self, columns: &[FieldId]) -> bool {
        let index = self.catalog.index(&self.table.lookup_columns(columns));
        !columns.is_empty() && index.groups().len() == self.row_count()
    }
}
