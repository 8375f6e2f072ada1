//! The header rows of a sheet's Excel tables.
//!
//! Excel takes a workbook for damaged if they differ from the names in the table's own part.

use super::area::CellArea;
use crate::sheet::Read;
use crate::sheet::raw::{Package, PartIndex, attribute, elements, relationships};

pub(super) fn table_headers(package: &mut Package<'_>, sheet: PartIndex) -> Read<Vec<CellArea>> {
    let path = package.path(sheet).unwrap_or_default();
    let links = relationships(package, &path)?;
    let mut headers = Vec::new();
    for link in links.iter().filter(|link| link.kind == "table") {
        let xml = package.small_part(&link.target)?;
        for table in elements(&xml, "table") {
            let has_header = attribute(&table, "headerRowCount").as_deref() != Some("0");
            if has_header && let Some(area) = CellArea::of(&table) {
                headers.push(area.top_row());
            }
        }
    }
    Ok(headers)
}
