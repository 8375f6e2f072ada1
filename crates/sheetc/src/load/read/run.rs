//! Reads a value from a run of cells, such as those under a merged header, by position.
//!
//! Each method that reads pushes exactly one value, which is an invalid one if nothing could be read.

use super::blank::{fields_may_be_empty, is_open_list};
use super::cell_reader::CellReader;
use super::context::CellContext;
use super::repeats::settle_list;
use super::run_width::{FieldsOf, fixed_share, width};
use super::split;
use super::stream::{LastTaker, Stream, StreamItem, each_field_in_order};
use super::whole_cell::InDoubt;
use crate::diagnostic::Col;
use crate::load::store::Values;
use crate::notation::number::Mark;
use crate::schema::{Choice, ListKind, Record, Type};
use crate::sheet::Cell;

impl CellReader {
    /// Reads the cells that `cell_at` gives for some columns.
    pub(super) fn run<'c>(
        &mut self,
        ty: &Type,
        cols: &[Col],
        cell_at: impl Fn(Col) -> Cell<'c>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let cells = cols
            .iter()
            .map(|col| StreamItem::whole(cell_at(*col), *col));
        let mut cells: Vec<_> = cells.collect();
        let context = &context.at(cols.first().copied().unwrap_or(context.col));
        if are_empty(&cells, ty, context) {
            self.empty_cells(ty, context, out);
        } else if context.flow {
            cells.retain(|item| !item.value.is_blank());
            self.flow(ty, &cells, context, out);
        } else if let [first, rest @ ..] = &cells[..]
            && matches!(first.value, Cell::Text(_))
            && are_empty(rest, ty, context)
            && self.is_readable(ty, first.value, context)
        {
            self.cell(ty, first.value, context, out);
        } else {
            let in_doubt = self.settle_doubt(ty, &cells, context);
            self.by_position(ty, &cells, in_doubt, context, out);
        }
    }

    /// Unlike one empty cell, empty cells are a struct or an array if each part may be empty.
    fn empty_cells(&mut self, ty: &Type, context: &CellContext<'_>, out: &mut Values) {
        match ty {
            Type::Record(record)
                if context.default.is_none() && fields_may_be_empty(record, context.blank) =>
            {
                self.empty_fields(record, context, out);
            }
            Type::List(ListKind::Array(length), element)
                if context.default.is_none() && matches!(**element, Type::Option(_)) =>
            {
                self.empty_elements(*length, element, context, out);
            }
            _ => self.empty(ty, context, out),
        }
    }

    /// Chooses the way to take doubtful cells with which the whole run has fewer mistakes.
    fn settle_doubt(
        &mut self,
        ty: &Type,
        cells: &[StreamItem<'_>],
        context: &CellContext<'_>,
    ) -> InDoubt {
        if !has_compound_part(ty) {
            return InDoubt::FirstPart;
        }
        let has_decimal_commas = match context.decimal {
            Some(mark) => mark == Mark::Comma,
            None => context.conventions.may_have_commas(),
        };
        let [likely, other] = if has_decimal_commas {
            [InDoubt::FirstPart, InDoubt::WholeValue]
        } else {
            [InDoubt::WholeValue, InDoubt::FirstPart]
        };
        let mut errors_with = |in_doubt| {
            self.count_errors(ty, |reader, out| {
                reader.by_position(ty, cells, in_doubt, context, out)
            })
        };
        let errors = errors_with(likely);
        if errors > 0 && errors_with(other) < errors {
            other
        } else {
            likely
        }
    }

    fn by_position(
        &mut self,
        ty: &Type,
        cells: &[StreamItem<'_>],
        in_doubt: InDoubt,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let mut stream = Stream::new(cells, context.col);
        let mut reader = RunReader {
            cells: self,
            in_doubt,
        };
        // The first cell is not all of the value, unless it cannot be anything else.
        let taker = reader.filled(ty, InDoubt::FirstPart, &mut stream, context, out);
        reader.report_left_over(&stream, taker, context);
    }
}

struct RunReader<'r> {
    cells: &'r mut CellReader,
    /// How the cells of nested values are taken.
    in_doubt: InDoubt,
}

