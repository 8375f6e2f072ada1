//! An output's data as one file that a running game can load, and the two hashes in its header.
//!
//! `docs/pack-format.md` gives the layout. Unlike packed storage, it holds no index, and no width
//! depends on the rows, so code that was generated earlier can read it.

mod columns;
mod fingerprint;
mod hashes;
#[cfg(test)]
mod tests;
mod writer;

pub(super) use self::columns::pack_tables;
pub(super) use self::hashes::{schema_hash, shared_hash};
pub(super) use self::writer::write_pack;
