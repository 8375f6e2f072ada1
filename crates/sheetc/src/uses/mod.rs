//! Finds a row by its key, and all that refers to it. This stage knows no file format and no disk.
//!
//! `key` reads a key as a person types it, and `target` finds its row in each of the `catalogs`: the
//! base, and the base under each stack of overlays. `places` lists the values that may refer to the
//! row, `list` keeps those that do, and `unread` finds what could not be searched.

mod catalogs;
mod key;
mod leaves;
mod list;
mod places;
mod render;
mod target;
mod unread;
pub(crate) mod wording;

pub(crate) use self::catalogs::Catalogs;
pub(crate) use self::key::RowKey;
pub(crate) use self::leaves::{is_leaf, leaves};
pub(crate) use self::list::list_uses;
pub(crate) use self::places::{overlay_keys, referring_columns, typed_in};
pub(crate) use self::render::{UsesFormat, render};
pub(crate) use self::target::{Target, find_table};
pub(crate) use self::unread::{has_word, unread_places};
