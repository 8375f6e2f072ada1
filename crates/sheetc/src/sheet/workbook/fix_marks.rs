//! What `fix` writes into a workbook's main part when formulas may depend on a cell that it changed.
//!
//! The marks are XML comments, which a spreadsheet program drops when it saves. The request for a
//! recalculation cannot serve as one, because many writers put that into every workbook.

use std::sync::Arc;

use super::package::Package;
use super::relationships::main_part;
use crate::diagnostic::facts::formula::FormulaFault;
use crate::sheet::book::Book;
use crate::sheet::request::Request;
use crate::sheet::result::Read;

/// The saved results of formulas may be out of date.
pub(crate) const STALE_RESULTS_MARK: &str = "<!--sheetc fix: results are out of date-->";

/// It was `fix` that asked for a recalculation, and not a writer that could not calculate.
pub(crate) const OWN_REQUEST_MARK: &str = "<!--sheetc fix: asked for a recalculation-->";

pub(crate) fn has_mark(xml: &[u8], mark: &str) -> bool {
    memchr::memmem::find(xml, mark.as_bytes()).is_some()
}

/// Gives each sheet of a marked workbook the same finding, which a report lists once.
pub(in crate::sheet) fn report_stale_results(book: &mut Book, bytes: &[u8], request: &Request<'_>) {
    let is_archive = bytes.starts_with(b"PK");
    if !is_archive || !has_stale_results(bytes, request).unwrap_or(false) {
        return;
    }
    let finding = *request.failure(FormulaFault::StaleAfterFix);
    for grid in book.grids.iter_mut().flatten().flatten() {
        Arc::make_mut(grid).findings.push(finding.clone());
    }
}

fn has_stale_results(bytes: &[u8], request: &Request<'_>) -> Read<bool> {
    let mut package = Package::open(bytes, request)?;
    let path = main_part(&mut package)?;
    Ok(has_mark(&package.small_part(&path)?, STALE_RESULTS_MARK))
}
