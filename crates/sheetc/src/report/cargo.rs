//! The lines that a build script prints for cargo.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::wording;
use crate::diagnostic::{Finding, Language, Severity};
use crate::escape::terminal;

/// Cargo shows every line at every build, so a long list would bury the compiler's messages.
const MOST_LINES: usize = 50;

pub(crate) fn cargo_instructions(
    watched: &BTreeSet<PathBuf>,
    findings: &[Finding],
    language: Language,
) -> String {
    let mut out = String::new();
    for path in watched {
        out += &instruction("rerun-if-changed", &path.to_string_lossy());
    }
    for (severity, key) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        let mut findings = findings
            .iter()
            .filter(|finding| finding.severity == severity);
        for finding in findings.by_ref().take(MOST_LINES) {
            out += &instruction(key, &describe(finding, language));
        }
        let left_out = findings.count();
        if left_out > 0 {
            out += &instruction(key, wording::left_out_of_cargo(left_out).get(language));
        }
    }
    out
}

fn instruction(key: &str, value: &str) -> String {
    // A line break in a cell or a file's name would otherwise start an instruction of its own.
    let value = value.replace(['\n', '\r'], " ");
    format!("cargo::{key}={value}\n")
}

fn describe(finding: &Finding, language: Language) -> String {
    let mut line = format!("{}: {}", finding.location, finding.message(language));
    if let Some(advice) = wording::advice(finding) {
        line += &format!("; {}", advice.get(language));
    }
    line += &format!(" [{}]", finding.rule());
    if let Some(paste) = &finding.line_to_paste {
        line += &format!("; {}", wording::how_to_declare(paste).get(language));
    }
    terminal(&line).into_owned()
}
