//! Reads one cell as a value of any type, by following the type down to single values.
//!
//! Each method that reads pushes exactly one value, which is an invalid one if nothing could be read.
//! One that returns an error leaves that to its caller. A `piece` is a part of a cell's text, and its
//! `whole` is the text that it was cut from.

use super::context::CellContext;
use super::damage::conversion;
use super::fields::{each_field, field_pieces};
use super::problem::Problem;
use super::repeats::settle_list;
use super::scalar::ScalarReader;
use super::split::{self, NULL, NamedPiece};
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::load::store::Values;
use crate::notation::list;
use crate::schema::{ListKind, Record, Type};
use crate::sheet::Cell;

#[derive(Default)]
pub(super) struct CellReader {
    /// What is wrong in the cells read so far. The caller takes them out.
    pub(super) problems: Vec<Problem>,
    pub(super) scalars: ScalarReader,
}

impl CellReader {
    /// Reads a whole cell, which may be empty.
    #[inline]
    pub(super) fn cell(
        &mut self,
        ty: &Type,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        if matches!(ty, Type::Unknown) {
            out.push_invalid();
        } else if let Some(problem) = Problem::of_formula(cell, context.col) {
            self.refuse(problem, out);
        } else if context.is_empty(cell, ty) {
            self.empty(ty, context, out);
        } else if context.flow {
            self.flow_in_cell(ty, cell, context, out);
        } else {
            self.filled(ty, cell, context, out);
        }
    }

    /// Reads a text that is not in the cell: a `default`, or a map's key from a header.
    pub(super) fn text_from_elsewhere(
        &mut self,
        ty: &Type,
        text: &str,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let text = Cell::Text(text);
        self.in_piece(Cell::Empty, text, |reader| {
            reader.filled(ty, text, context, out)
        });
    }

    /// Reads a cell, or a piece of one, that is not empty.
    #[inline]
    pub(super) fn filled(
        &mut self,
        ty: &Type,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let read = match ty {
            Type::Unknown => return out.push_invalid(),
            Type::Choice(choice) if choice.is_union() => {
                self.union(choice, cell, &context.for_type(ty), out)
            }
            Type::Choice(choice) => return self.choice(choice, Some(cell), context, out),
            Type::Option(inner) => return self.wrapped(inner, cell, context, out),
            Type::Ref(reference) => return self.wrapped(&reference.key, cell, context, out),
            Type::List(kind, element) => self.list(*kind, element, cell, context, out),
            Type::Record(record) => self.record(record, cell, &context.for_type(ty), out),
            _ => self
                .scalars
                .read(ty, cell, context, &mut self.problems, out),
        };
        if let Err(problem) = read {
            self.refuse(problem, out);
        }
    }

    /// Reads what an `Option` holds, or a reference's key.
    fn wrapped(
        &mut self,
        inner: &Type,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        self.filled(inner, cell, context, out.inner());
        out.close(context.col);
    }

