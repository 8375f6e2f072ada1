//! Typed columns in memory, the view of one value in them, and indexes over their rows.

mod copy;
mod display;
mod index;
mod indexes;
mod key;
mod origin;
mod row_id;
mod slot;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use self::index::Index;
pub(super) use self::indexes::Indexes;
pub(crate) use self::key::Key;
pub(super) use self::key::NoKey;
pub(crate) use self::origin::{Origin, RecordId};
pub(crate) use self::row_id::RowId;
pub(crate) use self::slot::{Elements, Fields, Slot, Value};
pub(crate) use self::values::{ChoiceTag, Link, ValueArrays, Values};
