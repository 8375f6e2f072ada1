//! Reads single values again after the load, as they are or with another text.
//!
//! The catalog does not keep where in its cell a value stands, nor the texts that give values and are
//! in no record. `column` reads a record's cells, and `stated` a default or a map's key in a header.

mod column;
mod header_keys;
mod stated;
mod value;

pub(crate) use self::column::RecordColumn;
pub(crate) use self::header_keys::{HeaderKey, header_keys};
pub(crate) use self::stated::{StatedText, defaults};
pub(crate) use self::value::OwnedValue;
