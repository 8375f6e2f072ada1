//! The lines that a build script prints for cargo.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::diagnostic::{Finding, Language, Severity, text};
use crate::escape::terminal;

/// Cargo shows every line at every build, so a long list would bury the compiler's messages.
const MOST_LINES: usize = 50;

pub(crate) fn cargo_instructions(
    watched: &BTreeSet<PathBuf>,
    findings: &[Finding],
    language: Language,
) -> String {
    let mut lines: Vec<(&str, String)> = watched
        .iter()
        .map(|path| ("rerun-if-changed", path.display().to_string()))
        .collect();
    for (severity, key) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        let mut findings = findings
            .iter()
            .filter(|finding| finding.severity() == severity);
        lines.extend(
            findings
                .by_ref()
                .take(MOST_LINES)
                .map(|finding| (key, line(finding, language))),
        );
        let left = findings.count();
        if left > 0 {
            let more = text!(
                "and {left} more, which `sheetc check` shows",
                "외 {left}개는 `sheetc check`로 확인하세요"
            );
            lines.push((key, more.get(language).to_owned()));
        }
    }
    // A line break in a cell or a file's name would otherwise start an instruction of its own.
    lines
        .iter()
        .map(|(key, value)| format!("cargo::{key}={}\n", value.replace(['\n', '\r'], " ")))
        .collect()
}

fn line(finding: &Finding, language: Language) -> String {
    let advice = finding
        .advice()
        .map(|advice| format!("; {}", advice.get(language)))
        .unwrap_or_default();
    terminal(&format!(
        "{}: {}{advice} [{}]",
        finding.location,
        finding.message(language),
        finding.rule()
    ))
    .into_owned()
}
