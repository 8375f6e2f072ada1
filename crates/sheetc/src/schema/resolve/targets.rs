//! `targets`: which crates get a table or a column, and whether each crate is still whole.

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::{NameList, ReferenceMistake, TableMistake};
use crate::schema::document::{At, Many};
use crate::schema::model::{Field, LookupColumns, Output, Schema, Table, TargetFilter};
use crate::schema::source_text::SourceText;

pub(super) fn target_filter(
    written: Option<&Many<At<String>>>,
    outputs: &[Output],
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> TargetFilter {
    let Some(names) = written else {
        return TargetFilter::All;
    };
    let mut targets = Vec::new();
    for name in &names.0 {
        let declared = outputs.iter().filter_map(|output| output.target.as_deref());
        let position = findings.position_among(NameList::Targets, declared, name, source);
        if position.is_some() {
            targets.push(name.value.clone());
        }
    }
    TargetFilter::Only(targets)
}

/// Reports each key that a target leaves out, and each reference to what it leaves out.
pub(super) fn check_targets(schema: &Schema, findings: &mut SchemaFindings) {
    // With a target misspelt somewhere, it is not known what each one has.
    if findings.has_unknown_name(&NameList::Targets) {
        return;
    }
    for output in &schema.outputs {
        for table in &schema.tables {
            if schema.is_in(table.id, output) {
                check_table(table, output, schema, findings);
            }
        }
    }
}

fn check_table(table: &Table, output: &Output, schema: &Schema, findings: &mut SchemaFindings) {
    for (id, field) in table.own_fields() {
        if field.target_filter.includes(output) {
            if let Some(mistake) = reference_out_of_target(field, output, schema) {
                findings.report(mistake, field.at.clone());
            }
        } else if table.key.contains(&id) {
            findings.report(TableMistake::KeyLeftOutOfTarget, field.at.clone());
        }
    }
}

fn reference_out_of_target(
    field: &Field,
    output: &Output,
    schema: &Schema,
) -> Option<ReferenceMistake> {
    let target = output.target.as_ref()?;
    let mut destinations = field.ty.destinations();
    let left_out =
        destinations.find_map(|destination| first_left_out(destination, output, schema))?;
    Some(ReferenceMistake::LeftOutOfTarget {
        column: field.name.to_string(),
        left_out,
        target: target.clone(),
    })
}

/// The first table or column that a reference needs and an output lacks.
fn first_left_out(destination: &LookupColumns, output: &Output, schema: &Schema) -> Option<String> {
    let table = schema.table(destination.table);
    let mut tables = std::iter::once(&table.id).chain(&table.members);
    if let Some(left_out) = tables.find(|id| !schema.is_in(**id, output)) {
        return Some(schema.table(*left_out).item.name.to_string());
    }
    let mut columns = destination.columns.iter().map(|id| table.column(*id));
    let left_out = columns.find(|field| !field.target_filter.includes(output))?;
    Some(format!("{}::{}", table.item.name, left_out.name))
}
