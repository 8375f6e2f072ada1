//! `unreferenced-row`: none of the columns in `referenced_by` refers to a row.

use std::collections::HashSet;
use std::sync::Arc;

use super::blame::blame;
use super::input::CheckInput;
use super::row_value::RowValue;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::unreferenced_row::UnreferencedRow;
use crate::load::{Link, LoadedCatalog, RowId, Value};
use crate::schema::Table;

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    catalog
        .schema
        .tables
        .iter()
        .filter(|table| !table.referenced_by.is_empty())
        .flat_map(|table| check_table(catalog, table))
        .collect()
}

fn check_table(catalog: &LoadedCatalog, table: &Table) -> Vec<Finding> {
    let Some(mut accounted_for) = referenced_rows(catalog, table) else {
        return Vec::new();
    };
    // Nothing can refer to the later of two rows with one key, and that has its own finding.
    for rows in catalog.index(&table.lookup_columns(&table.key)).groups() {
        accounted_for.extend(&rows[1..]);
    }
    let referring_tables = referring_tables(catalog, table);
    catalog
        .rows(table.id)
        .filter(|row| !accounted_for.contains(row))
        .filter_map(|row| finding(catalog, row, &referring_tables))
        .collect()
}

/// The rows that are referred to, unless a reference is broken and so might have named any row.
fn referenced_rows(catalog: &LoadedCatalog, table: &Table) -> Option<HashSet<RowId>> {
    let mut referenced = HashSet::new();
    // Many rows may name one large group.
    let mut groups = HashSet::new();
    let mut is_any_broken = false;
    for referrer in &table.referenced_by {
        if !catalog.is_complete(referrer.table) {
            return None;
        }
        for row in catalog.rows(referrer.table) {
            let whole = catalog.slot(row, referrer.column);
            whole.walk(None, &mut |_, slot| match slot.get() {
                Value::Invalid => is_any_broken |= !slot.ty.references().is_empty(),
                Value::Ref(_, Link::Nothing | Link::Both, _) => is_any_broken = true,
                Value::Ref(reference, link, _) => {
                    let is_new = match link {
                        Link::Group(group) => groups.insert((&reference.destinations[0], group)),
                        _ => true,
                    };
                    if is_new {
                        referenced.extend(catalog.linked(reference, &link));
                    }
                }
                _ => {}
            });
        }
    }
    (!is_any_broken).then_some(referenced)
}

fn referring_tables(catalog: &LoadedCatalog, table: &Table) -> Arc<[Arc<str>]> {
    let mut names: Vec<Arc<str>> = table
        .referenced_by
        .iter()
        .map(|referrer| catalog.schema.table(referrer.table).item.name.clone())
        .collect();
    names.dedup();
    names.into()
}

/// There is none for a row whose key cannot be read, since nothing could refer to it.
fn finding(
    catalog: &LoadedCatalog,
    row: RowId,
    referring_tables: &Arc<[Arc<str>]>,
) -> Option<Finding> {
    let table = catalog.schema.table(row.table);
    let mut fact = UnreferencedRow {
        referring_tables: referring_tables.clone(),
        key: None,
    };
    let Some(column) = table.key.first() else {
        return Some(Finding::new(fact, catalog.locate(row, None)).in_table(&table.path));
    };
    let value = RowValue::of(catalog, row, *column);
    if matches!(value.slot.get(), Value::Invalid) {
        return None;
    }
    let key = catalog.spell(row, &table.key);
    fact.key = Some(key.clone());
    Some(blame(catalog, value, fact).with_value(key))
}

#[cfg(test)]
mod tests {
    use crate::pipeline::analyse;

    #[test]
    fn groups_of_different_columns_are_told_apart() {
        let schema = "format = 1
            [tables.Loot]
            source = 'loot.csv'
            key = 'id'
            referenced_by = ['Monster']
            columns = { id = 'u8', group = 'u8', tier = 'u8' }
            [tables.Monster]
            source = 'monsters.csv'
            columns = { usual = 'Rows<Loot::group>', rare = 'Rows<Loot::tier>' }";
        let analysis = analyse(&[
            ("sheetc.toml", schema),
            ("loot.csv", "id,group,tier\n1,5,8\n2,6,8\n3,5,9\n4,6,9\n"),
            ("monsters.csv", "usual,rare\n5,8\n5,8\n"),
        ]);
        let keys: Vec<_> = analysis
            .findings
            .iter()
            .map(|it| it.row_key.as_deref())
            .collect();
        assert_eq!(keys, [Some("4")]);
    }
}
