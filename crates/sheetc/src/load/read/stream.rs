//! The cells, or the pieces of cells, from which a value takes its parts one after another.

use super::context::CellContext;
use super::problem::Problem;
use super::tagged::no_field_in;
use crate::diagnostic::Col;
use crate::diagnostic::facts::malformed_value::ShapeFault;
use crate::load::store::Values;
use crate::schema::{Choice, Record, VariantId};
use crate::sheet::Cell;

/// A cell, or a piece of its text.
#[derive(Clone, Copy)]
pub(super) struct StreamItem<'c> {
    pub(super) value: Cell<'c>,
    /// The whole cell.
    pub(super) cell: Cell<'c>,
    pub(super) col: Col,
}

impl<'c> StreamItem<'c> {
    pub(super) fn whole(cell: Cell<'c>, col: Col) -> Self {
        Self {
            value: cell,
            cell,
            col,
        }
    }

    pub(super) fn is(&self, text: &str) -> bool {
        matches!(self.value, Cell::Text(value) if value.trim() == text)
    }

    #[cold]
    pub(super) fn malformed(&self, fault: ShapeFault) -> Problem {
        let mut problem = Problem::malformed(self.value, self.col, fault);
        problem.place_in(self.cell, self.value);
        problem
    }
}

pub(super) struct Stream<'c> {
    rest: &'c [StreamItem<'c>],
    /// Where a value is said to be missing that the stream has nothing left for.
    last_col: Col,
    /// Whether a mistake has left it unknown what the rest means. The rest then earns no finding.
    is_abandoned: bool,
}

impl<'c> Stream<'c> {
    /// `col` stands for the stream if it has no item.
    pub(super) fn new(items: &'c [StreamItem<'c>], col: Col) -> Self {
        Self {
            rest: items,
            last_col: items.last().map_or(col, |item| item.col),
            is_abandoned: false,
        }
    }

    pub(super) fn rest(&self) -> &'c [StreamItem<'c>] {
        self.rest
    }

    pub(super) fn peek(&self) -> Option<StreamItem<'c>> {
        self.rest.first().copied()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// The column of the next item.
    pub(super) fn col(&self) -> Col {
        self.peek().map_or(self.last_col, |item| item.col)
    }

    /// The next item, which is an empty one at the end.
    pub(super) fn take(&mut self) -> StreamItem<'c> {
        let item = self.peek();
        self.skip(1);
        item.unwrap_or(StreamItem::whole(Cell::Empty, self.last_col))
    }

    /// Takes the next item if it is this text, and says whether it was.
    pub(super) fn take_if(&mut self, text: &str) -> bool {
        let is_next = self.peek().is_some_and(|item| item.is(text));
        if is_next {
            self.skip(1);
        }
        is_next
    }

    pub(super) fn skip(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }

    /// Takes the next items, as a stream of their own.
    pub(super) fn split_off(&mut self, count: usize) -> Self {
        let mut taken = Self::new(&self.rest[..count.min(self.rest.len())], self.last_col);
        taken.is_abandoned = self.is_abandoned;
        self.skip(count);
        taken
    }

    pub(super) fn abandon(&mut self) {
        self.rest = &[];
        self.is_abandoned = true;
    }

    pub(super) fn is_abandoned(&self) -> bool {
        self.is_abandoned
    }
}

/// The last thing that took items from a stream, which explains why others are left over.
#[derive(Clone, Copy)]
pub(super) enum LastTaker<'t> {
    Field,
    Variant(&'t Choice, VariantId),
}

impl LastTaker<'_> {
    #[cold]
    pub(super) fn left_over(self, item: &StreamItem<'_>, context: &CellContext<'_>) -> Problem {
        item.malformed(match self {
            Self::Field => ShapeFault::LeftOver {
                field: context.field.name.clone(),
            },
            Self::Variant(union, variant) => no_field_in(union, variant),
        })
    }
}

/// Calls `read` with the position, the stream, the context and the values of each field, in their
/// order. A field whose type a later one selects is given one item, and is read last.
pub(super) fn each_field_in_order<'a, 'c>(
    record: &'a Record,
    stream: &mut Stream<'c>,
    context: &CellContext<'a>,
    outs: &mut [Values],
    mut read: impl FnMut(usize, &mut Stream<'c>, &CellContext<'a>, &mut Values),
) {
    let mut waiting = Vec::new();
    for (position, field) in record.fields.iter().enumerate() {
        let sibling = field.ty.selecting_sibling();
        if sibling.is_some_and(|sibling| sibling.0 > position) {
            waiting.push((position, stream.split_off(1)));
        } else {
            let context = field_context(record, position, context, outs);
            read(position, stream, &context, &mut outs[position]);
        }
    }
    for (position, mut own_stream) in waiting {
        let context = field_context(record, position, context, outs);
        read(position, &mut own_stream, &context, &mut outs[position]);
    }
}

fn field_context<'a>(
    record: &'a Record,
    position: usize,
    context: &CellContext<'a>,
    outs: &[Values],
) -> CellContext<'a> {
    let field = &record.fields[position];
    let sibling = field.ty.selecting_sibling();
    let selected = sibling.and_then(|sibling| outs[sibling.0].last_variant());
    context.for_field(field).selecting(selected)
}
