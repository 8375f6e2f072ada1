//! File bytes to cells with absolute addresses. This stage knows nothing of schemas.

mod cache;
mod cell;
mod delimited;
pub(crate) mod dialect;
pub(crate) mod encoding;
mod grid;
pub(crate) mod limits;
mod locks;
mod number_format;
mod ods;
pub(crate) mod package;
mod sniff;
mod text_habits;
mod walk;
mod xls;
mod xlsb;
pub(crate) mod xlsx;

use std::{io, sync::Arc};

pub(crate) use self::cache::{BookCache, BookKey, BookNeed};
pub(crate) use self::cell::{Cell, NumberLook};
#[cfg(test)]
pub(crate) use self::grid::Merge;
pub(crate) use self::grid::{Grid, Row, RowAt};
pub(crate) use self::locks::{is_lock_file, is_open_elsewhere};
pub(crate) use self::sniff::is_sheet_file;
pub(crate) use self::text_habits::{DecimalCommas, may_be_plain_text};
pub(crate) use self::walk::sheet_files;
use crate::diagnostic::{FileName, Finding, Hint, Location, Rule, Text, text};
use crate::files::{EntryKind, Files};
pub(crate) use crate::notation::text_options::TextOptions;

/// A value, or the finding that says why there is none.
pub(crate) type Read<T> = Result<T, Box<Finding>>;

/// A sheet as its workbook lists it. A text file has one, with no name.
#[derive(Clone, Debug)]
pub(crate) struct Tab {
    pub(crate) name: Option<Arc<str>>,
    pub(crate) hidden: bool,
}

impl Tab {
    /// Those of calamine's sheets that have cells.
    fn worksheets(sheets: &[calamine::Sheet]) -> Vec<Self> {
        let worksheets = sheets
            .iter()
            .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
        worksheets
            .map(|sheet| Self {
                name: Some(sheet.name.as_str().into()),
                hidden: sheet.visible != calamine::SheetVisible::Visible,
            })
            .collect()
    }
}

/// A file's sheets.
pub(crate) struct Book {
    pub(crate) tabs: Vec<Tab>,
    /// The cells of each tab that was asked for.
    pub(crate) grids: Vec<Option<Read<Arc<Grid>>>>,
}

impl Book {
    fn read(
        tabs: Vec<Tab>,
        request: &Request<'_>,
        mut read: impl FnMut(&Tab) -> Read<Grid>,
    ) -> Self {
        let grids = (0..tabs.len())
            .map(|at| {
                (request.wanted)(&tabs, at)
                    .then(|| request.guarded(|| read(&tabs[at])).map(Arc::new))
            })
            .collect();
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
        Box::new(Finding::legacy(
            Rule::UnreadableFile,
            Location::file(self.file),
            message,
        ))
    }

    fn damaged(&self, detail: &dyn std::fmt::Display) -> Box<Finding> {
        self.unreadable(text!(
            "the workbook is damaged ({detail}); open it and save it again",
            "통합 문서가 손상되었습니다({detail}). 열어서 다시 저장하세요"
        ))
    }

    fn cut_short(&self) -> Box<Finding> {
        self.unreadable(text!(
            "the workbook is truncated or damaged; it may not have been saved or copied completely",
            "통합 문서가 중간에 잘렸거나 손상되었습니다. 저장이나 복사가 끝나지 않았을 수 있습니다"
        ))
    }

    fn protected(&self) -> Box<Finding> {
        self.unreadable(text!(
            "the workbook is protected by a password; save it without one",
            "통합 문서에 암호가 걸려 있습니다. 암호 없이 저장하세요"
        ))
    }

    /// Turns a panic in a library into a finding, so that the other files are still checked.
    fn guarded<T>(&self, read: impl FnOnce() -> Read<T>) -> Read<T> {
        let outer = GUARDED.replace(true);
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read));
        GUARDED.set(outer);
        outcome.unwrap_or_else(|_| Err(self.damaged(&"its reader failed")))
    }
}

thread_local! {
    /// Whether a panic on this thread will become a finding, and so need not be printed.
    pub(crate) static GUARDED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

type Reader = fn(&[u8], &Request<'_>) -> Read<Book>;

/// Reads one of the files.
pub(crate) fn read(files: &dyn Files, request: &Request<'_>) -> Read<Book> {
    let fail =
        |error: io::Error| {
            // These are Windows's codes for a file that another program holds.
            let is_held = cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33));
            request.unreadable(match error.kind() {
            io::ErrorKind::NotFound => text!("the file does not exist", "파일이 없습니다"),
            _ if is_held => text!(
                "the file is locked by Excel or another program; close it there",
                "Excel이나 다른 프로그램이 파일을 잠그고 있습니다. 그 프로그램에서 파일을 닫으세요"
            ),
            _ => text!("the file cannot be opened: {error}", "파일을 열 수 없습니다: {error}"),
        })
        };
    let book = files
        .metadata(request.file)
        .map_err(fail)
        .and_then(|file| match file.len {
            _ if file.kind != EntryKind::File => Err(request.unreadable(text!(
                "this is a folder or a device, not a file",
                "파일이 아니라 폴더나 장치입니다"
            ))),
            ..=limits::FILE_BYTES => parse(&files.read(request.file).map_err(fail)?, request),
            _ => Err(limits::file_too_large(Location::file(request.file))),
        });
    book.map_err(|mut finding| {
        if finding.rule == Rule::UnreadableFile && is_open_elsewhere(files, request.file) {
            *finding = finding.with_hint(Hint::OpenElsewhere);
        }
        finding
    })
}

/// Reads the bytes of a file.
pub(crate) fn parse(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    request.guarded(|| sniff::reader(bytes, request)?(bytes, request))
}
