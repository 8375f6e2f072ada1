//! A table's `rules`. Their conditions are compiled by `expr`.

use super::findings::SchemaFindings;
use super::outline::{ProjectOutline, TableOutline};
use crate::diagnostic::facts::schema::RuleMistake;
use crate::schema::declared_names::DeclaredNames;
use crate::schema::document::{At, Level, WrittenRule};
use crate::schema::expr::{RuleContext, compile_condition, mark_invariants, on_one_line};
use crate::schema::model::{Assertion, Schema, Stated};

pub(super) fn add_rules(
    schema: &mut Schema,
    outline: &ProjectOutline<'_>,
    findings: &mut SchemaFindings,
) {
    let names = &outline.declarations.names;
    for table in outline.tables.iter().filter(|table| !table.broken) {
        for written in &table.declaration.written.rules {
            // A rule that is switched off is still checked, so that it works when it is switched
            // on.
            let assertion = resolve_rule(written, table, schema, names, findings);
            if written.level != Some(Level::Off) {
                schema.tables[table.id.index()].assertions.extend(assertion);
            }
        }
    }
}

fn resolve_rule(
    written: &At<WrittenRule>,
    table: &TableOutline<'_>,
    schema: &Schema,
    names: &DeclaredNames,
    findings: &mut SchemaFindings,
) -> Option<Assertion> {
    let file = table.declaration.file;
    let Some(text) = &written.assert else {
        findings.report(RuleMistake::NoCondition, file.source.locate(&written.span));
        return None;
    };
    let mut group_by = None;
    if let Some(columns) = &written.group_by {
        group_by = Some(table.columns_named(&columns.0, findings)?);
    }
    let context = RuleContext {
        schema,
        names,
        module: &file.module,
        table: table.id,
        group_by: group_by.as_deref(),
    };
    match compile_condition(text, &context) {
        Ok(mut condition) => Some(Assertion {
            invariants: mark_invariants(&mut condition, &context),
            condition,
            source: Stated {
                text: on_one_line(text),
                at: file.source.locate(&text.span),
            },
            message: written.message.clone(),
            level: written.level.and_then(Level::severity),
            group_by,
        }),
        Err(error) => {
            if let Some(finding) = error.into_finding(file.source, &text.span) {
                findings.push(finding);
            }
            None
        }
    }
}
