//! The part of a sheet that one table lies in, with a role for each of its rows and cells.

use super::body::{Body, ColumnUse, first_read_col};
use super::outline::Outline;
use super::record_cells::RecordCells;
use super::role::{CellRole, RowRole};
use super::span::RowSpan;
use crate::diagnostic::facts::non_record_rows::{NonRecord, NonRecordRows};
use crate::diagnostic::facts::skipped_row::SkippedRow;
use crate::diagnostic::{Col, Finding, MOST_FINDINGS};
use crate::sheet::{Grid, Row, RowAt};

/// How many skipped rows of one kind a note names.
const MOST_NAMED_ROWS: usize = 8;

pub(crate) struct Region {
    pub(crate) outline: Outline,
    /// The columns that are read, in order.
    read: Vec<Col>,
    surplus: Vec<Col>,
    body: Body,
}

impl Region {
    pub(crate) fn new(outline: Outline, mut columns: ColumnUse) -> Self {
        columns.read.sort_unstable();
        columns.read.dedup();
        Self {
            body: Body::read(&outline, &columns),
            read: columns.read,
            surplus: columns.surplus,
            outline,
        }
    }

    pub(crate) fn grid(&self) -> &Grid {
        &self.outline.grid
    }

    /// The rows of each record, top to bottom.
    pub(crate) fn records(&self) -> &[RowSpan] {
        &self.body.records
    }

    /// Keeps the records that are the table's own, and leaves the rest to others.
    pub(crate) fn keep_records(&mut self, is_own: impl Fn(&RecordCells<'_>) -> bool) {
        let records = self.records().iter();
        let (own, left): (Vec<RowSpan>, Vec<RowSpan>) =
            records.partition(|record| is_own(&self.cells_of(**record)));
        let rows = left.iter().flat_map(|record| self.rows_in(*record));
        let roles: Vec<_> = rows.map(|row| (row.at, RowRole::LeftToOthers)).collect();
        self.body.other_rows.extend(roles);
        self.body.other_rows.sort_by_key(|(at, _)| *at);
        self.body.records = own;
        self.body.left_to_others = left;
    }

    pub(crate) fn records_left_to_others(&self) -> &[RowSpan] {
        &self.body.left_to_others
    }

    /// The rows of a record that is left to others, without the comments and memos among them.
    pub(crate) fn rows_left_in(&self, record: RowSpan) -> impl Iterator<Item = Row<'_>> {
        let rows = record.iter();
        rows.filter(|at| self.other_role(*at) == Some(RowRole::LeftToOthers))
            .map(|at| self.grid().row(at))
    }

