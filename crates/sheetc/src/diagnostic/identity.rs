//! What names a finding from one run to the next, for baselines and fingerprints.

use serde::{Deserialize, Serialize};

use super::Finding;

/// What stays the same about a finding when rows and columns move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// The table or, where there is none, the file.
    pub(crate) table: String,
    /// The row's key or, where there is none, the value at fault.
    pub(crate) key: String,
    pub(crate) column: String,
    pub(crate) rule: String,
}

impl Identity {
    pub(crate) fn of(finding: &Finding) -> Self {
        Self {
            table: finding
                .table
                .as_deref()
                .unwrap_or(finding.file())
                .to_owned(),
            key: finding
                .row_key
                .as_deref()
                .or(finding.value())
                .unwrap_or_default()
                .to_owned(),
            column: finding.column.as_deref().unwrap_or_default().to_owned(),
            rule: finding.rule().to_owned(),
        }
    }
}
