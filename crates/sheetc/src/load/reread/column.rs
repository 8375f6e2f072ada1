//! One column of one record, read from that record's cells alone.

use super::value::OwnedValue;
use crate::diagnostic::{Col, Location};
use crate::load::bind::Binding;
use crate::load::marks::is_clear;
use crate::load::part::Part;
use crate::load::read::{MixedReader, MixedValue, name_in};
use crate::load::store::Origin;
use crate::schema::{FieldId, Table, VariantId};
use crate::sheet::{Cell, Row};
use crate::structure::RowSpan;

#[derive(Clone, Copy)]
pub(crate) struct RecordColumn<'a> {
    pub(crate) table: &'a Table,
    pub(crate) part: &'a Part,
    pub(crate) record: RowSpan,
    pub(crate) column: FieldId,
    /// The variant that decides its type, if it has a `by`.
    pub(crate) selected: Option<VariantId>,
}

impl<'a> RecordColumn<'a> {
    /// Its whole value, with no reference linked.
    pub(crate) fn read(self) -> OwnedValue<'a> {
        let binding = &self.part.bindings[self.column.0];
        let first_row = self.part.grid().row(self.record.first);
        let is_empty = binding.all_cols(&|col| first_row.get(col).is_blank());
        match self.table.column(self.column).from {
            Some(from) if is_empty => {
                let (col, name) = name_in(from, self.part.grid());
                let cells = [(col, Cell::Text(&name))];
                self.read_cells(self.record, &Binding::Cell(col), &cells)
            }
            _ => self.read_cells(self.record, binding, &[]),
        }
    }

    /// What the sheet row of a cell would give by itself, if that cell held `text`.
    pub(crate) fn read_with(self, cell: Origin, text: &str) -> OwnedValue<'a> {
        let mut binding = self.part.bindings[self.column.0].clone();
        binding.fill_gaps(Col::NOWHERE);
        confine_to_one_row(&mut binding);
        let row = RowSpan::one(self.record.row_at(cell.row));
        self.read_cells(row, &binding, &[(cell.col, Cell::Text(text))])
    }

    pub(crate) fn cell(self, origin: Origin) -> Cell<'a> {
        self.row(origin).get(origin.col)
    }

    /// Whether a cell is blank, or holds a spelling of "empty".
    pub(crate) fn is_empty(self, origin: Origin) -> bool {
        let cell = self.cell(origin);
        let own_nulls = self.table.column(self.column).nulls.as_ref();
        let mut nulls = own_nulls.unwrap_or(&self.table.layout.nulls).iter();
        cell.is_blank()
            || (self.part.is_in_overlay() && is_clear(cell))
            || nulls.any(|null| null == cell.shown().trim())
    }

    /// Where a value was typed. Under a merge, that is the merge's first cell.
    pub(crate) fn locate(self, origin: Origin) -> Location {
        let mut location = self.row(origin).locate(origin.col);
        if let Some(cell) = location.cell
            && self.table.layout.fill_merged
            && let Some(merge) = self.part.saved.merges.iter().find(|it| it.hides(cell))
        {
            location.cell = Some(merge.anchor());
        }
        location
    }

    fn row(self, origin: Origin) -> Row<'a> {
        self.part.grid().row(self.record.row_at(origin.row))
    }

    fn read_cells(
        self,
        record: RowSpan,
        binding: &Binding,
        cells: &[(Col, Cell<'_>)],
    ) -> OwnedValue<'a> {
        let value = MixedValue {
            column: self.column,
            record,
            binding,
            cells,
            selected: self.selected,
        };
        let reader = MixedReader::new(self.table, self.part);
        let (values, _) = reader.read(&value, |_, _| self.part.grid().whole());
        OwnedValue {
            ty: &self.table.column(self.column).ty,
            values,
        }
    }
}

/// Makes each list with `rows` a list of the one element that a row holds.
fn confine_to_one_row(binding: &mut Binding) {
    if let Binding::Rows(rows) = binding {
        *binding = Binding::Elements(vec![rows.element.clone()]);
    }
    let parts: Vec<&mut Binding> = match binding {
        Binding::Elements(parts) | Binding::Fields(parts) => parts.iter_mut().collect(),
        Binding::Entries(entries) => entries.iter_mut().map(|it| &mut it.value).collect(),
        Binding::Union(union) => union.arms.iter_mut().collect(),
        Binding::Marked(marked) => vec![&mut marked.value],
        _ => Vec::new(),
    };
    parts.into_iter().for_each(confine_to_one_row);
}
