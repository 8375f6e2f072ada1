//! Rows as numbers and in lists, which is what indexes and stored references are made of.

use super::tables::TableModel;
use crate::load::RowId;
use crate::schema::TableId;

/// Numbers the rows of some concrete tables from 0, one table after another. A row's number is its
/// *ordinal*, which is how a reference to it is stored.
#[derive(Debug, Default)]
pub(crate) struct RowNumbering {
    starts: Vec<TableStart>,
    count: u32,
}

#[derive(Debug)]
struct TableStart {
    table: TableId,
    first_ordinal: u32,
}

impl RowNumbering {
    pub(super) fn append(&mut self, table: &TableModel) {
        self.starts.push(TableStart {
            table: table.id,
            first_ordinal: self.count,
        });
        self.count += table.row_count;
    }

    /// How many rows there are.
    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    #[inline]
    pub(crate) fn ordinal(&self, row: RowId) -> u32 {
        let start = self.starts.iter().find(|start| start.table == row.table);
        start.map_or(self.count, |start| start.first_ordinal) + row.at
    }
}

/// Lists of rows, laid end to end.
#[derive(Debug)]
pub(crate) struct RowLists {
    bounds: Vec<u32>,
    rows: Vec<RowId>,
}

impl RowLists {
    pub(super) fn new() -> Self {
        Self {
            bounds: vec![0],
            rows: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = RowId>) {
        self.rows.extend(list);
        self.bounds.push(self.rows.len() as u32);
    }

    /// Where each list starts in [`Self::rows`], and then where the last one ends.
    pub(crate) fn bounds(&self) -> &[u32] {
        &self.bounds
    }

    /// The rows of all the lists.
    pub(crate) fn rows(&self) -> &[RowId] {
        &self.rows
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[RowId]> {
        self.bounds
            .windows(2)
            .map(|bounds| &self.rows[bounds[0] as usize..bounds[1] as usize])
    }
}
