//! What `fix` writes into a workbook when formulas may depend on a cell that it changed.
//!
//! The marks are XML comments, which a spreadsheet program drops when it saves. The request for a
//! recalculation cannot serve as one, because many writers put that into every workbook.

use std::sync::Arc;

use memchr::memmem;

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

/// The start of the comment that takes the place of a formula's outdated result, and holds it.
const OLD_RESULT_START: &str = "<!--sheetc fix: was ";
const COMMENT_END: &str = "-->";

/// The element with a formula's result as a comment, which no spreadsheet program reads.
#[cfg(feature = "cli")]
pub(crate) fn commented_out(result: &[u8]) -> String {
    // A comment cannot hold two dashes in a row.
    let result = String::from_utf8_lossy(result).replace("--", "-&#45;");
    [OLD_RESULT_START, &result, COMMENT_END].concat()
}

/// A sheet's XML with the results that were commented out, if it has any.
pub(in crate::sheet) fn with_results_restored(xml: &[u8]) -> Option<Vec<u8>> {
    let mut restored = Vec::new();
    let mut rest = xml;
    while let Some(start) = memmem::find(rest, OLD_RESULT_START.as_bytes()) {
        let comment = &rest[start + OLD_RESULT_START.len()..];
        let end = memmem::find(comment, COMMENT_END.as_bytes())?;
        restored.extend_from_slice(&rest[..start]);
        restored.extend_from_slice(&comment[..end]);
        rest = &comment[end + COMMENT_END.len()..];
    }
    if restored.is_empty() {
        return None;
    }
    restored.extend_from_slice(rest);
    Some(restored)
}

pub(crate) fn has_mark(xml: &[u8], mark: &str) -> bool {
    memmem::find(xml, mark.as_bytes()).is_some()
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
