//! What a rename leaves for a person to see to.

use std::collections::BTreeSet;

use super::change::KeyChange;
use super::plan::RenamePlan;
use crate::diagnostic::{FileName, Finding, Location, Rule};
use crate::load::{Link, LoadedCatalog, Value};
use crate::schema::key_names::KeyNames;
use crate::schema::naming::screaming;
use crate::schema::{Assertion, Schema, Table};
use crate::uses::{RowKey, Target, has_word, referring_columns};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Remark {
    /// The rule here spells the old key.
    RuleNamesKey(Location),
    /// The reference here fits a row of another table too, and is left to mean that one.
    Ambiguous(Location),
    /// These tables read the same cell as a key.
    Twins(Vec<String>),
    ReferencesAreInferred,
    /// These cells hold the old key, and were not inferred to be references.
    LookAlikes(Vec<Location>),
    NeedsRecalculation(FileName),
    ConstantChanges {
        old: String,
        new: String,
    },
    SavedGames,
}

/// The rules that may be about the row. Their conditions are code, which is left to its author.
pub(super) fn about_rules(schema: &Schema, target: &Target<'_>, new: &RowKey) -> Vec<Remark> {
    let parts = target.key.parts().iter().zip(new.parts());
    let changed = Vec::from_iter(parts.filter(|(old, new)| old != new).map(|(old, _)| old));
    let mut remarks = Vec::new();
    for table in &schema.tables {
        for rule in &table.assertions {
            if changed.iter().any(|old| spells(rule, old, target.table))
                && can_reach(rule, table, target, schema)
            {
                remarks.push(Remark::RuleNamesKey(rule.source.at.clone()));
            }
        }
    }
    remarks
}

/// A number in a rule is taken for a key only if the rule also names a column of the key.
fn spells(rule: &Assertion, old: &str, table: &Table) -> bool {
    let condition = &rule.source.text;
    let mut columns = table.key.iter().map(|column| table.column(*column));
    let names_key =
        columns.any(|it| has_word(condition, &it.name) || has_word(condition, &it.rust_name()));
    condition.contains(&format!("\"{old}\"")) || (names_key && has_word(condition, old))
}

fn can_reach(rule: &Assertion, table: &Table, target: &Target<'_>, schema: &Schema) -> bool {
    let has_reference = table
        .columns
        .iter()
        .any(|it| !it.ty.references().is_empty());
    let mut lineage = schema.lineage(target.table.id);
    has_reference
        || target.may_be_in(&table.members)
        || lineage.any(|it| has_word(&rule.source.text, &it.item.name))
}

pub(super) fn about_ambiguous(change: &KeyChange<'_>) -> Vec<Remark> {
    let catalog = change.catalog;
    let mut remarks = Vec::new();
    for (table, column) in referring_columns(catalog, change.target) {
        for row in catalog.rows(table.id) {
            catalog.slot(row, column).walk(None, &mut |_, slot| {
                if let Value::Ref(_, Link::Both, key) = slot.get()
                    && RowKey::of_values([key].into_iter()) == change.target.key
                {
                    remarks.push(Remark::Ambiguous(catalog.locate(row, slot.origin())));
                }
            });
        }
    }
    remarks
}

/// Equal numbers are everywhere, so only a text is looked for.
pub(super) fn about_look_alikes(
    catalog: &LoadedCatalog,
    target: &Target<'_>,
    plan: &RenamePlan,
) -> Option<Remark> {
    let [key] = target.key.parts() else {
        return None;
    };
    if key.parse::<f64>().is_ok() {
        return None;
    }
    let mut cells = BTreeSet::new();
    for (_, part) in catalog.all_parts() {
        for row in part.region.all_record_rows() {
            let equal = row
                .filled()
                .filter(|(_, cell)| is_listed(key, &cell.shown()));
            cells.extend(equal.map(|(col, _)| row.locate(col)));
        }
    }
    cells.retain(|cell| !plan.edits.contains_key(cell));
    (!cells.is_empty()).then(|| Remark::LookAlikes(Vec::from_iter(cells)))
}

/// Whether a cell is the key, or a list that has it.
fn is_listed(key: &str, cell: &str) -> bool {
    let mut elements = cell.split([',', ';', '|', ':', '\n']);
    cell.contains(key) && (cell.trim() == key || elements.any(|it| it.trim() == key))
}

pub(super) fn about_recalculation(after: &[Finding], plan: &RenamePlan) -> Vec<Remark> {
    let edited = BTreeSet::from_iter(plan.edits.keys().map(|at| &at.file));
    let stale = after
        .iter()
        .filter(|it| it.rule == Rule::UncalculatedFormula);
    let files = stale.map(|finding| &finding.location.file);
    let files = files.filter(|file| edited.contains(file));
    files.cloned().map(Remark::NeedsRecalculation).collect()
}

pub(super) fn about_constants(change: &KeyChange<'_>, after: &LoadedCatalog) -> Vec<Remark> {
    let schema = &change.catalog.schema;
    let mut remarks = Vec::new();
    for table in change.rows.iter().map(|row| schema.table(row.table)) {
        if schema.inferred || table.constant_key().is_none() {
            continue;
        }
        let old = constant(change.catalog, table, &change.target.key);
        let new = constant(after, table, change.new);
        if old != new {
            remarks.push(Remark::ConstantChanges { old, new });
        }
    }
    remarks
}

pub(super) fn about_twins(target: &Target<'_>) -> Option<Remark> {
    let paths = Vec::from_iter(target.twins.iter().map(|table| table.path.to_string()));
    (!paths.is_empty()).then_some(Remark::Twins(paths))
}

fn constant(catalog: &LoadedCatalog, table: &Table, key: &RowKey) -> String {
    let rows = catalog.rows(table.id);
    let keys = BTreeSet::from_iter(rows.map(|row| RowKey::of_row(catalog, row).to_string()));
    let names = KeyNames::new(&Vec::from_iter(keys.iter().map(String::as_str)));
    let name = screaming(&names.text(&key.to_string()));
    format!("{}::{name}", table.item.name)
}
