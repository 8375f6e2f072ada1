//! A schema to empty workbooks, with headers, notes, formats and drop-down lists.
//!
//! Each table becomes a sheet with its `columns`, under the `names` that its source gives. A
//! `workbook` is then written for each file.

mod choices;
mod columns;
mod drop_downs;
mod names;
mod template_sheet;
pub(crate) mod wording;
mod workbook;
mod worksheet;

pub(crate) use self::workbook::{TemplateFile, workbooks};
