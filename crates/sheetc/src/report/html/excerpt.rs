//! Chooses the rows of the sheets that the page holds, within a budget so that it opens at once.

use std::collections::{BTreeSet, HashMap};

use serde::{Serialize, Serializer};

use super::user_text::LONGEST_VALUE;
use crate::diagnostic::{FileName, Location};
use crate::load::{LoadedCatalog, Origin, Part, RowId};
use crate::schema::Table;
use crate::sheet::Grid;

/// About how many bytes of cells the page may hold.
const BUDGET: usize = 2_500_000;
/// A cell is cut to its longest, and a Korean letter takes three bytes.
const MOST_BYTES_OF_CELL: usize = LONGEST_VALUE * 3;
/// About what JSON's quotes, commas and brackets add.
const JSON_BYTES_PER_CELL: usize = 4;
const JSON_BYTES_PER_ROW: usize = 12;

const FIRST_ROWS: usize = 300;
/// The first rows leave one part in so many of the room for the rows that they refer to.
const SHARE_LEFT_FOR_TARGETS: usize = 4;
/// How many rows are shown above and below a finding.
const SURROUNDING_ROWS: u32 = 2;
/// Further columns are shown only where a finding or a link leads to them.
const FIRST_COLUMNS: usize = 120;
const MOST_COLUMNS: usize = FIRST_COLUMNS * 2;

/// A sheet of the page, and a row and a column of it as it was saved, all counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PageCell {
    sheet: usize,
    pub(super) row: u32,
    pub(super) col: u16,
}

impl Serialize for PageCell {
    /// An array is shorter than an object, and a page has tens of thousands of these.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.sheet, self.row, self.col).serialize(serializer)
    }
}

pub(super) struct SheetExcerpt<'a> {
    pub(super) table: &'a Table,
    pub(super) part: &'a Part,
    /// The rows and the columns that are kept.
    pub(super) rows: BTreeSet<u32>,
    pub(super) cols: BTreeSet<u16>,
    /// How many columns the whole sheet has.
    pub(super) column_count: usize,
}

impl<'a> SheetExcerpt<'a> {
    fn new(table: &'a Table, part: &'a Part) -> Self {
        let cells = part.grid().upright().rows().flat_map(|row| row.cells());
        let last_col = cells.map(|(col, _)| col.0).max().unwrap_or(0);
        Self {
            table,
            part,
            rows: BTreeSet::new(),
            cols: (0..=last_col).take(FIRST_COLUMNS).collect(),
            column_count: usize::from(last_col) + 1,
        }
    }

    /// The sheet as it was saved, even if its table is transposed.
    pub(super) fn grid(&self) -> &'a Grid {
        self.part.grid().upright()
    }

    /// The number of the header row, unless the headers run down a column or there are none.
    pub(super) fn header_row(&self) -> Option<u32> {
        if self.part.grid().is_transposed() || self.part.region.outline.headers.are_letters() {
            return None;
        }
        Some(self.part.headers().number())
    }

    /// About how many bytes a row adds to the page.
    fn cost_of_row(&self, number: u32) -> usize {
        let mut bytes = JSON_BYTES_PER_ROW + self.cols.len() * JSON_BYTES_PER_CELL;
        if let Some(row) = self.grid().numbered(number) {
            for (_, cell) in row.cells().take(MOST_COLUMNS) {
                bytes += cell.shown().len().min(MOST_BYTES_OF_CELL);
            }
        }
        bytes
    }
}

pub(super) struct Excerpt<'a> {
    pub(super) catalog: &'a LoadedCatalog,
    /// One for each part of each table.
    sheets: Vec<SheetExcerpt<'a>>,
    /// Positions in `sheets`.
    sheets_of_file: HashMap<&'a FileName, Vec<usize>>,
    /// What is left of the budget.
    room: usize,
}

impl<'a> Excerpt<'a> {
    /// It starts with the header row of every sheet.
    pub(super) fn new(catalog: &'a LoadedCatalog) -> Self {
        let mut excerpt = Self {
            catalog,
            sheets: Vec::new(),
            sheets_of_file: HashMap::new(),
            room: BUDGET,
        };
        for table in catalog.concrete() {
            for part in &catalog.data(table.id).parts {
                excerpt.add_sheet(SheetExcerpt::new(table, part));
            }
        }
        excerpt
    }

