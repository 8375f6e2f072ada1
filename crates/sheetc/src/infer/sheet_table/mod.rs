//! A table as it lies in its sheet: its headers, its records and the rows around them.

mod stated_layout;
mod title;

use std::sync::Arc;

pub(super) use self::stated_layout::SheetShape;
use super::headers::{HeaderChoice, choose_headers, cols_of};
use super::stray_rows::{self, Stray};
use super::words::HeaderStem;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::diagnostic::facts::skipped_row::{NotATable, SkippedRow};
use crate::diagnostic::{Col, Finding};
use crate::sheet::{Cell, Grid, Row, RowAt};
use crate::structure::{
    ColumnUse, Decoration, GuessedOutline, HeaderCell, Region, RowRole, guess_non_records,
};

pub(super) struct SheetTable {
    region: Region,
    pub(super) headers: HeaderChoice,
    /// The row that describes the columns in words.
    descriptions: Option<RowAt>,
    pub(super) is_singleton: bool,
    pub(super) is_tagged: bool,
    decoration: Option<Decoration>,
    strays: Vec<Stray>,
    excel_table: Option<String>,
    source_form: SourceForm,
}

/// What a table's `source` has to name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SourceForm {
    File,
    FileAndSheet,
}

impl SheetTable {
    pub(super) fn new(
        mut guess: GuessedOutline,
        source_form: SourceForm,
    ) -> Result<Self, NotATable> {
        let headers = choose_headers(&guess);
        if headers.read.is_empty() {
            return Err(NotATable::OnlyMemoColumns);
        }
        let mut read = cols_of(&headers.read);
        read.sort_unstable();
        guess.outline.skip_rows = guess_non_records(&guess.outline, &read);
        let columns = ColumnUse {
            read,
            one_record: guess.one_record,
            ..ColumnUse::default()
        };
        let region = Region::new(guess.outline, columns);
        Ok(Self {
            strays: stray_rows::find(&region, &headers.read),
            region,
            decoration: guess.decoration,
            is_tagged: guess.is_tagged,
            excel_table: guess.excel_table,
            headers,
            descriptions: guess.descriptions,
            is_singleton: guess.one_record,
            source_form,
        })
    }

    pub(super) fn grid(&self) -> &Grid {
        self.region.grid()
    }

    /// The rows of data. A stray one, or one that has shifted wholly past the headers, says nothing
    /// about the columns.
    pub(super) fn records(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = self.region.record_rows();
        rows.filter(|row| {
            self.region.has_value(*row) && self.strays.iter().all(|stray| stray.row != row.at)
        })
    }

    /// The first column's cell in each record.
    pub(super) fn first_cells(&self) -> impl Iterator<Item = Cell<'_>> {
        let col = self.headers.read[0].cols[0];
        self.records().map(move |row| row.get(col))
    }

    pub(super) fn stray_rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.strays.iter().map(|stray| self.grid().row(stray.row))
    }

    pub(super) fn skip_rows(&self) -> &[NonRecord] {
        &self.region.outline.skip_rows
    }

    /// The headers that are read and stand under no other, left to right.
    pub(super) fn header_names(&self) -> impl Iterator<Item = &str> {
        self.headers.read.iter().map(|header| header.name.as_str())
    }

    /// The lowest headers as they stand in the sheet, with memos and repeats.
    pub(super) fn header_cells(&self) -> Vec<&HeaderCell> {
        self.region.outline.headers.leaves()
    }

    pub(super) fn starts_with_ids(&self) -> bool {
        HeaderStem::of(&self.headers.read[0].name).is_id
    }

    pub(super) fn is_headerless(&self) -> bool {
        self.region.outline.headers.are_letters()
    }

    pub(super) fn has_row_of_types(&self) -> bool {
        self.region.outline.types.is_some()
    }

    pub(super) fn header_pattern(&self) -> Option<&'static str> {
        self.decoration.map(|decoration| decoration.pattern)
    }

    /// Its grid, with the rows of data in it.
    pub(super) fn data_rows(&self) -> (Arc<Grid>, Vec<RowAt>) {
        let rows = self.records().map(|row| row.at).collect();
        (self.region.outline.grid.clone(), rows)
    }

    pub(super) fn comment_rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.region.skipped_rows(RowRole::Comment)
    }

    /// What the row of types, or else its header, says about a column.
    pub(super) fn stated_type(&self, col: Col) -> Option<String> {
        let outline = &self.region.outline;
        // A tagged sheet states the type of a whole band, in the band's first column.
        if self.is_tagged && outline.headers.over(col).count() > 1 {
            return None;
        }
        if let Some(types) = outline.types {
            return outline.remark(types, col);
        }
        let stated = self
            .decoration?
            .type_in(&outline.headers.over(col).last()?.typed);
        stated.map(str::to_owned)
    }

    pub(super) fn description(&self, col: Col) -> Option<String> {
        let outline = &self.region.outline;
        let gloss = || {
            let header = outline.headers.over(col).last()?;
            self.decoration?.gloss_in(&header.typed)
        };
        let described = self.descriptions.and_then(|row| outline.remark(row, col));
        described.or_else(gloss)
    }

    /// The rows between the headers and the data that are taken to describe the columns.
    pub(super) fn description_rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = self.grid().rows();
        rows.take_while(|row| Some(row.number()) < self.region.outline.data_row)
            .filter(|row| self.region.row_role(row.at) == RowRole::Description)
            .filter(|row| row.filled().next().is_some())
    }

    /// A warning for each stray row, and a note for each row that the stated `data_row` hides from a
    /// check, and that might be data.
    pub(super) fn notes(&self) -> Vec<Finding> {
        let mut notes: Vec<Finding> = self.region.type_row_notes().collect();
        notes.extend(self.strays.iter().map(|stray| stray.finding.clone()));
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
        let file = &self.grid().file;
        match self.named_tab() {
            Some(tab) => format!("{file}#{tab}"),
            None => file.to_string(),
        }
    }

    /// The name of its sheet, if the file has others.
    pub(super) fn named_tab(&self) -> Option<&str> {
        match self.source_form {
            SourceForm::File => None,
            SourceForm::FileAndSheet => self.grid().sheet.as_deref(),
        }
    }

    pub(super) fn comment_markers(&self) -> &[String] {
        &self.region.outline.comment_markers
    }

    fn title_rows(&self) -> impl Iterator<Item = Row<'_>> {
        let first = self.region.outline.headers.rows.first;
        let above = self.grid().rows().take_while(move |row| row.at < first);
        above.filter(|row| row.filled().next().is_some())
    }
}
