//! Which types have a value for an empty cell.

use crate::schema::{Blank, Enum, ListKind, Record, Type, VariantId};

/// Whether a record can be made of nothing but empty fields.
pub(super) fn fields_may_be_empty(record: &Record, blank: Blank) -> bool {
    record.fields.iter().all(|field| {
        let is_zero = blank == Blank::Zero && has_zero(&field.ty);
        is_zero || field.default.is_some() || may_hold_nothing(&field.ty)
    })
}

/// Whether an empty cell of this type has a value under `blank = "zero"`.
pub(super) fn has_zero(ty: &Type) -> bool {
    match ty {
        Type::Date | Type::DateTime | Type::Ref(_) => false,
        // With `by`, only the record can tell.
        Type::Choice(choice) => !choice.is_union(),
        Type::Enum(definition) => zero_variant(definition).is_some(),
        Type::List(ListKind::Array(_), element) => has_zero(element),
        Type::Record(record) => fields_may_be_empty(record, Blank::Zero),
        _ => true,
    }
}

pub(super) fn zero_variant(definition: &Enum) -> Option<VariantId> {
    let mut variants = definition.ids();
    variants.find(|id| definition.variant(*id).number == 0)
}

fn may_hold_nothing(ty: &Type) -> bool {
    matches!(ty, Type::Option(_)) || is_open_list(ty)
}

/// Whether it is a list of any length, or an `Option` of one.
pub(super) fn is_open_list(ty: &Type) -> bool {
    matches!(
        ty.required(),
        Type::List(ListKind::Vec | ListKind::Flags | ListKind::Map, _)
    )
}
