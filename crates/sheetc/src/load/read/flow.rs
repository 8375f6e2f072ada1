//! Reads a value with `flow`: each part takes the next piece, whichever cell that is in.
//!
//! Each method that reads pushes exactly one value, which is an invalid one if nothing could be read.

use super::blank::is_open_list;
use super::cell_reader::CellReader;
use super::context::CellContext;
use super::problem::Problem;
use super::repeats::settle_list;
use super::split::{check_length, shows_thousands};
use super::stream::{LastTaker, Stream, StreamItem, each_field_in_order};
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::load::store::Values;
use crate::notation::list;
use crate::schema::{Choice, ListKind, Record, Type};
use crate::sheet::Cell;

/// An empty piece is skipped, so the empty text needs a spelling.
const EMPTY_TEXT: &str = "\"\"";
/// Ends a list that shares its stream with what follows it.
const END_OF_LIST: &str = "}";
/// Says that an optional struct is there, even if its first field is a null.
const STRUCT_IS_THERE: &str = "{}";

/// Whether a value stands in an `Option`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Presence {
    Required,
    Optional,
}

/// How much of the stream that it is in a value with a separator splits.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// It is the outermost value, and has all the cells.
    All,
    NextPiece,
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct Standing {
    presence: Presence,
    reach: Reach,
}

const OUTERMOST: Standing = Standing {
    presence: Presence::Required,
    reach: Reach::All,
};
const INNER: Standing = Standing {
    presence: Presence::Required,
    reach: Reach::NextPiece,
};

impl CellReader {
    /// Reads one cell that is not empty.
    pub(super) fn flow_in_cell(
        &mut self,
        ty: &Type,
        cell: Cell<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        self.flow(ty, &[StreamItem::whole(cell, context.col)], context, out);
    }

    /// Reads the filled cells under a header.
    pub(super) fn flow(
        &mut self,
        ty: &Type,
        cells: &[StreamItem<'_>],
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let mut stream = Stream::new(cells, context.col);
        let mut reader = FlowReader { cells: self };
        let taker = reader.value(ty, OUTERMOST, &mut stream, context, out);
        reader.report_left_over(&stream, taker, context);
    }
}

struct FlowReader<'r> {
    cells: &'r mut CellReader,
}

