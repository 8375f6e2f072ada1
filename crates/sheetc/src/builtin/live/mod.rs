//! Live storage: data that a running game can replace.
//!
//! A row has a permanent *slot* in its table, which is all that its handle holds. Each load makes a
//! new `Version`, whose columns are in the order of the slots and in pages. Versions never change
//! and are never freed, so texts and lists are `'static`. A version shares with the one before it
//! every page, list of rows and index that is the same.

mod backing;
mod error;
mod fast_hash;
mod hash_table;
mod indexes;
mod linking;
mod matching;
mod numbering;
mod pages;
mod parse;
mod reader;
mod row_keys;
mod row_list;
mod schema;
mod store;
mod update;
mod values;
mod version;

pub(crate) use self::backing::Backing;
pub use self::error::LoadError;
pub(crate) use self::indexes::KeyPart;
pub(crate) use self::reader::{Cache, Reader};
pub(crate) use self::schema::{Backref, Column, Lookup, LookupKind, Schema, Table, Type};
pub(crate) use self::store::Store;
pub(crate) use self::values::{RowId, Values, array};
