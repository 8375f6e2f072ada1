//! A value as it is shown, and in a form that is equal when it means the same under another type.

use std::{fmt::Write, sync::Arc};

use super::{Change, Kind, Named};
use crate::load::{Catalog, RowId, Slot, Value};
use crate::schema::{FieldId, ListKind};

/// The structs' fields that only one side has. Each is one change, and not one in every row.
pub(super) type Uneven = Vec<(Arc<str>, Arc<str>)>;

pub(super) fn uneven_fields(changes: &[Change]) -> Uneven {
    let fields = changes
        .iter()
        .filter(|change| matches!(change.kind, Kind::FieldAdded | Kind::FieldRemoved));
    fields
        .filter_map(|change| Some((change.owner.clone(), change.member.clone()?)))
        .collect()
}

fn is_readable(slot: Slot<'_>) -> bool {
    let mut readable = true;
    slot.walk(None, &mut |_, part| {
        readable &= !matches!(part.get(), Value::Invalid)
    });
    readable
}

/// The value or, if it could not be read, what was typed.
pub(super) fn shown(catalog: &Catalog, row: RowId, column: FieldId) -> String {
    let slot = catalog.slot(row, column);
    match catalog.data(row.table).row(row.at) {
        Some((part, cells)) if !is_readable(slot) => {
            let typed = part
                .cols(column)
                .into_iter()
                .map(|col| cells.get(col).shown());
            typed
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
                .join(", ")
        }
        _ => slot.to_string(),
    }
}

pub(super) fn named(
    catalog: &Catalog,
    row: RowId,
    columns: impl IntoIterator<Item = FieldId>,
) -> Named {
    let table = catalog.schema.table(row.table);
    columns
        .into_iter()
        .map(|column| {
            (
                table.column(column).name.clone(),
                shown(catalog, row, column),
            )
        })
        .collect()
}

/// Appends the form in which a value is compared.
pub(super) fn meaning(
    out: &mut String,
    catalog: &Catalog,
    row: RowId,
    column: FieldId,
    uneven: &Uneven,
) {
    let slot = catalog.slot(row, column);
    if is_readable(slot) {
        write_meaning(out, slot, uneven)
    } else {
        out.push_str(&shown(catalog, row, column))
    }
}

fn write_meaning(out: &mut String, slot: Slot<'_>, uneven: &Uneven) {
    let alone = |slot| {
        let mut text = String::new();
        write_meaning(&mut text, slot, uneven);
        text
    };
    let parts: Vec<String> = match slot.get() {
        Value::Option(Some(inner)) | Value::Ref(_, _, inner) | Value::Choice(_, _, Some(inner)) => {
            return write_meaning(out, inner, uneven);
        }
        Value::List(kind, elements) => {
            let mut parts: Vec<String> = elements.map(alone).collect();
            if matches!(kind, ListKind::Flags | ListKind::Map) {
                parts.sort_unstable();
            }
            parts
        }
        Value::Record(fields) => {
            let mut parts: Vec<_> = fields.iter().collect();
            if let Some(item) = &fields.record.item {
                parts.retain(|(field, _)| {
                    !uneven
                        .iter()
                        .any(|(of, name)| *name == field.name && **of == item.joined("."))
                });
                parts.sort_by_key(|(field, _)| &field.name);
            }
            parts.into_iter().map(|(_, slot)| alone(slot)).collect()
        }
        _ => return write!(out, "{slot}").unwrap_or_default(),
    };
    match &parts[..] {
        // A value that became a list of itself has not changed.
        [only] if !only.is_empty() => out.push_str(only),
        _ => parts
            .iter()
            .for_each(|part| _ = write!(out, "\0{}:{part}", part.len())),
    }
}

/// By how much of its old size a number grew, unless it was zero.
pub(super) fn percent(old: Slot<'_>, new: Slot<'_>) -> Option<f64> {
    let (old, new) = (amount(old)?, amount(new)?);
    Some((new - old) / old.abs() * 100.0).filter(|percent| percent.is_finite())
}

fn amount(slot: Slot<'_>) -> Option<f64> {
    match slot.get() {
        Value::Int(_) | Value::Float(_) | Value::Decimal(_) => slot.to_string().parse().ok(),
        Value::Duration(millis) => Some(millis as f64 / 1000.0),
        Value::Option(inner) | Value::Choice(_, _, inner) => amount(inner?),
        _ => None,
    }
}
