//! Reads a sheet file, whatever its format.

use std::io;

use super::book::Book;
use super::guard::guarded;
use super::locks::is_open_elsewhere;
use super::request::Request;
use super::result::Read;
use super::workbook::fix_marks::report_stale_results;
use super::{limits, sniff};
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::diagnostic::{Hint, Rule};
use crate::files::{EntryKind, Files};

/// Windows's `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`: another program holds the file.
const WINDOWS_LOCK_ERRORS: [i32; 2] = [32, 33];

/// Reads one of the files.
pub(super) fn read(files: &dyn Files, request: &Request<'_>) -> Read<Book> {
    let book = read_bytes(files, request).and_then(|bytes| parse(&bytes, request));
    book.map_err(|finding| {
        if finding.rule == Rule::UnreadableFile && is_open_elsewhere(files, request.file) {
            Box::new(finding.with_hint(Hint::OpenElsewhere))
        } else {
            finding
        }
    })
}

/// Reads the bytes of a file.
pub(crate) fn parse(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    guarded(request, || {
        let format = sniff::format_of(bytes, request)?;
        let mut book = (format.read)(bytes, request)?;
        report_stale_results(&mut book, bytes, request);
        Ok(book)
    })
}

pub(crate) fn read_bytes(files: &dyn Files, request: &Request<'_>) -> Read<Vec<u8>> {
    let unopened = |error| request.failure(why_unopened(&error));
    let metadata = files.metadata(request.file).map_err(unopened)?;
    if metadata.kind != EntryKind::File {
        return Err(request.failure(UnreadableFile::NotAFile));
    }
    limits::check_file_size(metadata.len).map_err(|limit| request.failure(limit))?;
    files.read(request.file).map_err(unopened)
}

fn why_unopened(error: &io::Error) -> UnreadableFile {
    let is_lock_error = |code| cfg!(windows) && WINDOWS_LOCK_ERRORS.contains(&code);
    if error.kind() == io::ErrorKind::NotFound {
        UnreadableFile::Missing
    } else if error.raw_os_error().is_some_and(is_lock_error) {
        UnreadableFile::Locked
    } else {
        UnreadableFile::CannotOpen {
            error: error.to_string(),
        }
    }
}
