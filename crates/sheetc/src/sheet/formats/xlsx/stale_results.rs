//! Reads a workbook that awaits recalculation after `fix` with the results that it had before.
//!
//! Its mark is one error. Without the results, each formula would be another, and the headers and
//! keys that formulas give would seem to be missing, which `fix` could then try to correct.

use super::outline::WorkbookOutline;
use crate::sheet::limits;
use crate::sheet::result::Read;
use crate::sheet::workbook::fix_marks::with_results_restored;
use crate::sheet::workbook::package::Package;

/// Changes only the copy in memory, and with it the positions of the parts.
pub(super) fn restore_results(package: &mut Package<'_>, outline: &WorkbookOutline) -> Read<()> {
    let parts = outline.sheet_parts().map(|(_, part)| part);
    let paths: Vec<String> = parts.filter_map(|part| package.path(part)).collect();
    for path in paths {
        // A sheet that is too large or cannot be inflated is read as it is.
        if let Some(part) = package.find(&path)
            && let Ok(xml) = package.content(part, limits::MENDED_SHEET)
            && let Some(restored) = with_results_restored(&xml)
        {
            *package = package.reopened_with_part(&path, &restored)?;
        }
    }
    Ok(())
}
