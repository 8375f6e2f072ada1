//! A table as it lies in its sheet, and what a project file must state for it to be found there again.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::headers::{HeaderChoice, choose_headers};
use crate::diagnostic::facts::skipped_row::{NotATable, SkippedRow};
use crate::diagnostic::{Col, Finding};
use crate::sheet::{Grid, Row, RowAt};
use crate::structure::{
    CellRole, ColumnUse, ExpectedHeaders, GuessedOutline, HeaderTree, Region, RowRole, StatedRows,
    find_outline,
};
use crate::suggest::loose;

/// The pattern in `ignore` that covers every header with a leading underscore.
const UNDERSCORED_MEMOS: &str = "_*";

pub(super) struct SheetTable {
    region: Region,
    /// The row of each record that says something about the columns.
    records: Vec<RowAt>,
    pub(super) headers: HeaderChoice,
    /// The row that describes the columns in words.
    descriptions: Option<RowAt>,
    pub(super) is_singleton: bool,
    source_form: SourceForm,
}

/// What a table's `source` has to name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SourceForm {
    File,
    FileAndSheet,
}

impl SheetTable {
    pub(super) fn new(guess: GuessedOutline, source_form: SourceForm) -> Result<Self, NotATable> {
        let headers = choose_headers(&guess);
        if headers.read.is_empty() {
            return Err(NotATable::OnlyMemoColumns);
        }
        let columns = ColumnUse {
            read: headers.read.iter().map(|header| header.col).collect(),
            numeric: Vec::new(),
            one_record: guess.one_record,
            ..ColumnUse::default()
        };
        let region = Region::new(guess.outline, columns);
        // A row that has shifted wholly past the headers would make every column optional.
        let rows = region.record_rows().filter(|row| region.has_value(*row));
        Ok(Self {
            records: rows.map(|row| row.at).collect(),
            region,
            headers,
            descriptions: guess.descriptions,
            is_singleton: guess.one_record,
            source_form,
        })
    }

    pub(super) fn grid(&self) -> &Grid {
        self.region.grid()
    }

    /// The row of each record.
    pub(super) fn records(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.records.iter().map(|at| self.grid().row(*at))
    }

    pub(super) fn comment_rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.region.skipped_rows(RowRole::Comment)
    }

    /// What the row of types says about a column.
    pub(super) fn stated_type(&self, col: Col) -> Option<String> {
        self.region.outline.remark(self.region.outline.types?, col)
    }

    pub(super) fn description(&self, col: Col) -> Option<String> {
        self.region.outline.remark(self.descriptions?, col)
    }

    /// The rows between the headers and the data that are taken to describe the columns.
    pub(super) fn description_rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = self.grid().rows();
        rows.take_while(|row| Some(row.number()) < self.region.outline.data_row)
            .filter(|row| self.region.row_role(row.at) == RowRole::Description)
            .filter(|row| row.filled().next().is_some())
    }

    /// A note for each row that the stated `data_row` hides from a check, and that might be data.
    pub(super) fn notes(&self) -> Vec<Finding> {
        let mut notes: Vec<Finding> = self.region.type_row_notes().collect();
        for row in self.description_rows() {
            if let Some((col, _)) = row.filled().next() {
                notes.push(Finding::new(
                    SkippedRow::SeemsToDescribeColumns,
                    row.locate(col),
                ));
            }
        }
        notes
    }

    /// The file, or `file#sheet`.
    pub(super) fn source(&self) -> String {
        let grid = self.grid();
        match (&grid.sheet, self.source_form) {
            (Some(sheet), SourceForm::FileAndSheet) => format!("{}#{sheet}", grid.file),
            _ => grid.file.to_string(),
        }
    }

    pub(super) fn comment_markers(&self) -> &[String] {
        &self.region.outline.comment_markers
    }

    /// The patterns for `ignore`, which keep a check from reporting memos as unknown columns.
    pub(super) fn ignored_headers(&self) -> IndexSet<&str> {
        let mut ignored = IndexSet::new();
        for header in self.region.outline.headers.leaves() {
            let role = self.region.cell_role(header.row, header.col());
            let is_repeat = self.headers.repeated.contains(&header.col());
            let mut markers = self.comment_markers().iter();
            let is_comment = markers.any(|marker| header.name.starts_with(marker));
            if role != CellRole::UnreadHeader || is_repeat || is_comment {
                continue;
            }
            if header.name.starts_with('_') {
                ignored.insert(UNDERSCORED_MEMOS);
            } else {
                ignored.insert(header.name.as_str());
            }
        }
        ignored
    }

    /// The number of the first row of data, from 0, if it must be stated.
    pub(super) fn data_row(&self) -> Option<u32> {
        let types = self.region.skipped_rows(RowRole::Types).last();
        self.region
            .outline
            .data_row
            .or(types.map(|row| row.number() + 1))
    }

    /// The number of the row of headers, from 0, if it must be stated.
    pub(super) fn header_row(&self) -> Option<u32> {
        let outline = &self.region.outline;
        let has_rivals = outline.types.is_some() || self.descriptions.is_some();
        (has_rivals || !self.is_found_by_its_headers()).then(|| outline.header_row().number())
    }

    /// Whether a search for the headers' names would end at this very row.
    fn is_found_by_its_headers(&self) -> bool {
        let outline = &self.region.outline;
        let stated = StatedRows {
            header_row: None,
            data_row: self.data_row(),
            comment_markers: &outline.comment_markers,
            ..StatedRows::default()
        };
        let read = self.headers.read.iter();
        let names = LooseNames(read.map(|header| loose(&header.name)).collect());
        find_outline(&outline.grid, stated, &names)
            .is_ok_and(|found| found.headers.rows == outline.headers.rows)
    }
}

/// Headers in the form in which they are compared.
struct LooseNames(Vec<String>);

impl ExpectedHeaders for LooseNames {
    fn column_count(&self) -> usize {
        self.0.len()
    }

    fn found_in(&self, headers: &HeaderTree) -> usize {
        let cells: HashSet<String> = headers
            .leaves()
            .iter()
            .map(|header| loose(&header.typed))
            .collect();
        self.0.iter().filter(|name| cells.contains(*name)).count()
    }

    /// The names were taken from a row, so that row has them exactly.
    fn nearly_found_in(&self, _: &HeaderTree) -> usize {
        0
    }
}
