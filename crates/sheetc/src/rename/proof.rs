//! Proves that the edited files hold the same data but for the key, and have no new mistake.

use std::collections::HashMap;

use super::change::{KeyChange, Leaf};
use super::obstacle::Obstacle;
use crate::diagnostic::{Finding, Location, Rule, Severity};
use crate::load::{self, Key, LoadedCatalog, OwnedValue, RowId, Slot};
use crate::schema::{FieldId, Table};
use crate::uses::leaves;

/// The findings that the edits cause. A workbook that has to be recalculated is no mistake.
pub(super) fn new_findings(before: &[Finding], after: &[Finding]) -> Vec<Obstacle> {
    let mut known: HashMap<(Location, Rule), usize> = HashMap::new();
    for finding in before {
        *known.entry(identity(finding)).or_default() += 1;
    }
    let mut obstacles = Vec::new();
    for finding in after.iter().filter(|finding| forbids_rename(finding)) {
        match known.get_mut(&identity(finding)) {
            Some(left) if *left > 0 => *left -= 1,
            _ => obstacles.push(Obstacle::NewFinding(Box::new(finding.clone()))),
        }
    }
    obstacles
}

fn identity(finding: &Finding) -> (Location, Rule) {
    (without_span(&finding.location), finding.rule)
}

/// An edit moves the bytes after it, and no line.
fn without_span(location: &Location) -> Location {
    Location {
        span: None,
        ..location.clone()
    }
}

fn forbids_rename(finding: &Finding) -> bool {
    match finding.rule {
        Rule::UncalculatedFormula => false,
        // With an inferred schema these may be only warnings.
        Rule::DanglingRef | Rule::DuplicateKey => finding.severity != Severity::Note,
        _ => finding.severity == Severity::Error,
    }
}

/// Each value of `after` that is not what the change makes of its own catalog's.
pub(super) fn wrong_values(change: &KeyChange<'_>, after: &LoadedCatalog) -> Vec<Obstacle> {
    let before = change.catalog;
    let mut obstacles = Vec::new();
    for table in before.concrete() {
        if before.data(table.id).len != after.data(table.id).len {
            obstacles.push(Obstacle::WrongRows(table.path.to_string()));
            continue;
        }
        for (column, _) in table.fields() {
            obstacles.extend(wrong_in_column(change, after, table, column));
        }
    }
    obstacles.extend(wrong_stated_values(change, after));
    obstacles
}

fn wrong_in_column(
    change: &KeyChange<'_>,
    after: &LoadedCatalog,
    table: &Table,
    column: FieldId,
) -> Vec<Obstacle> {
    let before = change.catalog;
    let ty = &table.column(column).ty;
    let may_refer = change.target.may_be_named_by(ty, &before.schema);
    let mut old_bytes = Key::default();
    let mut new_bytes = Key::default();
    let mut obstacles = Vec::new();
    for row in before.rows(table.id) {
        let old_state = old_bytes.set([before.slot(row, column)]);
        let new_state = new_bytes.set([after.slot(row, column)]);
        let is_same = old_state == new_state && old_bytes == new_bytes;
        if is_same && !may_refer && !change.rows.contains(&row) {
            continue;
        }
        let expected = change.of_column(row, column);
        if !is_same || expected.iter().any(|leaf| leaf.new.is_some()) {
            obstacles.extend(wrong_in_row(before, after, row, column, &expected));
        }
    }
    obstacles
}

fn wrong_in_row(
    before: &LoadedCatalog,
    after: &LoadedCatalog,
    row: RowId,
    column: FieldId,
    expected: &[Leaf<'_, '_>],
) -> Option<Obstacle> {
    let place = |catalog: &LoadedCatalog, leaf: Slot<'_>| match leaf.origin() {
        Some(origin) => catalog.locate(row, Some(origin)),
        None => catalog.locate_column(row, column),
    };
    let expected = expected.iter();
    let expected = expected.map(|leaf| (place(before, leaf.slot), leaf.expected()));
    let found = leaves(after.slot(row, column)).into_iter();
    let found = found.map(|leaf| (place(after, leaf), leaf.to_string()));
    first_difference(expected.collect(), found.collect())
}

/// Defaults and the keys in headers count too, even if no row has them.
fn wrong_stated_values(change: &KeyChange<'_>, after: &LoadedCatalog) -> Option<Obstacle> {
    let mut expected = Vec::new();
    for (at, value) in stated_values(change.catalog) {
        let leaves = change.of_value(value.slot()).into_iter();
        expected.extend(leaves.map(|leaf| (at.clone(), leaf.expected())));
    }
    let mut found = Vec::new();
    for (at, value) in stated_values(after) {
        let leaves = leaves(value.slot()).into_iter();
        found.extend(leaves.map(|leaf| (at.clone(), leaf.to_string())));
    }
    first_difference(expected, found)
}

fn stated_values(catalog: &LoadedCatalog) -> Vec<(Location, OwnedValue<'_>)> {
    let mut texts = Vec::new();
    for default in load::defaults(&catalog.schema) {
        texts.push((without_span(default.at), default.reader.read(default.text)));
    }
    for (table, part) in catalog.all_parts() {
        let headers = load::header_keys(table, part).into_iter();
        texts.extend(headers.map(|header| (header.at, header.reader.read(header.key))));
    }
    let values = texts.into_iter();
    let values = values.filter_map(|(at, value)| Some((at, value.ok()?.linked_in(catalog))));
    values.collect()
}

/// Compares printed values, each with its place.
fn first_difference(
    mut expected: Vec<(Location, String)>,
    mut found: Vec<(Location, String)>,
) -> Option<Obstacle> {
    // The entries of a map that is spread over columns are in the order of their keys.
    expected.sort_by(|one, other| one.0.cmp(&other.0));
    found.sort_by(|one, other| one.0.cmp(&other.0));
    let text = |values: &[(Location, String)], at: usize| values.get(at).map(|it| it.1.clone());
    let mut positions = 0..expected.len().max(found.len());
    let position = positions.find(|at| text(&expected, *at) != text(&found, *at))?;
    let (at, _) = expected.get(position).or(found.get(position))?;
    Some(Obstacle::WrongValue {
        at: at.clone(),
        expected: text(&expected, position).unwrap_or_default(),
        found: text(&found, position).unwrap_or_default(),
    })
}
