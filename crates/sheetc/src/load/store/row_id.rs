//! What names a row among all the tables.

use crate::schema::TableId;

/// A row of a table that has a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RowId {
    pub(crate) table: TableId,
    pub(crate) at: u32,
}
