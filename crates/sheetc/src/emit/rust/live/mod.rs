//! Live storage: a description of the tables, a built-in pack, and accessors that call the runtime.

mod bodies;
mod catalog;
mod identity;
mod numbers;
mod readers;
mod row_ids;
mod runtime;

pub(super) use self::bodies::{all_rows, find_rows, indexed_methods, read_backref, read_column};
pub(super) use self::catalog::catalog_files;
pub(super) use self::numbers::LiveNumbers;
pub(super) use self::row_ids::{add_enum_conversions, add_handle_conversions};
pub(super) use self::runtime::{MODULES_OF_A_LIVE_CRATE, RUNTIME};
