//! Finds the values to which a setting such as `max` or `file` applies.

use super::row_value::RowValue;
use crate::load::{LoadedCatalog, Slot, Value};
use crate::schema::{Field, Type};

/// Visits each single value, however deep in its column, whose column or struct field
/// `is_constrained`. The value comes with that column or field.
pub(super) fn each_constrained_value<'a>(
    catalog: &'a LoadedCatalog,
    is_constrained: fn(&Field) -> bool,
    mut visit: impl FnMut(RowValue<'a>, &'a Field),
) {
    for table in catalog.concrete() {
        for (id, column) in table.fields() {
            if !is_constrained(column) && !has_field(&column.ty, is_constrained) {
                continue;
            }
            for row in catalog.rows(table.id) {
                let whole = RowValue::of(catalog, row, id);
                whole.slot.walk(Some(column), &mut |field, slot| {
                    if let Some(field) = field
                        && is_single_value(slot)
                        && is_constrained(field)
                        && !is_untranslated(field, slot)
                    {
                        visit(whole.part(slot), field);
                    }
                });
            }
        }
    }
}

/// Whether some struct inside a type has a wanted field.
pub(super) fn has_field(ty: &Type, is_wanted: impl Fn(&Field) -> bool) -> bool {
    ty.all().into_iter().any(|ty| match ty {
        Type::Record(record) => record.fields.iter().any(&is_wanted),
        _ => false,
    })
}

/// A missing translation has a finding of its own.
fn is_untranslated(field: &Field, slot: Slot<'_>) -> bool {
    field.may_be_untranslated && matches!(slot.get(), Value::Text(""))
}

/// Whether a value could be read, and holds no others.
#[inline]
fn is_single_value(slot: Slot<'_>) -> bool {
    let holds_others = matches!(
        slot.ty,
        Type::Option(_) | Type::List(..) | Type::Record(_) | Type::Ref(_) | Type::Choice(_)
    );
    !holds_others && slot.is_valid()
}
