//! The lines that a build script prints for cargo.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::Report;
use crate::diagnostic::{FileName, Finding, Language, Severity, text};
use crate::escape::terminal;

/// Cargo shows every line at every build, so a long list would bury the compiler's messages.
const MOST_LINES: usize = 50;

impl Report {
    /// What a `build.rs` should print: `cargo::rerun-if-changed` for every input and for the folders
    /// that globs and `file` columns look in, `cargo::warning` for warnings, and `cargo::error`,
    /// which fails the build, for errors.
    pub fn cargo_instructions(&self, language: Language) -> String {
        let watched: BTreeSet<PathBuf> = self.inputs().chain(self.searched_folders()).collect();
        let mut lines: Vec<(&str, String)> = watched
            .iter()
            .map(|path| ("rerun-if-changed", path.display().to_string()))
            .collect();
        for (severity, key) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
            let mut findings = self
                .findings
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

    /// The folders in which a new or deleted file can change the result.
    fn searched_folders(&self) -> impl Iterator<Item = PathBuf> {
        let schema = &self.catalog.schema;
        let sources = schema
            .tables
            .iter()
            .flat_map(|table| &table.sources)
            .map(|source| &source.file);
        let assets = schema
            .tables
            .iter()
            .flat_map(|table| &table.columns)
            .filter_map(|field| field.file.as_ref());
        let folders = sources
            .chain(&schema.includes)
            .chain(assets)
            .filter_map(fixed_folder);
        folders
            .chain(schema.inferred.then_some(""))
            .map(|folder| self.root.join(folder))
    }
}

/// The folder above the first part of a pattern that varies, if any part does.
fn fixed_folder(pattern: &FileName) -> Option<&str> {
    let (fixed, _) = pattern.as_str().split_once(['*', '?', '[', '{'])?;
    Some(fixed.rsplit_once('/').map_or("", |(folder, _)| folder))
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
