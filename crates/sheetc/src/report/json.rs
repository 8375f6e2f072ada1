//! The JSON report: every finding, one to a line.

use rayon::prelude::*;
use serde::Serialize;

use super::{RenderOptions, ReportView};
use crate::diagnostic::{Finding, Language, Location};

#[derive(Serialize)]
struct Place<'a> {
    file: &'a str,
    sheet: Option<&'a str>,
    cell: Option<String>,
    line: Option<u32>,
}

#[derive(Serialize)]
struct Related<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    message: String,
}

#[derive(Serialize)]
struct Entry<'a> {
    rule: &'a str,
    severity: String,
    message: &'a str,
    #[serde(flatten)]
    place: Place<'a>,
    table: Option<&'a str>,
    column: Option<&'a str>,
    key: Option<&'a str>,
    value: Option<&'a str>,
    suggestion: Option<&'a str>,
    related: Vec<Related<'a>>,
}

fn place(location: &Location) -> Place<'_> {
    Place {
        file: location.file.as_str(),
        sheet: location.sheet.as_deref(),
        cell: location.cell.map(|cell| cell.to_string()),
        line: location.line,
    }
}

fn entry(finding: &Finding, language: Language) -> Entry<'_> {
    Entry {
        rule: finding.rule(),
        severity: finding.severity.to_string(),
        message: finding.message(language),
        place: place(&finding.location),
        table: finding.table.as_deref(),
        column: finding.column.as_deref(),
        key: finding.row_key.as_deref(),
        value: finding.value(),
        suggestion: finding.suggestion(),
        related: finding
            .related
            .iter()
            .map(|related| Related {
                place: place(&related.location),
                message: related.relation.text().get(language).to_owned(),
            })
            .collect(),
    }
}

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let line = |finding| {
        crate::escape::printable_json(
            serde_json::to_string(&entry(finding, options.language)).unwrap_or_default(),
        )
    };
    let lines: Vec<String> = report.findings.par_iter().map(line).collect();
    let findings = if lines.is_empty() {
        String::new()
    } else {
        format!("\n    {}\n  ", lines.join(",\n    "))
    };
    let summary = serde_json::to_string(&report.summary).unwrap_or_default();
    format!("{{\n  \"format\": 1,\n  \"summary\": {summary},\n  \"findings\": [{findings}]\n}}\n")
}
