//! The insides of the file formats, for `edit`, which patches what this stage reads.

pub(crate) use super::formats::text::TextFile;
pub(crate) use super::formats::text::quotes::end_of_quotes;
pub(crate) use super::formats::xlsx::WorkbookOutline;
pub(crate) use super::workbook::cell_cursor::CellCursor;
pub(crate) use super::workbook::fix_marks::{
    OWN_REQUEST_MARK, STALE_RESULTS_MARK, commented_out, has_mark,
};
pub(crate) use super::workbook::package::{Package, PartIndex};
pub(crate) use super::workbook::relationships::{main_part, relationships};
pub(crate) use super::workbook::xml::{attribute, elements, without_excel_escapes};
