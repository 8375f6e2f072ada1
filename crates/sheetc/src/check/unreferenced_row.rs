//! `unreferenced-row`: none of the columns in `referenced_by` refers to a row.

use std::{collections::HashSet, sync::Arc};

use super::Context;
use crate::diagnostic::{Finding, Rule, quoted, text};
use crate::load::{Catalog, Link, RowId, Value};
use crate::schema::Table;

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in catalog
        .schema
        .tables
        .iter()
        .filter(|table| !table.referenced_by.is_empty())
    {
        let Some(reached) = reached(catalog, table) else {
            continue;
        };
        let mut names: Vec<&str> = table
            .referenced_by
            .iter()
            .map(|referrer| &*catalog.schema.table(referrer.table).item.name)
            .collect();
        names.dedup();
        let names = names.join("`, `");
        let cause = Arc::new(text!(
            "rows are not referred to by `{names}`",
            "`{names}`에서 참조하지 않는 행이 있습니다"
        ));
        for row in catalog.rows(table.id).filter(|row| !reached.contains(row)) {
            let own = catalog.schema.table(row.table);
            let finding = match own.key.first() {
                Some(column) if catalog.slot(row, *column).origin().is_none() => continue,
                Some(column) => {
                    let key = catalog.spell(row, &own.key);
                    let shown = quoted(&key);
                    catalog
                        .blame(
                            Rule::UnreferencedRow,
                            row,
                            *column,
                            catalog.slot(row, *column),
                            text!(
                                "nothing in `{names}` refers to {shown}",
                                "`{names}`에서 {shown} 행을 참조하지 않습니다"
                            ),
                        )
                        .with_value(&key)
                }
                None => Finding::legacy(
                    Rule::UnreferencedRow,
                    catalog.locate(row, None),
                    text!(
                        "nothing in `{names}` refers to this row",
                        "`{names}`에서 이 행을 참조하지 않습니다"
                    ),
                )
                .in_table(&own.path),
            };
            findings.push(finding.because(cause.clone()));
        }
    }
    findings
}

/// The rows that are referred to, unless a reference is broken and so might have named any row.
fn reached(catalog: &Catalog, table: &Table) -> Option<HashSet<RowId>> {
    let (mut reached, mut sound) = (HashSet::new(), true);
    for referrer in &table.referenced_by {
        sound &= catalog.is_complete(referrer.table);
        for row in catalog.rows(referrer.table) {
            catalog
                .slot(row, referrer.column)
                .walk(None, &mut |_, slot| match slot.get() {
                    Value::Invalid => sound &= slot.ty.references().is_empty(),
                    Value::Ref(_, Link::Nothing | Link::Both, _) => sound = false,
                    Value::Ref(reference, link, _) => {
                        reached.extend(catalog.linked(reference, &link))
                    }
                    _ => {}
                });
        }
    }
    // The later of two rows with one key is unreachable for that reason alone.
    reached.extend(
        catalog
            .index(&table.lookup_columns(&table.key))
            .groups()
            .flat_map(|rows| &rows[1..]),
    );
    sound.then_some(reached)
}
