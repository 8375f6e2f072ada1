//! Reads a column's value in one record, by following its binding to the cells.

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::fields::each_field;
use super::problem::Problem;
use super::repeats::settle_list;
use super::zipped::ZippedLists;
use crate::diagnostic::facts::missing_value::MissingValue;
use crate::load::bind::{Binding, EntryBinding};
use crate::load::store::Values;
use crate::schema::{Header, ListKind, Record, Type};
use crate::structure::{RecordCells, Region, RowSpan};

pub(super) struct RecordReader<'a> {
    pub(super) region: &'a Region,
    /// All the rows of the record.
    pub(super) record: RowSpan,
    /// The rows of the record or, inside a list with `rows`, those of one element.
    pub(super) cells: &'a RecordCells<'a>,
    pub(super) reader: &'a mut CellReader,
}

impl RecordReader<'_> {
    /// Pushes exactly one value, which is an invalid one if nothing could be read.
    #[inline]
    pub(super) fn read(
        &mut self,
        ty: &Type,
        binding: &Binding,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        match binding {
            Binding::Missing => out.push_invalid(),
            Binding::Absent => self.reader.empty(ty, context, out),
            Binding::Cell(col) => {
                let cell = self.cells.get(*col);
                self.reader.cell(ty, cell, &context.at(*col), out);
            }
            Binding::Run(cols) => {
                self.reader
                    .run(ty, cols, |col| self.cells.get(col), context, out)
            }
            _ => self.spread(ty, binding, &at_start_of(binding, context), out),
        }
    }

    /// Reads a value that is spread over several cells.
    fn spread(
        &mut self,
        ty: &Type,
        binding: &Binding,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let has_default = has_default_for_all(binding, context);
        let may_be_empty = has_default || matches!(ty, Type::Option(_));
        if may_be_empty && self.is_empty(ty, binding, context) {
            return self.reader.empty(ty, context, out);
        }
        match (ty, binding) {
            (Type::Option(inner), Binding::Marked(marked)) => {
                return self.marked(inner, marked, context, out);
            }
            (Type::Choice(choice), Binding::Union(union)) => {
                return self.union_by_name(choice, union, context, out);
            }
            (Type::Option(inner), _) => self.spread(inner, binding, context, out.inner()),
            (Type::Ref(reference), _) => self.spread(&reference.key, binding, context, out.inner()),
            (Type::Record(record), Binding::Fields(fields)) => {
                each_field(record, context, out.parts(), |position, context, out| {
                    self.read(&context.field.ty, &fields[position], context, out);
                });
            }
            (Type::List(kind, element), _) => {
                return self.list(*kind, element, binding, context, out);
            }
            _ => return out.push_invalid(),
        }
        out.close(context.col);
    }

    fn list(
        &mut self,
        kind: ListKind,
        element: &Type,
        binding: &Binding,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        match (binding, element) {
            (Binding::Elements(elements), _) => {
                self.elements(kind, element, elements, context, out.inner());
            }
            (Binding::Rows(rows), _) => {
                if !self.rows(kind, element, rows, context, out.inner()) {
                    return out.push_invalid();
                }
            }
            (Binding::Entries(flags), Type::Enum(_)) => {
                self.flags(element, flags, context, out.inner());
            }
            (Binding::Entries(entries), Type::Record(entry)) => {
                self.entries(entry, entries, context, out.inner());
            }
            (Binding::Zipped(lists), _) => {
                let problems = &mut self.reader.problems;
                match ZippedLists::split(kind, element, lists, self.cells, context, problems) {
                    Some(lists) => lists.read(self.reader, element, context, out.inner()),
                    None => return out.push_invalid(),
                }
            }
            _ => return out.push_invalid(),
        }
        // A list with a column missing is not what its author meant, even if the rest is whole.
        if binding.is_complete() {
            out.close(context.col);
        } else {
            out.push_invalid();
        }
    }

    /// Pushes the elements of a list. Only an array keeps the place of one that is empty.
    fn elements(
        &mut self,
        kind: ListKind,
        element: &Type,
        bindings: &[Binding],
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let start = out.len();
        for binding in bindings {
            let is_array = matches!(kind, ListKind::Array(_));
            if has_default_for_list(context) && self.is_empty(element, binding, context) {
                let field = context.field.name.clone();
                let col = at_start_of(binding, context).col;
                self.reader
                    .problems
                    .push(Problem::new(MissingValue { field }, col));
                out.push_invalid();
            } else if is_array || !self.is_empty(element, binding, context) {
                self.read(element, binding, context, out);
            }
        }
        for repeat in settle_list(kind, element, start, out) {
            self.reader.problems.push(repeat.problem);
        }
    }

    /// Pushes the entries of a map. One that is empty is left out, unless there is a `default`.
    fn entries(
        &mut self,
        entry: &Record,
        bindings: &[EntryBinding],
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let [key, value] = &entry.fields[..] else {
            return;
        };
        let has_default = context.field.default.is_some();
        for binding in bindings {
            let context = at_start_of(&binding.value, context);
            if !has_default && self.is_empty(&value.ty, &binding.value, &context) {
                continue;
            }
            if let [keys, values] = out.parts() {
                self.reader
                    .text_from_elsewhere(&key.ty, &binding.key, &context, keys);
                self.read(&value.ty, &binding.value, &context, values);
                out.close(context.col);
            }
        }
    }

    /// Whether all the cells of a binding are empty.
    pub(super) fn is_empty(&self, ty: &Type, binding: &Binding, context: &CellContext<'_>) -> bool {
        match (binding, ty.written()) {
            (Binding::Fields(bindings), Type::Record(record)) => {
                let mut fields = record.fields.iter().zip(bindings);
                fields.all(|(field, binding)| {
                    self.is_empty(&field.ty, binding, &context.for_field(field))
                })
            }
            _ => {
                binding.all_cols(&|col| context.is_empty(self.cells.get(col), ty))
                    && self.later_rows_are_empty(ty, binding, context)
            }
        }
    }

    #[inline]
    fn later_rows_are_empty(
        &self,
        ty: &Type,
        binding: &Binding,
        context: &CellContext<'_>,
    ) -> bool {
        let rows = self.cells.rows;
        if rows.first == rows.last {
            return true;
        }
        let cols = binding.row_wise_cols();
        let mut later = self.region.rows_in(rows).skip(1);
        later.all(|row| cols.iter().all(|col| context.is_empty(row.get(*col), ty)))
    }
}

/// Whether there is a `default` that stands for all of a spread value, and not for each element.
fn has_default_for_all(binding: &Binding, context: &CellContext<'_>) -> bool {
    match binding {
        Binding::Fields(_) | Binding::Union(_) | Binding::Rows(_) => {
            context.field.default.is_some()
        }
        Binding::Elements(_) => has_default_for_list(context),
        _ => false,
    }
}

/// Whether the field is an array under a band, with a `default` such as one cell would have.
fn has_default_for_list(context: &CellContext<'_>) -> bool {
    let field = context.field;
    field.default.is_some()
        && matches!(field.header, Header::One(_))
        && matches!(field.ty, Type::List(ListKind::Array(_), _))
}

/// A spread value as a whole is said to lie in its first cell.
fn at_start_of<'a>(binding: &Binding, context: &CellContext<'a>) -> CellContext<'a> {
    context.at(binding.first_col().unwrap_or(context.col))
}
