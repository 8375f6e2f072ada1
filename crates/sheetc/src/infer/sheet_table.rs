//! A table as it lies in its sheet, and what a project file must state for it to be found there again.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexSet;

use super::headers::{HeaderChoice, ReadHeader, choose_headers, cols_of};
use super::sheet_name::{TableTitle, is_default_name};
use super::stray_rows::{self, Stray};
use super::words::{HeaderStem, words};
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::diagnostic::facts::skipped_row::{NotATable, SkippedRow};
use crate::diagnostic::{Col, Finding};
use crate::sheet::{Cell, Grid, Row, RowAt};
use crate::structure::{
    ColumnUse, Decoration, GuessedOutline, HeaderCell, Region, RowRole, guess_non_records,
};

/// More words above a table are a remark, and not its name.
const MOST_WORDS_IN_A_CAPTION: usize = 3;

/// The pattern in `ignore` that covers every header with a leading underscore.
const UNDERSCORED_MEMOS: &str = "_*";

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
        self.region.outline.remark(self.descriptions?, col)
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

    /// The patterns for `ignore`, which keep a check from reporting memos as unknown columns.
    pub(super) fn ignored_headers(&self) -> IndexSet<&str> {
        let mut ignored = IndexSet::new();
        for name in self.headers.memos.iter().chain(&self.headers.unnameable) {
            let mut markers = self.comment_markers().iter();
            if markers.any(|marker| name.starts_with(marker)) {
                continue;
            }
            if name.starts_with('_') {
                ignored.insert(UNDERSCORED_MEMOS);
            } else {
                ignored.insert(name.as_str());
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

    /// The number of the first row of headers, from 0, if it must be stated. Where the headers open
    /// the sheet and have no rivals, every search for them ends there.
    pub(super) fn header_row(&self) -> Option<u32> {
        if self.is_headerless() {
            return None;
        }
        let outline = &self.region.outline;
        let top = self.grid().row(outline.headers.rows.first);
        let has_rivals = outline.types.is_some() || self.descriptions.is_some();
        let is_plain = self.title_rows().next().is_none() && outline.comment_marker(top).is_none();
        (has_rivals || !is_plain).then(|| top.number())
    }

    /// The numbers of the rows of headers, from 0, if there are several and no tags say so.
    pub(super) fn guessed_header_rows(&self) -> Option<RangeInclusive<u32>> {
        let rows = self.region.outline.headers.rows;
        let number = |at| self.grid().row(at).number();
        (rows.first < rows.last && !self.is_tagged).then(|| number(rows.first)..=number(rows.last))
    }

    /// How many rows the headers take, if it must be stated.
    pub(super) fn header_rows(&self) -> Option<u32> {
        self.guessed_header_rows()
            .map(|rows| rows.end() - rows.start() + 1)
    }

    /// Whether tags mark further rows of headers.
    pub(super) fn has_tagged_bands(&self) -> bool {
        let rows = self.region.outline.headers.rows;
        self.is_tagged && rows.first < rows.last
    }

    fn title_rows(&self) -> impl Iterator<Item = Row<'_>> {
        let first = self.region.outline.headers.rows.first;
        let above = self.grid().rows().take_while(move |row| row.at < first);
        above.filter(|row| row.filled().next().is_some())
    }

    /// The name of its Excel table or else its cells, if it is not all of its sheet.
    pub(super) fn range(&self) -> Option<String> {
        let cells = self.grid().range()?;
        Some(
            self.excel_table
                .clone()
                .unwrap_or_else(|| cells.to_string()),
        )
    }

    pub(super) fn is_guessed_part_of_sheet(&self) -> bool {
        self.grid().range().is_some() && self.excel_table.is_none()
    }

    /// A table that shares its sheet is called after its Excel table, its caption or its ids.
    pub(super) fn title(&self) -> TableTitle {
        let of_sheet = TableTitle::of(self.grid());
        if self.grid().range().is_none() {
            return of_sheet;
        }
        let excel_name = self
            .excel_table
            .clone()
            .filter(|name| !is_default_name(name));
        match excel_name
            .or_else(|| self.caption())
            .or_else(|| self.subject_of_ids())
        {
            Some(own) => TableTitle {
                own,
                owner: of_sheet.own,
            },
            None => of_sheet,
        }
    }

    /// A few words that stand alone above the headers.
    fn caption(&self) -> Option<String> {
        let row = self.title_rows().next()?;
        let (_, cell) = row.filled().next()?;
        let is_short = (1..=MOST_WORDS_IN_A_CAPTION).contains(&words(&cell.shown()).len());
        (is_short && row.filled().count() == 1).then(|| cell.shown().into_owned())
    }

    /// `skill`, if the first header is `skill_id`.
    fn subject_of_ids(&self) -> Option<String> {
        let stem = HeaderStem::of(&self.headers.read.first()?.name);
        (stem.is_id && !stem.words.is_empty()).then(|| stem.words.join(" "))
    }

    /// Whether it is found and read with no key but its `source`.
    pub(super) fn needs_no_layout(&self) -> bool {
        self.shape().is_some_and(|shape| {
            shape.header_rows.is_none()
                && shape.data_row.is_none()
                && shape.comment_markers.is_empty()
                && !shape.is_transposed
                && !shape.is_headerless
                && shape.header_pattern.is_none()
                && self.skip_rows().is_empty()
        })
    }

    /// `None` if it cannot be a part of a larger table.
    pub(super) fn shape(&self) -> Option<SheetShape<'_>> {
        if self.is_singleton || self.grid().range().is_some() {
            return None;
        }
        let cols = cols_of(&self.headers.read);
        Some(SheetShape {
            headers: &self.headers.read,
            stated_types: cols.into_iter().map(|col| self.stated_type(col)).collect(),
            ignored: self.ignored_headers().into_iter().collect(),
            header_row: self.header_row(),
            header_rows: self.header_rows(),
            data_row: self.data_row(),
            comment_markers: self.comment_markers(),
            is_headerless: self.is_headerless(),
            header_pattern: self.header_pattern(),
            is_transposed: self.grid().is_transposed(),
            delimiter: self.grid().delimiter,
        })
    }
}

/// All that the sheets of one table must have in common, because its project file states it once.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct SheetShape<'a> {
    headers: &'a [ReadHeader],
    stated_types: Vec<Option<String>>,
    ignored: Vec<&'a str>,
    header_row: Option<u32>,
    header_rows: Option<u32>,
    data_row: Option<u32>,
    comment_markers: &'a [String],
    is_headerless: bool,
    header_pattern: Option<&'static str>,
    is_transposed: bool,
    delimiter: Option<char>,
}
