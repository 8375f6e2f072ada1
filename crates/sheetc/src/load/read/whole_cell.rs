//! Whether a cell of a run holds a whole struct, union or list, or only its first part.
//!
//! `1,2` may be a point or a decimal, and `salt, fine` two fields or one text, so the cell is tried.

use super::cell_reader::CellReader;
use super::context::CellContext;
use super::split::{self, ANY_BRACKET};
use crate::load::store::Values;
use crate::notation::list::{self, Nesting};
use crate::schema::{ListKind, Type};
use crate::sheet::Cell;

/// What a cell is taken for if it can be read both as a whole value and as that value's first part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InDoubt {
    WholeValue,
    FirstPart,
}

impl CellReader {
    pub(super) fn holds_whole(
        &mut self,
        ty: &Type,
        cell: Cell<'_>,
        in_doubt: InDoubt,
        context: &CellContext<'_>,
    ) -> bool {
        if !has_parts(ty, cell, context) {
            return false;
        }
        if !self.may_be_first_part(ty, cell, context) {
            return true;
        }
        in_doubt == InDoubt::WholeValue && self.is_readable(ty, cell, context)
    }

    /// Whether a cell holds several of the elements of a list, a set of flags or a map.
    pub(super) fn holds_elements(
        &mut self,
        list: &Type,
        cell: Cell<'_>,
        in_doubt: InDoubt,
        context: &CellContext<'_>,
    ) -> bool {
        match list {
            Type::List(ListKind::Map, _) => self.holds_whole(list, cell, in_doubt, context),
            _ if !has_parts(list, cell, context) => false,
            Type::List(_, element) if element.is_compound() => {
                let is_separated = context
                    .separator()
                    .iter()
                    .any(|sign| cell.shown().contains(sign));
                is_separated
                    || (!self.is_readable(element, cell, &context.inside_unsplit())
                        && !self.may_be_first_part(element, cell, &context.inside_unsplit())
                        && self.is_readable(list, cell, context))
            }
            _ => !context.separator().is_empty() || !self.may_be_first_part(list, cell, context),
        }
    }

    fn may_be_first_part(&mut self, ty: &Type, cell: Cell<'_>, context: &CellContext<'_>) -> bool {
        let mut inside = context.inside_unsplit();
        let part = match ty.written() {
            Type::Choice(union) => return union.selector.spellings.contains_key(&*cell.shown()),
            Type::List(ListKind::Map, entry) => entry.parts().first().copied(),
            Type::List(_, element) => Some(&**element),
            Type::Record(record) => record.fields.first().map(|field| {
                inside = inside.for_field(field);
                &field.ty
            }),
            _ => None,
        };
        part.is_some_and(|part| {
            self.is_readable(part, cell, &inside) || self.may_be_first_part(part, cell, &inside)
        })
    }

    /// Whether a cell by itself is a value of a type.
    pub(super) fn is_readable(
        &mut self,
        ty: &Type,
        cell: Cell<'_>,
        context: &CellContext<'_>,
    ) -> bool {
        self.count_errors(ty, |reader, out| reader.cell(ty, cell, context, out)) == 0
    }

    /// Tries a way to read a value, and keeps neither the value nor what is wrong with it.
    pub(super) fn count_errors(
        &mut self,
        ty: &Type,
        read: impl FnOnce(&mut Self, &mut Values),
    ) -> usize {
        let known = self.problems.len();
        read(self, &mut Values::new(ty));
        let problems = self.problems.drain(known..);
        problems.filter(|problem| problem.is_error()).count()
    }
}

/// Whether a cell has the brackets or the separators that a value of this type is written with.
fn has_parts(ty: &Type, cell: Cell<'_>, context: &CellContext<'_>) -> bool {
    let Cell::Text(text) = cell else {
        return false;
    };
    if text.trim_end().ends_with([')', ']', '}']) {
        return true;
    }
    let pieces = match ty.written() {
        Type::List(ListKind::Flags, element) => {
            split::list_elements(ListKind::Flags, element, cell, context)
        }
        Type::List(ListKind::Map, _) | Type::Record(_) | Type::Choice(_)
            if list::pair(text).is_some() =>
        {
            return true;
        }
        _ => {
            let separator = context.for_type(ty).separator();
            split::pieces(cell, ANY_BRACKET, Nesting::Nested, separator)
        }
    };
    !pieces.is_ok_and(|pieces| pieces.len() <= 1)
}