    fn list(
        &mut self,
        kind: ListKind,
        element: &Type,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> Result<(), Problem> {
        let pieces = split::list_elements(kind, element, cell, context)
            .map_err(|fault| Problem::malformed(cell, context.col, fault))?;
        let elements = out.inner();
        let start = elements.len();
        self.elements(kind, element, &pieces, cell, context, elements);
        for mut repeat in settle_list(kind, element, start, elements) {
            let piece = pieces[repeat.position];
            let key = match NamedPiece::of_entry(piece) {
                Some(entry) if kind == ListKind::Map => Cell::Text(entry.name),
                _ => piece,
            };
            repeat.problem.place_in(cell, key);
            self.problems.push(repeat.problem);
        }
        out.close(context.col);
        Ok(())
    }

    /// Pushes each piece of a list as an element.
    pub(super) fn elements(
        &mut self,
        kind: ListKind,
        element: &Type,
        pieces: &[Cell<'_>],
        whole: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let inside = context.inside();
        for piece in pieces {
            match element {
                Type::Record(entry) if kind == ListKind::Map => {
                    self.entry(entry, *piece, whole, &inside, out);
                }
                _ => self.element(element, *piece, whole, &inside, out),
            }
        }
    }

    /// Reads a list's element, which may be empty only if it is an `Option`.
    pub(super) fn element(
        &mut self,
        ty: &Type,
        piece: Cell<'_>,
        whole: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let is_none = matches!(ty, Type::Option(_))
            && matches!(piece, Cell::Empty | Cell::Text(_))
            && (piece == NULL || context.is_empty(piece, ty));
        if is_none {
            return out.close(context.col);
        }
        match piece {
            Cell::Empty => {
                let problem = Problem::malformed(whole, context.col, ShapeFault::EmptyElement);
                self.refuse(problem, out);
            }
            Cell::Error(_) => {
                self.in_piece(whole, piece, |reader| reader.cell(ty, piece, context, out))
            }
            Cell::Text(text) => self.in_piece(whole, piece, |reader| {
                reader.maybe_quoted(ty, text, context, out)
            }),
            _ => self.filled(ty, piece, context, out),
        }
    }

    fn maybe_quoted(&mut self, ty: &Type, text: &str, context: &CellContext<'_>, out: &mut Values) {
        let Some(unquoted) = list::unquoted(text) else {
            return self.filled(ty, Cell::Text(text), context, out);
        };
        let unquoted = Cell::Text(&unquoted);
        self.in_piece(Cell::Text(text), unquoted, |reader| {
            reader.filled(ty, unquoted, context, out)
        });
    }

    /// Reads a map's entry, which is stored as a record of its key and its value.
    fn entry(
        &mut self,
        entry: &Record,
        piece: Cell<'_>,
        whole: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let Some(named) = NamedPiece::of_entry(piece) else {
            return self.refuse(not_an_entry(piece, whole, context), out);
        };
        let sides = [Cell::typed(named.name), named.value];
        for ((field, side), out) in entry.fields.iter().zip(sides).zip(out.parts()) {
            self.element(&field.ty, side, whole, context, out);
        }
        out.close(context.col);
    }

    fn record(
        &mut self,
        record: &Record,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> Result<(), Problem> {
        let pieces = field_pieces(record, cell, context)?;
        self.fields(record, &pieces, cell, context, out);
        Ok(())
    }

    /// Pushes a record, given a piece for each field.
    pub(super) fn fields(
        &mut self,
        record: &Record,
        pieces: &[Cell<'_>],
        whole: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let inside = context.inside();
        each_field(record, &inside, out.parts(), |position, context, out| {
            self.field(pieces[position], whole, context, out);
        });
        out.close(context.col);
    }

    /// Reads a record's field, which unlike a list's element may be left empty.
    fn field(
        &mut self,
        piece: Cell<'_>,
        whole: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let ty = &context.field.ty;
        if piece == NULL || context.is_empty(piece, ty) {
            self.in_piece(whole, piece, |reader| reader.empty(ty, context, out));
        } else if context.field.flow == Some(true) {
            self.in_piece(whole, piece, |reader| reader.cell(ty, piece, context, out));
        } else {
            self.element(ty, piece, whole, context, out);
        }
    }

    /// Runs `read` on a piece, and points what it finds wrong at that piece of the whole.
    #[inline]
    pub(super) fn in_piece(
        &mut self,
        whole: Cell<'_>,
        piece: Cell<'_>,
        read: impl FnOnce(&mut Self),
    ) {
        let known = self.problems.len();
        read(self);
        for problem in &mut self.problems[known..] {
            problem.place_in(whole, piece);
        }
    }

    #[cold]
    pub(super) fn refuse(&mut self, problem: Problem, out: &mut Values) {
        self.problems.push(problem);
        out.push_invalid();
    }
}

#[cold]
fn not_an_entry(piece: Cell<'_>, whole: Cell<'_>, context: &CellContext<'_>) -> Problem {
    if let Some(fault) = conversion(piece) {
        return Problem::unreadable(piece, context.col, fault);
    }
    let culprit = if piece == Cell::Empty { whole } else { piece };
    let mut problem = Problem::malformed(culprit, context.col, ShapeFault::NotAnEntry);
    problem.place_in(whole, culprit);
    problem
}
