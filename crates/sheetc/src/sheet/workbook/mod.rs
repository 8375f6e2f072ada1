//! What the readers of several workbook formats share.

pub(super) mod archive_bytes;
pub(super) mod calamine_values;
pub(super) mod cell_cursor;
pub(super) mod dates;
pub(super) mod excel_tables;
pub(super) mod fix_marks;
pub(super) mod number_format;
pub(super) mod package;
pub(super) mod relationships;
pub(super) mod styles;
pub(super) mod xml;
