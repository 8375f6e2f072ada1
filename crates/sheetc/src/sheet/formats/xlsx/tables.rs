//! The names and ranges of a workbook's Excel tables.

use quick_xml::events::BytesStart;

use super::outline::WorkbookOutline;
use crate::diagnostic::CellRange;
use crate::sheet::tab::{ExcelTable, Tab};
use crate::sheet::workbook::excel_tables::{may_have_tables, table_paths};
use crate::sheet::workbook::package::Package;
use crate::sheet::workbook::xml::{attribute, elements};

pub(super) fn add_tables(tabs: &mut [Tab], outline: &WorkbookOutline, package: &mut Package<'_>) {
    if !may_have_tables(package) {
        return;
    }
    for tab in tabs {
        let part = outline.part_of(tab.name_or_empty());
        let Some(sheet_path) = part.and_then(|part| package.path(part)) else {
            continue;
        };
        for path in table_paths(package, &sheet_path) {
            let xml = package.small_part(&path).unwrap_or_default();
            let tables = elements(&xml, "table");
            tab.tables.extend(tables.iter().filter_map(excel_table));
        }
    }
}

fn excel_table(table: &BytesStart<'_>) -> Option<ExcelTable> {
    let name = attribute(table, "displayName").or_else(|| attribute(table, "name"))?;
    let range = CellRange::parse(&attribute(table, "ref")?)?;
    let totals = attribute(table, "totalsRowCount").and_then(|count| count.parse().ok());
    Some(ExcelTable::new(name, range, totals.unwrap_or(0)))
}
