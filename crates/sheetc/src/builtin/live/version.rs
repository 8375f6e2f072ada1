//! All the data, as one load left it.

use std::ops::Range;

use super::hash_table::{LazyTable, RowsEntry};
use super::pages::Pages;
use super::row_list::RowList;
use super::schema::Table;
use super::values::RowId;

/// Its lists are by position in the schema. Before the first load, they are all empty.
pub(super) struct Version {
    pub(super) shared_hash: u64,
    /// Those of all the tables.
    pub(super) columns: Vec<Pages>,
    pub(super) tables: Vec<TableSlots>,
    pub(super) families: Vec<&'static RowList>,
    pub(super) lookups: Vec<LookupIndex>,
    pub(super) backrefs: Vec<&'static LazyTable<RowsEntry>>,
}

#[derive(Clone, Copy)]
pub(super) struct TableSlots {
    /// How many rows the table has ever had.
    pub(super) count: u32,
    /// Those that it has now.
    pub(super) order: &'static RowList,
}

#[derive(Clone, Copy)]
pub(super) enum LookupIndex {
    Unique(&'static LazyTable<RowId>),
    Shared(&'static LazyTable<RowsEntry>),
}

pub(super) static NO_VERSION: Version = Version {
    shared_hash: 0,
    columns: Vec::new(),
    tables: Vec::new(),
    families: Vec::new(),
    lookups: Vec::new(),
    backrefs: Vec::new(),
};

static NO_ROWS: RowList = RowList::EMPTY;

impl Version {
    #[inline]
    pub(super) fn pages(&self, table: &Table, column: usize) -> Pages {
        let pages = self.columns.get(table.first_column + column);
        pages.copied().unwrap_or_default()
    }

    pub(super) fn slots(&self, table: usize) -> TableSlots {
        self.tables.get(table).copied().unwrap_or(TableSlots {
            count: 0,
            order: &NO_ROWS,
        })
    }
}

/// What one version added to the one before it.
pub(super) struct Growth {
    pub(super) before: &'static Version,
    pub(super) after: &'static Version,
}

impl Growth {
    pub(super) fn new_slots(&self, table: usize) -> Range<u32> {
        self.before.slots(table).count..self.after.slots(table).count
    }
}
