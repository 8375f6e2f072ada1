//! Finds the cells whose values calamine rejected, which it reports without their addresses.

use quick_xml::events::Event;

use super::events::each_event;
use crate::diagnostic::Address;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::cell::Cell;
use crate::sheet::grid::GridBuilder;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::workbook::package::{Package, PartIndex};
use crate::sheet::workbook::xml::attribute;

/// Marks cells as damaged. Each is given by how many cells come before it, in rising order.
pub(super) fn mark_rejected(
    package: &mut Package<'_>,
    part: PartIndex,
    rejected: &[usize],
    grid: &mut GridBuilder,
    request: &Request<'_>,
) -> Read<()> {
    let mut is_in_rows = false;
    let mut cells_before = 0;
    each_event(package, part, request, |event| {
        match event {
            Event::Start(element) if element.local_name().as_ref() == "sheetData" => {
                is_in_rows = true
            }
            Event::End(element) if element.local_name().as_ref() == "sheetData" => {
                is_in_rows = false
            }
            Event::Start(element) if is_in_rows && element.local_name().as_ref() == "c" => {
                // calamine loses count of the columns at such a value, so every cell needs an address.
                let address = attribute(&element, "r").as_deref().and_then(Address::parse);
                let address = address.ok_or_else(|| request.failure(UnreadableFile::Truncated))?;
                if rejected.binary_search(&cells_before).is_ok() {
                    grid.push(address.row, address.col.0.into(), Cell::DAMAGED)?;
                }
                cells_before += 1;
            }
            _ => {}
        }
        Ok(())
    })
}
