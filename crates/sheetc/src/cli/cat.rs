//! `sheetc cat`: a workbook as stable text, for git's `textconv`.

use std::path::PathBuf;

use super::command::Verdict;
use super::console::Console;
use crate::builtin::storage::Hash;
use crate::diagnostic::{Col, FileName, Finding, Language};
use crate::error::Error;
use crate::escape::terminal;
use crate::notation::text_options::TextOptions;
use crate::sheet::{self, Book, Cell, Grid, Request, Row};

/// How many rows are searched for the headers, which leaves room for titles above them.
const HEADER_SEARCH_ROWS: usize = 10;

#[derive(clap::Args)]
pub(super) struct Cat {
    /// A workbook, or any other sheet file
    file: PathBuf,
}

impl Cat {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let bytes = std::fs::read(&self.file).map_err(|error| Error::read(&self.file, error))?;
        let file = FileName::new(&self.file.to_string_lossy());
        let language = console.file.language;
        let text = match sheet::parse(&bytes, &Request::every_tab(&file, TextOptions::default())) {
            Ok(book) => book_lines(&book, language),
            Err(why) => unreadable_line(&why, language) + &fingerprint_line(&bytes),
        };
        console.print(&text)?;
        Ok(Verdict::Passed)
    }
}

fn book_lines(book: &Book, language: Language) -> String {
    let mut lines = String::new();
    for (tab, grid) in book.tabs.iter().zip(book.grids.iter().flatten()) {
        if let Some(name) = &tab.name {
            let hidden = if tab.hidden { " (hidden)" } else { "" };
            lines += &format!("Sheet {}{hidden}\n", terminal(name));
        }
        lines += &match grid {
            Ok(grid) => row_lines(grid),
            Err(why) => unreadable_line(why, language),
        };
    }
    lines
}

/// A failure would make git give up on the whole diff or log, so it is a line like any other.
fn unreadable_line(why: &Finding, language: Language) -> String {
    format!("! {}\n", terminal(why.message(language)))
}

/// Without this, two unreadable versions of a file would look the same.
fn fingerprint_line(bytes: &[u8]) -> String {
    let hash = Hash::START.text(&bytes.escape_ascii().to_string());
    format!("! {} bytes, hash {:016x}\n", bytes.len(), hash.0)
}

/// A row to a line, each value with its header. Row numbers are left out, because one inserted row
/// would change them all.
fn row_lines(grid: &Grid) -> String {
    let headers = header_row(grid);
    let mut lines = String::new();
    for row in grid.rows() {
        let headers_above = headers.filter(|headers| headers.at < row.at);
        for (col, cell) in row.cells() {
            lines += &format!("| {}: {} ", label(headers_above, col), escaped(cell));
        }
        lines.push_str("|\n");
    }
    lines
}

/// The first row that holds only texts, and more than half as many as any row near it.
///
/// Unlike inference, this looks at the first rows alone. Otherwise an edit far below them could move
/// the guess, and show as a change to every row.
fn header_row(grid: &Grid) -> Option<Row<'_>> {
    let mut candidates = grid.rows().take(HEADER_SEARCH_ROWS);
    let most_texts = candidates.clone().map(text_count).max()?;
    candidates.find(|row| {
        let texts = text_count(*row);
        texts * 2 > most_texts && texts == row.filled().count()
    })
}

fn text_count(row: Row<'_>) -> usize {
    row.filled()
        .filter(|(_, cell)| matches!(cell, Cell::Text(_)))
        .count()
}

/// A column's header, or else its letter.
fn label(headers: Option<Row<'_>>, col: Col) -> String {
    match headers.map(|headers| headers.get(col)) {
        Some(header) if !header.is_blank() => escaped(header),
        _ => col.to_string(),
    }
}

fn escaped(cell: Cell<'_>) -> String {
    terminal(&cell.shown())
        .replace('\\', "\\\\")
        .replace('|', "\\|")
}
