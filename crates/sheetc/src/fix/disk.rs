//! Replaces a sheet file in one step, or says why it may not be replaced.

use std::{fs, io, io::Write, path::Path};

use crate::diagnostic::{FileName, Text, text};
use crate::files::Disk;
use crate::{output, sheet};

fn failed(error: io::Error) -> Text {
    text!(
        "the file cannot be written ({error})",
        "파일에 쓸 수 없습니다({error})"
    )
}

fn is_open_elsewhere(path: &Path) -> bool {
    let folder = Disk::new(path.parent().unwrap_or(path));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    sheet::is_open_elsewhere(&folder, &FileName::new(&name))
}

/// Refuses a file that is read-only, or that a spreadsheet program would later save over.
pub(super) fn ready(path: &Path) -> Result<(), Text> {
    let real = path.canonicalize().map_err(failed)?;
    if is_open_elsewhere(path) || is_open_elsewhere(&real) {
        return Err(text!(
            "the file is open in Excel or LibreOffice",
            "파일이 Excel이나 LibreOffice에서 열려 있습니다"
        ));
    }
    if real.metadata().map_err(failed)?.permissions().readonly() {
        return Err(text!("the file is read-only", "읽기 전용 파일입니다"));
    }
    Ok(())
}

/// Puts `new` in place of the file, or of a link's target, provided that it still holds `original`.
pub(super) fn replace(path: &Path, original: &[u8], new: &[u8]) -> Result<(), Text> {
    let real = path.canonicalize().map_err(failed)?;
    // A rename needs only the folder's permission, so the file's own is tried first.
    let metadata = fs::File::options()
        .write(true)
        .open(&real)
        .and_then(|file| file.metadata())
        .map_err(failed)?;
    let mut staged = output::staged_beside(&real).map_err(|_| {
        text!(
            "the file's folder cannot be written",
            "파일이 있는 폴더에 쓸 수 없습니다"
        )
    })?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only a privileged user may give a file away; others can at most keep its group.
        let own = |user| fchown(staged.as_file(), user, Some(metadata.gid()));
        own(Some(metadata.uid())).or_else(|_| own(None)).ok();
    }
    staged
        .as_file()
        .set_permissions(metadata.permissions())
        .map_err(failed)?;
    staged
        .write_all(new)
        .and_then(|()| staged.as_file().sync_all())
        .map_err(failed)?;
    ready(path)?;
    if fs::read(&real).map_err(failed)? != original {
        return Err(text!(
            "the file has changed since it was checked",
            "검사한 뒤에 파일이 바뀌었습니다"
        ));
    }
    staged.persist(&real).map_err(|error| failed(error.error))?;
    // Not every system can flush a folder, and the file is whole either way.
    real.parent().and_then(|folder| {
        fs::File::open(folder)
            .and_then(|folder| folder.sync_all())
            .ok()
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_that_was_saved_meanwhile_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        std::fs::write(&path, "saved").unwrap();
        assert!(
            super::replace(&path, b"older", b"fixed")
                .unwrap_err()
                .en
                .contains("has changed")
        );
        assert_eq!(std::fs::read(&path).unwrap(), b"saved");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
