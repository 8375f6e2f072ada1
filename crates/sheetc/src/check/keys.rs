//! How findings name a row: by its key, which stays the same when rows move.

use std::sync::Arc;

use crate::diagnostic::Location;
use crate::load::{LoadedCatalog, RowId};
use crate::schema::{FieldId, Table};

/// A row's key, if its table has one and all of it could be read.
pub(super) fn key_of(catalog: &LoadedCatalog, table: &Table, row: RowId) -> Option<String> {
    let mut parts = table.key.iter().map(|column| catalog.slot(row, *column));
    let is_readable = parts.all(|part| part.is_valid());
    (is_readable && !table.key.is_empty()).then(|| catalog.spell(row, &table.key))
}

/// The key of the row that holds a cell.
pub(super) fn key_at(catalog: &LoadedCatalog, table: &Table, cell: &Location) -> Option<String> {
    key_of(catalog, table, catalog.row_at(table.id, cell)?)
}

/// The names of the columns of a key, to be shared by many findings.
pub(super) fn column_names(table: &Table, columns: &[FieldId]) -> Arc<[Arc<str>]> {
    let fields = columns.iter().map(|column| table.column(*column));
    fields.map(|field| field.name.clone()).collect()
}
