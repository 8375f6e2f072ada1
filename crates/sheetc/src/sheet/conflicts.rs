//! Finds the cells that hold a marker of a merge conflict.

use memchr::memmem;

use super::book::Book;
use super::cell::Cell;
use super::conflict_marks::{MIDDLE, conflict_in};
use super::formats::xlsx::may_hold_text;
use super::grid::Grid;
use super::open::{parse, read_bytes};
use super::request::Request;
use crate::diagnostic::{FileName, Finding, MOST_FINDINGS};
use crate::files::Files;
use crate::notation::text_options::TextOptions;

/// The conflicts in a file, of whose tabs `book` may have only some.
pub(super) fn in_every_tab(book: &Book, files: &dyn Files, file: &FileName) -> Vec<Finding> {
    let mut findings = in_read_tabs(book);
    findings.extend(in_unread_tabs(book, files, file));
    findings
}

fn in_read_tabs(book: &Book) -> Vec<Finding> {
    let grids = book.grids.iter().flatten().flatten();
    grids.flat_map(|grid| in_grid(grid)).collect()
}

/// They are read only if a quick search finds a marker's middle.
fn in_unread_tabs(book: &Book, files: &dyn Files, file: &FileName) -> Vec<Finding> {
    let is_unread = |at: usize| book.grids.get(at).is_some_and(Option::is_none);
    if !(0..book.tabs.len()).any(is_unread) {
        return Vec::new();
    }
    let request = Request {
        file,
        text: TextOptions::default(),
        wanted: &|_, at| is_unread(at),
    };
    match read_bytes(files, &request) {
        Ok(bytes) if may_hold_text(&bytes, &request, MIDDLE) => {
            parse(&bytes, &request).map_or(Vec::new(), |others| in_read_tabs(&others))
        }
        _ => Vec::new(),
    }
}

fn in_grid(grid: &Grid) -> Vec<Finding> {
    let has_middle = |text: &str| memmem::find(text.as_bytes(), MIDDLE.as_bytes()).is_some();
    let mut findings = Vec::new();
    if !grid.joined_texts().any(has_middle) {
        return findings;
    }
    for row in grid.rows() {
        for (col, cell) in row.cells() {
            if let Cell::Text(text) = cell
                && findings.len() < MOST_FINDINGS
                && has_middle(text)
                && let Some(conflict) = conflict_in(text)
            {
                findings.push(Finding::new(conflict, row.locate(col)).with_value(text));
            }
        }
    }
    findings
}
