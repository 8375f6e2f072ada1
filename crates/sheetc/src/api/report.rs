//! The result of checking a project on the disk.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use super::baseline::Baseline;
use super::catalog::Catalog;
use crate::baseline::KnownFindings;
use crate::diagnostic::{Finding, Language};
use crate::pipeline::Analysis;
use crate::presentation::RenderOptions;
use crate::report::{self, CheckVerdict, FailOn, Format, ReportView, Summary};

/// Everything that one check of a project found.
#[derive(Clone)]
pub struct Report {
    root: PathBuf,
    /// The project folder's path from the root of its repository.
    folder_in_repository: String,
    analysis: Analysis,
    /// How many findings a baseline took out.
    known: usize,
    fail_on: FailOn,
}

impl Report {
    pub(super) fn new(root: &Path, analysis: Analysis) -> Self {
        Self {
            root: root.to_owned(),
            folder_in_repository: path_in_repository(root).unwrap_or_default(),
            analysis,
            known: 0,
            fail_on: FailOn::default(),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The findings, sorted by file, sheet, row and column.
    pub fn findings(&self) -> &[Finding] {
        &self.analysis.findings
    }

    /// The counts of findings, tables and rows.
    pub fn summary(&self) -> Summary {
        Summary::of(self.findings(), &self.analysis.catalog, self.known)
    }

    /// The same findings, of which a warning now fails the check too.
    #[cfg(feature = "cli")]
    pub(crate) fn denying_warnings(self) -> Self {
        Self {
            fail_on: FailOn::Warnings,
            ..self
        }
    }

    pub(crate) fn verdict(&self) -> CheckVerdict {
        CheckVerdict::of(self.summary(), self.fail_on)
    }

    /// The data, unless there is an error.
    pub fn catalog(&self) -> Option<Catalog> {
        let checked = self.analysis.checked.clone()?;
        Some(Catalog::new(&self.root, checked))
    }

    /// The same, without the sheets' cells, so that its output can take their place in memory.
    #[cfg(feature = "cli")]
    pub(crate) fn into_catalog(self) -> Option<Catalog> {
        let mut checked = self.analysis.checked?;
        drop(self.analysis.catalog);
        checked.forget_sheets();
        Some(Catalog::new(&self.root, checked))
    }

    /// The files that were read, or looked for: the project's own and its sheets.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let inputs = self.analysis.inputs().into_iter();
        inputs.map(|file| self.root.join(file.as_str()))
    }

    /// The report without the findings that a baseline knows. A catalog with errors stays withheld.
    #[must_use]
    pub fn without(mut self, baseline: &Baseline) -> Self {
        self.known += baseline.0.remove_from(&mut self.analysis.findings);
        self
    }

    /// The report as text in a format.
    pub fn render(&self, format: Format, options: RenderOptions) -> String {
        let view = ReportView {
            findings: self.findings(),
            summary: self.summary(),
            verdict: self.verdict(),
            catalog: &self.analysis.catalog,
            folder_in_repository: &self.folder_in_repository,
        };
        format.render(&view, options)
    }

    /// What a `build.rs` should print: `cargo::rerun-if-changed` for every input and for the folders
    /// that globs and `file` columns look in, `cargo::warning` for warnings, and `cargo::error`,
    /// which fails the build, for errors.
    pub fn cargo_instructions(&self, language: Language) -> String {
        let mut watched: BTreeSet<PathBuf> = self.inputs().collect();
        for folder in self.analysis.searched_folders() {
            watched.insert(self.root.join(folder));
        }
        report::cargo_instructions(&watched, self.findings(), language)
    }
}

impl Baseline {
    /// The errors and warnings of a report.
    pub fn of(report: &Report) -> Self {
        Self(KnownFindings::of(report.findings()))
    }
}

/// A folder's path from the root of the git repository that it is in.
fn path_in_repository(folder: &Path) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    let repository = folder
        .ancestors()
        .find(|above| above.join(".git").exists())?;
    let path = folder.strip_prefix(repository).ok()?;
    Some(path.to_string_lossy().into_owned())
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("findings", &self.findings())
            .finish_non_exhaustive()
    }
}
