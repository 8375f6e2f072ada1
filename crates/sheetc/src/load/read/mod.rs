//! Reads records into typed columns. Each layer calls only those below it:
//!
//! - `columns` shares out a sheet's columns among threads, and tries `plain` on each cell first.
//! - `record_reader` follows a binding to the cells of one record, with `zipped` for parallel
//!   lists, `rows` for an element to a row, and `banded` for tags and flags under a band.
//! - `run` reads a value from several cells by position, and asks `whole_cell` whether one of them
//!   holds several parts. `flow` reads one from the pieces of its cells. Both take from a `stream`.
//! - `cell_reader` reads one cell, which `split`, `fields`, `tagged` and `unreal` take apart. It
//!   goes on in `empty_cell` and `choice_cell`, and hands a cell with `flow` back up.
//! - `scalar` reads a value that has no parts, with `numeric`, `temporal` and `variant`.

mod banded;
mod blank;
mod cell_reader;
mod choice_cell;
mod columns;
mod context;
mod convention;
mod damage;
mod decimal_mark;
mod defaults;
mod empty_cell;
mod fields;
mod flow;
mod habit;
mod mixed;
mod name;
mod numeric;
mod plain;
mod problem;
mod record_reader;
mod repeats;
mod rows;
mod run;
mod run_width;
mod scalar;
mod split;
mod stream;
mod tagged;
mod temporal;
#[cfg(test)]
mod tests;
mod unreal;
mod variant;
mod whole_cell;
mod zipped;

pub(super) use self::columns::{Schedule, read_part};
pub(super) use self::defaults::check_defaults;
#[cfg(feature = "cli")]
pub(super) use self::defaults::{default_type, read_stated};
pub(super) use self::mixed::{MixedReader, MixedValue};
pub(super) use self::name::name_in;
