//! What is compared, and the result of comparing it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::change::{ChangeKind, ProjectChange};
use super::sides::Sides;
use super::unused_file::{self, UnusedFile};
use crate::diagnostic::{FileName, Finding, Rule, Severity};
use crate::files::Files;
use crate::load::LoadedCatalog;
use crate::sheet::UnwantedSheet;

/// One version of a project.
pub(crate) struct Snapshot {
    /// The folder or the revision, as it was given. The working tree has no name.
    pub(super) name: Option<String>,
    /// `None` where there is no project yet.
    pub(super) catalog: Option<Arc<LoadedCatalog>>,
    pub(super) unused: BTreeMap<FileName, UnusedFile>,
    pub(super) errors: usize,
    /// Whether a table or a type may be missing only because a file could not be understood.
    pub(super) may_be_incomplete: bool,
    /// Whether a file could not be read, even one whose table the other side does not have.
    has_unread_file: bool,
}

impl Snapshot {
    pub(crate) fn new(
        name: Option<&str>,
        catalog: Arc<LoadedCatalog>,
        findings: &[Finding],
    ) -> Self {
        let loses_tables = if catalog.schema.inferred {
            Rule::UnreadableFile
        } else {
            Rule::InvalidSchema
        };
        let errors = findings
            .iter()
            .filter(|finding| finding.severity == Severity::Error);
        Self {
            name: name.map(str::to_owned),
            catalog: Some(catalog),
            unused: BTreeMap::new(),
            errors: errors.count(),
            may_be_incomplete: findings.iter().any(|finding| finding.rule == loses_tables),
            has_unread_file: findings
                .iter()
                .any(|finding| finding.rule == Rule::UnreadableFile),
        }
    }

    /// Adds the sheets that nothing reads, so that they are compared too.
    pub(crate) fn with_unused(self, sheets: &[UnwantedSheet], files: &dyn Files) -> Self {
        Self {
            unused: unused_file::read_all(files, sheets),
            ..self
        }
    }

    pub(crate) fn without_project(name: Option<&str>) -> Self {
        Self {
            name: name.map(str::to_owned),
            catalog: None,
            unused: BTreeMap::new(),
            errors: 0,
            may_be_incomplete: false,
            has_unread_file: false,
        }
    }
}

/// A table, or one column of it, that a side could not read.
pub(super) struct NotCompared {
    pub(super) table: Arc<str>,
    pub(super) column: Option<Arc<str>>,
}

impl NotCompared {
    pub(super) fn whole_table(table: &Arc<str>) -> Self {
        Self {
            table: table.clone(),
            column: None,
        }
    }
}

/// Everything that differs between two snapshots.
pub(crate) struct Diff {
    pub(super) snapshots: Sides<Snapshot>,
    /// Those to one table or type are next to each other.
    pub(super) changes: Vec<ProjectChange>,
    pub(super) not_compared: Vec<NotCompared>,
}

impl Diff {
    /// How many changes can break saved games or code.
    pub(crate) fn breaking(&self) -> usize {
        self.changes.iter().filter(|change| change.breaking).count()
    }

    /// Whether both sides were read whole, so that no change can have been missed.
    pub(crate) fn is_complete(&self) -> bool {
        let has_gaps = |side: &Snapshot| side.may_be_incomplete || side.has_unread_file;
        self.not_compared.is_empty() && !self.snapshots.either(has_gaps)
    }

    pub(super) fn count(&self, kind: ChangeKind) -> usize {
        let changes = self.changes.iter();
        changes.filter(|change| change.kind == kind).count()
    }
}
