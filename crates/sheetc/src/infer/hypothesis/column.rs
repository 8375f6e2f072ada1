//! A column with its type, and the values that its cells hold under that type.

use std::ops::ControlFlow;

use super::cells::{CellRows, ColumnRole};
use super::doubt::ColumnDoubt;
use super::types::{InferredScalar, InferredShape, InferredType};
use crate::diagnostic::Col;
use crate::infer::id_value::IdValue;
use crate::infer::words::HeaderStem;
use crate::sheet::{Cell, Row};

/// A plain column with its type.
#[derive(Debug)]
pub(in crate::infer) struct InferredColumn {
    /// With `{}` for the number, if there are several `cols`.
    pub(in crate::infer) header: String,
    pub(in crate::infer) stem: HeaderStem,
    /// In the order of their numbers. There is at least one.
    pub(in crate::infer) cols: Vec<Col>,
    pub(in crate::infer) rows: CellRows,
    pub(in crate::infer) role: ColumnRole,
    pub(in crate::infer) shape: InferredShape,
    pub(in crate::infer) ty: InferredType,
    pub(in crate::infer) is_optional: bool,
    /// The texts that mean "empty" in this column.
    pub(in crate::infer) nulls: Vec<&'static str>,
    /// The further texts with which a reference says "no row".
    pub(in crate::infer) markers: Vec<String>,
    /// Whether a reference finds rows by it, although it is not the key.
    pub(in crate::infer) is_unique: bool,
    /// Whether the sheet's row of types asks for plain text.
    pub(in crate::infer) is_stated_as_text: bool,
    pub(in crate::infer) doubt: Option<ColumnDoubt>,
}

impl InferredColumn {
    pub(in crate::infer) fn is_numbered(&self) -> bool {
        self.cols.len() > 1
    }

    pub(in crate::infer) fn holds_integers(&self) -> bool {
        use InferredScalar::{I32, I64, U32};
        matches!(self.ty, InferredType::Scalar(U32 | I32 | I64))
    }

    pub(in crate::infer) fn holds_text(&self) -> bool {
        self.ty == InferredType::Scalar(InferredScalar::Text)
    }

    /// Whether its type is one that ids have.
    pub(in crate::infer) fn may_hold_ids(&self) -> bool {
        self.holds_integers() || self.holds_text()
    }

    /// Whether it gives a row at most one id, by which the row might be found.
    pub(in crate::infer) fn may_identify_rows(&self) -> bool {
        self.role == ColumnRole::OfRecord
            && self.may_hold_ids()
            && self.shape == InferredShape::Single
            && !self.is_numbered()
    }

    #[inline]
    pub(in crate::infer) fn is_vacant(&self, cell: Cell<'_>) -> bool {
        let is_marker = |marker: &String| marker == cell.shown().trim();
        is_vacant(cell, &self.nulls) || self.markers.iter().any(is_marker)
    }

    /// Its cells in some rows, a row at a time.
    pub(in crate::infer) fn cells<'a>(
        &self,
        rows: impl IntoIterator<Item = Row<'a>>,
    ) -> impl Iterator<Item = Cell<'a>> {
        rows.into_iter()
            .flat_map(|row| self.cols.iter().map(move |col| row.get(*col)))
    }

    /// Its values in some rows: single values, a list's elements, or a map's keys.
    pub(in crate::infer) fn ids<'a>(
        &self,
        rows: impl IntoIterator<Item = Row<'a>>,
    ) -> impl Iterator<Item = IdValue<'a>> {
        self.cells(rows).flat_map(|cell| self.ids_in(cell))
    }

    /// Shows each of its values to `visit`, until that breaks off. For a pass down a whole column,
    /// these loops are much quicker than [`Self::ids`].
    #[inline]
    pub(in crate::infer) fn visit_ids<'a>(
        &'a self,
        mut visit: impl FnMut(IdValue<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for row in self.rows.iter() {
            for col in &self.cols {
                for id in self.ids_in(row.get(*col)) {
                    visit(id)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Its values in one of its cells.
    #[inline]
    pub(in crate::infer) fn ids_in<'a>(&self, cell: Cell<'a>) -> impl Iterator<Item = IdValue<'a>> {
        match cell {
            Cell::Error(_) | Cell::Unusable(_) | Cell::Uncalculated => CellIds::Whole(None),
            _ if self.is_vacant(cell) => CellIds::Whole(None),
            Cell::Text(text) if self.shape != InferredShape::Single => {
                CellIds::Parts(self.shape.parts(text).unwrap_or_default().into_iter())
            }
            _ => CellIds::Whole(Some(cell)),
        }
    }
}

/// The values in one cell. Nearly every cell has one, which a chain of adapters is slow to give.
enum CellIds<'a> {
    Whole(Option<Cell<'a>>),
    Parts(std::vec::IntoIter<&'a str>),
}

impl<'a> Iterator for CellIds<'a> {
    type Item = IdValue<'a>;

    #[inline]
    fn next(&mut self) -> Option<IdValue<'a>> {
        match self {
            Self::Whole(cell) => cell.take().map(IdValue::of),
            Self::Parts(parts) => parts.next().map(IdValue::of_text),
        }
    }
}

/// Whether a cell is blank or holds one of the texts that mean "empty".
#[inline]
pub(in crate::infer) fn is_vacant(cell: Cell<'_>, nulls: &[&str]) -> bool {
    cell.is_blank() || (!nulls.is_empty() && nulls.contains(&cell.shown().trim()))
}
