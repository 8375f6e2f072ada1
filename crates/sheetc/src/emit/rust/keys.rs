//! What Rust can do with a table's key: store a row as it, and read it back from text.

use crate::emit::model::{Model, TableId};

/// The longest tuple that has `Debug`, which serde's error for an unknown key needs.
const LONGEST_TUPLE: usize = 12;

/// How many references are followed from a key. Keys can refer to each other in a circle, through
/// unique columns, and then no row can be written as its key.
const DEEPEST_KEY: usize = 16;

/// Whether a table's rows can be written as their keys.
pub(super) fn is_keyed(model: &Model<'_>, table: TableId) -> bool {
    is_keyed_within(model, table, DEEPEST_KEY)
}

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

fn is_keyed_within(model: &Model<'_>, table: TableId, depth: usize) -> bool {
    depth > 0
        && (1..=LONGEST_TUPLE).contains(&model.table(table).key.len())
        && referred_by_key(model, table).all(|referred| is_keyed_within(model, referred, depth - 1))
}

/// Whether a key is one column, and so is every key that it refers to.
fn is_one_value(model: &Model<'_>, table: TableId) -> bool {
    model.table(table).key.len() == 1
        && referred_by_key(model, table).all(|referred| is_one_value(model, referred))
}

/// The tables that the columns of a table's key refer to.
fn referred_by_key(model: &Model<'_>, table: TableId) -> impl Iterator<Item = TableId> {
    let key = model.table(table).key.iter();
    key.flat_map(|field| field.ty.referred_tables()).copied()
}
