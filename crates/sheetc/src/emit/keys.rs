//! Which tables have rows that generated code can write as their keys.

use super::model::{Model, TableId};

/// The longest tuple of Rust's that has `Debug`, which serde's error for an unknown key needs.
const LONGEST_TUPLE: usize = 12;

/// How many references are followed from a key. Keys can refer to each other in a circle, through
/// unique columns, and then no row can be written as its key.
const DEEPEST_KEY: usize = 16;

/// Whether a table's rows can be written as their keys.
pub(super) fn is_keyed(model: &Model<'_>, table: TableId) -> bool {
    is_keyed_within(model, table, DEEPEST_KEY)
}

fn is_keyed_within(model: &Model<'_>, table: TableId, depth: usize) -> bool {
    depth > 0
        && (1..=LONGEST_TUPLE).contains(&model.table(table).key.len())
        && referred_by_key(model, table).all(|referred| is_keyed_within(model, referred, depth - 1))
}

/// The tables that the columns of a table's key refer to.
pub(super) fn referred_by_key(model: &Model<'_>, table: TableId) -> impl Iterator<Item = TableId> {
    let key = model.table(table).key.iter();
    key.flat_map(|field| field.ty.referred_tables()).copied()
}
