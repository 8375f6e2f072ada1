//! Excel 97-2003 workbooks. calamine reads the values; it does not tell number formats, so those are
//! taken from the records here.

mod number_formats;
mod records;

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use calamine::{Reader, Xls, XlsError, XlsOptions};

use self::number_formats::{cell_formats, read_styles};
use self::records::{is_encrypted, sheet_starts, workbook_stream};
use super::input_format::{InputFormat, Signature};
use crate::diagnostic::facts::file_limit::FileLimit;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::sheet::book::Book;
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::calamine_values::{borrowed, merge_of, push_value, worksheets};
use crate::sheet::workbook::dates::DateSystem;
use crate::sheet::workbook::number_format::NumberFormat;
use crate::sheet::workbook::styles::Styles;

pub(super) const FORMAT: InputFormat = InputFormat {
    extensions: &["xls"],
    signature: Signature::CompoundFile,
    read,
};

/// calamine holds an xls sheet as a full rectangle, up to a gigabyte of it, so they take turns.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let stream = workbook_stream(bytes);
    let stream = stream.ok_or_else(|| request.failure(UnreadableFile::Truncated))?;
    if is_encrypted(&stream) {
        return Err(request.failure(UnreadableFile::PasswordProtected));
    }
    let workbook = open_within_limit(bytes, request)?;
    let sheets = workbook.sheets_metadata();
    let tabs = worksheets(sheets);
    let names = sheets.iter().map(|sheet| sheet.name.clone());
    let mut reader = XlsReader {
        request: *request,
        starts: names.zip(sheet_starts(&stream)).collect(),
        styles: read_styles(&stream),
        stream,
        workbook,
    };
    Ok(Book::read(tabs, request, |tab| reader.read_sheet(tab)))
}

fn open_within_limit<'a>(bytes: &'a [u8], request: &Request<'_>) -> Read<Xls<Cursor<&'a [u8]>>> {
    let most = limits::XLS_AREA;
    let mut options = XlsOptions::default();
    options.max_cells = most;
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => request.failure(FileLimit::XlsArea { most }),
        error => request.damaged(error),
    })
}

struct XlsReader<'a> {
    request: Request<'a>,
    stream: Vec<u8>,
    /// Where each sheet's records start in the stream, by its name.
    starts: HashMap<String, usize>,
    styles: Styles,
    workbook: Xls<Cursor<&'a [u8]>>,
}

impl XlsReader<'_> {
    fn read_sheet(&mut self, tab: &Tab) -> Read<Grid> {
        let name = tab.name_or_empty();
        let formats = cell_formats(self.records_of(name).unwrap_or_default(), &self.styles);
        let system = DateSystem::of(self.workbook.has_1904_epoch());
        let range = self.workbook.worksheet_range(name);
        let range = range.map_err(|error| self.request.damaged(error))?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = GridBuilder::new(self.request.file, tab.name.clone());
        for (row, col, value) in range.used_cells() {
            let position = (top + row as u32, left + col as u32);
            let format = formats.get(&position).unwrap_or(&NumberFormat::GENERAL);
            push_value(&mut grid, position, &borrowed(value), *format, system)?;
        }
        let areas = self.workbook.merge_cells_by_sheet_name(name);
        grid.add_merges(areas.unwrap_or_default().into_iter().filter_map(merge_of));
        Ok(grid.finish())
    }

    fn records_of(&self, sheet: &str) -> Option<&[u8]> {
        self.stream.get(*self.starts.get(sheet)?..)
    }
}
