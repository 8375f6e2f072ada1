//! Changes to cells that are not read: in the sheets of tables, and in sheets that nothing reads.

mod cells;
mod changes;
mod labels;
mod sheets;

pub(super) use self::cells::{UnreadByOwner, UnreadCells};
pub(super) use self::changes::UnreadComparison;
pub(super) use self::sheets::changes_outside_tables;
