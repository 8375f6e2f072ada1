//! Changes cells of CSV and xlsx files, and keeps all their other bytes. This stage does not know
//! why a cell changes.
//!
//! A [`SheetFile`] gives a file's bytes with some cells changed, once it has read them back and found
//! no other difference. [`replace_file`] puts those bytes on the disk. What cannot be done safely is
//! a [`Refusal`].

mod batch;
mod cell_edit;
pub(crate) mod combine;
mod csv;
mod read_back;
mod refusal;
mod replace;
mod sheet_file;
#[cfg(test)]
mod tests;
mod wording;
mod xlsx;

pub(crate) use self::batch::{NewFile, UnfinishedBatch, replace_files};
pub(crate) use self::cell_edit::{CellEdits, CellPlace, NewContent};
pub(crate) use self::refusal::Refusal;
pub(crate) use self::replace::{check_replaceable, replace_file};
pub(crate) use self::sheet_file::{EditedFile, SheetFile};
