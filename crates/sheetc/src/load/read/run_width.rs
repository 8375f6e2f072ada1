//! How many of a run's cells each part of a value has.

use super::blank::is_open_list;
use super::stream::Stream;
use crate::schema::{Field, ListKind, Type};

/// Whose fields are being read, which decides how many cells a list among them has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldsOf {
    /// The run is as wide as the struct, so a list has all that the later fields leave.
    Struct,
    /// The run is as wide as the widest variant, so only a last list has more than one cell.
    Variant,
}

/// How many cells a field has, where it cannot simply take those that it needs.
pub(super) fn fixed_share(
    ty: &Type,
    later: &[Field],
    owner: FieldsOf,
    stream: &Stream<'_>,
) -> Option<usize> {
    if later.is_empty() || !ty.is_compound() {
        return None;
    }
    let available = stream.rest().len();
    if is_open_list(ty) {
        return Some(match owner {
            FieldsOf::Struct => available.saturating_sub(total_width(later)).max(1),
            FieldsOf::Variant => 1,
        });
    }
    // Where there is no room for a cell for each of its parts, one empty cell is all of it.
    let starts_empty = stream.peek().is_some_and(|item| item.value.is_blank());
    (starts_empty && available < width(ty).saturating_add(later.len())).then_some(1)
}

/// How many cells a value has if each of its parts has one. A list or a union has at least one.
pub(super) fn width(ty: &Type) -> usize {
    match ty.written() {
        Type::Record(record) => total_width(&record.fields),
        Type::List(ListKind::Array(length), element) => {
            width(element).saturating_mul(usize::from(*length))
        }
        _ => 1,
    }
}

fn total_width(fields: &[Field]) -> usize {
    let widths = fields.iter().map(|field| width(&field.ty));
    widths.fold(0, usize::saturating_add)
}
