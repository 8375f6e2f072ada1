//! CSV and its kin.

mod dialect;
mod encoding;
mod encoding_guess;
mod file;
pub(crate) mod quotes;
mod records;
mod recovery;
mod sections;
mod unquoted;

pub(crate) use self::file::TextFile;
use super::input_format::{InputFormat, Signature};
use crate::diagnostic::Finding;
use crate::diagnostic::facts::guessed_encoding::GuessedEncoding;
use crate::diagnostic::facts::merge_conflict::MergeConflict;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::book::Book;
use crate::sheet::conflict_marks::conflict_in;
use crate::sheet::grid::Grid;
use crate::sheet::lines::{is_line_break, line_at};
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;

pub(super) const FORMAT: InputFormat = InputFormat {
    extensions: &["csv", "tsv", "txt"],
    signature: Signature::ExtensionOnly,
    read,
};

fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let file = TextFile::decode(bytes, request)?;
    let content = file.content().as_bytes();
    if memchr::memchr(0, content).is_some() {
        return Err(request.failure(UnreadableFile::ZeroBytesInText));
    }
    if let Some(marker) = merge_conflict_marker(content) {
        let mut finding = request.failure(MergeConflict::Lines);
        finding.location.line = Some(line_at(content, marker));
        return Err(finding);
    }
    let only_tab = Tab {
        name: None,
        hidden: false,
        tables: Vec::new(),
    };
    Ok(Book::read(vec![only_tab], request, |_| {
        let mut grid = match sections::split(file.content(), &file.dialect, request.file) {
            Some(grid) => grid,
            None => records::split(content, &file.dialect, request.file)?.grid,
        };
        if let Some(doubt) = &file.decoded.doubt {
            let finding = ask_to_confirm(&grid, doubt);
            grid.findings.extend(finding);
        }
        Ok(grid)
    }))
}

/// The offset of the first marker that git leaves round a conflict.
fn merge_conflict_marker(content: &[u8]) -> Option<usize> {
    first_marker_line(content, "<<<<<<< ").or_else(|| first_marker_line(content, ">>>>>>> "))
}

fn first_marker_line(content: &[u8], marker: &str) -> Option<usize> {
    let mut quotes = 0;
    let mut counted_to = 0;
    for at in memchr::memmem::find_iter(content, marker) {
        if at > 0 && !is_line_break(content[at - 1]) {
            continue;
        }
        quotes += memchr::memchr_iter(b'"', &content[counted_to..at]).count();
        counted_to = at;
        let line = content[at..].split(|byte| is_line_break(*byte)).next()?;
        let is_disputed_cell = conflict_in(&String::from_utf8_lossy(line)).is_some();
        // After an odd number of quotes it is inside a quoted cell, where it is only text.
        if quotes.is_multiple_of(2) && !is_disputed_cell {
            return Some(at);
        }
    }
    None
}

/// A finding at the first cell that would look wrong if the encoding were.
fn ask_to_confirm(grid: &Grid, doubt: &GuessedEncoding) -> Option<Finding> {
    grid.rows().find_map(|row| {
        let (col, cell) = row.cells().find(|(_, cell)| !cell.shown().is_ascii())?;
        Some(Finding::new(doubt.clone(), row.locate(col)).with_value(cell.shown()))
    })
}
