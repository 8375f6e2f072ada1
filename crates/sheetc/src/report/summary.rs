//! The totals of a report.

use crate::diagnostic::{Finding, Severity};
use crate::load::LoadedCatalog;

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

impl Summary {
    pub(crate) fn of(findings: &[Finding], catalog: &LoadedCatalog, known: usize) -> Self {
        let mut summary = Self {
            errors: 0,
            warnings: 0,
            notes: 0,
            tables: 0,
            rows: 0,
            known,
        };
        for finding in findings {
            match finding.severity {
                Severity::Error => summary.errors += 1,
                Severity::Warning => summary.warnings += 1,
                Severity::Note => summary.notes += 1,
            }
        }
        for table in catalog.concrete() {
            summary.tables += 1;
            summary.rows += catalog.data(table.id).len as usize;
        }
        summary
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
