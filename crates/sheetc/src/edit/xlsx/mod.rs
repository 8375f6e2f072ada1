//! Replaces cells of an Excel workbook. Other cells keep their XML, and other parts their bytes,
//! but for the results that are outdated, a request to recalculate, and the names of tables' columns.

mod area;
mod cell_xml;
mod dependents;
mod formulas;
mod locate;
mod recalculation;
mod references;
mod repack;
mod stale_results;
mod structured_references;
mod table_headers;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) use self::cell_xml::escaped;
pub(super) use self::recalculation::asking_for_recalculation;
pub(super) use self::references::FAR_REACHING_FUNCTIONS;
pub(super) use self::structured_references::bracketed_len;
pub(super) use self::table_headers::FORMULA_ELEMENTS;

use self::cell_xml::cell_xml;
use self::locate::locate_cells;
use self::repack::repack;
use self::stale_results::remove_stale_results;
use self::table_headers::rename_table_columns;
use super::cell_edit::{CellEdits, CellPlace};
use super::refusal::{Refusal, RefusedCells};
use crate::diagnostic::FileName;
use crate::sheet::Request;
use crate::sheet::raw::{Package, WorkbookOutline};

const EXTENSIONS: [&str; 2] = ["xlsx", "xlsm"];
const ZIP_START: &[u8] = b"PK";

/// Whether both a file's name and its content say that it is such a workbook.
pub(super) fn can_patch(bytes: &[u8], file: &FileName) -> bool {
    bytes.starts_with(ZIP_START) && EXTENSIONS.contains(&file.extension().as_str())
}

pub(super) fn patch(
    bytes: &[u8],
    request: &Request<'_>,
    edits: &CellEdits,
    refused: &mut RefusedCells,
) -> Result<Vec<u8>, Refusal> {
    let mut package = Package::open(bytes, request)?;
    let outline = WorkbookOutline::read(&mut package)?;
    let sheets: BTreeSet<&Option<Arc<str>>> = edits.keys().map(|place| &place.sheet).collect();
    let mut rewritten = rename_table_columns(&mut package, &outline, edits, refused)?;
    for sheet in sheets {
        let part = sheet.as_deref().and_then(|name| outline.part_of(name));
        let part = part.ok_or(Refusal::WouldNotReadBack)?;
        let xml = match rewritten.get(&part) {
            Some(xml) => xml.clone(),
            None => package.sheet_part(part)?,
        };
        if let Some(xml) = patch_sheet(&xml, sheet, edits, refused)? {
            rewritten.insert(part, xml);
        }
    }
    if !rewritten.is_empty() {
        let edited = edits.keys().filter(|place| !refused.contains_key(*place));
        let edited: Vec<&CellPlace> = edited.collect();
        remove_stale_results(&mut package, &outline, &edited, &mut rewritten)?;
    }
    repack(&mut package, &rewritten).map_err(|_| Refusal::WouldNotReadBack)
}

/// A sheet's new XML, unless none of its cells has changed.
fn patch_sheet(
    xml: &[u8],
    sheet: &Option<Arc<str>>,
    edits: &CellEdits,
    refused: &mut RefusedCells,
) -> Result<Option<Vec<u8>>, Refusal> {
    let place_of = |address| CellPlace {
        sheet: sheet.clone(),
        address,
    };
    let located = locate_cells(xml, &|address| edits.contains_key(&place_of(address)));
    let located = located.ok_or(Refusal::WouldNotReadBack)?;

    let mut patched = Vec::new();
    let mut done = 0;
    for cell in &located.cells {
        let place = place_of(cell.address);
        if located.formulas.iter().any(|area| area.holds(cell.address)) {
            refused.insert(place, Refusal::FormulaResult);
        } else if !refused.contains_key(&place) {
            patched.extend_from_slice(&xml[done..cell.range.start]);
            patched.extend_from_slice(cell_xml(&cell.tag, &edits[&place]).as_bytes());
            done = cell.range.end;
        }
    }
    if patched.is_empty() {
        return Ok(None);
    }
    patched.extend_from_slice(&xml[done..]);
    Ok(Some(patched))
}
