//! `referenced_by`: the columns of which one should refer to each row of a table.

use super::declarations::path_steps;
use super::findings::SchemaFindings;
use super::outline::{ProjectOutline, TableOutline};
use crate::diagnostic::facts::schema::ReferenceMistake;
use crate::schema::document::At;
use crate::schema::model::{Field, Referrer, Schema, TableId};

pub(super) fn add_referrers(
    schema: &mut Schema,
    outline: &ProjectOutline<'_>,
    findings: &mut SchemaFindings,
) {
    for table in &outline.tables {
        let Some(names) = &table.declaration.written.referenced_by else {
            continue;
        };
        let referrers: Vec<Vec<Referrer>> = names
            .0
            .iter()
            .map(|name| referrers_named(name, table, schema, outline, findings))
            .collect();
        // With a referrer missing, the rows that only it refers to would seem unused.
        if !referrers.iter().any(Vec::is_empty) {
            schema.tables[table.id.index()].referenced_by = referrers.concat();
        }
    }
}

/// The columns that refer to `referenced`, of those that one entry names. None if it is wrong.
fn referrers_named(
    name: &At<String>,
    referenced: &TableOutline<'_>,
    schema: &Schema,
    outline: &ProjectOutline<'_>,
    findings: &mut SchemaFindings,
) -> Vec<Referrer> {
    let file = referenced.declaration.file;
    // Findings and exports write `Table.column`, so that is understood too.
    let path = path_steps(&name.replace('.', "::"));
    let Some(named) = outline.table_or_column(&path, file, &name.span, findings) else {
        return Vec::new();
    };
    let table = named.table;
    let mut referrers = Vec::new();
    let mut may_be_hidden = false;
    for (column, field) in schema.table(table).fields() {
        if named.column.is_some_and(|only| only != column) {
            continue;
        }
        if refers_to(field, referenced.id, schema) {
            referrers.push(Referrer { table, column });
        }
        may_be_hidden |= field.ty.has_unknown_part();
    }
    if referrers.is_empty() && !may_be_hidden {
        let fact = ReferenceMistake::NotAReferrer {
            referrer: name.value.clone(),
            table: referenced.name().to_owned(),
        };
        findings.report(fact, file.source.locate(&name.span));
    }
    referrers
}

/// Whether a column can refer to some row of a table, be it through a parent or a child.
fn refers_to(field: &Field, table: TableId, schema: &Schema) -> bool {
    let mut destinations = field.ty.destinations();
    destinations.any(|destination| schema.share_rows(destination.table, table))
}
