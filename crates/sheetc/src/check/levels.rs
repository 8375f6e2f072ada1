//! How serious a finding is, after the project's `[lints]` and `allow`.

use super::constrained::has_field;
use crate::diagnostic::{Finding, Rule, Severity};
use crate::schema::{Field, Schema, Table};

/// These are about a file itself, and so hold even if an inferred schema is wrong.
const INDEPENDENT_OF_SCHEMA: [Rule; 6] = [
    Rule::MergeConflict,
    Rule::UnreadableFile,
    Rule::MalformedCsv,
    Rule::LimitExceeded,
    Rule::ErrorCell,
    Rule::UncalculatedFormula,
];

/// The final severity of a finding in a table, or `None` if the project silences it.
pub(super) fn severity(
    schema: &Schema,
    table: Option<&Table>,
    finding: &Finding,
) -> Option<Severity> {
    let severity = if finding.lowerable {
        configured_severity(schema, table, finding)?
    } else {
        finding.severity
    };
    if schema.inferred && !INDEPENDENT_OF_SCHEMA.contains(&finding.rule) {
        return Some(severity.min(Severity::Warning));
    }
    Some(severity)
}

fn configured_severity(
    schema: &Schema,
    table: Option<&Table>,
    finding: &Finding,
) -> Option<Severity> {
    if table.is_some_and(|table| table_allows(table, finding)) {
        return None;
    }
    match schema.lints.get(&finding.rule) {
        None => Some(finding.severity),
        // A rule's own `level` is more specific than `[lints]`, unless that turns it off.
        Some(Some(_)) if finding.own_level => Some(finding.severity),
        Some(level) => *level,
    }
}

fn table_allows(table: &Table, finding: &Finding) -> bool {
    let mut columns = table.columns.iter();
    let column = columns.find(|column| Some(&column.name) == finding.column.as_ref());
    table.allow.contains(&finding.rule)
        || column.is_some_and(|column| column_allows(column, finding.rule))
}

/// Findings name only a column, so a field of a struct allows a rule for its whole column.
fn column_allows(column: &Field, rule: Rule) -> bool {
    let allows = |field: &Field| field.allow.contains(&rule);
    allows(column) || has_field(&column.ty, allows)
}
