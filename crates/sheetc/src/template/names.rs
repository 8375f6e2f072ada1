//! The names of a template's file and sheet. The table's own name fills any wildcard in its source.

use crate::diagnostic::FileName;
use crate::schema::{SheetSource, Table};
use crate::{escape, portable};

/// Excel's rules for the name of a sheet. The length is in UTF-16 units.
const LONGEST_SHEET_NAME: usize = 31;
const NOT_IN_SHEET_NAMES: [char; 6] = ['?', '[', ']', ':', '/', '\\'];
const RESERVED_SHEET_NAME: &str = "History";

/// An xlsx file that stays inside the output folder.
pub(super) fn workbook_name(source: &SheetSource, table: &Table) -> FileName {
    let pattern = source.file.as_str().replace("**/", "");
    let filler = portable::avoiding_devices(&escape::file_name(&table.item.name));
    let path = pattern.replace('*', &filler).replace('?', "_");
    let steps: Vec<&str> = path.split('/').filter(|step| stays_inside(step)).collect();
    let inside = steps.join("/");
    let stem = inside.rsplit_once('.').map_or(&*inside, |(stem, _)| stem);
    FileName::new(&format!("{stem}.xlsx"))
}

/// Whether a step of a path is neither the folder above, nor the root, nor a drive.
fn stays_inside(step: &str) -> bool {
    step != ".." && !step.is_empty() && !step.ends_with(':')
}

/// The name of the sheet that a source means, whether or not Excel allows it.
pub(super) fn wanted_sheet_name(source: &SheetSource, table: &Table) -> String {
    let pattern = source.sheet.as_deref().unwrap_or("*");
    let filled = pattern.replace('*', &escape::file_name(&table.item.name));
    filled.replace('?', "_")
}

/// Names that Excel allows the sheets of one workbook to have.
pub(super) fn allowed_sheet_names(wanted: &[String]) -> Vec<String> {
    portable::distinct_names(wanted, sheet_name_candidate)
}

/// Each attempt after the first ends in a number, from 2.
fn sheet_name_candidate(wanted: &str, attempt: usize) -> String {
    let suffix = match attempt {
        0 => String::new(),
        _ => format!("_{}", attempt + 1),
    };
    let mut name = String::new();
    let mut length = suffix.len();
    for c in wanted.replace(NOT_IN_SHEET_NAMES, "_").chars() {
        length += c.len_utf16();
        if length > LONGEST_SHEET_NAME {
            break;
        }
        name.push(c);
    }
    // An apostrophe may stand only inside a name.
    let name = name.trim_matches('\'').to_owned() + &suffix;
    if name.is_empty() || name.eq_ignore_ascii_case(RESERVED_SHEET_NAME) {
        return name + "_";
    }
    name
}
