//! One version of a tab, with its tables and its rows gathered into records.

use std::ops::Range;
use std::sync::Arc;

use super::token::Token;
use crate::diagnostic::{Address, Col};
use crate::load::TablePlace;
use crate::sheet::{Cell, Grid, Row};

pub(in crate::merge) struct Sheet {
    /// It is turned, if its tables are transposed.
    pub(in crate::merge) grid: Arc<Grid>,
    /// The largest comes first, and its headers name the columns.
    pub(in crate::merge) tables: Vec<TablePlace>,
    /// Every row down to the last filled one is in one, be it a title, a comment or blank.
    pub(super) records: Vec<Record>,
    pub(in crate::merge) width: usize,
}

pub(super) struct Record {
    pub(super) rows: Range<u32>,
    /// Of its table and its key cells, if it has any.
    pub(super) key: Option<Token>,
}

impl Record {
    pub(super) fn unkeyed(row: u32) -> Self {
        Self {
            rows: row..row + 1,
            key: None,
        }
    }
}

/// What a row is to the records of its table.
enum RowKind {
    Keyed(Token),
    Continuation,
    /// Blank or a comment, so that a record may go on after it.
    Aside,
    Other,
}

impl Sheet {
    /// It has no records until [`Self::gather_records`], which needs the keys of its tables.
    pub(super) fn new(grid: Arc<Grid>, tables: Vec<TablePlace>) -> Self {
        let ends = grid.rows().filter_map(|row| row.cols().next_back());
        Self {
            width: ends.max().map_or(0, |col| usize::from(col.0) + 1),
            grid,
            tables,
            records: Vec::new(),
        }
    }

    pub(in crate::merge) fn height(&self) -> u32 {
        let last = self.grid.rows().next_back();
        last.map_or(0, |row| row.number() + 1)
    }

