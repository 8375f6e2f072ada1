//! The lock files that spreadsheet programs keep beside an open document.

use super::conflict_marks::is_conflict_copy;
use crate::diagnostic::FileName;
use crate::files::Files;

/// How the names of such files start: Office's, LibreOffice's, and macOS's for extra attributes.
const LOCK_PREFIXES: [&str; 3] = ["~$", ".~lock.", "._"];

pub(crate) fn is_lock_file(file: &FileName) -> bool {
    LOCK_PREFIXES
        .iter()
        .any(|prefix| file.base().starts_with(prefix))
}

/// Whether a file only accompanies a sheet file, so that no search and no glob is to find it.
pub(crate) fn is_side_file(file: &FileName) -> bool {
    is_lock_file(file) || is_conflict_copy(file)
}

/// Whether a spreadsheet program has a file open, going by its lock file.
pub(crate) fn is_open_elsewhere(files: &dyn Files, file: &FileName) -> bool {
    let name = file.base();
    // Office drops the first two characters of a long name.
    let shortened: String = name.chars().skip(2).collect();
    let locks = [
        format!("~${name}"),
        format!("~${shortened}"),
        format!(".~lock.{name}#"),
    ];
    locks.iter().any(|lock| files.exists(&file.sibling(lock)))
}
