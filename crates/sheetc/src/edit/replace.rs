//! Replaces a sheet file in one step, or says why it may not be replaced.

use std::fs::{self, File, Metadata};
use std::io::Write;
use std::path::Path;

use tempfile::NamedTempFile;

use super::refusal::Refusal;
use crate::diagnostic::FileName;
use crate::files::Disk;
use crate::{output, sheet};

/// Refuses a file that is read-only, or that a spreadsheet program would later save over.
pub(crate) fn check_replaceable(path: &Path) -> Result<(), Refusal> {
    let target = path.canonicalize()?;
    if is_open_elsewhere(path) || is_open_elsewhere(&target) {
        return Err(Refusal::OpenElsewhere);
    }
    if target.metadata()?.permissions().readonly() {
        return Err(Refusal::ReadOnly);
    }
    Ok(())
}

/// Puts `new` in place of the file, or of a link's target, provided that it still holds `original`.
pub(crate) fn replace_file(path: &Path, original: &[u8], new: &[u8]) -> Result<(), Refusal> {
    let target = path.canonicalize()?;
    let staged = stage(&target, new)?;
    // These checks come last, to leave as little time as possible for a save to slip in.
    check_replaceable(path)?;
    if fs::read(&target)? != original {
        return Err(Refusal::ChangedMeanwhile);
    }
    staged.persist(&target).map_err(|failure| failure.error)?;
    flush_folder_of(&target);
    Ok(())
}

/// A temporary file beside `target` that has its owner, its permissions and the new content.
pub(super) fn stage(target: &Path, content: &[u8]) -> Result<NamedTempFile, Refusal> {
    // A rename needs only the folder's permission, so the file's own is tried first.
    let metadata = File::options().write(true).open(target)?.metadata()?;
    let mut staged =
        output::staged_beside(target).map_err(|error| Refusal::FolderNotWritable(error.into()))?;
    keep_owner(staged.as_file(), &metadata);
    staged.as_file().set_permissions(metadata.permissions())?;
    staged.write_all(content)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// Only a privileged user may give a file away; others can at most keep its group.
#[cfg(unix)]
fn keep_owner(file: &File, original: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    let group = Some(original.gid());
    if fchown(file, Some(original.uid()), group).is_err() {
        fchown(file, None, group).ok();
    }
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

/// Not every system can flush a folder, and the file is whole either way.
pub(super) fn flush_folder_of(file: &Path) {
    if let Some(folder) = file.parent()
        && let Ok(folder) = File::open(folder)
    {
        folder.sync_all().ok();
    }
}

fn is_open_elsewhere(path: &Path) -> bool {
    let folder = Disk::new(path.parent().unwrap_or(path));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    sheet::is_open_elsewhere(&folder, &FileName::new(&name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_saved_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        fs::write(&path, "saved").unwrap();

        let outcome = replace_file(&path, b"older", b"fixed");

        assert!(matches!(outcome, Err(Refusal::ChangedMeanwhile)));
        assert_eq!(fs::read(&path).unwrap(), b"saved");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