impl RunReader<'_> {
    /// Reads a field or an element, whose cells may be empty.
    fn part(
        &mut self,
        ty: &Type,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        if stream.is_abandoned() {
            return out.push_invalid();
        }
        let rest = stream.rest();
        let own = if is_open_list(ty) {
            rest
        } else {
            &rest[..width(ty).min(rest.len())]
        };
        if !are_empty(own, ty, context) {
            self.filled(ty, self.in_doubt, stream, context, out);
            return;
        }
        let known = self.cells.problems.len();
        self.cells.empty_cells(ty, &context.at(stream.col()), out);
        // A run that is too short is one mistake, however many values it lacks.
        if stream.is_at_end() && self.cells.problems.len() > known {
            stream.abandon();
        }
        stream.skip(own.len());
    }

    /// Reads a value of which some cell is filled.
    fn filled<'t>(
        &mut self,
        ty: &'t Type,
        in_doubt: InDoubt,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> LastTaker<'t> {
        let context = &context.at(stream.col());
        let first = stream.peek().map_or(Cell::Empty, |item| item.value);
        let mut taker = LastTaker::Field;
        match ty {
            Type::Unknown => {
                stream.abandon();
                out.push_invalid();
            }
            _ if !ty.is_compound() || context.flow => self.one_cell(ty, stream, context, out),
            Type::Option(inner) => {
                taker = self.filled(inner, in_doubt, stream, context, out.inner());
                out.close(context.col);
            }
            Type::Ref(reference) => {
                self.filled(&reference.key, in_doubt, stream, context, out.inner());
                out.close(context.col);
            }
            Type::Choice(choice) if !choice.is_union() => {
                self.selected(ty, choice, stream, context, out);
            }
            Type::List(kind, element) if is_open_list(ty) => {
                self.open_list(ty, *kind, element, stream, context, out);
            }
            _ if self.cells.holds_whole(ty, first, in_doubt, context) => {
                self.one_cell(ty, stream, context, out);
            }
            Type::List(ListKind::Array(length), element) => {
                for _ in 0..*length {
                    self.element(element, stream, &context.inside_unsplit(), out.inner());
                }
                out.close(context.col);
            }
            Type::Record(record) => self.fields(record, FieldsOf::Struct, stream, context, out),
            Type::Choice(union) => taker = self.union(union, stream, context, out),
            _ => out.push_invalid(),
        }
        taker
    }

    fn one_cell(
        &mut self,
        ty: &Type,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let item = stream.take();
        self.cells.cell(ty, item.value, &context.at(item.col), out);
    }

    /// Reads a value whose type a sibling selects.
    fn selected(
        &mut self,
        ty: &Type,
        choice: &Choice,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        // What is wrong with the selector has been reported.
        let Some(variant) = context.selected else {
            stream.abandon();
            return out.push_invalid();
        };
        let arm = variant.0 as usize;
        let Some(payload) = &choice.arms[arm] else {
            return self.one_cell(ty, stream, context, out);
        };
        self.part(payload, stream, context, &mut out.parts()[arm]);
        out.close_choice(context.col, variant);
    }

    fn union<'t>(
        &mut self,
        union: &'t Choice,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> LastTaker<'t> {
        let tag = stream.take().value;
        let Some(variant) = self.cells.tag(union, tag, tag, context) else {
            stream.abandon();
            out.push_invalid();
            return LastTaker::Field;
        };
        if let Some(record) = union.fields_of(variant) {
            let payloads = &mut out.parts()[variant.0 as usize];
            self.fields(record, FieldsOf::Variant, stream, context, payloads);
        }
        out.close_choice(context.col, variant);
        LastTaker::Variant(union, variant)
    }

    fn fields(
        &mut self,
        record: &Record,
        owner: FieldsOf,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let inside = context.inside_unsplit();
        each_field_in_order(
            record,
            stream,
            &inside,
            out.parts(),
            |position, stream, context, out| {
                let ty = &context.field.ty;
                match fixed_share(ty, &record.fields[position + 1..], owner, stream) {
                    Some(share) => self.part(ty, &mut stream.split_off(share), context, out),
                    None => self.part(ty, stream, context, out),
                }
            },
        );
        out.close(context.col);
    }

    /// Reads a list's element or a map's value. One that is itself a list has one cell.
    fn element(
        &mut self,
        ty: &Type,
        stream: &mut Stream<'_>,
        inside: &CellContext<'_>,
        out: &mut Values,
    ) {
        if is_open_list(ty) {
            self.one_cell(ty, stream, inside, out);
        } else {
            self.part(ty, stream, inside, out);
        }
    }

    /// Reads a list of any length, which takes elements to the end.
    fn open_list(
        &mut self,
        ty: &Type,
        kind: ListKind,
        element: &Type,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let elements = out.inner();
        let start = elements.len();
        while let Some(next) = stream.peek() {
            let context = &context.at(next.col);
            if self
                .cells
                .holds_elements(ty, next.value, self.in_doubt, context)
            {
                self.elements_in_cell(kind, element, stream.take(), context, elements);
            } else {
                self.next_element(kind, element, stream, &context.inside_unsplit(), elements);
            }
        }
        for repeat in settle_list(kind, element, start, elements) {
            self.cells.problems.push(repeat.problem);
        }
        if stream.is_abandoned() {
            out.push_invalid();
        } else {
            out.close(context.col);
        }
    }

    fn elements_in_cell(
        &mut self,
        kind: ListKind,
        element: &Type,
        item: StreamItem<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        match split::list_elements(kind, element, item.value, context) {
            Ok(pieces) => self
                .cells
                .elements(kind, element, &pieces, item.value, context, out),
            Err(fault) => self.cells.refuse(item.malformed(fault), out),
        }
    }

    /// Takes at least one cell, and pushes an element unless all that it takes are empty.
    fn next_element(
        &mut self,
        kind: ListKind,
        element: &Type,
        stream: &mut Stream<'_>,
        inside: &CellContext<'_>,
        out: &mut Values,
    ) {
        let rest = stream.rest();
        let own = &rest[..width(element).min(rest.len())];
        if are_empty(own, element, inside) {
            return stream.skip(own.len());
        }
        // Where each element has one cell, an empty cell is not the start of the next element.
        if let [first, later @ ..] = own
            && first.value.is_blank()
            && let Some(filled) = later.iter().find(|item| !item.value.is_blank())
            && self.in_doubt == InDoubt::WholeValue
            && self
                .cells
                .holds_whole(element, filled.value, self.in_doubt, inside)
        {
            return stream.skip(1);
        }
        match element {
            Type::Record(entry) if kind == ListKind::Map => {
                for (side, out) in entry.fields.iter().zip(out.parts()) {
                    self.element(&side.ty, stream, inside, out);
                }
                out.close(inside.col);
            }
            _ => self.element(element, stream, inside, out),
        }
    }

    fn report_left_over(
        &mut self,
        stream: &Stream<'_>,
        taker: LastTaker<'_>,
        context: &CellContext<'_>,
    ) {
        for item in stream.rest() {
            if !context.is_empty(item.value, &Type::Text) {
                self.cells.problems.push(taker.left_over(item, context));
            }
        }
    }
}

fn has_compound_part(ty: &Type) -> bool {
    match ty.written() {
        Type::List(_, element) => element.is_compound(),
        Type::Record(record) => record.fields.iter().any(|field| field.ty.is_compound()),
        Type::Choice(choice) => choice.arms.iter().flatten().any(has_compound_part),
        _ => false,
    }
}

/// Whether the cells of a value are all blank or nulls. A list's are those of its elements.
fn are_empty(cells: &[StreamItem<'_>], ty: &Type, context: &CellContext<'_>) -> bool {
    let ty = match ty.written() {
        Type::List(_, element) => element,
        _ => ty,
    };
    cells.iter().all(|item| context.is_empty(item.value, ty))
}