    pub(in crate::merge) fn cell(&self, row: u32, col: Col) -> Cell<'_> {
        self.grid.cell_at(Address { row, col })
    }

    /// The token of some cells of a row.
    pub(in crate::merge) fn token(&self, row: u32, cols: &[Col]) -> Token {
        let row = self.grid.numbered(row);
        row.map_or(Token::BLANK, |row| token_of(row, cols))
    }

    /// The rows of headers that name the columns.
    pub(super) fn header_rows(&self) -> &[u32] {
        self.tables.first().map_or(&[], |table| &table.header_rows)
    }

    /// The rows below those headers that hold something.
    pub(super) fn body(&self) -> impl Iterator<Item = Row<'_>> {
        let start = self.tables.first().map_or(0, body_start);
        self.grid.rows().skip_while(move |row| row.number() < start)
    }

    /// The table that a cell is in or under, or else the nearest, since the cell's column may be new.
    pub(in crate::merge) fn table_at(&self, cell: Address) -> Option<&TablePlace> {
        let above = self.tables.iter().filter(|it| top(it) <= cell.row);
        above.min_by_key(|it| (distance(it, cell.col), cell.row - top(it)))
    }

    /// The rows of a table's data: from its headers down to the next table.
    pub(in crate::merge) fn rows_of(&self, table: &TablePlace) -> Range<u32> {
        let start = body_start(table);
        let below = self
            .tables
            .iter()
            .filter(|it| top(it) > top(table) && overlap(it, table));
        start..below.map(top).min().unwrap_or(self.height())
    }

    /// The rows of the record that a row is in.
    pub(in crate::merge) fn record_at(&self, row: u32) -> Range<u32> {
        let at = self
            .records
            .partition_point(|record| record.rows.end <= row);
        self.records
            .get(at)
            .map_or(row..row + 1, |it| it.rows.clone())
    }

    /// The position of the record that a row is in.
    pub(super) fn position_of(&self, row: u32) -> usize {
        self.records
            .partition_point(|record| record.rows.end <= row)
    }

    /// The key columns of the tables whose keys match the rows.
    pub(in crate::merge) fn key_cols(&self) -> Vec<Col> {
        let tables = self.leading_tables().into_iter();
        tables.flat_map(|at| self.tables[at].key.clone()).collect()
    }

    /// The largest table, and those above and below it. A row has one key, so those beside them have no say.
    fn leading_tables(&self) -> Vec<usize> {
        let mut leading: Vec<usize> = (0..self.tables.len()).collect();
        leading.retain(|at| *at == 0 || overlap(&self.tables[*at], &self.tables[0]));
        leading.sort_by_key(|at| top(&self.tables[*at]));
        leading.dedup_by_key(|at| top(&self.tables[*at]));
        leading
    }

    pub(super) fn gather_records(&mut self) {
        let leading = self.leading_tables();
        let mut records: Vec<Record> = Vec::new();
        // The record that a row may continue.
        let mut open: Option<usize> = None;
        for row in self.grid.rows() {
            let number = row.number();
            let first_blank = records.last().map_or(0, |last| last.rows.end);
            records.extend((first_blank..number).map(Record::unkeyed));
            let table = leading.iter().rfind(|at| top(&self.tables[**at]) <= number);
            let kind = table.map_or(RowKind::Other, |at| self.kind_of(row, *at));
            match (kind, open) {
                (RowKind::Continuation, Some(at)) => {
                    records.truncate(at + 1);
                    records[at].rows.end = number + 1;
                }
                (RowKind::Keyed(key), _) => {
                    open = Some(records.len());
                    records.push(Record {
                        key: Some(key),
                        ..Record::unkeyed(number)
                    });
                }
                (RowKind::Aside, _) => records.push(Record::unkeyed(number)),
                (RowKind::Other | RowKind::Continuation, _) => {
                    open = None;
                    records.push(Record::unkeyed(number));
                }
            }
        }
        self.records = records;
    }

    fn kind_of(&self, row: Row<'_>, position: usize) -> RowKind {
        let table = &self.tables[position];
        if row.number() < body_start(table) {
            return RowKind::Other;
        }
        let Some((first_col, first)) = row.first_filled() else {
            return RowKind::Aside;
        };
        let is_uncalculated = |col: &Col| row.get(*col) == Cell::Uncalculated;
        if table.key.iter().any(is_uncalculated) {
            return RowKind::Other;
        }
        let key = token_of(row, &table.key);
        if is_comment(first, table) && (key == Token::BLANK || table.key.contains(&first_col)) {
            return RowKind::Aside;
        }
        let is_in_list = |col: &Col| table.lists.iter().any(|list| list.contains(col));
        let mut own = row.filled().map(|(col, _)| col);
        let fills_list = !table.lists.is_empty() && own.any(|col| is_in_list(&col));
        if key == Token::BLANK && fills_list && !table.key.is_empty() {
            return RowKind::Continuation;
        }
        if key == Token::BLANK && (fills_list || !table.is_singleton) {
            return RowKind::Other;
        }
        RowKind::Keyed(Token::of_all([Token::of_position(position), key]))
    }
}

fn token_of(row: Row<'_>, cols: &[Col]) -> Token {
    Token::of_all(cols.iter().map(|col| Token::of(row.get(*col))))
}

fn is_comment(first: Cell<'_>, table: &TablePlace) -> bool {
    let mut markers = table.comment_markers.iter();
    matches!(first, Cell::Text(text) if markers.any(|it| text.trim_start().starts_with(it)))
}

fn top(table: &TablePlace) -> u32 {
    table.header_rows.first().copied().unwrap_or(0)
}

fn body_start(table: &TablePlace) -> u32 {
    table.header_rows.last().map_or(0, |row| row + 1)
}

/// How far a column is from the nearest of a table's own.
fn distance(table: &TablePlace, col: Col) -> Option<u16> {
    table.cols.iter().map(|it| it.0.abs_diff(col.0)).min()
}

fn overlap(a: &TablePlace, b: &TablePlace) -> bool {
    a.cols.iter().any(|col| b.cols.contains(col))
}
