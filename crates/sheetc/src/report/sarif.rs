//! SARIF 2.1.0, for code scanning.

use serde_json::{Value, json};

use super::host::{self, Fingerprinted};
use super::view::ReportView;
use super::wording;
use crate::diagnostic::{Finding, Language, Location, Rule};
use crate::escape::printable_json;
use crate::presentation::RenderOptions;

/// GitHub refuses a run with more.
const MOST_RESULTS: usize = 25_000;

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let language = options.language;
    let rules = rules_of(report.findings);
    let descriptions: Value = rules
        .iter()
        .map(|rule| describe_rule(*rule, language))
        .collect();
    let results: Value = host::findings_by_urgency(report.findings)
        .iter()
        .take(MOST_RESULTS)
        .map(|finding| result(report, finding, &rules, language))
        .collect();
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": {
                    "name": "sheetc",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": descriptions,
                },
            },
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": notifications(report.findings, language),
            }],
            "results": results,
        }],
    });
    printable_json(format!("{log:#}\n"))
}

fn rules_of(findings: &[Finding]) -> Vec<Rule> {
    let mut rules = Rule::ALL.to_vec();
    rules.retain(|rule| findings.iter().any(|finding| finding.rule == *rule));
    rules
}

fn describe_rule(rule: Rule, language: Language) -> Value {
    let explanation = rule.explanation();
    let explanation = explanation.get(language);
    let help = with_doubled_braces(explanation);
    let summary = with_doubled_braces(rule.summary().get(language));
    let first_paragraph = help.trim_start().split("\n\n").next().unwrap_or_default();
    json!({
        "id": rule.name(),
        "shortDescription": { "text": summary },
        "fullDescription": { "text": first_paragraph },
        "help": { "text": help, "markdown": help },
        "defaultConfiguration": { "level": rule.default_severity().to_string() },
    })
}

fn notifications(findings: &[Finding], language: Language) -> Vec<Value> {
    if findings.len() <= MOST_RESULTS {
        return Vec::new();
    }
    let left_out = wording::left_out_of_sarif(findings.len() - MOST_RESULTS);
    vec![json!({ "level": "warning", "message": { "text": left_out.get(language) } })]
}

fn result(
    report: &ReportView<'_>,
    result: &Fingerprinted<'_>,
    rules: &[Rule],
    language: Language,
) -> Value {
    let finding = result.finding;
    json!({
        "ruleId": finding.rule(),
        "ruleIndex": rules.iter().position(|rule| *rule == finding.rule),
        "level": finding.severity.to_string(),
        "message": message(&host::sentence(finding, language)),
        "locations": [{ "physicalLocation": physical_location(report, &finding.location) }],
        "relatedLocations": related_locations(report, finding, language),
        "partialFingerprints": {
            // GitHub reads only this one. Without it, it would hash the line, and every finding in
            // a workbook is on line 1.
            "primaryLocationLineHash": result.fingerprint,
            "sheetc/v1": result.fingerprint,
        },
    })
}

fn related_locations(report: &ReportView<'_>, finding: &Finding, language: Language) -> Vec<Value> {
    let mut locations = Vec::new();
    for (id, related) in finding.related.iter().enumerate() {
        let sentence = host::at_place(&related.location, related.relation.text().get(language));
        locations.push(json!({
            "id": id,
            "physicalLocation": physical_location(report, &related.location),
            "message": message(&sentence),
        }));
    }
    locations
}

fn physical_location(report: &ReportView<'_>, location: &Location) -> Value {
    json!({
        "artifactLocation": { "uri": percent_encoded(&report.repository_path(&location.file)) },
        "region": { "startLine": host::line_number(location) },
    })
}

/// In a SARIF message, brackets would make a link.
fn message(text: &str) -> Value {
    let text = text
        .replace('\\', "\\\\")
        .replace('[', "\\[")
        .replace(']', "\\]");
    json!({ "text": with_doubled_braces(&text) })
}

/// In any text of SARIF, single braces would make a placeholder such as `{0}`.
fn with_doubled_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn percent_encoded(path: &str) -> String {
    let mut uri = String::new();
    for byte in path.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
