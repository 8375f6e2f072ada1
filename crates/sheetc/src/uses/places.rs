//! Where in the records of a project a row can be named.

use super::key::RowKey;
use super::target::Target;
use crate::load::{LoadedCatalog, OwnedValue, RecordColumn, RowId, Slot, Value};
use crate::schema::{FieldId, Table};

/// The columns whose type can name the target.
pub(crate) fn referring_columns<'a>(
    catalog: &'a LoadedCatalog,
    target: &Target<'_>,
) -> Vec<(&'a Table, FieldId)> {
    let mut columns = Vec::new();
    for table in catalog.concrete() {
        for (column, field) in table.fields() {
            if target.may_be_named_by(&field.ty, &catalog.schema) {
                columns.push((table, column));
            }
        }
    }
    columns
}

/// The record in which a part of a row's column was typed. It may be an overlay's.
pub(crate) fn typed_in<'a>(
    catalog: &'a LoadedCatalog,
    row: RowId,
    column: FieldId,
    value: Slot<'_>,
) -> Option<RecordColumn<'a>> {
    let (part, record) = catalog.record_of(row, value)?;
    let selected = match catalog.slot(row, column).get() {
        Value::Choice(choice, variant, _) if !choice.is_union() => Some(variant),
        _ => None,
    };
    Some(RecordColumn {
        table: catalog.schema.table(row.table),
        part,
        record,
        column,
        selected,
    })
}

/// The key by which a record of an overlay names its row. A catalog has it only if the row is added.
pub(crate) struct OverlayKey<'a> {
    pub(crate) columns: Vec<(RecordColumn<'a>, OwnedValue<'a>)>,
    /// Whether it is the target's own key.
    pub(crate) is_of_target: bool,
}

/// Those that may be the target's or refer to it, with their references linked in `catalog`.
pub(crate) fn overlay_keys<'a>(
    catalog: &'a LoadedCatalog,
    target: &Target<'_>,
) -> Vec<OverlayKey<'a>> {
    let mut keys = Vec::new();
    for table in catalog.concrete() {
        let mut types = table.key.iter().map(|column| &table.column(*column).ty);
        let may_hold_target = target.may_be_in(&[table.id]);
        if !may_hold_target && !types.any(|ty| target.may_be_named_by(ty, &catalog.schema)) {
            continue;
        }
        for first in overlay_records(catalog, table) {
            let places = table
                .key
                .iter()
                .map(|&column| RecordColumn { column, ..first });
            let columns = Vec::from_iter(places.map(|it| (it, it.read().linked_in(catalog))));
            let key = RowKey::of_values(columns.iter().map(|(_, value)| value.slot()));
            keys.push(OverlayKey {
                is_of_target: may_hold_target && key == target.key,
                columns,
            });
        }
    }
    keys
}

/// The first column of each record.
fn overlay_records<'a>(
    catalog: &'a LoadedCatalog,
    table: &'a Table,
) -> impl Iterator<Item = RecordColumn<'a>> {
    let parts = catalog.data(table.id).parts.iter();
    let parts = parts.filter(|part| part.is_in_overlay());
    parts.flat_map(move |part| {
        let records = part.region.records().iter();
        records.map(move |&record| RecordColumn {
            table,
            part,
            record,
            column: FieldId(0),
            selected: None,
        })
    })
}
