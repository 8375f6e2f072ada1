//! The limits of a schema that are also kept by the stages that make one up.

/// Every element costs memory in every row, whether or not its cell is filled.
pub(crate) const LONGEST_ARRAY: u16 = 1024;

/// More constants slow rustc noticeably, so a larger table must say whether it wants them.
pub(crate) const MOST_CONSTANTS: u32 = 10_000;

/// The most rows of a table with a `row_enum`. rustc needs gigabytes for an enum of 10,000.
pub(crate) const MOST_ROWS_OF_AN_ENUM: u32 = 1_000;
