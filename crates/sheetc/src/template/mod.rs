//! A schema to empty workbooks, with headers, notes, formats and drop-down lists.
//!
//! Each table gets its `columns`, and its `placement` on a sheet under the `names` that its source
//! gives. A `workbook` is then written for each file.

mod choices;
mod columns;
mod drop_downs;
mod enum_lines;
mod header_cells;
mod header_path;
mod laid_value;
mod names;
mod notes;
mod placement;
mod spread;
mod template_column;
mod template_sheet;
pub(crate) mod wording;
mod workbook;
mod worksheet;

pub(crate) use self::workbook::{TemplateFile, workbooks};
