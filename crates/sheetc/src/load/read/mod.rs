//! Reads records into typed columns. Each layer calls only those below it:
//!
//! - `columns` shares out a sheet's columns among threads, and tries `plain` on each cell first.
//! - `record_reader` follows a binding to the cells of one record, with `zipped` for parallel
//!   lists, `rows` for an element to a row, and `banded` for tags and flags under a band.
//! - `cell_reader` reads one cell, which `split` and `fields` take apart.
//! - `scalar` reads a value that has no parts, with `numeric`, `temporal` and `variant`.

mod banded;
mod cell_reader;
mod columns;
mod context;
mod convention;
mod damage;
mod decimal_mark;
mod defaults;
mod fields;
mod habit;
mod name;
mod numeric;
mod plain;
mod problem;
mod record_reader;
mod repeats;
mod rows;
mod scalar;
mod split;
mod temporal;
#[cfg(test)]
mod tests;
mod variant;
mod zipped;

pub(super) use self::columns::{Schedule, read_part};
pub(super) use self::defaults::check_defaults;
