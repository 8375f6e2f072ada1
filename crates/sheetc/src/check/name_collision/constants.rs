//! Checks the constants that the rows of a table get, each named after its key.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::namespace::{NameOwner, Namespace, collision};
use crate::diagnostic::Finding;
use crate::diagnostic::facts::name_collision::{CollisionRemedy, NameCollision, TooManyConstants};
use crate::load::{LoadedCatalog, RowId, Value};
use crate::schema::key_names::KeyNames;
use crate::schema::limits::MOST_CONSTANTS;
use crate::schema::naming::screaming;
use crate::schema::{FieldId, Table};

/// `members` holds the other names of the table's row type.
pub(super) fn check_constants(
    catalog: &LoadedCatalog,
    table: &Table,
    members: &Namespace,
) -> Vec<Finding> {
    let Some(column) = table.constant_key() else {
        return Vec::new();
    };
    if let Some(finding) = too_many_constants(catalog, table) {
        return vec![finding];
    }
    // A row is cheaper to keep than its location, which only a collision needs.
    let mut taken: HashMap<String, RowId, RandomState> = HashMap::default();
    let mut findings = Vec::new();
    let keys = text_keys(catalog, table, column);
    let names = KeyNames::new(&Vec::from_iter(keys.iter().map(|it| it.key)));
    for KeyedRow { row, key } in keys {
        let rust_name = screaming(&names.text(key));
        let owner = match taken.get(&rust_name) {
            Some(first) => Some(NameOwner::Project(catalog.locate_column(*first, column))),
            None => members.owner(&rust_name),
        };
        let Some(owner) = owner else {
            taken.insert(rust_name, row);
            continue;
        };
        let fact = NameCollision {
            name: key.to_owned(),
            rust_name,
            remedy: CollisionRemedy::ChangeKey,
        };
        let finding = collision(fact, catalog.locate_column(row, column), owner);
        findings.push(finding.in_column(&table.column(column).name));
    }
    findings
}

pub(super) struct KeyedRow<'a> {
    pub(super) row: RowId,
    pub(super) key: &'a str,
}

/// Rows that repeat a key have a finding already, so this has only the first with each key.
pub(super) fn text_keys<'a>(
    catalog: &'a LoadedCatalog,
    table: &Table,
    column: FieldId,
) -> Vec<KeyedRow<'a>> {
    let mut keys = Vec::new();
    for rows in catalog.index(&table.lookup_columns(&table.key)).groups() {
        let row = rows[0];
        if let Value::Text(key) = catalog.slot(row, column).get() {
            keys.push(KeyedRow { row, key });
        }
    }
    keys
}

fn too_many_constants(catalog: &LoadedCatalog, table: &Table) -> Option<Finding> {
    let rows = catalog.data(table.id).len;
    if rows <= MOST_CONSTANTS || table.constants.is_some() {
        return None;
    }
    let fact = TooManyConstants {
        table: table.item.name.clone(),
        rows,
        most: MOST_CONSTANTS,
    };
    Some(Finding::new(fact, table.item.at.clone()))
}
