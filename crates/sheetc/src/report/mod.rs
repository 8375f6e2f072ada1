//! Findings to reports, one file for each format. This stage does not know how they were found.

mod cargo;
mod github;
mod gitlab;
mod group;
mod host;
mod html;
mod json;
mod junit;
mod markdown;
mod sarif;
mod snippet;
mod text;

use std::{fmt, path::PathBuf, sync::Arc};

use crate::check::Checked;
use crate::diagnostic::{Finding, Language, Severity, Text, text};
use crate::load::Catalog;

/// Everything that one check of a project found.
#[derive(Clone)]
pub struct Report {
    pub(crate) root: PathBuf,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) checked: Option<Checked>,
    /// The project folder's path from the root of its repository.
    pub(crate) in_repository: String,
    /// How many findings a baseline took out.
    pub(crate) known: usize,
}

/// How much was read and found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Findings that stop generation.
    pub errors: usize,
    /// Findings that are probably mistakes.
    pub warnings: usize,
    /// Findings that are worth knowing.
    pub notes: usize,
    /// Tables that have sheets.
    pub tables: usize,
    /// The rows of them all.
    pub rows: usize,
    /// Findings that a baseline took out, and that are not counted above.
    #[serde(skip_serializing_if = "is_zero")]
    pub known: usize,
}

/// A way to write a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// For a terminal, with each cell shown in its row.
    #[default]
    Text,
    /// SARIF 2.1.0, for code scanning.
    Sarif,
    /// JUnit XML, for a CI system's test view.
    Junit,
    /// GitHub Actions annotations.
    Github,
    /// GitLab Code Quality.
    Gitlab,
    /// For a job summary or a comment on a pull request.
    Markdown,
    /// Every finding, for programs.
    Json,
    /// One page for a browser, with the sheets drawn as grids.
    Html,
}

/// The choices that a report's format leaves open.
#[derive(Clone, Copy, Debug, Default)]
pub struct RenderOptions {
    pub(crate) language: Language,
    pub(crate) color: bool,
    pub(crate) hide_notes: bool,
}

impl RenderOptions {
    /// Writes messages in this language.
    #[must_use]
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Colours the text format with terminal escapes.
    #[must_use]
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Whether the text format shows notes, as it does by default, or only counts them.
    #[must_use]
    pub fn notes(self, shown: bool) -> Self {
        Self {
            hide_notes: !shown,
            ..self
        }
    }
}

impl Report {
    /// The findings, sorted by file, sheet, row and column.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The counts of findings, tables and rows.
    pub fn summary(&self) -> Summary {
        let count = |severity| {
            self.findings
                .iter()
                .filter(|finding| finding.severity == severity)
                .count()
        };
        let rows = || {
            self.catalog
                .concrete()
                .map(|table| self.catalog.data(table.id).len as usize)
        };
        Summary {
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            notes: count(Severity::Note),
            tables: rows().count(),
            rows: rows().sum(),
            known: self.known,
        }
    }

    /// The files that were read, or looked for: the project's own and its sheets.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let schema = &self.catalog.schema;
        let own = schema
            .files
            .iter()
            .filter(|_| !schema.inferred)
            .map(|source| &source.file);
        let sheets = self
            .catalog
            .concrete()
            .flat_map(|table| &self.catalog.data(table.id).parts)
            .map(|part| &part.grid.file);
        let failed = self
            .findings
            .iter()
            .filter(|finding| finding.location.span.is_none())
            .map(|finding| &finding.location.file);
        own.chain(sheets)
            .chain(failed)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .map(|file| self.root.join(file.as_str()))
    }

    /// The report as text in a format.
    pub fn render(&self, format: Format, options: RenderOptions) -> String {
        match format {
            Format::Sarif => sarif::render(self, options),
            Format::Junit => junit::render(self, options),
            Format::Github => github::render(self, options),
            Format::Gitlab => gitlab::render(self, options),
            Format::Markdown => markdown::render(self, options),
            Format::Text => text::render(self, options),
            Format::Json => json::render(self, options),
            Format::Html => html::render(self, options),
        }
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("findings", &self.findings)
            .finish_non_exhaustive()
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// A number with its noun, such as "1 error" or "2 errors".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Summary {
    pub(crate) fn sentence(self) -> Text {
        let Self {
            errors,
            warnings,
            notes,
            tables,
            rows,
            known,
        } = self;
        let [e, w, n, t, r] = [
            (errors, "error"),
            (warnings, "warning"),
            (notes, "note"),
            (tables, "table"),
            (rows, "row"),
        ]
        .map(|(count, noun)| counted(count, noun));
        let counts = text!(
            "{e}, {w}, {n} in {t} with {r}",
            "오류 {errors}개, 경고 {warnings}개, 참고 {notes}개 (테이블 {tables}개, 행 {rows}개)"
        );
        if known == 0 {
            counts
        } else {
            counts.then(&text!(
                "{known} more are known from the baseline",
                "베이스라인에 있는 {known}개는 제외했습니다"
            ))
        }
    }
}

impl Severity {
    pub(crate) fn word(self) -> Text {
        match self {
            Self::Error => text!("error", "오류"),
            Self::Warning => text!("warning", "경고"),
            Self::Note => text!("note", "참고"),
        }
    }
}

impl Finding {
    /// Its message, followed by its suggestion.
    fn advised(&self) -> Text {
        self.advice()
            .iter()
            .fold(self.message.text().clone(), Text::then)
    }

    /// The question that offers its suggestion.
    pub(crate) fn advice(&self) -> Option<Text> {
        let meant = crate::diagnostic::quoted(self.suggestion.as_deref()?);
        Some(text!("did you mean {meant}?", "혹시 {meant} 아닌가요?"))
    }
}
