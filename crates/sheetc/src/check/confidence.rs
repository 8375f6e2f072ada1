//! Lets the strength of its evidence set the level of a judgement.

use crate::diagnostic::{Finding, Severity};
use crate::spell::Confidence;

/// A doubtful finding is a note, even where `[lints]` makes its rule an error.
pub(super) fn with_confidence(finding: Finding, confidence: Confidence) -> Finding {
    match confidence {
        Confidence::Sure => finding,
        Confidence::Doubtful => finding.with_severity(Severity::Note),
    }
}
