//! The names of a template's file and sheet. The table's own name fills any wildcard in its source.

use crate::diagnostic::FileName;
use crate::escape;
use crate::schema::{SheetSource, Table};

/// Excel's rules for the name of a sheet.
const LONGEST_SHEET_NAME: usize = 31;
const NOT_IN_SHEET_NAMES: [char; 6] = ['?', '[', ']', ':', '/', '\\'];

/// An xlsx file that stays inside the output folder.
pub(super) fn workbook_name(source: &SheetSource, table: &Table) -> FileName {
    let pattern = source.file.as_str().replace("**/", "");
    let path = fill_wildcards(&pattern, table).replace('?', "_");
    let steps: Vec<&str> = path.split('/').filter(|step| stays_inside(step)).collect();
    let inside = steps.join("/");
    let stem = inside.rsplit_once('.').map_or(&*inside, |(stem, _)| stem);
    FileName::new(&format!("{stem}.xlsx"))
}

/// Whether a step of a path is neither the folder above, nor the root, nor a drive.
fn stays_inside(step: &str) -> bool {
    step != ".." && !step.is_empty() && !step.ends_with(':')
}

/// A name that Excel allows a sheet to have.
pub(super) fn sheet_name(source: &SheetSource, table: &Table) -> String {
    let pattern = source.sheet.as_deref().unwrap_or("*");
    let name = fill_wildcards(pattern, table).replace(NOT_IN_SHEET_NAMES, "_");
    name.chars().take(LONGEST_SHEET_NAME).collect()
}

fn fill_wildcards(pattern: &str, table: &Table) -> String {
    pattern.replace('*', &escape::file_name(&table.item.name))
}
