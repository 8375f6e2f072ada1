//! Merges two versions of a sheet file that come from one base.
//!
//! `matching` says which tabs, rows and columns of the three versions are the same ones, and puts
//! them in order. `removals`, `taken_keys`, `taken_headers`, `tab_names` and `displaced` find the
//! conflicts that come of that, and the `edit` stage compares the cells and writes the result.
//! `marks` leaves a mark for each open conflict.

mod attributes;
mod cells;
mod conflict;
mod displaced;
mod marks;
mod matching;
mod removals;
mod run;
mod tab_names;
mod taken_headers;
mod taken_keys;
pub(crate) mod wording;

pub(crate) use self::attributes::{DIFF_DRIVER, MERGE_DRIVER, with_sheet_attributes};
pub(crate) use self::run::{MergeOptions, MergeOutcome, merge};
