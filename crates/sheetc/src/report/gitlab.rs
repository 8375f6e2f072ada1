//! GitLab's Code Quality report.

use serde_json::{Value, json};

use super::host::{self, Fingerprinted};
use super::view::ReportView;
use crate::diagnostic::{Language, Severity};
use crate::escape::printable_json;
use crate::presentation::RenderOptions;

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let issues: Value = host::findings_by_urgency(report.findings)
        .iter()
        .map(|finding| issue(report, finding, options.language))
        .collect();
    printable_json(format!("{issues:#}\n"))
}

fn issue(report: &ReportView<'_>, issue: &Fingerprinted<'_>, language: Language) -> Value {
    let finding = issue.finding;
    let severity = match finding.severity {
        Severity::Error => "major",
        Severity::Warning => "minor",
        Severity::Note => "info",
    };
    json!({
        "description": host::sentence(finding, language),
        "check_name": finding.rule(),
        "fingerprint": issue.fingerprint,
        "severity": severity,
        "location": {
            "path": report.repository_path(&finding.location.file),
            "lines": { "begin": host::line_number(&finding.location) },
        },
    })
}
