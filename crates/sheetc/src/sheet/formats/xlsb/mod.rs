//! Excel's binary workbooks. calamine streams the values; it does not tell number formats, so those
//! are taken from the records here, while the parts are measured.

mod cell_records;
mod number_formats;
mod records;
mod tables;

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Reader, Xlsb, XlsbError};
use quick_xml::escape::escape;

use self::cell_records::RecordCursor;
use self::number_formats::{FormattedCell, SheetFormats, read_styles};
use self::records::{each_record, wide_text};
use super::input_format::{InputFormat, Signature};
use crate::sheet::book::Book;
use crate::sheet::cell::Cell;
use crate::sheet::grid::{Grid, GridBuilder};
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::archive_bytes::ArchiveBytes;
use crate::sheet::workbook::calamine_values::{push_value, worksheets};
use crate::sheet::workbook::dates::DateSystem;
use crate::sheet::workbook::number_format::NumberFormat;
use crate::sheet::workbook::package::Package;
use crate::sheet::workbook::relationships::{Relationship, relationships, target_of};
use crate::sheet::workbook::styles::Styles;

pub(super) const FORMAT: InputFormat = InputFormat {
    extensions: &["xlsb"],
    signature: Signature::ZipWithPart(MAIN_PART),
    read,
};

const MAIN_PART: &str = "xl/workbook.bin";
const LINKS_PART: &str = "xl/_rels/workbook.bin.rels";

/// `BrtBundleSh`, the record that lists a sheet.
const SHEET_RECORD: usize = 156;
/// In that record, the sheet's visibility and its number come before the id of its link and its name.
const SHEET_LINK_OFFSET: usize = 8;

fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let mut package = Package::open(bytes, request)?;
    package.measure_shared_parts()?;
    let paths = sheet_paths(&mut package, request)?;
    let styles = read_styles(&mut package, request)?;
    let bytes = with_plain_links(&mut package)?;
    let workbook = Xlsb::new(Cursor::new(bytes)).map_err(|error| request.damaged(error))?;
    let mut tabs = worksheets(workbook.sheets_metadata());
    tables::add_tables(&mut tabs, &paths, &mut package, request);
    let mut reader = XlsbReader {
        request: *request,
        package,
        paths,
        styles,
        workbook,
    };
    Ok(Book::read(tabs, request, |tab| reader.read_sheet(tab)))
}

/// The archive with its links as calamine needs them: with no namespace prefix, and relative.
fn with_plain_links<'a>(package: &mut Package<'a>) -> Read<ArchiveBytes<'a>> {
    let written = package.small_part(LINKS_PART)?;
    let written = String::from_utf8_lossy(&written);
    if !written.contains(":Relationship") && !written.contains("/xl/") {
        return Ok(package.bytes());
    }
    let mut xml = "<Relationships>".to_owned();
    for link in relationships(package, MAIN_PART)? {
        let id = escape(&link.id);
        let target = escape(link.target.strip_prefix("xl/").unwrap_or(&link.target));
        xml += &format!(r#"<Relationship Id="{id}" Target="{target}"/>"#);
    }
    xml += "</Relationships>";
    package.with_part(LINKS_PART, xml.as_bytes())
}

struct XlsbReader<'a> {
    request: Request<'a>,
    package: Package<'a>,
    /// The path of each sheet's part, by its name.
    paths: HashMap<String, String>,
    styles: Styles,
    workbook: Xlsb<Cursor<ArchiveBytes<'a>>>,
}

impl XlsbReader<'_> {
    fn read_sheet(&mut self, tab: &Tab) -> Read<Grid> {
        let name = tab.name_or_empty();
        let request = &self.request;
        let path = self.paths.get(name);
        let path = path.ok_or_else(|| request.missing_part(tab))?.clone();
        let formats = SheetFormats::read(&mut self.package, &path, &self.styles, request)?;
        let mut grid = GridBuilder::new(request.file, tab.name.clone());
        grid.add_merges(formats.merges);
        grid.check_counts(formats.value_count)?;
        let rejected = self.read_values(name, formats.cells, &mut grid)?;
        if formats.has_bad_boolean || !rejected.is_empty() {
            self.mark_damaged(&path, &rejected, &mut grid)?;
        }
        Ok(grid.finish())
    }

    /// The formatted cells are in the order in which calamine gives the values. Returns the cells
    /// that it rejected, each by how many values come before it.
    fn read_values(
        &mut self,
        name: &str,
        formatted: Vec<FormattedCell>,
        grid: &mut GridBuilder,
    ) -> Read<Vec<usize>> {
        let damaged = |error| self.request.damaged(error);
        let system = DateSystem::of(self.workbook.has_1904_epoch());
        let mut formatted = formatted.into_iter().peekable();
        let mut cells = self
            .workbook
            .worksheet_cells_reader(name)
            .map_err(damaged)?;
        let mut rejected = Vec::new();
        for values_before in 0.. {
            let cell = match cells.next_cell() {
                Ok(Some(cell)) => cell,
                Ok(None) => break,
                Err(error) if is_about_a_value(&error) => {
                    formatted.next_if(|next| next.values_before == values_before);
                    rejected.push(values_before);
                    continue;
                }
                Err(error) => return Err(damaged(error)),
            };
            let format = formatted
                .next_if(|next| next.values_before == values_before)
                .map_or(NumberFormat::GENERAL, |next| next.format);
            push_value(grid, cell.get_position(), cell.get_value(), format, system)?;
        }
        Ok(rejected)
    }

    /// calamine reports a rejected cell without its address, so the records are gone through again.
    fn mark_damaged(&mut self, path: &str, rejected: &[usize], grid: &mut GridBuilder) -> Read<()> {
        let mut cursor = RecordCursor::default();
        let mut values_before = 0;
        let mut damaged = Vec::new();
        each_record(
            &mut self.package,
            path,
            limits::SHEET,
            &self.request,
            |record| {
                let Some(cell) = cursor.pass(record) else {
                    return;
                };
                if cell.is_bad_boolean() || rejected.binary_search(&values_before).is_ok() {
                    damaged.push(cell.position);
                }
                values_before += 1;
            },
        )?;
        for (row, col) in damaged {
            grid.push(row, col, Cell::DAMAGED)?;
        }
        Ok(())
    }
}

/// After one of these, calamine goes on with the next cell.
fn is_about_a_value(error: &XlsbError) -> bool {
    matches!(
        error,
        XlsbError::Unrecognized { .. } | XlsbError::CellError(_) | XlsbError::WideStr { .. }
    )
}

fn sheet_paths(package: &mut Package<'_>, request: &Request<'_>) -> Read<HashMap<String, String>> {
    let links = relationships(package, MAIN_PART)?;
    let mut paths = HashMap::new();
    each_record(package, MAIN_PART, limits::SMALL_PART, request, |record| {
        if record.kind == SHEET_RECORD
            && let Some((name, path)) = name_and_path(record.body, &links)
        {
            paths.insert(name, path.to_owned());
        }
    })?;
    Ok(paths)
}

fn name_and_path<'a>(body: &[u8], links: &'a [Relationship]) -> Option<(String, &'a str)> {
    let (link_id, rest) = wide_text(body.get(SHEET_LINK_OFFSET..)?)?;
    let (name, _) = wide_text(rest)?;
    Some((name, target_of(links, &link_id)?))
}
