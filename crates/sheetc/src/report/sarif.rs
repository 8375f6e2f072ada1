//! SARIF 2.1.0, for code scanning.

use std::fmt::Write;

use serde_json::{Value, json};

use super::{RenderOptions, ReportView, host};
use crate::diagnostic::{Finding, Location, Rule, text};

/// GitHub refuses a run with more.
const MOST_RESULTS: usize = 25_000;

fn uri(path: &str) -> String {
    path.bytes().fold(String::new(), |mut uri, byte| {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(byte.into())
        } else {
            _ = write!(uri, "%{byte:02X}")
        }
        uri
    })
}

/// In a SARIF message, brackets would make a link.
fn plain(text: &str) -> Value {
    json!({ "text": text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]") })
}

fn physical(report: &ReportView<'_>, location: &Location) -> Value {
    json!({ "artifactLocation": { "uri": uri(&report.repository_path(&location.file)) }, "region": { "startLine": location.line.unwrap_or(1) } })
}

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let (language, all) = (options.language, host::fingerprinted(report));
    let rules: Vec<Rule> = Rule::ALL
        .iter()
        .copied()
        .filter(|rule| report.findings.iter().any(|finding| finding.rule == *rule))
        .collect();
    let describe = |rule: &Rule| {
        let (summary, explanation) = (rule.summary(), rule.explanation());
        json!({
            "id": rule.name(),
            "shortDescription": { "text": summary.get(language) },
            "help": { "text": explanation.get(language), "markdown": explanation.get(language) },
            "defaultConfiguration": { "level": rule.default_severity().to_string() },
        })
    };
    let result = |(finding, fingerprint): &(&Finding, String)| {
        let related = finding.related.iter().enumerate().map(|(id, related)| {
            let message = format!("{}: {}", host::place(&related.location), related.relation.text().get(language));
            json!({ "id": id, "physicalLocation": physical(report, &related.location), "message": plain(&message) })
        });
        json!({
            "ruleId": finding.rule(),
            "ruleIndex": rules.iter().position(|rule| *rule == finding.rule),
            "level": finding.severity.to_string(),
            "message": plain(&host::sentence(finding, language)),
            "locations": [{ "physicalLocation": physical(report, &finding.location) }],
            "relatedLocations": related.collect::<Vec<_>>(),
            // GitHub reads only the first of these, and every finding in a workbook is on line 1.
            "partialFingerprints": { "primaryLocationLineHash": fingerprint, "sheetc/v1": fingerprint },
        })
    };
    let left_out = all
        .len()
        .checked_sub(MOST_RESULTS)
        .filter(|count| *count > 0)
        .map(|count| {
            text!(
                "{count} more findings are left out",
                "나머지 {count}개는 생략했습니다"
            )
        });
    let notifications: Vec<Value> = left_out
        .iter()
        .map(|note| json!({ "level": "warning", "message": { "text": note.get(language) } }))
        .collect();
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "sheetc", "version": env!("CARGO_PKG_VERSION"), "rules": rules.iter().map(describe).collect::<Vec<_>>() } },
            "invocations": [{ "executionSuccessful": true, "toolExecutionNotifications": notifications }],
            "results": all.iter().take(MOST_RESULTS).map(result).collect::<Vec<_>>(),
        }],
    });
    crate::escape::printable_json(format!("{log:#}\n"))
}
