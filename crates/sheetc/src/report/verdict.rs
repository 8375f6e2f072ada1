//! Whether a check passes, and why. The exit code and the reports both go by it.

use super::summary::Summary;

/// The findings that fail a check.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum FailOn {
    #[default]
    Errors,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Warnings,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CheckVerdict {
    Errors,
    DeniedWarnings,
    /// A baseline took findings out, and some of those may be errors.
    NoNewErrors,
    NoErrors,
}

impl CheckVerdict {
    pub(crate) fn of(summary: Summary, fail_on: FailOn) -> Self {
        if summary.errors > 0 {
            Self::Errors
        } else if summary.warnings > 0 && fail_on != FailOn::Errors {
            Self::DeniedWarnings
        } else if summary.known > 0 {
            Self::NoNewErrors
        } else {
            Self::NoErrors
        }
    }

    pub(crate) fn is_pass(self) -> bool {
        matches!(self, Self::NoNewErrors | Self::NoErrors)
    }
}
