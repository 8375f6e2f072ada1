//! Reads parallel list cells, one for each field, as a list of records.

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::fields::each_field;
use super::problem::Problem;
use super::split;
use crate::diagnostic::Col;
use crate::diagnostic::facts::list_conflict::ListConflict;
use crate::load::bind::Binding;
use crate::load::store::Values;
use crate::schema::{ListKind, Type};
use crate::sheet::Cell;
use crate::structure::RecordCells;

/// The cell that lists one field of every record.
struct FieldList<'c> {
    col: Col,
    cell: Cell<'c>,
    pieces: Vec<Cell<'c>>,
}

/// A list for each field, all of one length.
pub(super) struct ZippedLists<'c>(Vec<FieldList<'c>>);

impl<'c> ZippedLists<'c> {
    /// Cuts up the cells that `bindings` lead to. `None` if they do not go together, or if one is
    /// missing; `problems` then has what has not been reported yet.
    pub(super) fn split(
        kind: ListKind,
        element: &Type,
        bindings: &[Binding],
        cells: &RecordCells<'c>,
        context: &CellContext<'_>,
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let Type::Record(record) = element.written() else {
            return None;
        };
        if !bindings.iter().all(Binding::is_complete) {
            return None;
        }
        let mut lists = Vec::new();
        for (binding, field) in bindings.iter().zip(&record.fields) {
            let col = binding.first_col()?;
            match FieldList::split(cells.get(col), &context.for_field(field).at(col)) {
                Ok(list) => lists.push(list),
                Err(problem) => problems.push(problem),
            }
        }
        if lists.len() < bindings.len() {
            return None;
        }
        if let Some(problem) = wrong_length(kind, &lists) {
            problems.push(problem);
            return None;
        }
        Some(Self(lists))
    }

    /// Pushes each record as an `element`.
    pub(super) fn read(
        &self,
        reader: &mut CellReader,
        element: &Type,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let length = self.0.first().map_or(0, |list| list.pieces.len());
        for position in 0..length {
            self.read_one(position, reader, element, context, out);
        }
    }

    /// Pushes one record, through the `Option` and the reference that may be around it.
    fn read_one(
        &self,
        position: usize,
        reader: &mut CellReader,
        ty: &Type,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        match ty {
            Type::Option(inner) => self.read_one(position, reader, inner, context, out.inner()),
            Type::Ref(reference) => {
                self.read_one(position, reader, &reference.key, context, out.inner());
            }
            Type::Record(record) => {
                each_field(record, context, out.parts(), |field, context, out| {
                    let list = &self.0[field];
                    let inside = context.inside().at(list.col);
                    reader.element(
                        &context.field.ty,
                        list.pieces[position],
                        list.cell,
                        &inside,
                        out,
                    );
                })
            }
            _ => return out.push_invalid(),
        }
        out.close(context.col);
    }
}

impl<'c> FieldList<'c> {
    fn split(cell: Cell<'c>, context: &CellContext<'_>) -> Result<Self, Problem> {
        let col = context.col;
        let ty = &context.field.ty;
        if let Some(problem) = Problem::of_formula(cell, col) {
            return Err(problem);
        }
        let pieces = if context.is_empty(cell, ty) {
            Vec::new()
        } else {
            split::elements(ty, cell, context)
                .map_err(|fault| Problem::malformed(cell, col, fault))?
        };
        Ok(Self { col, cell, pieces })
    }
}

/// The problem with lists that differ in length, or that are too long or too short for an array.
fn wrong_length(kind: ListKind, lists: &[FieldList<'_>]) -> Option<Problem> {
    let first = lists.first()?;
    let length = first.pieces.len();
    if let Some(other) = lists.iter().find(|list| list.pieces.len() != length) {
        let fact = ListConflict::UnequalLengths {
            length: other.pieces.len(),
            partner: first.col,
            partner_length: length,
        };
        return Some(Problem::new(fact, other.col).with_value(other.cell.shown()));
    }
    let fault = split::check_length(kind, length).err()?;
    Some(Problem::malformed(first.cell, first.col, fault))
}
