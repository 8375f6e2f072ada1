//! `open-question`: a column whose design is not settled.

use super::Context;
use crate::diagnostic::{Finding, Rule, quoted, text};
use crate::schema::{Field, Type};

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let note = |field: &Field| {
        let (name, asked) = (quoted(&field.name), field.question.as_ref()?);
        let question = &asked.text;
        Some(
            Finding::legacy(
                Rule::OpenQuestion,
                asked.at.clone(),
                text!(
                    "open question about {name}: {question}",
                    "{name} 열에 대해 확인할 질문: {question}"
                ),
            )
            .in_column(&field.name),
        )
    };
    let mut findings = Vec::new();
    for table in &catalog.schema.tables {
        for (id, mut finding) in table
            .own_fields()
            .filter_map(|(id, field)| Some((id, note(field)?)))
        {
            // Designers look at the sheet, so the note goes on the header where there is one.
            let mut parts = table
                .members
                .iter()
                .flat_map(|member| &catalog.data(*member).parts);
            if let Some(header) =
                parts.find_map(|part| Some(part.headers().locate(*part.cols(id).first()?)))
            {
                finding.location = header;
            }
            findings.push(finding.in_table(&table.path));
        }
    }
    let fields = catalog.schema.types.iter().flat_map(|ty| {
        if let Type::Record(record) = ty {
            &record.fields[..]
        } else {
            &[]
        }
    });
    findings.extend(fields.filter_map(note));
    findings
}
