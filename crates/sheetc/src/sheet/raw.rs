//! The insides of the file formats, for `edit`, which patches what this stage reads.

pub(crate) use super::formats::text::TextFile;
pub(crate) use super::formats::text::quotes::end_of_quotes;
pub(crate) use super::formats::xlsx::WorkbookOutline;
pub(crate) use super::workbook::package::{Package, PartIndex};
pub(crate) use super::workbook::relationships::relationships;
pub(crate) use super::workbook::xml::{attribute, elements};
