//! `sheetc cat`: a workbook as stable text, for git's `textconv`.

use std::{fmt::Write, path::PathBuf};

use super::{Console, Verdict};
use crate::Error;
use crate::diagnostic::FileName;
use crate::escape::terminal;
use crate::sheet::{self, Cell, Grid, Request, TextOptions};

#[derive(clap::Args)]
pub(super) struct Cat {
    /// A workbook, or any other sheet file
    file: PathBuf,
}

impl Cat {
    pub(super) fn run(&self, console: &Console) -> Result<Verdict, Error> {
        let bytes = std::fs::read(&self.file).map_err(|error| Error::read(&self.file, error))?;
        let file = FileName::new(&self.file.to_string_lossy());
        let mut out = String::new();
        // A failure would make git give up on the whole diff or log, so it is a line like any other.
        let unreadable =
            |why: &crate::Finding| format!("! {}\n", terminal(why.message(console.file.language)));
        match sheet::parse(
            &bytes,
            &Request {
                file: &file,
                text: TextOptions::default(),
                wanted: &|_, _| true,
            },
        ) {
            Ok(book) => {
                for (tab, grid) in book.tabs.iter().zip(book.grids.iter().flatten()) {
                    let name = tab.name.as_ref().map(|name| {
                        format!(
                            "Sheet {}{}\n",
                            terminal(name),
                            if tab.hidden { " (hidden)" } else { "" }
                        )
                    });
                    out.extend(
                        name.into_iter().chain([grid
                            .as_ref()
                            .map_or_else(|why| unreadable(why), |grid| rows(grid))]),
                    );
                }
            }
            Err(why) => {
                out = unreadable(&why);
                // Without this, two unreadable versions would look the same.
                _ = writeln!(
                    out,
                    "! {} bytes, hash {:016x}",
                    bytes.len(),
                    crate::builtin::storage::Hash::START
                        .text(&bytes.escape_ascii().to_string())
                        .0
                );
            }
        }
        console.print(&out).map(|()| Verdict::Passed)
    }
}

/// A row to a line, each value with its header. Row numbers are left out, because one inserted row
/// would change them all.
fn rows(grid: &Grid) -> String {
    let words = |row: &sheet::Row<'_>| {
        row.filled()
            .filter(|(_, cell)| matches!(cell, Cell::Text(_)))
            .count()
    };
    let widest = grid
        .rows()
        .take(10)
        .map(|row| words(&row))
        .max()
        .unwrap_or(0);
    let header = grid
        .rows()
        .take(10)
        .find(|row| words(row) * 2 > widest && words(row) == row.filled().count());
    let plain = |cell: Cell<'_>| {
        terminal(&cell.shown())
            .replace('\\', "\\\\")
            .replace('|', "\\|")
    };
    let mut out = String::new();
    for row in grid.rows() {
        for (col, cell) in row.cells() {
            let named = header
                .filter(|header| header.at < row.at)
                .map(|header| header.get(col))
                .filter(|cell| !cell.is_blank());
            _ = write!(
                out,
                "| {}: {} ",
                named.map_or_else(|| col.to_string(), plain),
                plain(cell)
            );
        }
        out.push_str("|\n");
    }
    out
}