impl FlowReader<'_> {
    fn value<'t>(
        &mut self,
        ty: &'t Type,
        standing: Standing,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> LastTaker<'t> {
        let context = &context.at(stream.col());
        match ty {
            _ if stream.is_abandoned() => out.push_invalid(),
            Type::Unknown => {
                stream.abandon();
                out.push_invalid();
            }
            Type::Option(inner) => return self.optional(inner, standing, stream, context, out),
            Type::Ref(reference) if ty.is_compound() => {
                self.value(&reference.key, standing, stream, context, out.inner());
                out.close(context.col);
            }
            Type::Choice(choice) if !choice.is_union() => {
                self.selected(choice, standing, stream, context, out);
            }
            _ if !ty.is_compound() => self.single(ty, stream, context, out),
            _ => {
                let context = &context.for_type(ty);
                if context.separator().is_empty() {
                    return self.parts(ty, standing, stream, &context.inside_unsplit(), out);
                }
                self.separated(ty, standing, stream, context, out);
            }
        }
        LastTaker::Field
    }

    fn optional<'t>(
        &mut self,
        inner: &'t Type,
        standing: Standing,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) -> LastTaker<'t> {
        let mut taker = LastTaker::Field;
        if stream
            .peek()
            .is_none_or(|item| context.is_empty(item.value, inner))
        {
            stream.skip(1);
        } else {
            let presence = Presence::Optional;
            let standing = Standing {
                presence,
                ..standing
            };
            taker = self.value(inner, standing, stream, context, out.inner());
        }
        out.close(context.col);
        taker
    }

    /// Reads a value whose type a sibling selects.
    fn selected(
        &mut self,
        choice: &Choice,
        standing: Standing,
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
        if let Some(ty) = &choice.arms[arm] {
            self.value(ty, standing, stream, context, &mut out.parts()[arm]);
        }
        out.close_choice(context.col, variant);
    }

    /// Reads the next piece as it would be read without `flow`.
    fn single(
        &mut self,
        ty: &Type,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        if stream.is_at_end() {
            stream.abandon();
            return self.cells.missing(context, out);
        }
        let item = stream.take();
        let mut context = context.at(item.col);
        context.flow = false;
        self.cells.in_piece(item.cell, item.value, |reader| {
            if item.is(EMPTY_TEXT) && ty.written().is_text() {
                reader.filled(ty, Cell::Text(""), &context, out);
            } else {
                reader.cell(ty, item.value, &context, out);
            }
        });
    }

    /// Reads a value that splits what it takes into a stream of its own.
    fn separated(
        &mut self,
        ty: &Type,
        standing: Standing,
        stream: &mut Stream<'_>,
        context: &CellContext<'_>,
        out: &mut Values,
    ) {
        let taken = match standing.reach {
            Reach::All => stream.split_off(usize::MAX),
            Reach::NextPiece => stream.split_off(1),
        };
        if taken.is_at_end() && !is_open_list(ty) {
            stream.abandon();
            return self.cells.missing(context, out);
        }
        if matches!(taken.rest(), [only] if context.is_empty(only.value, ty)) {
            return self.cells.empty(ty, context, out);
        }
        let pieces = match split_items(taken.rest(), context) {
            Ok(pieces) => pieces,
            Err(problem) => return self.cells.refuse(problem, out),
        };
        let mut own_stream = Stream::new(&pieces, context.col);
        let taker = self.parts(ty, standing, &mut own_stream, &context.inside(), out);
        self.report_left_over(&own_stream, taker, context);
    }

    /// Reads the parts of a list, a struct or a union. `inside` is their context.
    fn parts<'t>(
        &mut self,
        ty: &'t Type,
        standing: Standing,
        stream: &mut Stream<'_>,
        inside: &CellContext<'_>,
        out: &mut Values,
    ) -> LastTaker<'t> {
        match ty {
            Type::List(kind, element) => self.list(*kind, element, stream, inside, out),
            Type::Choice(union) => return self.union(union, stream, inside, out),
            Type::Record(record) => {
                if standing.presence == Presence::Optional {
                    skip_struct_marker(record, stream);
                }
                self.fields(record, stream, inside, out);
            }
            _ => out.push_invalid(),
        }
        LastTaker::Field
    }

    fn union<'t>(
        &mut self,
        union: &'t Choice,
        stream: &mut Stream<'_>,
        inside: &CellContext<'_>,
        out: &mut Values,
    ) -> LastTaker<'t> {
        let tag = stream.take();
        let Some(variant) = self
            .cells
            .tag(union, tag.value, tag.cell, &inside.at(tag.col))
        else {
            stream.abandon();
            out.push_invalid();
            return LastTaker::Field;
        };
        if let Some(record) = union.fields_of(variant) {
            self.fields(record, stream, inside, &mut out.parts()[variant.0 as usize]);
        }
        out.close_choice(tag.col, variant);
        LastTaker::Variant(union, variant)
    }

    fn fields(
        &mut self,
        record: &Record,
        stream: &mut Stream<'_>,
        inside: &CellContext<'_>,
        out: &mut Values,
    ) {
        each_field_in_order(
            record,
            stream,
            inside,
            out.parts(),
            |position, stream, context, out| {
                self.field(stream, context, out);
                // Such a field has a stream of its own, of which it must leave nothing unread.
                let sibling = context.field.ty.selecting_sibling();
                if sibling.is_some_and(|sibling| sibling.0 > position) {
                    self.report_left_over(stream, LastTaker::Field, context);
                }
            },
        );
        out.close(inside.col);
    }

    fn field(&mut self, stream: &mut Stream<'_>, context: &CellContext<'_>, out: &mut Values) {
        let ty = &context.field.ty;
        if stream.is_abandoned() {
            out.push_invalid();
        } else if stream.is_at_end() && (context.default.is_some() || is_open_list(ty)) {
            self.cells.empty(ty, &context.at(stream.col()), out);
        } else if context.flow || !ty.is_compound() {
            self.value(ty, INNER, stream, context, out);
        } else {
            let item = stream.take();
            self.cells.in_piece(item.cell, item.value, |reader| {
                reader.cell(ty, item.value, &context.at(item.col), out);
            });
        }
    }

    fn list(
        &mut self,
        kind: ListKind,
        element: &Type,
        stream: &mut Stream<'_>,
        inside: &CellContext<'_>,
        out: &mut Values,
    ) {
        let first = stream.peek();
        let elements = out.inner();
        let start = elements.len();
        let mut count = 0;
        while !stream.take_if(END_OF_LIST) && !stream.is_at_end() && !is_full(kind, count) {
            self.element(kind, element, stream, inside, elements);
            count = (elements.len() - start) as usize;
        }
        for repeat in settle_list(kind, element, start, elements) {
            self.cells.problems.push(repeat.problem);
        }
        if stream.is_abandoned() {
            return out.push_invalid();
        }
        match (check_length(kind, count), first) {
            (Ok(()), _) => out.close(inside.col),
            (Err(fault), Some(first)) => {
                let problem = Problem::malformed(first.cell, first.col, fault);
                self.cells.refuse(problem, out);
            }
            (Err(_), None) => {
                stream.abandon();
                self.cells.missing(inside, out);
            }
        }
    }

    /// Takes at least one piece, and pushes an element unless that piece is a null to skip.
    fn element(
        &mut self,
        kind: ListKind,
        element: &Type,
        stream: &mut Stream<'_>,
        inside: &CellContext<'_>,
        out: &mut Values,
    ) {
        let col = stream.col();
        let is_null = stream
            .peek()
            .is_some_and(|item| inside.is_empty(item.value, element));
        let may_take_null = element.is_compound() || matches!(element, Type::Option(_));
        match element {
            Type::Record(entry) if kind == ListKind::Map => {
                for (side, out) in entry.fields.iter().zip(out.parts()) {
                    self.value(&side.ty, INNER, stream, inside, out);
                }
                out.close(col);
            }
            _ if is_null && !may_take_null => stream.skip(1),
            _ => {
                self.value(element, INNER, stream, inside, out);
            }
        }
    }

    /// Reports the first piece that is left over in each cell.
    fn report_left_over(
        &mut self,
        stream: &Stream<'_>,
        taker: LastTaker<'_>,
        context: &CellContext<'_>,
    ) {
        for of_cell in stream.rest().chunk_by(|a, b| a.col == b.col) {
            let mut pieces = of_cell.iter();
            if let Some(piece) = pieces.find(|piece| !context.is_empty(piece.value, &Type::Text)) {
                self.cells.problems.push(taker.left_over(piece, context));
            }
        }
    }
}

fn is_full(kind: ListKind, count: usize) -> bool {
    matches!(kind, ListKind::Array(length) if count >= usize::from(length))
}

fn skip_struct_marker(record: &Record, stream: &mut Stream<'_>) {
    if !stream.take_if(STRUCT_IS_THERE)
        && let Some(item) = &record.item
    {
        stream.take_if(&item.name);
    }
}

/// The pieces of some items, cut at the separator of this level.
fn split_items<'c>(
    items: &[StreamItem<'c>],
    context: &CellContext<'_>,
) -> Result<Vec<StreamItem<'c>>, Problem> {
    let mut pieces = Vec::new();
    for item in items {
        match item.value {
            Cell::Text(text) => {
                let values = list::split_plainly(text, context.separator());
                let values = values.into_iter().map(Cell::typed);
                let filled = values.filter(|value| !value.is_blank());
                pieces.extend(filled.map(|value| StreamItem { value, ..*item }));
            }
            value if shows_thousands(value) && context.commas_separate() => {
                return Err(item.malformed(ShapeFault::CommasTakenForThousands));
            }
            _ => pieces.push(*item),
        }
    }
    Ok(pieces)
}
