//! File bytes to cells with absolute addresses. This stage knows nothing of schemas.
//!
//! `open` reads a file, `sniff` picks one of the `formats` for its bytes, and that format's reader
//! fills a `grid` for each sheet.

mod book;
mod cache;
mod cell;
mod conflict_marks;
mod conflicts;
mod formats;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod grid;
mod guard;
mod limits;
mod lines;
mod locks;
mod open;
#[cfg(feature = "cli")]
pub(crate) mod raw;
mod request;
mod result;
mod sniff;
mod tab;
mod text_habits;
mod unwanted;
mod walk;
mod workbook;

pub(crate) use self::book::Book;
pub(crate) use self::cache::{BookCache, BookKey, BookNeed};
pub(crate) use self::cell::{Cell, NumberLook};
pub(crate) use self::grid::{CoveredCells, Grid, GridBuilder, Merge, Row, RowAt};
pub(crate) use self::locks::{is_lock_file, is_side_file};
pub(crate) use self::result::Read;
pub(crate) use self::sniff::is_sheet_file;
pub(crate) use self::tab::{ExcelTable, Tab};
pub(crate) use self::text_habits::{DecimalCommas, may_be_plain_text};
pub(crate) use self::unwanted::UnwantedSheet;
pub(crate) use self::walk::{is_never_searched, sheet_files};
#[cfg(feature = "cli")]
pub(crate) use self::{
    conflict_marks::{NOTE_SIGN, conflict_copy_of, conflict_marker},
    guard::panic_becomes_finding,
    locks::is_open_elsewhere,
    open::parse,
    open::read_bytes,
    request::Request,
};
