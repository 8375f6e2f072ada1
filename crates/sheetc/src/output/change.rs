//! What the library tells its caller about each file that is out of line.

use std::{fmt, path::PathBuf};

/// How a file on disk differs from what the sheets give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difference {
    /// It does not exist.
    Missing,
    /// Its content is out of date.
    Stale,
    /// sheetc wrote it, and no longer would.
    LeftOver,
}

/// A file that was, or would be, written or removed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The file.
    pub path: PathBuf,
    /// What was wrong with it.
    pub difference: Difference,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = match self.difference {
            Difference::Missing => "is missing",
            Difference::Stale => "is out of date",
            Difference::LeftOver => "is left over",
        };
        let path = self.path.to_string_lossy();
        write!(f, "{} {state}", crate::escape::terminal(&path))
    }
}
