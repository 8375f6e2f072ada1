//! Sorts the sheets into those that hold tables and those that are left out.

use std::sync::Arc;

use rayon::prelude::*;

use super::sheet_table::{SheetTable, SourceForm};
use crate::diagnostic::facts::skipped_row::{NotATable, SkippedRow};
use crate::diagnostic::{FileName, Finding, Location};
use crate::sheet::{Book, ExcelTable, Grid, Read, may_be_plain_text};
use crate::structure::guess_outlines;

/// A file or a sheet that is not in the proposal.
pub(crate) struct LeftOutSheet {
    pub(crate) place: Location,
    pub(crate) why: NotATable,
}

#[derive(Default)]
pub(super) struct SortedSheets {
    pub(super) tables: Vec<SheetTable>,
    pub(super) left_out: Vec<LeftOutSheet>,
    /// About the sheets that are left out, which no later stage reads.
    pub(super) findings: Vec<Finding>,
}

struct ReadableSheet<'a> {
    grid: &'a Arc<Grid>,
    excel_tables: &'a [ExcelTable],
    source_form: SourceForm,
}

pub(super) fn sort(books: &[(&FileName, &Read<Book>)]) -> SortedSheets {
    let mut sorted = SortedSheets::default();
    let mut readable = Vec::new();
    for (file, book) in books {
        match book {
            Ok(book) => readable.extend(sorted.readable_sheets(file, book)),
            Err(finding) => sorted.leave_out_unreadable(file, finding),
        }
    }

    let outcomes: Vec<_> = readable.par_iter().with_max_len(1).map(tables_in).collect();
    for (sheet, outcome) in readable.iter().zip(outcomes) {
        match outcome {
            Ok(tables) => sorted.tables.extend(tables),
            Err(why) => sorted.leave_out(sheet.grid, why),
        }
    }
    sorted
}

fn tables_in(sheet: &ReadableSheet<'_>) -> Result<Vec<SheetTable>, NotATable> {
    guess_outlines(sheet.grid, sheet.excel_tables)?
        .into_iter()
        .map(|guess| SheetTable::new(guess, sheet.source_form))
        .collect()
}

impl SortedSheets {
    /// The sheets of a book that could be read. The others are left out.
    fn readable_sheets<'a>(&mut self, file: &FileName, book: &'a Book) -> Vec<ReadableSheet<'a>> {
        let source_form = if book.tabs.len() > 1 {
            SourceForm::FileAndSheet
        } else {
            SourceForm::File
        };
        let mut readable = Vec::new();
        for (tab, sheet) in book.tabs.iter().zip(&book.grids) {
            match sheet {
                Some(Ok(grid)) => readable.push(ReadableSheet {
                    grid,
                    excel_tables: &tab.tables,
                    source_form,
                }),
                Some(Err(finding)) => self.leave_out_unreadable(file, finding),
                None => {}
            }
        }
        readable
    }

    fn leave_out_unreadable(&mut self, file: &FileName, finding: &Finding) {
        // Most text files in a folder are not sheets at all.
        if may_be_plain_text(file) {
            return;
        }
        self.findings.push(finding.clone());
        self.left_out.push(LeftOutSheet {
            place: finding.location.clone(),
            why: NotATable::Unreadable(finding.message.clone()),
        });
    }

    fn leave_out(&mut self, grid: &Grid, why: NotATable) {
        if may_be_plain_text(&grid.file) || grid.rows().len() == 0 {
            return;
        }
        let place = grid.whole();
        let fact = SkippedRow::WholeSheet(why.clone());
        self.findings.push(Finding::new(fact, place.clone()));
        self.findings.extend(grid.findings.iter().cloned());
        self.left_out.push(LeftOutSheet { place, why });
    }
}
