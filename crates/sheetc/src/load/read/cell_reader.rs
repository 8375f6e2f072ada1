//! Reads one cell as a value of any type, by following the type down to single values.
//!
//! Each method that reads pushes exactly one value, which is an invalid one if nothing could be read.
//! One that returns an error leaves that to its caller. A `piece` is a part of a cell's text, and its
//! `whole` is the text that it was cut from.

use super::blank::{fields_may_be_empty, has_zero, zero_variant};
use super::context::CellContext;
use super::damage::conversion;
use super::fields::{each_field, field_pieces};
use super::problem::Problem;
use super::repeats::settle_list;
use super::scalar::ScalarReader;
use super::split::{self, NULL, NamedPiece};
use super::tagged::TaggedValue;
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::diagnostic::facts::missing_value::MissingValue;
use crate::load::store::Values;
use crate::notation::list;
use crate::schema::{Blank, Choice, ListKind, Record, Type, VariantId};
use crate::sheet::Cell;

#[derive(Default)]
pub(super) struct CellReader {
    /// What is wrong in the cells read so far. The caller takes them out.
    pub(super) problems: Vec<Problem>,
    scalars: ScalarReader,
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

    /// Gives an empty cell its meaning.
    pub(super) fn empty(&mut self, ty: &Type, context: &CellContext<'_>, out: &mut Values) {
        match ty {
            Type::Unknown => out.push_invalid(),
            Type::Option(_) | Type::List(ListKind::Vec | ListKind::Flags | ListKind::Map, _) => {
                out.close(context.col);
            }
            Type::Choice(choice) if !choice.is_union() => {
                self.choice(choice, None, context, out);
            }
            _ => self.default_value(ty, context, out),
        }
    }

    fn default_value(&mut self, ty: &Type, context: &CellContext<'_>, out: &mut Values) {
        let Some(default) = context.default else {
            return match context.blank {
                Blank::Missing => self.missing(context, out),
                Blank::Zero => self.zero(ty, context, out),
            };
        };
        let known = self.problems.len();
        self.text_from_elsewhere(ty, &default.text, &context.in_project_file(), out);
        // A default that does not fit is reported once, in the project file. With `by`, only the
        // record can tell which type it has to fit.
        if context.field.ty.selecting_sibling().is_none() {
            self.problems.truncate(known);
        }
    }

    /// Pushes the zero of a type, if it has one.
    fn zero(&mut self, ty: &Type, context: &CellContext<'_>, out: &mut Values) {
        let col = context.col;
        match ty {
            Type::Text | Type::Id => out.push_text(col, ""),
            Type::Bool | Type::Duration => out.push_word(col, 0),
            _ if ty.is_number() => out.push_word(col, 0),
            Type::Enum(definition) => match zero_variant(definition) {
                Some(variant) => out.push_word(col, variant.0.into()),
                None => self.missing(context, out),
            },
            Type::List(ListKind::Array(length), element) if has_zero(element) => {
                for _ in 0..*length {
                    self.empty(element, &context.inside_unsplit(), out.inner());
                }
                out.close(col);
            }
            Type::Record(record) if fields_may_be_empty(record, Blank::Zero) => {
                self.empty_fields(record, context, out);
            }
            _ => self.missing(context, out),
        }
    }

    /// Pushes a record of which every field is empty.
    pub(super) fn empty_fields(
        &mut self,
        record: &Record,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        each_field(
            record,
            &context.inside_unsplit(),
            out.parts(),
            |_, context, out| {
                self.empty(&context.field.ty, context, out);
            },
        );
        out.close(context.col);
    }

    pub(super) fn missing(&mut self, context: &CellContext<'_>, out: &mut Values) {
        let field = context.field.name.clone();
        self.refuse(Problem::new(MissingValue { field }, context.col), out);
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

    fn union(
        &mut self,
        union: &Choice,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> Result<(), Problem> {
        let tagged = TaggedValue::of(union, cell, context)?;
        let Some(variant) = self.tag(union, tagged.tag, cell, context) else {
            out.push_invalid();
            return Ok(());
        };
        let pieces = tagged.field_pieces(union, variant, context)?;
        if let Some(record) = union.fields_of(variant) {
            let payloads = &mut out.parts()[variant.0 as usize];
            self.fields(record, &pieces, cell, context, payloads);
        }
        out.close_choice(context.col, variant);
        Ok(())
    }

    /// The variant that a union's tag names. If there is none, that is reported.
    pub(super) fn tag(
        &mut self,
        union: &Choice,
        tag: Cell<'_>,
        whole: Cell<'_>,
        context: &CellContext<'_>,
    ) -> Option<VariantId> {
        let mut variant = None;
        self.in_piece(whole, tag, |reader| {
            match reader.variant_of_tag(union, tag, context) {
                Ok(found) => variant = Some(found),
                Err(problem) => reader.problems.push(problem),
            }
        });
        variant
    }

    fn variant_of_tag(
        &mut self,
        union: &Choice,
        tag: Cell<'_>,
        context: &CellContext<'_>,
    ) -> Result<VariantId, Problem> {
        let col = context.col;
        if let Some(problem) = Problem::of_formula(tag, col) {
            return Err(problem);
        }
        if tag.is_blank() {
            let field = context.field.name.clone();
            return Err(Problem::new(MissingValue { field }, col));
        }
        self.scalars
            .variant(&union.selector, tag, col, &mut self.problems)
    }

    /// Reads a value whose type a sibling selects.
    fn choice(
        &mut self,
        choice: &Choice,
        cell: Option<Cell<'_>>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        // What is wrong with the selector has been reported.
        let Some(variant) = context.selected else {
            return out.push_invalid();
        };
        let arm = variant.0 as usize;
        match (&choice.arms[arm], cell) {
            (Some(ty), Some(cell)) => self.filled(ty, cell, context, &mut out.parts()[arm]),
            (Some(ty), None) => self.empty(ty, context, &mut out.parts()[arm]),
            (None, None) => {}
            (None, Some(cell)) => {
                let variant = choice.selector.variant(variant).name.clone();
                let fault = ShapeFault::NoPayload { variant };
                return self.refuse(Problem::malformed(cell, context.col, fault), out);
            }
        }
        out.close_choice(context.col, variant);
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
    fn fields(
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
