//! File bytes to cells with absolute addresses. This stage knows nothing of schemas.

mod cell;
mod delimited;
mod encoding;
mod grid;
mod limits;
mod number_format;
mod xlsx;

use std::{io, path::Path, sync::Arc};

pub(crate) use self::cell::{Cell, NumberLook};
pub(crate) use self::encoding::Encoding;
pub(crate) use self::grid::{Grid, Row, RowAt};
use crate::diagnostic::{FileName, Finding, Location, Rule, Text, text};

/// A value, or the finding that says why there is none.
pub(crate) type Read<T> = Result<T, Box<Finding>>;

/// What a project may say about a text file instead of having it guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TextOptions {
    pub(crate) encoding: Option<Encoding>,
    pub(crate) delimiter: Option<u8>,
}

/// A sheet as its workbook lists it. A text file has one, with no name.
#[derive(Clone, Debug)]
pub(crate) struct Tab {
    pub(crate) name: Option<Arc<str>>,
    pub(crate) hidden: bool,
}

/// A file's sheets.
pub(crate) struct Book {
    pub(crate) tabs: Vec<Tab>,
    /// The cells of each tab that was asked for.
    pub(crate) grids: Vec<Option<Read<Arc<Grid>>>>,
}

impl Book {
    fn read(tabs: Vec<Tab>, request: &Request<'_>, mut read: impl FnMut(&Tab) -> Read<Grid>) -> Self {
        let grids =
            (0..tabs.len()).map(|at| (request.wanted)(&tabs, at).then(|| read(&tabs[at]).map(Arc::new))).collect();
        Self { tabs, grids }
    }
}

/// What to read of a file.
pub(crate) struct Request<'a> {
    pub(crate) file: &'a FileName,
    pub(crate) text: TextOptions,
    /// Whether the tab at this position is needed.
    pub(crate) wanted: &'a (dyn Fn(&[Tab], usize) -> bool + Sync),
}

impl Request<'_> {
    fn unreadable(&self, message: Text) -> Box<Finding> {
        Box::new(Finding::new(Rule::UnreadableFile, Location::file(self.file), message))
    }
}

type Reader = fn(&[u8], &Request<'_>) -> Read<Book>;

/// The reader for each extension.
const FORMATS: &[(&str, Reader)] = &[
    ("xlsx", xlsx::read),
    ("xlsm", xlsx::read),
    ("csv", delimited::read),
    ("tsv", delimited::read),
    ("txt", delimited::read),
];

/// Whether a file is one that a spreadsheet program keeps beside an open document.
pub(crate) fn is_lock_file(file: &FileName) -> bool {
    ["~$", ".~lock.", "._"].iter().any(|start| file.base().starts_with(start))
}

/// Reads a file of the project whose folder is `root`.
pub(crate) fn read(root: &Path, request: &Request<'_>) -> Read<Book> {
    let path = root.join(request.file.as_str());
    let fail = |error: io::Error| {
        request.unreadable(match error.kind() {
            io::ErrorKind::NotFound => text!("the file does not exist", "파일이 없습니다"),
            _ => text!("the file cannot be opened: {error}", "파일을 열 수 없습니다: {error}"),
        })
    };
    if path.metadata().map_err(fail)?.len() > limits::FILE_BYTES {
        return Err(limits::file_too_large(Location::file(request.file)));
    }
    parse(&std::fs::read(&path).map_err(fail)?, request)
}

/// Reads the bytes of a file.
pub(crate) fn parse(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let extension = request.file.extension();
    let Some((_, reader)) = FORMATS.iter().find(|(known, _)| *known == extension) else {
        let known = crate::diagnostic::listed(FORMATS.iter().map(|(known, _)| known));
        return Err(request.unreadable(text!(
            "this is not a kind of file that holds sheets; save it as one of {known}",
            "시트 파일이 아닙니다. 다음 형식 중 하나로 저장하세요: {known}"
        )));
    };
    reader(bytes, request)
}
