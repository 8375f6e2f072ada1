//! Cells to a proposed schema. The proposal is the text of a project file, so what is checked with no
//! project file is exactly what `init` writes.

mod column;
mod enums;
mod headers;
mod key;
mod lists;
mod names;
mod profile;
mod reference;
mod render;
mod sheet_table;
mod target;

use std::sync::Arc;

use rayon::prelude::*;

use self::column::Column;
use self::sheet_table::SheetTable;
use crate::diagnostic::facts::skipped_row::{NotATable, SkippedRow};
use crate::diagnostic::{FileName, Finding, Location, Text};
use crate::sheet::may_be_plain_text;
use crate::sheet::{Book, Grid, Read};
use crate::structure::{GuessedOutline, guess_outlines};

pub(crate) struct Proposal {
    /// The project file.
    pub(crate) text: String,
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `init` reads it")
    )]
    pub(crate) tables: usize,
    /// Each file or sheet that is not in it, and why.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `init` reads it")
    )]
    pub(crate) left_out: Vec<(Location, Text)>,
    /// What inference itself found, which checking against the proposal would not.
    pub(crate) findings: Vec<Finding>,
}

/// A table as it is being worked out.
struct Table {
    name: String,
    /// Whether its source has to name the sheet.
    names_sheet: bool,
    frame: SheetTable,
    columns: Vec<Column>,
    /// Positions in `columns`.
    key: Vec<usize>,
    /// Whether its text keys can all be constants.
    constants: bool,
    /// The decimal mark, where some number needs it stated.
    decimal: Option<crate::notation::number::Mark>,
    doubts: Vec<String>,
    findings: Vec<Finding>,
}

pub(crate) fn propose(books: &[(&FileName, &Read<Book>)]) -> Proposal {
    let (mut findings, mut left_out, mut grids) =
        (Vec::new(), Vec::new(), Vec::<(&Arc<Grid>, bool)>::new());
    for (file, book) in books {
        let sheets: Vec<Result<&Arc<Grid>, &Box<Finding>>> = book.as_ref().map_or_else(
            |why| vec![Err(why)],
            |book| book.grids.iter().flatten().map(Result::as_ref).collect(),
        );
        for sheet in sheets {
            match sheet {
                // Most text files in a folder are not sheets at all.
                Err(_) if may_be_plain_text(file) => {}
                Err(why) => {
                    left_out.push((why.location.clone(), why.message.text().clone()));
                    findings.push((**why).clone());
                }
                Ok(grid) => grids.push((grid, book.as_ref().is_ok_and(|book| book.tabs.len() > 1))),
            }
        }
    }
    let outcomes: Vec<Result<Vec<Table>, NotATable>> = grids
        .par_iter()
        .with_max_len(1)
        .map(|(grid, names_sheet)| tables_in(grid, *names_sheet))
        .collect();
    let mut tables = Vec::new();
    for ((grid, _), outcome) in grids.iter().zip(outcomes) {
        match outcome {
            Ok(found) => tables.extend(found),
            Err(_) if may_be_plain_text(&grid.file) || grid.rows().len() == 0 => {}
            Err(why) => {
                findings.push(Finding::new(
                    SkippedRow::WholeSheet(why.clone()),
                    grid.whole(),
                ));
                findings.extend(grid.findings.iter().cloned());
                left_out.push((grid.whole(), why.text()));
            }
        }
    }
    names::name_tables(&mut tables);
    reference::infer(&mut tables);
    let enums = enums::infer(&mut tables);
    for table in &mut tables {
        let name = table.name.as_str().into();
        findings.extend(
            table
                .findings
                .drain(..)
                .map(|finding| finding.in_table(&name)),
        );
    }
    Proposal {
        text: render::project(&tables, &enums, &left_out),
        tables: tables.len(),
        left_out,
        findings,
    }
}

fn tables_in(grid: &Arc<Grid>, names_sheet: bool) -> Result<Vec<Table>, NotATable> {
    let guesses = guess_outlines(grid)?.into_iter();
    guesses.map(|guess| table(guess, names_sheet)).collect()
}

fn table(guess: GuessedOutline, names_sheet: bool) -> Result<Table, NotATable> {
    let frame = SheetTable::new(guess);
    let mut doubts = Vec::new();
    for row in frame.description_rows() {
        let number = row.number() + 1;
        doubts.push(format!("Row {number} is taken to describe the columns."));
    }
    for header in &frame.headers.spanning {
        let header = crate::diagnostic::quoted(header);
        doubts.push(format!(
            "The header {header} spans several columns, so it is not read."
        ));
    }
    let mut table = Table {
        name: String::new(),
        names_sheet,
        findings: frame.notes(),
        frame,
        columns: Vec::new(),
        key: Vec::new(),
        constants: true,
        decimal: None,
        doubts,
    };
    column::infer(&mut table);
    if table.columns.is_empty() {
        return Err(NotATable::OnlyMemoColumns);
    }
    key::infer(&mut table);
    Ok(table)
}
