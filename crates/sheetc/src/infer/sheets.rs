//! Sorts the sheets into those that hold tables and those that are left out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::sheet_table::{SheetTable, SourceForm};
use super::side_sheets;
use crate::diagnostic::facts::skipped_row::{NotATable, SkippedRow};
use crate::diagnostic::{FileName, Finding, Location};
use crate::sheet::{Book, ExcelTable, Grid, Read, may_be_plain_text};
use crate::structure::{DoubtfulRow, GuessedOutline, RowHabit, guess_by_habit, guess_outlines};

/// One sheet shows no habit.
const FEWEST_SHEETS_OF_A_HABIT: usize = 2;

/// So many sheets with other headers do not start with the same odd row by chance.
const FEWEST_SHEETS_WITH_A_DOUBTFUL_ROW: usize = 3;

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

    let guesses = readable
        .par_iter()
        .with_max_len(1)
        .map(ReadableSheet::guess);
    let mut guesses: Vec<Guesses> = guesses.collect();
    follow_folder_habits(&readable, &mut guesses);
    let outcomes = readable.par_iter().zip(guesses).with_max_len(1);
    let outcomes: Vec<_> = outcomes
        .map(|(sheet, guesses)| sheet.tables(guesses))
        .collect();

    let firsts: Vec<&SheetTable> = outcomes.iter().flatten().map(|tables| &tables[0]).collect();
    let mut verdicts = side_sheets::find(&firsts).into_iter();
    for (sheet, outcome) in readable.iter().zip(outcomes) {
        match outcome {
            Ok(tables) => match verdicts.next().flatten() {
                Some(why) => sorted.leave_out_side_sheet(sheet.grid, why),
                None => sorted.tables.extend(tables),
            },
            Err(why) => sorted.leave_out(sheet.grid, why),
        }
    }
    sorted
}

/// An outline for each of a sheet's tables, of which there is at least one, or why it has none.
type Guesses = Result<Vec<GuessedOutline>, NotATable>;

impl ReadableSheet<'_> {
    fn guess(&self) -> Guesses {
        guess_outlines(self.grid, self.excel_tables)
    }

    fn tables(&self, guesses: Guesses) -> Result<Vec<SheetTable>, NotATable> {
        let guesses = guesses?.into_iter();
        guesses
            .map(|guess| SheetTable::new(guess, self.source_form))
            .collect()
    }

    fn folder(&self) -> &str {
        let file = &self.grid.file;
        file.as_str().strip_suffix(file.base()).unwrap_or_default()
    }
}

/// Guesses again at the sheets whose rows seem to differ from those of most in their folder.
fn follow_folder_habits(sheets: &[ReadableSheet<'_>], guesses: &mut [Guesses]) {
    let mut by_folder: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, sheet) in sheets.iter().enumerate() {
        by_folder.entry(sheet.folder()).or_default().push(at);
    }
    for positions in by_folder.values() {
        leave_out_shared_rows(positions, guesses);
        let habits = positions.iter().filter_map(|at| habit_of(&guesses[*at]));
        let Some(habit) = prevailing(habits) else {
            continue;
        };
        for &at in positions {
            let is_doubtful = match habit_of(&guesses[at]) {
                Some(own) => habit.overrules(own),
                None => guesses[at].is_err() && !may_be_plain_text(&sheets[at].grid.file),
            };
            if is_doubtful && let Some(guess) = guess_by_habit(sheets[at].grid, habit) {
                guesses[at] = Ok(vec![guess]);
            }
        }
    }
}

/// Counts a doubtful first row among the headers, where several of a folder's sheets have its like.
fn leave_out_shared_rows(positions: &[usize], guesses: &mut [Guesses]) {
    let mut by_look: HashMap<DoubtfulRow, Vec<&mut GuessedOutline>> = HashMap::new();
    let sheets = guesses.iter_mut().enumerate();
    for (_, guess) in sheets.filter(|(at, _)| positions.binary_search(at).is_ok()) {
        if let Ok([only]) = guess.as_deref_mut()
            && !only.is_tagged
            && let Some(row) = DoubtfulRow::of(&only.outline)
        {
            by_look.entry(row).or_default().push(only);
        }
    }
    for (row, alike) in by_look {
        // Sheets with the same headers, such as translations, also have the same records.
        let layouts: HashSet<Vec<&str>> = alike.iter().map(|it| header_names(it)).collect();
        if layouts.len() >= FEWEST_SHEETS_WITH_A_DOUBTFUL_ROW {
            for guess in alike {
                row.leave_out_of(&mut guess.outline);
            }
        }
    }
}

fn header_names(guess: &GuessedOutline) -> Vec<&str> {
    let headers = guess.outline.headers.roots.iter();
    headers.map(|header| header.name.as_str()).collect()
}

/// A tagged sheet says itself what its rows are.
fn habit_of(guesses: &Guesses) -> Option<RowHabit> {
    match guesses.as_deref() {
        Ok([only]) if !only.is_tagged => RowHabit::of(&only.outline),
        _ => None,
    }
}

/// The habit of more than half of some sheets.
fn prevailing(habits: impl Iterator<Item = RowHabit>) -> Option<RowHabit> {
    let mut counts: HashMap<RowHabit, usize> = HashMap::new();
    for habit in habits {
        *counts.entry(habit).or_default() += 1;
    }
    let all: usize = counts.values().sum();
    let mut habits = counts.into_iter();
    let (habit, _) =
        habits.find(|(_, count)| *count >= FEWEST_SHEETS_OF_A_HABIT && count * 2 > all)?;
    Some(habit)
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
        self.findings.extend(grid.findings.iter().cloned());
        self.leave_out_side_sheet(grid, why);
    }

    /// What is wrong in a sheet that is known to be no game data is of no interest.
    fn leave_out_side_sheet(&mut self, grid: &Grid, why: NotATable) {
        let place = grid.whole();
        let fact = SkippedRow::WholeSheet(why.clone());
        self.findings.push(Finding::new(fact, place.clone()));
        self.left_out.push(LeftOutSheet { place, why });
    }
}