    fn add_sheet(&mut self, sheet: SheetExcerpt<'a>) {
        let position = self.sheets.len();
        let part = sheet.part;
        self.sheets_of_file
            .entry(&sheet.grid().file)
            .or_default()
            .push(position);
        self.sheets.push(sheet);
        if !part.grid().is_transposed() {
            for headers in part.region.outline.header_rows() {
                self.keep_row(position, headers.number());
            }
        }
    }

    pub(super) fn sheets(&self) -> &[SheetExcerpt<'a>] {
        &self.sheets
    }

    /// Where a location is on the page. Of the tables that share a sheet, the named one is
    /// preferred, and then the one whose row it is.
    pub(super) fn cell_at(&self, table: Option<&str>, location: &Location) -> Option<PageCell> {
        let cell = location.cell?;
        let in_file = self.sheets_of_file.get(&location.file)?.iter().copied();
        let covering = in_file.filter(|sheet| self.sheets[*sheet].part.covers(location));
        let sheet = covering.min_by_key(|sheet| {
            let sheet = &self.sheets[*sheet];
            let is_named = table == Some(&*sheet.table.path);
            let has_the_row = sheet.part.record_at(location).is_some();
            (!is_named, !has_the_row)
        })?;
        Some(PageCell {
            sheet,
            row: cell.row,
            col: cell.col.0,
        })
    }

    /// The cell from which a value of a record came, or its first cell.
    pub(super) fn cell_of(&self, record: RowId, origin: Option<Origin>) -> Option<PageCell> {
        let table = self.catalog.schema.table(record.table);
        self.cell_at(Some(&table.path), &self.catalog.locate(record, origin))
    }

    pub(super) fn is_in(&self, cell: PageCell, sheet: &SheetExcerpt<'_>) -> bool {
        std::ptr::eq(self.sheets[cell.sheet].part, sheet.part)
    }

    pub(super) fn has(&self, cell: PageCell) -> bool {
        let sheet = &self.sheets[cell.sheet];
        sheet.rows.contains(&cell.row) && sheet.cols.contains(&cell.col)
    }

    /// Adds a cell's row and its column, as far as there is room.
    pub(super) fn keep(&mut self, cell: PageCell) {
        let cols = &mut self.sheets[cell.sheet].cols;
        if cols.len() < MOST_COLUMNS {
            cols.insert(cell.col);
        }
        self.keep_row(cell.sheet, cell.row);
    }

    fn keep_row(&mut self, sheet: usize, row: u32) {
        if self.room == 0 {
            return;
        }
        let sheet = &mut self.sheets[sheet];
        let is_new = sheet.rows.insert(row);
        if is_new {
            self.room = self.room.saturating_sub(sheet.cost_of_row(row));
        }
    }

    /// Adds the neighbours of the rows kept so far.
    pub(super) fn keep_surroundings(&mut self) {
        for sheet in 0..self.sheets.len() {
            let grid = self.sheets[sheet].grid();
            for row in self.sheets[sheet].rows.clone() {
                let first = row.saturating_sub(SURROUNDING_ROWS);
                let last = row.saturating_add(SURROUNDING_ROWS);
                for neighbour in (first..=last).filter(|row| grid.numbered(*row).is_some()) {
                    self.keep_row(sheet, neighbour);
                }
            }
        }
    }

    /// Adds the top of every sheet, a row of each in turn so that they share what room is left.
    pub(super) fn keep_first_rows(&mut self) {
        let reserved = self.room / SHARE_LEFT_FOR_TARGETS;
        let mut rows_of_sheets: Vec<_> = self
            .sheets
            .iter()
            .map(|sheet| sheet.grid().rows())
            .collect();
        for _ in 0..FIRST_ROWS {
            for (sheet, rows) in rows_of_sheets.iter_mut().enumerate() {
                if self.room <= reserved {
                    return;
                }
                if let Some(row) = rows.next() {
                    self.keep_row(sheet, row.number());
                }
            }
        }
    }
}
