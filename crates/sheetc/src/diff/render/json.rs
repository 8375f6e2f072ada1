//! Every change as JSON, a change to a line.

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use crate::diagnostic::Location;
use crate::diff::change::{ChangeKind, ColumnValue, ProjectChange, ReferringRow};
use crate::diff::model::{Diff, NotCompared, Snapshot};
use crate::escape::printable_json;

pub(super) fn render(diff: &Diff) -> String {
    let not_compared: Value = diff.not_compared.iter().map(not_compared).collect();
    // Readers of the first release take every entry of `changes` for a change to the data.
    let all = diff.changes.iter();
    let (unread, changes): (Vec<_>, Vec<_>) = all.partition(|change| change.kind.is_unread());

    let mut out = "{\n  \"format\": 1,\n".to_owned();
    out += &format!("  \"old\": {},\n", snapshot(&diff.snapshots.old));
    out += &format!("  \"new\": {},\n", snapshot(&diff.snapshots.new));
    out += &format!("  \"summary\": {},\n", summary(diff));
    out += &format!("  \"not_compared\": {not_compared},\n");
    out.extend(["  \"unread_changes\": [", &lines(&unread), "\n  ],\n"]);
    out.extend(["  \"changes\": [", &lines(&changes), "\n  ]\n}\n"]);
    printable_json(out)
}

fn lines(changes: &[&ProjectChange]) -> String {
    let lines = changes
        .par_iter()
        .map(|one| format!("\n    {}", change(one)));
    lines.collect::<Vec<String>>().join(",")
}

fn snapshot(snapshot: &Snapshot) -> Value {
    json!({
        "name": snapshot.name,
        "exists": snapshot.catalog.is_some(),
        "errors": snapshot.errors,
    })
}

fn summary(diff: &Diff) -> Value {
    let added = diff.count(ChangeKind::RowAdded);
    let removed = diff.count(ChangeKind::RowRemoved);
    let changed = diff.count(ChangeKind::ValueChanged);
    let kinds = diff.changes.iter().map(|change| change.kind);
    let unread = kinds.filter(|kind| kind.is_unread()).count();
    let changes = diff.changes.len() - unread;
    json!({
        "changes": changes,
        "breaking": diff.breaking(),
        "rows_added": added,
        "rows_removed": removed,
        "values_changed": changed,
        "schema_changes": changes - added - removed - changed,
        "unread_changes": unread,
    })
}

fn not_compared(skipped: &NotCompared) -> Value {
    json!({ "table": *skipped.table, "column": skipped.column.as_deref() })
}

fn change(change: &ProjectChange) -> Value {
    let (owner_field, member_field) = field_names(change.kind);
    let owner = (!change.is_outside_tables).then_some(&*change.owner);
    let mut object = json!({
        "kind": change.kind,
        "breaking": change.breaking,
        owner_field: owner,
        "key": by_column(&change.key),
        member_field: change.member.as_deref(),
        "old": change.old,
        "new": change.new,
        "percent": change.percent,
        "values": by_column(&change.values),
    });
    let referrers = &change.referrers;
    if referrers.count > 0 {
        object["referrer_count"] = referrers.count.into();
        object["referrers"] = referrers.first.iter().map(|row| referrer(row)).collect();
    }
    if let Some(location) = &change.location {
        add_location(&mut object, location);
    }
    without_nulls(object)
}

/// What a change's owner and its member are called.
fn field_names(kind: ChangeKind) -> (&'static str, &'static str) {
    use ChangeKind::*;
    match kind {
        VariantAdded | VariantRemoved | VariantRenumbered => ("type", "variant"),
        TypeAdded | TypeRemoved | FieldAdded | FieldRemoved | FieldRetyped => ("type", "field"),
        TableAdded | TableRemoved | KeyChanged | ColumnAdded | ColumnRemoved | ColumnRetyped
        | RowAdded | RowRemoved | ValueChanged => ("table", "column"),
        UnreadCellChanged | UnreadRowAdded | UnreadRowRemoved | UnreadColumnAdded
        | UnreadColumnRemoved | UnreadSheetAdded | UnreadSheetRemoved => ("table", "column"),
    }
}

fn referrer(referrer: &ReferringRow) -> Value {
    let mut object = json!({
        "table": *referrer.table,
        "key": by_column(&referrer.key),
        "column": *referrer.column,
    });
    add_location(&mut object, &referrer.location);
    without_nulls(object)
}

fn add_location(object: &mut Value, location: &Location) {
    object["file"] = location.file.as_str().into();
    object["sheet"] = location.sheet.as_deref().into();
    object["cell"] = location.cell.map(|cell| cell.to_string()).into();
}

/// Drops the fields that do not apply.
fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

fn by_column(values: &[ColumnValue]) -> Option<Map<String, Value>> {
    if values.is_empty() {
        return None;
    }
    let fields = values
        .iter()
        .map(|cell| (cell.column.to_string(), cell.value.as_str().into()));
    Some(fields.collect())
}
