//! A named database range, which is what LibreOffice has in place of an Excel table.

use quick_xml::events::BytesStart;

use crate::diagnostic::CellRange;
use crate::sheet::tab::{ExcelTable, Tab};
use crate::sheet::workbook::xml::attribute;

/// How the names start that LibreOffice makes up for the filter of a sheet.
const MADE_UP_NAME: &str = "__Anonymous_Sheet_DB__";

/// Adds a range to the tab that it lies in.
pub(super) fn add_database_range(element: &BytesStart<'_>, tabs: &mut [Tab]) -> Option<()> {
    let name = attribute(element, "name")?;
    if name.starts_with(MADE_UP_NAME) {
        return None;
    }
    // It is written as `Sheet.A1:Sheet.B3`. A sheet's name may hold a dot, but no colon.
    let address = attribute(element, "target-range-address")?;
    let (first, last) = address.split_once(':')?;
    let (sheet, first) = first.rsplit_once('.')?;
    let (_, last) = last.rsplit_once('.')?;
    let range = CellRange::parse(&format!("{first}:{last}"))?;
    let sheet = unquoted_sheet_name(sheet);
    let tab = tabs.iter_mut().find(|tab| tab.name_or_empty() == sheet)?;
    let has_totals = attribute(element, "contains-footer").as_deref() == Some("true");
    tab.tables
        .push(ExcelTable::new(name, range, has_totals.into()));
    Some(())
}

fn unquoted_sheet_name(written: &str) -> String {
    let written = written.trim_start_matches('$');
    let inside = written.strip_prefix('\'');
    match inside.and_then(|inside| inside.strip_suffix('\'')) {
        Some(inside) => inside.replace("''", "'"),
        None => written.to_owned(),
    }
}
