//! The JSON report: every finding, one to a line.

use rayon::prelude::*;
use serde::Serialize;

use super::coverage::Coverage;
use super::view::ReportView;
use crate::diagnostic::{Finding, Language, Location};
use crate::escape::printable_json;
use crate::presentation::RenderOptions;

#[derive(Serialize)]
struct JsonLocation<'a> {
    file: &'a str,
    sheet: Option<&'a str>,
    cell: Option<String>,
    line: Option<u32>,
}

#[derive(Serialize)]
struct JsonRelated<'a> {
    #[serde(flatten)]
    location: JsonLocation<'a>,
    message: String,
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    rule: &'a str,
    severity: String,
    message: &'a str,
    #[serde(flatten)]
    location: JsonLocation<'a>,
    table: Option<&'a str>,
    column: Option<&'a str>,
    key: Option<&'a str>,
    value: Option<&'a str>,
    suggestion: Option<&'a str>,
    related: Vec<JsonRelated<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    declaration: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    overlays: Vec<&'a str>,
}

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let lines: Vec<String> = report
        .findings
        .par_iter()
        .map(|finding| line(finding, options.language))
        .collect();
    let findings = if lines.is_empty() {
        String::new()
    } else {
        format!("\n    {}\n  ", lines.join(",\n    "))
    };
    let summary = serde_json::to_string(&report.summary).unwrap_or_default();
    let languages = languages_field(report);
    format!(
        "{{\n  \"format\": 1,\n  \"summary\": {summary},\n{languages}  \"findings\": [{findings}]\n}}\n"
    )
}

/// A whole line, or nothing if no table has `languages`.
fn languages_field(report: &ReportView<'_>) -> String {
    let coverage = Coverage::by_language(report.catalog);
    if coverage.is_empty() {
        return String::new();
    }
    let json = printable_json(serde_json::to_string(&coverage).unwrap_or_default());
    format!("  \"languages\": {json},\n")
}

fn line(finding: &Finding, language: Language) -> String {
    let json = serde_json::to_string(&json_finding(finding, language));
    printable_json(json.unwrap_or_default())
}

fn json_location(location: &Location) -> JsonLocation<'_> {
    JsonLocation {
        file: location.file.as_str(),
        sheet: location.sheet.as_deref(),
        cell: location.cell.map(|cell| cell.to_string()),
        line: location.line,
    }
}

fn json_finding(finding: &Finding, language: Language) -> JsonFinding<'_> {
    let related = finding.related.iter().map(|related| JsonRelated {
        location: json_location(&related.location),
        message: related.relation.text().get(language).to_owned(),
    });
    JsonFinding {
        rule: finding.rule(),
        severity: finding.severity.to_string(),
        message: finding.message(language),
        location: json_location(&finding.location),
        table: finding.table.as_deref(),
        column: finding.column.as_deref(),
        key: finding.row_key.as_deref(),
        value: finding.value(),
        overlays: finding.overlays().collect(),
        suggestion: finding.suggestion(),
        related: related.collect(),
        declaration: finding.line_to_paste.as_ref().map(|paste| &*paste.line),
    }
}
