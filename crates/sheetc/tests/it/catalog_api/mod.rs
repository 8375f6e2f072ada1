//! What a generated crate offers a game beyond its data. Each program is run in every storage.

mod derives;
mod flags;
mod indexes;
mod programs;
mod row_enums;
mod signed_keys;
