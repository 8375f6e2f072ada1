//! `open-question`: a column whose design is not settled.

use super::input::CheckInput;
use crate::diagnostic::facts::open_question::OpenQuestion;
use crate::diagnostic::{Finding, Location};
use crate::load::LoadedCatalog;
use crate::schema::{Field, FieldId, Table};

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in &catalog.schema.tables {
        for (id, column) in table.own_fields() {
            let Some(mut finding) = question_about(column) else {
                continue;
            };
            // Designers look at the sheet, so the note goes on the header where there is one.
            if let Some(header) = first_header(catalog, table, id) {
                finding.location = header;
            }
            findings.push(finding.in_table(&table.path));
        }
    }
    for ty in &catalog.schema.types {
        findings.extend(ty.declared_fields().into_iter().filter_map(question_about));
    }
    findings
}

fn question_about(field: &Field) -> Option<Finding> {
    let question = field.question.as_ref()?;
    let fact = OpenQuestion {
        column: field.name.clone(),
        question: question.text.clone(),
    };
    Some(Finding::new(fact, question.at.clone()).in_column(&field.name))
}

fn first_header(catalog: &LoadedCatalog, table: &Table, column: FieldId) -> Option<Location> {
    table
        .members
        .iter()
        .flat_map(|member| &catalog.data(*member).parts)
        .find_map(|part| Some(part.locate_header(*part.cols(column).first()?)))
}
