//! One record of an overlay's sheet, and what its marks ask for.

use super::layout::needed_key;
use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::overlay::OverlayFault;
use crate::diagnostic::facts::shared_row::CellOfOtherTable;
use crate::diagnostic::{Col, Finding, Location};
use crate::load::marks::MarkCols;
use crate::load::part::Part;
use crate::load::store::RecordId;
use crate::notation::truth;
use crate::schema::Table;
use crate::sheet::{Read, Row};
use crate::structure::RowSpan;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Change,
    Add,
    Remove,
}

/// The record as one table reads it. Several tables may read one sheet.
#[derive(Clone, Copy)]
pub(super) struct OverlayRecord<'a> {
    pub(super) table: &'a Table,
    pub(super) part: &'a Part,
    pub(super) id: RecordId,
    pub(super) rows: RowSpan,
}

impl<'a> OverlayRecord<'a> {
    pub(super) fn first_row(self) -> Row<'a> {
        self.part.grid().row(self.rows.first)
    }

    fn marks(self) -> MarkCols {
        self.part.overlay.map(|it| it.marks).unwrap_or_default()
    }

    pub(super) fn action(self) -> Read<Action> {
        let marks = self.marks();
        match (self.is_true(marks.add)?, self.is_true(marks.remove)?) {
            (false, false) => Ok(Action::Change),
            (true, false) => Ok(Action::Add),
            (false, true) => Ok(Action::Remove),
            (true, true) => {
                let at = self.mark_cell(Action::Remove);
                Err(Box::new(self.finding(OverlayFault::BothMarks, at)))
            }
        }
    }

    fn is_true(self, mark: Option<Col>) -> Read<bool> {
        let row = self.first_row();
        let Some(col) = mark.filter(|col| !row.get(*col).is_blank()) else {
            return Ok(false);
        };
        let shown = row.get(col).shown();
        let is_null = self.table.layout.nulls.iter().any(|it| it == shown.trim());
        truth(&shown).or(is_null.then_some(false)).ok_or_else(|| {
            let value = shown.to_string();
            let finding = self.finding(OverlayFault::UnreadableMark { value }, row.locate(col));
            Box::new(finding.with_value(shown.clone()))
        })
    }

    /// A column of tick boxes has `FALSE` in rows that hold nothing else.
    pub(super) fn has_only_marks(self) -> bool {
        let region = &self.part.region;
        let mut cells = region.rows_in(self.rows).flat_map(Row::filled);
        cells.all(|(col, _)| !region.reads(col) || self.marks().cols().any(|mark| mark == col))
    }

    /// That has been reported, once for the sheet.
    pub(super) fn lacks_key_header(self) -> bool {
        let mut needed = needed_key(self.table);
        needed.any(|column| !self.part.bindings[column.0].is_complete())
    }

    /// The cell that asks for an action. A change has none but its key.
    pub(super) fn mark_cell(self, action: Action) -> Location {
        let col = match action {
            Action::Add => self.marks().add,
            Action::Remove => self.marks().remove,
            Action::Change => None,
        };
        col.map_or_else(|| self.key_cell(), |col| self.first_row().locate(col))
    }

    pub(super) fn key_cell(self) -> Location {
        key_cell(self.table, self.part, self.rows)
    }

    /// The filled cell for which its table's `where` would not take it.
    fn cell_against_where(self) -> Option<Location> {
        let row = self.first_row();
        let mut tests = self.part.filter.tests.iter();
        let failed = tests.find(|it| !row.get(it.col).is_blank() && !it.passes(row.get(it.col)));
        failed.map(|test| row.locate(test.col))
    }

    /// A finding for each filled cell that only the `others` read, whose row this is not.
    pub(super) fn cells_of(self, others: &[Self]) -> Vec<Finding> {
        let mut findings = Vec::new();
        let row = self.first_row();
        for (col, cell) in row.filled() {
            let shown = cell.shown();
            let is_null = self.table.layout.nulls.iter().any(|it| it == shown.trim());
            if !is_null
                && !self.part.region.reads(col)
                && let Some(other) = others.iter().find(|it| it.part.region.reads(col))
            {
                let fact = CellOfOtherTable {
                    value: shown.to_string(),
                    table_of_row: self.table.item.name.clone(),
                    table_of_column: other.table.item.name.clone(),
                };
                findings.push(self.finding(fact, row.locate(col)).with_value(shown));
            }
        }
        findings
    }

    pub(super) fn finding(self, fact: impl Into<Fact>, at: Location) -> Finding {
        Finding::new(fact, at).in_table(&self.table.path)
    }

    /// A finding at its key.
    pub(super) fn about_key(self, fault: OverlayFault, key: &str) -> Finding {
        let mut finding = self.finding(fault, self.key_cell()).with_value(key);
        finding.row_key = Some(key.to_owned());
        match self.table.key[..] {
            [only] => finding.in_column(&self.table.column(only).name),
            _ => finding,
        }
    }
}

/// The first cell of a record's key or, with none, its first filled cell.
pub(super) fn key_cell(table: &Table, part: &Part, rows: RowSpan) -> Location {
    let row = part.grid().row(rows.first);
    let mut key = table.key.iter();
    let of_key = key.find_map(|column| part.bindings[column.0].first_col());
    let first = row.first_filled().map(|(col, _)| col);
    row.locate(of_key.or(first).unwrap_or_default())
}

/// The table that gets an added row.
pub(super) fn taker_of<'a>(readings: &[OverlayRecord<'a>]) -> Read<OverlayRecord<'a>> {
    if let [only] = *readings {
        return fits_where(only).map(|()| only);
    }
    let mut takers = readings.iter().filter(|record| {
        let cells = record.part.region.cells_of(record.rows);
        !record.part.filter.is_empty() && record.part.filter.takes(&cells)
    });
    if let (Some(only), None) = (takers.next(), takers.next()) {
        return Ok(*only);
    }
    let tables = readings.iter().map(|it| it.table.item.name.clone());
    let fault = OverlayFault::UnclearTable {
        tables: tables.collect(),
    };
    let first = readings[0];
    refuse(first.finding(fault, first.mark_cell(Action::Add)))
}

pub(super) fn fits_where(record: OverlayRecord<'_>) -> Read<()> {
    let Some(cell) = record.cell_against_where() else {
        return Ok(());
    };
    let table = record.table.item.name.clone();
    refuse(record.finding(OverlayFault::LeavesTable { table }, cell))
}

pub(super) fn refuse<T>(finding: Finding) -> Read<T> {
    Err(Box::new(finding))
}
