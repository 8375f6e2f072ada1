//! The values inside a value that have no parts of their own.

use crate::load::{Slot, Value};

/// An empty `Option` is one too, so that a key has as many leaves in every row.
pub(crate) fn is_leaf(slot: Slot<'_>) -> bool {
    !matches!(
        slot.get(),
        Value::Option(Some(_))
            | Value::List(..)
            | Value::Record(_)
            | Value::Ref(..)
            | Value::Choice(..)
    )
}

pub(crate) fn leaves(value: Slot<'_>) -> Vec<Slot<'_>> {
    let mut leaves = Vec::new();
    value.walk(None, &mut |_, slot| {
        if is_leaf(slot) {
            leaves.push(slot);
        }
    });
    leaves
}
