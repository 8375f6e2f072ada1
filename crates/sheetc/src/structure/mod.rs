//! Cells to regions: where a table's headers are, which rows are its records, and what every other
//! cell is. This stage knows neither types nor file formats.
//!
//! `load` and `infer` take the same two steps, so that they see the same table:
//!
//! 1. An [`Outline`] says where the headers are. [`find_outline`] goes by the project file, and
//!    [`guess_outlines`] by the cells alone.
//! 2. The caller picks the columns that it reads, and [`Region::new`] gives each row its role.

mod accounting;
mod arrange;
mod body;
mod comments;
mod guess;
mod header_cell;
mod header_search;
mod header_tree;
mod merged_down;
mod non_record;
mod outline;
mod record_cells;
mod record_likeness;
mod region;
mod role;
mod shared_sheet;
mod side_remark;
mod span;
#[cfg(test)]
mod tests;
mod type_row;

pub(crate) use self::accounting::{
    Accounting, CompoundColumn, LayoutOrigin, notes_outside_regions,
};
pub(crate) use self::arrange::{Arrangement, arrange};
pub(crate) use self::body::ColumnUse;
pub(crate) use self::guess::{
    Decoration, DoubtfulRow, EMPTY_MARKERS, GuessedOutline, HEADER_TAGS, KeyStyles, RowHabit,
    guess_by_habit, guess_non_records, guess_outlines, is_placeholder,
};
pub(crate) use self::header_cell::{HeaderCell, HeaderStyle};
pub(crate) use self::header_search::{ExpectedHeaders, NoHeaderRow, StatedRows, find_outline};
pub(crate) use self::header_tree::HeaderTree;
pub(crate) use self::outline::Outline;
pub(crate) use self::record_cells::RecordCells;
pub(crate) use self::region::Region;
#[cfg(any(test, feature = "cli"))]
pub(crate) use self::role::CellRole;
pub(crate) use self::role::RowRole;
#[cfg(feature = "cli")]
pub(crate) use self::shared_sheet::LeftoverCell;
pub(crate) use self::shared_sheet::SharedSheet;
pub(crate) use self::span::{RowInRecord, RowSpan};
pub(crate) use self::type_row::{is_figure, is_type_word};
