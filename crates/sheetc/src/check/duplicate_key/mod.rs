//! `duplicate-key`: two rows share a key, or a value of a `unique` column.

mod twins;

use self::twins::Twins;
use super::blame::blame;
use super::confidence::with_confidence;
use super::input::CheckInput;
use super::keys::column_names;
use super::row_value::RowValue;
use crate::diagnostic::facts::duplicate_key::DuplicateKey;
use crate::diagnostic::{Finding, MOST_FINDINGS, Relation};
use crate::load::LoadedCatalog;
use crate::schema::{FieldId, Table};

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in &catalog.schema.tables {
        for lookup in &table.lookups {
            // An inherited lookup is checked once, across all the children of its table.
            if lookup.kind.is_unique() && !lookup.inherited {
                check_unique(catalog, table, &lookup.columns, &mut findings);
            }
        }
    }
    findings
}

fn check_unique(
    catalog: &LoadedCatalog,
    table: &Table,
    columns: &[FieldId],
    findings: &mut Vec<Finding>,
) {
    let names = column_names(table, columns);
    // A name has no cell by which the row could be found.
    let mut in_cells = columns
        .iter()
        .filter(|id| table.column(**id).from.is_none());
    let blamed = *in_cells.next().unwrap_or(&columns[0]);
    let index = catalog.index(&table.lookup_columns(columns));
    for rows in index.groups().filter(|rows| rows.len() > 1) {
        // A value that an overlay repeats is the overlay's fault, wherever its row stands.
        let mut rows = rows.to_vec();
        rows.sort_by_key(|row| catalog.is_from_overlay(*row, catalog.slot(*row, blamed)));
        let rows = &rows[..];
        let key = catalog.spell(rows[0], columns);
        let first_use = catalog.locate_column(rows[0], blamed);
        let twins = Twins {
            catalog,
            table,
            columns,
            rows,
        };
        let confidence = twins.confidence();
        for row in &rows[1..] {
            if findings.len() > MOST_FINDINGS {
                return;
            }
            let fact = DuplicateKey {
                columns: names.clone(),
                key: key.clone(),
            };
            let finding = blame(catalog, RowValue::of(catalog, *row, blamed), fact)
                .with_value(&key)
                .with_related(first_use.clone(), Relation::FirstUse);
            findings.push(with_confidence(finding, confidence));
        }
    }
}
