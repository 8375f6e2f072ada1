//! Gathers what one side does not read, in a form that does not depend on where rows stand.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::labels::{ColumnLabel, ColumnLabels};
use crate::diagnostic::{Col, Location};
use crate::load::{LoadedCatalog, RecordId, SheetReader, sheet_readers};
use crate::sheet::{Grid, Row, may_be_plain_text};
use crate::structure::{CellRole, LeftoverCell, RowRole};

/// A sheet that nothing reads is taken to have its headers in one of its first so many rows.
const ROWS_SEARCHED_FOR_HEADERS: usize = 10;

/// The unread cells of one table's sheets, or of one unused sheet.
#[derive(Default)]
pub(in crate::diff::compare) struct UnreadCells<'a> {
    /// All the headers, read or not.
    pub(super) headers: HashSet<ColumnLabel>,
    pub(super) read_headers: HashSet<ColumnLabel>,
    /// Less those that go with another table on the same sheet.
    pub(super) unread_headers: IndexMap<ColumnLabel, Location>,
    /// By the position of their record in the table.
    pub(super) in_records: HashMap<usize, Vec<LabelledCell<'a>>>,
    pub(super) loose_rows: Vec<LooseRow<'a>>,
}

/// The unread cells of a row that is in no record. There is at least one.
pub(super) struct LooseRow<'a> {
    pub(super) cells: Vec<LabelledCell<'a>>,
    /// A title belongs to no column, so it is the same wherever it stands.
    pub(super) is_title: bool,
}

pub(super) struct LabelledCell<'a> {
    pub(super) label: ColumnLabel,
    pub(super) row: Row<'a>,
    pub(super) col: Col,
}

impl<'a> LabelledCell<'a> {
    fn new(row: Row<'a>, col: Col, labels: &ColumnLabels) -> Self {
        let label = labels.of(col);
        Self { label, row, col }
    }

    pub(super) fn text(&self) -> Cow<'a, str> {
        self.row.get(self.col).shown()
    }

    pub(super) fn locate(&self) -> Location {
        self.row.locate(self.col)
    }
}

/// The unread cells in the sheets of each table and each enum, by its path.
#[derive(Default)]
pub(in crate::diff::compare) struct UnreadByOwner<'a> {
    pub(in crate::diff::compare) tables: HashMap<&'a Arc<str>, UnreadCells<'a>>,
    pub(super) enums: IndexMap<&'a Arc<str>, UnreadCells<'a>>,
}

impl<'a> UnreadByOwner<'a> {
    /// What lies outside every range of a sheet goes with the sheet's first table.
    pub(in crate::diff::compare) fn of(catalog: &'a LoadedCatalog) -> Self {
        let mut all = Self::default();
        for shared in sheet_readers(catalog) {
            for (position, reader) in shared.readers.iter().enumerate() {
                // The memos of an overlay are no changes to its table.
                if !reader.part.is_in_overlay() {
                    let leftovers = shared.sheet.leftovers(position);
                    all.of_reader(*reader)
                        .add_part(catalog, *reader, &leftovers);
                }
            }
            let outside = shared.sheet.cells_in_no_region();
            all.of_reader(shared.readers[0]).add_outside(&outside);
        }
        all
    }

    fn of_reader(&mut self, reader: SheetReader<'a>) -> &mut UnreadCells<'a> {
        if reader.is_enum {
            self.enums.entry(&reader.table.path).or_default()
        } else {
            self.tables.entry(&reader.table.path).or_default()
        }
    }
}

impl<'a> UnreadCells<'a> {
    pub(super) fn of_sheet(grid: &'a Grid) -> Self {
        let header_row = likely_headers(grid);
        let headers = header_row.into_iter().flat_map(Row::filled);
        let labels = ColumnLabels::new(headers.map(|(col, cell)| (col, cell.shown().into())));
        let mut unread = Self::default();
        for row in grid.rows() {
            let cells = row.filled();
            let cells = cells.map(|(col, _)| LabelledCell::new(row, col, &labels));
            if header_row.is_some_and(|headers| headers.at == row.at) {
                for cell in cells {
                    unread.add_unread_header(&cell);
                }
            } else {
                unread.add_loose_row(cells.collect(), RowRole::Unread);
            }
        }
        unread
    }

    fn add_outside(&mut self, outside: &[(Row<'a>, Col)]) {
        let no_labels = ColumnLabels::default();
        for in_row in outside.chunk_by(|(a, _), (b, _)| a.at == b.at) {
            let cells = in_row.iter();
            let cells = cells.map(|(row, col)| LabelledCell::new(*row, *col, &no_labels));
            self.add_loose_row(cells.collect(), RowRole::Unread);
        }
    }

    fn add_part(
        &mut self,
        catalog: &LoadedCatalog,
        reader: SheetReader<'a>,
        leftovers: &[LeftoverCell],
    ) {
        let part = reader.part;
        let leaves = part.region.outline.headers.leaves();
        let named = leaves.iter().map(|it| (it.col(), it.name.as_str().into()));
        let labels = ColumnLabels::new(named);
        let leaf_cells: HashSet<_> = leaves.iter().map(|it| (it.row, it.col())).collect();
        for leaf in &leaves {
            self.headers.insert(labels.of(leaf.col()));
            if part.region.reads(leaf.col()) {
                self.read_headers.insert(labels.of(leaf.col()));
            }
        }

        for in_row in leftovers.chunk_by(|a, b| a.row == b.row) {
            let row = part.grid().row(in_row[0].row);
            let mut cells = Vec::new();
            for leftover in in_row {
                let cell = LabelledCell::new(row, leftover.col, &labels);
                if leftover.role == CellRole::UnreadHeader
                    && leaf_cells.contains(&(row.at, cell.col))
                {
                    self.add_unread_header(&cell);
                } else {
                    cells.push(cell);
                }
            }
            match part.region.record_at(row.at) {
                // The records of an enum are not paired, so their rows are matched by content.
                Some(record) if !reader.is_enum => {
                    let record = RecordId(part.first + record as u32);
                    if let Some(at) = catalog.data(reader.table.id).row_of(record) {
                        self.in_records
                            .entry(at as usize)
                            .or_default()
                            .extend(cells);
                    }
                }
                _ => self.add_loose_row(cells, part.region.row_role(row.at)),
            }
        }
    }

    fn add_unread_header(&mut self, header: &LabelledCell<'_>) {
        self.headers.insert(header.label.clone());
        let entry = self.unread_headers.entry(header.label.clone());
        entry.or_insert_with(|| header.locate());
    }

    fn add_loose_row(&mut self, cells: Vec<LabelledCell<'a>>, role: RowRole) {
        if !cells.is_empty() {
            let is_title = role == RowRole::Title;
            self.loose_rows.push(LooseRow { cells, is_title });
        }
    }
}

/// The first row that has several cells, if they are all words and other rows follow.
fn likely_headers(grid: &Grid) -> Option<Row<'_>> {
    let all_but_last = grid.rows().len().saturating_sub(1);
    let mut top = grid
        .rows()
        .take(all_but_last.min(ROWS_SEARCHED_FOR_HEADERS));
    let row = top.find(|row| row.filled().count() > 1)?;
    let mut texts = row.filled().map(|(_, cell)| cell.shown());
    let is_words = texts.all(|text| text.contains(char::is_alphabetic));
    (is_words && !may_be_plain_text(&grid.file)).then_some(row)
}
