//! The sheets that no table is meant to read.

use crate::diagnostic::FileName;
use crate::files::PathPattern;
use crate::notation::wildcard;
use crate::suggest::clean_key;

/// The patterns of `skip`.
#[derive(Debug, Default)]
pub(crate) struct SkipList(pub(in crate::schema) Vec<SkipPattern>);

#[derive(Debug)]
pub(in crate::schema) struct SkipPattern {
    pub(in crate::schema) path: PathPattern,
    /// A name or a wildcard. With none, the whole file or folder is skipped.
    pub(in crate::schema) sheet: Option<String>,
}

impl SkipList {
    /// Whether a sheet of a file is skipped or, given none, all of a file or folder.
    pub(crate) fn covers(&self, path: &FileName, sheet: Option<&str>) -> bool {
        let folded = |name: &str| clean_key(name).to_lowercase();
        let sheet = folded(sheet.unwrap_or_default());
        self.0.iter().any(|pattern| {
            let wanted = pattern.sheet.as_deref();
            wanted.is_none_or(|wanted| wildcard(&folded(wanted), &sheet))
                && pattern.path.covers(path)
        })
    }
}
