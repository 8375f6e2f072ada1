//! `duplicate-key`: two rows share a key, or a value of a `unique` column.

use std::sync::Arc;

use super::Context;
use crate::diagnostic::{Finding, MOST_FINDINGS, Relation, Rule, quoted, text};

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in &catalog.schema.tables {
        for lookup in table
            .lookups
            .iter()
            .filter(|lookup| lookup.kind.is_unique() && !lookup.inherited)
        {
            let (names, column) = (table.names(&lookup.columns), lookup.columns[0]);
            let cause = Arc::new(text!(
                "rows repeat an earlier row's {names}",
                "앞의 행과 {names} 값이 같은 행이 있습니다"
            ));
            for rows in catalog
                .index(&table.lookup_columns(&lookup.columns))
                .groups()
                .filter(|rows| rows.len() > 1)
            {
                let (value, first) = (
                    catalog.spell(rows[0], &lookup.columns),
                    catalog.locate_column(rows[0], column),
                );
                let shown = quoted(&value);
                for row in rows[1..]
                    .iter()
                    .take((MOST_FINDINGS + 1).saturating_sub(findings.len()))
                {
                    let message = text!(
                        "another row already has the {names} {shown}",
                        "{names} 열의 {shown} 값은 다른 행에서 이미 쓰고 있습니다"
                    );
                    let finding = catalog
                        .blame(
                            Rule::DuplicateKey,
                            *row,
                            column,
                            catalog.slot(*row, column),
                            message,
                        )
                        .with_value(&value)
                        .because(cause.clone());
                    findings.push(finding.with_related(first.clone(), Relation::FirstUse));
                }
            }
        }
    }
    findings
}
