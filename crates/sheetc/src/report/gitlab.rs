//! GitLab's Code Quality report.

use serde_json::{Value, json};

use super::{RenderOptions, ReportView, host};
use crate::diagnostic::Severity;

pub(super) fn render(report: &ReportView<'_>, options: RenderOptions) -> String {
    let issues = host::fingerprinted(report).into_iter().map(|(finding, fingerprint)| {
        let severity = match finding.severity {
            Severity::Error => "major",
            Severity::Warning => "minor",
            Severity::Note => "info",
        };
        json!({
            "description": host::sentence(finding, options.language),
            "check_name": finding.rule(),
            "fingerprint": fingerprint,
            "severity": severity,
            "location": { "path": report.repository_path(&finding.location.file), "lines": { "begin": finding.line().unwrap_or(1) } },
        })
    });
    crate::escape::printable_json(format!("{:#}\n", issues.collect::<Value>()))
}
