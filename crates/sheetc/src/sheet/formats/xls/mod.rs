//! Excel 97-2003 workbooks. calamine reads the values; it does not tell number formats, so those are
//! taken from the records here.

mod damaged_cells;
mod number_formats;
mod packing;
mod records;

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, Reader, Xls, XlsError, XlsOptions};

use self::number_formats::read_styles;
use self::packing::Packing;
pub(in crate::sheet) use self::records::is_before_excel_5;
use self::records::{file_of, has_unicode_text, is_encrypted, sheet_starts, workbook_stream};
use super::input_format::{InputFormat, Signature};
use crate::diagnostic::facts::file_limit::FileLimit;
use crate::diagnostic::facts::unreadable_file::UnreadableFile;
use crate::diagnostic::facts::unusable_cell::UnusableCell;
use crate::sheet::book::Book;
use crate::sheet::cell::Cell;
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::calamine_values::{borrowed, merge_of, push_value, worksheets};
use crate::sheet::workbook::dates::DateSystem;
use crate::sheet::workbook::styles::Styles;

pub(super) const FORMAT: InputFormat = InputFormat {
    extensions: &["xls"],
    signature: Signature::CompoundFile,
    read,
};

/// The code page that stands in for an unknown one. Since Excel 97 text is Unicode whatever the
/// code page. Before, this one reads ASCII and shows what else there is as undecodable.
const UTF_8_CODE_PAGE: u16 = 65001;

const PAST_AREA: FileLimit = FileLimit::XlsArea {
    most: limits::XLS_AREA,
};

fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let stream = readable_stream(bytes).map_err(|why| request.failure(why))?;
    let mut packed = stream.clone();
    let packing = Packing::pack(&stream, &mut packed);
    let packing = packing.ok_or_else(|| request.failure(UnreadableFile::Truncated))?;
    if packing.saved_area() > limits::XLS_AREA {
        return Err(request.failure(PAST_AREA));
    }
    let file = file_of(&packed).map_err(|error| request.damaged(error))?;
    drop(packed);

    let mut opened = open(&file, None);
    // The container has just been made, so the only such error left is an unknown code page.
    let has_unknown_code_page = matches!(opened, Err(XlsError::Cfb(_)));
    if has_unknown_code_page {
        opened = open(&file, Some(UTF_8_CODE_PAGE));
    }
    let workbook = opened.map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => request.failure(PAST_AREA),
        error => request.damaged(error),
    })?;
    let sheets = workbook.sheets_metadata();
    let tabs = worksheets(sheets);
    let names = sheets.iter().map(|sheet| sheet.name.clone());
    let mut reader = XlsReader {
        request: *request,
        starts: names.zip(sheet_starts(&stream)).collect(),
        styles: read_styles(&stream),
        reads_only_ascii: has_unknown_code_page && !has_unicode_text(&stream),
        packing,
        workbook,
    };
    Ok(Book::read(tabs, request, |tab| reader.read_sheet(tab)))
}

fn readable_stream(bytes: &[u8]) -> Result<Vec<u8>, UnreadableFile> {
    let stream = workbook_stream(bytes).ok_or(UnreadableFile::Truncated)?;
    if is_before_excel_5(&stream) {
        return Err(UnreadableFile::TooOld);
    }
    if is_encrypted(&stream) {
        return Err(UnreadableFile::PasswordProtected);
    }
    Ok(stream)
}

fn open(file: &[u8], code_page: Option<u16>) -> Result<Xls<Cursor<&[u8]>>, XlsError> {
    let mut options = XlsOptions::default();
    options.max_cells = limits::XLS_AREA;
    options.force_codepage = code_page;
    Xls::new_with_options(Cursor::new(file), options)
}

struct XlsReader<'a> {
    request: Request<'a>,
    /// Where each sheet's records start in the stream, by its name.
    starts: HashMap<String, usize>,
    styles: Styles,
    reads_only_ascii: bool,
    packing: Packing,
    workbook: Xls<Cursor<&'a [u8]>>,
}

impl XlsReader<'_> {
    fn read_sheet(&mut self, tab: &Tab) -> Read<Grid> {
        let name = tab.name_or_empty();
        let start = self.starts.get(name);
        let start = *start.ok_or_else(|| self.request.missing_part(tab))?;
        let system = DateSystem::of(self.workbook.has_1904_epoch());
        let range = self.workbook.worksheet_range(name);
        let range = range.map_err(|error| self.request.damaged(error))?;
        let mut grid = GridBuilder::new(self.request.file, tab.name.clone());
        for (slot, saved) in self.packing.cells(start) {
            let row = u32::from(saved.row);
            let col = u32::from(saved.col);
            match range.get_value(slot).unwrap_or(&Data::Empty) {
                // calamine leaves out a cell whose shared text does not exist, and is not given
                // one that is damaged in another way.
                Data::Empty if saved.needs_value => grid.push(row, col, Cell::DAMAGED)?,
                Data::String(text) if self.reads_only_ascii && !text.is_ascii() => {
                    grid.push(row, col, Cell::Unusable(UnusableCell::UnknownCodePage))?;
                }
                value => {
                    let format = self.styles.format(saved.style.into());
                    push_value(&mut grid, (row, col), &borrowed(value), format, system)?;
                }
            }
        }
        let areas = self.workbook.merge_cells_by_sheet_name(name);
        grid.add_merges(areas.unwrap_or_default().into_iter().filter_map(merge_of));
        grid.check_counts(0)?;
        Ok(grid.finish())
    }
}
