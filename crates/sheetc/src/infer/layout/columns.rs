//! Gathers the plain columns of one table.

use std::sync::Arc;

use crate::diagnostic::Col;
use crate::infer::hypothesis::{
    CellRows, ColumnPosition, ColumnRole, FieldHeader, InferredField, InferredValue, PlainColumn,
};
use crate::infer::sheet_table::SheetTable;
use crate::infer::words::HeaderStem;
use crate::sheet::{Cell, GridBuilder};

/// Where pieces stand in the grid that is made for them.
const PIECE_COL: Col = Col(0);
/// A grid keeps no empty row, so each row of pieces has a filler here.
const FILLER_COL: Col = Col(1);

/// What the columns under one band have in common.
#[derive(Clone)]
pub(super) struct Scope {
    pub(super) rows: CellRows,
    pub(super) role: ColumnRole,
    /// The names of the bands above, which say what a header such as `id` is about.
    pub(super) band: String,
}

impl Scope {
    pub(super) fn in_rows(&self, rows: CellRows) -> Self {
        Self {
            rows,
            ..self.clone()
        }
    }

    /// The scope of the parts of a value that has this name.
    pub(super) fn inside(&self, name: &str, role: ColumnRole) -> Self {
        Self {
            rows: self.rows.clone(),
            role,
            band: format!("{} {name}", self.band),
        }
    }
}

pub(super) struct PlainColumns<'a> {
    pub(super) sheet: &'a SheetTable,
    columns: Vec<PlainColumn>,
}

impl<'a> PlainColumns<'a> {
    pub(super) fn new(sheet: &'a SheetTable) -> Self {
        let columns = Vec::new();
        Self { sheet, columns }
    }

    pub(super) fn finish(self) -> Vec<PlainColumn> {
        self.columns
    }

    pub(super) fn add(&mut self, header: &str, cols: &[Col], scope: &Scope) -> ColumnPosition {
        let own = HeaderStem::of(header);
        let stem = if own.words.is_empty() && !scope.band.is_empty() {
            HeaderStem::of(&format!("{} {header}", scope.band))
        } else {
            own
        };
        self.push(PlainColumn {
            header: header.to_owned(),
            stem,
            cols: cols.to_vec(),
            rows: scope.rows.clone(),
            role: scope.role,
        })
    }

    /// A field that has no header. Only the name of its `owner` says what it holds.
    pub(super) fn add_positional(
        &mut self,
        label: &str,
        owner: &str,
        cells: PositionalCells,
    ) -> InferredField {
        let position = self.push(PlainColumn {
            header: label.to_owned(),
            stem: HeaderStem::of(owner),
            cols: vec![cells.col],
            rows: cells.rows,
            role: cells.role,
        });
        InferredField::new(
            label,
            FieldHeader::Positional,
            InferredValue::Cell(position),
        )
    }

    /// Texts that were cut out of cells, as cells of their own. `None` if a grid cannot hold so many.
    pub(super) fn pieces(&self, texts: &[impl AsRef<str>]) -> Option<PositionalCells> {
        let mut builder = GridBuilder::new(&self.sheet.grid().file, None);
        for (text, row) in texts.iter().zip(0..) {
            let cell = Cell::typed(text.as_ref());
            builder.push(row, PIECE_COL.0.into(), cell).ok()?;
            builder
                .push(row, FILLER_COL.0.into(), Cell::Bool(true))
                .ok()?;
        }
        let grid = Arc::new(builder.finish());
        let rows = grid.rows().map(|row| row.at).collect();
        Some(PositionalCells {
            col: PIECE_COL,
            rows: CellRows::new([(grid, rows)]),
            role: ColumnRole::Piece,
        })
    }

    /// Tries a reading, and takes back the columns that it added if it fails.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let count = self.columns.len();
        let outcome = read(self);
        if outcome.is_none() {
            self.columns.truncate(count);
        }
        outcome
    }

    fn push(&mut self, column: PlainColumn) -> ColumnPosition {
        self.columns.push(column);
        ColumnPosition::last_of(&self.columns)
    }
}

/// The cells of a field that has no header.
pub(super) struct PositionalCells {
    col: Col,
    rows: CellRows,
    role: ColumnRole,
}

impl PositionalCells {
    pub(super) fn in_sheet(col: Col, rows: &CellRows) -> Self {
        Self {
            col,
            rows: rows.clone(),
            role: ColumnRole::Positional,
        }
    }
}

/// The name of a field that has only its place, from 0, to go by.
pub(super) fn positional_label(place: usize) -> String {
    format!("value{}", place + 1)
}
