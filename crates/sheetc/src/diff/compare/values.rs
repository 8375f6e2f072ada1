//! A value as it is shown, and in a form that is equal when it means the same under another type.

use std::fmt::Write;
use std::sync::Arc;

use crate::diff::change::{ChangeKind, ColumnValue, ProjectChange};
use crate::load::{LoadedCatalog, RowId, Slot, Value};
use crate::schema::{Field, FieldId, Item, ListKind};

const MILLIS_PER_SECOND: f64 = 1000.0;

/// The fields of structs and unions that only one side has. Each is one change, and not one in every row.
pub(super) struct OneSidedFields(Vec<FieldPath>);

struct FieldPath {
    owner: Arc<str>,
    field: Arc<str>,
}

impl OneSidedFields {
    pub(super) fn among(changes: &[ProjectChange]) -> Self {
        let mut fields = Vec::new();
        for change in changes {
            if matches!(
                change.kind,
                ChangeKind::FieldAdded | ChangeKind::FieldRemoved
            ) && let Some(field) = &change.member
            {
                fields.push(FieldPath {
                    owner: change.owner.clone(),
                    field: field.clone(),
                });
            }
        }
        Self(fields)
    }

    fn contains(&self, owner: &Item, field: &str) -> bool {
        let mut paths = self.0.iter();
        paths.any(|path| *path.field == *field && *path.owner == owner.joined("."))
    }
}

/// What a change calls the field of a union's variant, such as `Damage.amount`.
pub(super) fn variant_field_name(variant: &str, field: &Field) -> String {
    format!("{variant}.{}", field.name)
}

fn is_readable(slot: Slot<'_>) -> bool {
    let mut readable = true;
    slot.walk(None, &mut |_, part| {
        readable &= !matches!(part.get(), Value::Invalid);
    });
    readable
}

/// The value or, if it could not be read, what was typed.
pub(super) fn shown(catalog: &LoadedCatalog, row: RowId, column: FieldId) -> String {
    let slot = catalog.slot(row, column);
    if !is_readable(slot)
        && let Some(typed) = as_typed(catalog, row, column)
    {
        return typed;
    }
    slot.to_string()
}

fn as_typed(catalog: &LoadedCatalog, row: RowId, column: FieldId) -> Option<String> {
    let (part, record) = catalog.record_of(row, catalog.slot(row, column))?;
    let cols = part.cols(column);
    let mut texts = Vec::new();
    for cells in part.region.rows_in(record) {
        texts.extend(cols.iter().map(|col| cells.get(*col).shown()));
    }
    texts.retain(|text| !text.is_empty());
    Some(texts.join(", "))
}

pub(super) fn key_of(catalog: &LoadedCatalog, row: RowId) -> Vec<ColumnValue> {
    let key = catalog.schema.table(row.table).key.iter();
    key.map(|column| column_value(catalog, row, *column))
        .collect()
}

pub(super) fn all_of(catalog: &LoadedCatalog, row: RowId) -> Vec<ColumnValue> {
    let columns = catalog.schema.table(row.table).fields();
    columns
        .map(|(column, _)| column_value(catalog, row, column))
        .collect()
}

fn column_value(catalog: &LoadedCatalog, row: RowId, column: FieldId) -> ColumnValue {
    ColumnValue {
        column: catalog.schema.table(row.table).column(column).name.clone(),
        value: shown(catalog, row, column),
    }
}

/// Appends the form in which a value is compared.
pub(super) fn write_comparable(
    out: &mut String,
    catalog: &LoadedCatalog,
    row: RowId,
    column: FieldId,
    one_sided: &OneSidedFields,
) {
    let slot = catalog.slot(row, column);
    if is_readable(slot) {
        write_readable(out, slot, one_sided);
    } else {
        out.push_str(&shown(catalog, row, column));
    }
}

fn write_readable(out: &mut String, slot: Slot<'_>, one_sided: &OneSidedFields) {
    match slot.get() {
        Value::Choice(union, id, payload) if union.is_union() => {
            let variant = &union.selector.variant(id).name;
            write_variant(out, &union.item, variant, payload, one_sided);
        }
        Value::Option(Some(inner)) | Value::Ref(_, _, inner) | Value::Choice(_, _, Some(inner)) => {
            write_readable(out, inner, one_sided);
        }
        Value::List(kind, elements) => {
            let mut parts = comparable_parts(elements, one_sided);
            let is_unordered = matches!(kind, ListKind::Flags | ListKind::Map);
            if is_unordered {
                parts.sort_unstable();
            }
            write_parts(out, &parts);
        }
        Value::Record(record) => {
            let mut fields: Vec<_> = record.iter().collect();
            // A declared struct's fields match by name, and a tuple's by position.
            if let Some(item) = &record.record.item {
                fields.retain(|(field, _)| !one_sided.contains(item, &field.name));
                fields.sort_by_key(|(field, _)| &field.name);
            }
            let slots = fields.into_iter().map(|(_, slot)| slot);
            write_parts(out, &comparable_parts(slots, one_sided));
        }
        _ => {
            write!(out, "{slot}").ok();
        }
    }
}

/// A union's value is its variant and that variant's fields, which match by name.
fn write_variant(
    out: &mut String,
    union: &Item,
    variant: &str,
    payload: Option<Slot<'_>>,
    one_sided: &OneSidedFields,
) {
    let mut parts = vec![variant.to_owned()];
    if let Some(Value::Record(record)) = payload.map(Slot::get) {
        let mut fields: Vec<_> = record.iter().collect();
        fields.retain(|(field, _)| !one_sided.contains(union, &variant_field_name(variant, field)));
        fields.sort_by_key(|(field, _)| &field.name);
        let slots = fields.into_iter().map(|(_, slot)| slot);
        parts.extend(comparable_parts(slots, one_sided));
    }
    write_parts(out, &parts);
}

fn comparable_parts<'a>(
    slots: impl Iterator<Item = Slot<'a>>,
    one_sided: &OneSidedFields,
) -> Vec<String> {
    let mut parts = Vec::new();
    for slot in slots {
        let mut part = String::new();
        write_readable(&mut part, slot, one_sided);
        parts.push(part);
    }
    parts
}

fn write_parts(out: &mut String, parts: &[String]) {
    // A value that became a list of itself has not changed.
    if let [only] = parts
        && !only.is_empty()
    {
        out.push_str(only);
        return;
    }
    // With its length before it, no part can be taken for two.
    for part in parts {
        write!(out, "\0{}:{part}", part.len()).ok();
    }
}

/// By how much of its old size a number grew, unless it was zero.
pub(super) fn percent_change(old: Slot<'_>, new: Slot<'_>) -> Option<f64> {
    let old = amount(old)?;
    let new = amount(new)?;
    let percent = (new - old) / old.abs() * 100.0;
    percent.is_finite().then_some(percent)
}

fn amount(slot: Slot<'_>) -> Option<f64> {
    match slot.get() {
        Value::Int(_) | Value::Float(_) | Value::Decimal(_) => slot.to_string().parse().ok(),
        Value::Duration(millis) => Some(millis as f64 / MILLIS_PER_SECOND),
        Value::Option(inner) | Value::Choice(_, _, inner) => amount(inner?),
        _ => None,
    }
}
