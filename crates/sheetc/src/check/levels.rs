//! Applies `[lints]` and `allow`, and names each finding's row by its key.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::diagnostic::{Finding, Rule, Severity};
use crate::load::Catalog;
use crate::schema::{Field, Table, Type};

pub(super) fn apply(catalog: &Catalog, findings: Vec<Finding>) -> Vec<Finding> {
    let schema = &catalog.schema;
    let tables: HashMap<&str, &Table> = schema
        .tables
        .iter()
        .map(|table| (&*table.path, table))
        .collect();
    let level = |mut finding: Finding| {
        let table = finding
            .table
            .as_deref()
            .and_then(|path| tables.get(path).copied());
        if finding.lowerable {
            let column = table
                .zip(finding.column.as_ref())
                .and_then(|(table, name)| table.columns.iter().find(|field| field.name == *name));
            let allows = |field: &Field| field.allow.contains(&finding.rule);
            let in_struct = |column: &Field| {
                column.ty.all().iter().any(
                    |ty| matches!(ty, Type::Record(record) if record.fields.iter().any(allows)),
                )
            };
            if table.is_some_and(|table| table.allow.contains(&finding.rule))
                || column.is_some_and(|column| allows(column) || in_struct(column))
            {
                return None;
            }
            // A rule's own `level` has been applied already, and is the more specific.
            if let Some(level) = schema
                .lints
                .get(&finding.rule)
                .filter(|level| level.is_none() || !finding.own_level)
            {
                finding.severity = (*level)?;
            }
        }
        if let Some(table) =
            table.filter(|table| !table.key.is_empty() && finding.row_key.is_none())
        {
            let row = catalog.row_at(table.id, &finding.location).filter(|row| {
                table
                    .key
                    .iter()
                    .all(|id| catalog.slot(*row, *id).origin().is_some())
            });
            finding.row_key = row.map(|row| catalog.spell(row, &table.key));
        }
        // These are about the file itself, whatever its schema.
        let is_certain = [
            Rule::UnreadableFile,
            Rule::MalformedCsv,
            Rule::LimitExceeded,
            Rule::ErrorCell,
            Rule::UncalculatedFormula,
        ]
        .contains(&finding.rule);
        if schema.inferred && !is_certain {
            finding.severity = finding.severity.min(Severity::Warning);
        }
        Some(finding)
    };
    findings.into_par_iter().filter_map(level).collect()
}