    #[inline]
    pub(crate) fn cells_of(&self, record: RowSpan) -> RecordCells<'_> {
        RecordCells::new(self.grid(), record)
    }

    /// The first row of each record.
    pub(crate) fn record_rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        self.records()
            .iter()
            .map(|record| self.grid().row(record.first))
    }

    /// The rows of a record, or of a part of one, without the comments and memos among them.
    pub(crate) fn rows_in(&self, rows: RowSpan) -> impl Iterator<Item = Row<'_>> + Clone {
        let own = rows
            .iter()
            .filter(move |at| *at == rows.first || self.other_role(*at).is_none());
        own.map(|at| self.grid().row(at))
    }

    /// Every row of every record.
    pub(crate) fn all_record_rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.records().iter().flat_map(|rows| self.rows_in(*rows))
    }

    /// The rows of records, and those among them that have nothing in a column that is read.
    pub(crate) fn data_rows(&self) -> impl Iterator<Item = Row<'_>> {
        let rows = self.outline.body();
        rows.filter(|row| matches!(self.other_role(row.at), None | Some(RowRole::Unread)))
    }

    /// Cuts some rows into those of each element of a list that lies in `cols`. As a record does,
    /// an element starts wherever one of its `single` columns is filled.
    pub(crate) fn split(&self, rows: RowSpan, single: &[Col], cols: &[Col]) -> Vec<RowSpan> {
        let mut elements: Vec<RowSpan> = Vec::new();
        for row in self.rows_in(rows) {
            if cols.iter().all(|col| row.get(*col).is_blank()) {
                continue;
            }
            match elements.last_mut() {
                Some(element) if !self.body.merged_down.has_own_value(row, single) => {
                    element.last = row.at;
                }
                _ => elements.push(RowSpan::one(row.at)),
            }
        }
        elements
    }

    /// The role of a row among the data that is in no record.
    fn other_role(&self, row: RowAt) -> Option<RowRole> {
        let rows = &self.body.other_rows;
        let position = rows.binary_search_by_key(&row, |(at, _)| *at).ok()?;
        Some(rows[position].1)
    }

    /// The position of the record that a row is in.
    pub(crate) fn record_at(&self, row: RowAt) -> Option<usize> {
        let position = self.records().partition_point(|record| record.last < row);
        self.records()
            .get(position)?
            .contains(row)
            .then_some(position)
    }

    /// Whether a row of a record has cells that are not under their headers.
    #[inline]
    pub(crate) fn is_shifted(&self, record: RowSpan) -> bool {
        let shifted = &self.body.shifted;
        let next = shifted.partition_point(|row| *row < record.first);
        shifted.get(next).is_some_and(|row| record.contains(*row))
    }

    /// If a record looks like a description of the columns, the last of the rows that do.
    pub(crate) fn end_of_descriptions(&self, record: RowSpan) -> Option<Row<'_>> {
        let rows = &self.body.like_descriptions;
        let last = rows.last()?;
        rows.contains(&record.first).then(|| self.grid().row(*last))
    }

    /// The rows with a role that stand among the data, and are not records.
    pub(crate) fn skipped_rows(&self, role: RowRole) -> impl Iterator<Item = Row<'_>> + Clone {
        let rows = self.body.other_rows.iter();
        rows.filter(move |(_, own)| *own == role)
            .map(|(at, _)| self.grid().row(*at))
    }

    pub(crate) fn reads(&self, col: Col) -> bool {
        self.read.binary_search(&col).is_ok()
    }

    /// Whether a row has something in a column that is read.
    pub(crate) fn has_value(&self, row: Row<'_>) -> bool {
        first_read_col(row, &self.read).is_some()
    }

    pub(crate) fn row_role(&self, row: RowAt) -> RowRole {
        let outline = &self.outline;
        if outline.headers.levels.contains(&row) {
            RowRole::Headers
        } else if let Some(role) = self.other_role(row) {
            role
        } else if outline.types == Some(row) {
            RowRole::Types
        } else if row < outline.headers.rows.first {
            RowRole::Title
        } else if self.grid().row(row).number() < outline.body_start() {
            RowRole::Description
        } else {
            RowRole::Record
        }
    }

    /// What a filled cell is.
    pub(crate) fn cell_role(&self, row: RowAt, col: Col) -> CellRole {
        let is_read = self.read.binary_search(&col).is_ok();
        match self.row_role(row) {
            RowRole::Headers if is_read || self.is_band_in_use(row, col) => CellRole::Header,
            RowRole::Headers => CellRole::UnreadHeader,
            RowRole::Record if is_read => CellRole::Value,
            RowRole::Record | RowRole::Unread if self.surplus.contains(&col) => CellRole::Surplus,
            RowRole::Record | RowRole::Unread if self.outline.headers.covers(col) => {
                CellRole::UnreadValue
            }
            RowRole::Record | RowRole::Unread => CellRole::Headerless,
            other => CellRole::InRow(other),
        }
    }

    /// Whether a cell is part of a header that covers a column which is read.
    fn is_band_in_use(&self, row: RowAt, col: Col) -> bool {
        let mut headers = self.outline.headers.over(col);
        headers.any(|header| {
            let next = self.read.partition_point(|read| *read < header.col());
            let nearest = self.read.get(next);
            header.row == row && nearest.is_some_and(|read| header.cols.contains(*read))
        })
    }

    /// A finding for each row that has shifted.
    pub(crate) fn shift_findings(&self) -> impl Iterator<Item = Finding> {
        let headers = self.outline.widest_header_row();
        let rows = self.body.shifted.iter().take(MOST_FINDINGS + 1);
        rows.filter_map(move |at| self.grid().row(*at).overflow_finding(headers))
    }

    /// A note for each row among the data that names types.
    pub(crate) fn type_row_notes(&self) -> impl Iterator<Item = Finding> {
        self.notes(RowRole::Types, SkippedRow::NamesTypes)
    }

    /// A note for each row that repeats the headers.
    pub(crate) fn repeated_header_notes(&self) -> impl Iterator<Item = Finding> {
        self.notes(RowRole::RepeatedHeaders, SkippedRow::RepeatsHeaders)
    }

    /// A note for each kind of row that `skip_rows` leaves out.
    pub(crate) fn non_record_notes(&self) -> impl Iterator<Item = Finding> {
        let kinds = self.outline.skip_rows.iter();
        kinds.filter_map(|kind| self.non_record_note(*kind))
    }

    fn non_record_note(&self, kind: NonRecord) -> Option<Finding> {
        let rows = self.skipped_rows(RowRole::Skipped(kind));
        let first = rows.clone().next()?;
        let label = |row: Row<'_>| {
            Some(
                row.get(first_read_col(row, &self.read)?)
                    .shown()
                    .into_owned(),
            )
        };
        let fact = NonRecordRows {
            kind,
            count: rows.clone().count(),
            labels: rows.take(MOST_NAMED_ROWS).filter_map(label).collect(),
        };
        Some(Finding::new(
            fact,
            first.locate(first_read_col(first, &self.read)?),
        ))
    }

    fn notes(&self, role: RowRole, fact: SkippedRow) -> impl Iterator<Item = Finding> {
        self.skipped_rows(role).filter_map(move |row| {
            let col = first_read_col(row, &self.read)?;
            let note = Finding::new(fact.clone(), row.locate(col));
            Some(note.with_value(row.get(col).shown()))
        })
    }
}
