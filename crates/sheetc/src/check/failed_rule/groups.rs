//! Divides a table's rows as a rule's `group_by` asks.

use crate::load::{Index, Link, LoadedCatalog, RowId, Slot, Value};
use crate::schema::{FieldId, Table};

/// The rows by their values in some columns. It is `None` if any row could not be placed, since
/// that row may belong to any group.
pub(super) fn group_rows(
    catalog: &LoadedCatalog,
    table: &Table,
    columns: &[FieldId],
) -> Option<Index> {
    if !catalog.is_complete(table.id) {
        return None;
    }
    let values = |row: RowId| columns.iter().map(move |column| catalog.slot(row, *column));
    let index = Index::build(catalog.rows(table.id), |row, key| {
        key.set(values(row)).or_else(|why| why.unless_empty())
    });
    let has_stray_group = index
        .groups()
        .any(|rows| values(rows[0]).any(has_dangling_reference));
    (index.unreadable.is_empty() && !has_stray_group).then_some(index)
}

fn has_dangling_reference(slot: Slot<'_>) -> bool {
    let mut dangles = false;
    slot.walk(None, &mut |_, part| {
        dangles |= matches!(part.get(), Value::Ref(_, Link::Nothing | Link::Both, _));
    });
    dangles
}
