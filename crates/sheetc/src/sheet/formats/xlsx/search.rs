//! Looks for a text in a workbook without reading its cells.

use memchr::memmem;

use super::outline::WorkbookOutline;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::workbook::package::Package;

/// Whether one of the wanted tabs may hold a text, which must have nothing that XML escapes.
pub(in crate::sheet) fn may_hold_text(bytes: &[u8], request: &Request<'_>, text: &str) -> bool {
    search(bytes, request, text).unwrap_or(false)
}

fn search(bytes: &[u8], request: &Request<'_>, text: &str) -> Read<bool> {
    let mut package = Package::open(bytes, request)?;
    let outline = WorkbookOutline::read(&mut package)?;
    let tabs = outline.tabs.iter().enumerate();
    let wanted = tabs.filter(|(at, _)| (request.wanted)(&outline.tabs, *at));
    let sheets = wanted.filter_map(|(_, tab)| outline.part_of(tab.name_or_empty()));
    let mut is_found = false;
    for part in sheets.chain(package.find(&outline.shared_text_path)) {
        // A part that cannot be read is passed over, as its tab is.
        let scanned = package.scan(part, limits::SHEET, |piece| {
            is_found |= memmem::find(piece, text.as_bytes()).is_some();
        });
        scanned.ok();
    }
    Ok(is_found)
}
