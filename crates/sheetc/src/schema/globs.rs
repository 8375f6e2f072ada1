//! Finds the files that an `include` or a `source` names.

use std::path::Path;

use crate::diagnostic::FileName;

/// The files that a path or a glob names, in a fixed order.
pub(crate) fn expand_glob(root: &Path, pattern: &FileName) -> Vec<FileName> {
    if !pattern.as_str().contains(['*', '?', '[']) || root.join(pattern.as_str()).exists() {
        return vec![pattern.clone()];
    }
    let escaped = glob::Pattern::escape(&root.to_string_lossy());
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let paths = glob::glob_with(
        &Path::new(&escaped).join(pattern.as_str()).to_string_lossy(),
        options,
    )
    .into_iter()
    .flatten()
    .flatten();
    let mut files: Vec<_> = paths
        .filter(|path| path.is_file())
        .map(|path| FileName::new(&path.strip_prefix(root).unwrap_or(&path).to_string_lossy()))
        .collect();
    files.sort();
    files.dedup();
    files
}
