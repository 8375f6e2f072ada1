//! What Rust can do with a table's key: store a row as it, and read it back from text.

pub(super) use crate::emit::keys::is_keyed;
use crate::emit::keys::referred_by_key;
use crate::emit::model::{Model, TableId};

/// Whether a table's key, as text, can be taken apart again. A comma separates the parts of a
/// composite key, so none of those may have parts of its own.
pub(super) fn is_parseable(model: &Model<'_>, table: TableId) -> bool {
    let is_composite = model.table(table).key.len() > 1;
    is_keyed(model, table)
        && referred_by_key(model, table).all(|referred| {
            is_parseable(model, referred) && (!is_composite || is_one_value(model, referred))
        })
}

/// Whether serde must hold a text while it reads the rest of some key.
pub(super) fn needs_alloc(model: &Model<'_>) -> bool {
    model
        .tables()
        .any(|table| table.key.len() > 1 && table.key.iter().any(|field| field.ty.is_text()))
}

/// Whether a key is one column, and so is every key that it refers to.
fn is_one_value(model: &Model<'_>, table: TableId) -> bool {
    model.table(table).key.len() == 1
        && referred_by_key(model, table).all(|referred| is_one_value(model, referred))
}
