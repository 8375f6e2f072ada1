//! Every change as JSON, a change to a line.

use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::{Change, Diff, Kind, Named, referrers::Referrer};
use crate::diagnostic::Location;
use crate::escape::printable_json;

pub(super) fn render(diff: &Diff) -> String {
    let [old, new] = diff
        .sides
        .each_ref()
        .map(|side| json!({ "name": side.name, "exists": side.catalog.is_some(), "errors": side.errors }));
    let [added, removed, changed] =
        [Kind::RowAdded, Kind::RowRemoved, Kind::ValueChanged].map(|kind| diff.count(kind));
    let summary = json!({
        "changes": diff.changes.len(),
        "breaking": diff.breaking(),
        "rows_added": added,
        "rows_removed": removed,
        "values_changed": changed,
        "schema_changes": diff.changes.len() - added - removed - changed,
    });
    let skipped: Value = diff
        .skipped
        .iter()
        .map(|it| json!({ "table": *it.table, "column": it.column.as_deref() }))
        .collect();
    let changes: Vec<String> = diff
        .changes
        .par_iter()
        .map(|one| format!("\n    {}", change(one)))
        .collect();
    printable_json(format!(
        "{{\n  \"format\": 1,\n  \"old\": {old},\n  \"new\": {new},\n  \"summary\": {summary},\n  \"not_compared\": {skipped},\n  \"changes\": [{}\n  ]\n}}\n",
        changes.join(",")
    ))
}

fn change(change: &Change) -> Value {
    let (owner, member) = match change.kind {
        Kind::VariantAdded | Kind::VariantRemoved | Kind::VariantRenumbered => ("type", "variant"),
        kind if kind.is_about_type() => ("type", "field"),
        _ => ("table", "column"),
    };
    let referrers = &change.referrers;
    let mut object = json!({
        "kind": change.kind,
        "breaking": change.breaking,
        owner: *change.owner,
        "key": named(&change.key),
        member: change.member.as_deref(),
        "old": change.old,
        "new": change.new,
        "percent": change.percent,
        "values": named(&change.values),
        "referrer_count": (referrers.count > 0).then_some(referrers.count),
        "referrers": (referrers.count > 0).then(|| referrers.first.iter().map(|it| referrer(it)).collect::<Value>()),
    });
    place(&mut object, change.at.as_ref());
    object
}

fn referrer(referrer: &Referrer) -> Value {
    let mut object = json!({ "table": *referrer.table, "key": named(&referrer.key), "column": *referrer.column });
    place(&mut object, Some(&referrer.at));
    object
}

/// Finishes an object: adds its place, and drops the fields that do not apply.
fn place(object: &mut Value, at: Option<&Location>) {
    if let Some(at) = at {
        object["file"] = at.file.as_str().into();
        object["sheet"] = at.sheet.as_deref().into();
        object["cell"] = at.cell.map(|cell| cell.to_string()).into();
    }
    if let Value::Object(fields) = object {
        fields.retain(|_, value| !value.is_null());
    }
}

fn named(values: &Named) -> Option<Map<String, Value>> {
    (!values.is_empty()).then(|| {
        values
            .iter()
            .map(|(name, value)| (name.to_string(), value.as_str().into()))
            .collect()
    })
}
