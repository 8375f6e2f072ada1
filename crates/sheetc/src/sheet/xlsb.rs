//! Excel's binary workbooks. calamine streams the values; it does not tell number formats, so those
//! are taken from the records here, while the parts are measured.

use std::{collections::HashMap, io::Cursor};

use calamine::{Reader, Xlsb};

use super::cell::DateSystem;
use super::grid::Merge;
use super::number_format::{NumberFormat, Styles};
use super::package::Package;
use super::{Book, Grid, Read, Request, Tab, limits, xlsx};
use crate::diagnostic::Location;

const ROW: usize = 0;
const NUMBERS: [usize; 3] = [2, 5, 9];
const FORMAT: usize = 44;
const STYLE: usize = 47;
const SHEET: usize = 156;
const CELL_STYLES_START: usize = 617;

pub(super) fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let mut package = Package::open(bytes, request)?;
    package.measure_shared_parts()?;
    let (parts, styles) = (
        sheet_parts(&mut package, request)?,
        styles(&mut package, request)?,
    );
    let mut workbook = Xlsb::new(Cursor::new(bytes)).map_err(|error| request.damaged(&error))?;
    let system = DateSystem::of(workbook.has_1904_epoch());
    Ok(Book::read(
        Tab::worksheets(workbook.sheets_metadata()),
        request,
        |tab| {
            let name = tab.name.as_deref().unwrap_or_default();
            let mut grid = Grid::new(request.file, tab.name.clone());
            let part = parts
                .get(name)
                .ok_or_else(|| request.damaged(&format_args!("the sheet {name} has no part")))?;
            let mut formats = cell_formats(&mut package, part, &styles, &grid, request)?
                .into_iter()
                .peekable();
            let mut cells = workbook
                .worksheet_cells_reader(name)
                .map_err(|error| request.damaged(&error))?;
            while let Some(cell) = cells.next_cell().map_err(|error| request.damaged(&error))? {
                let format = formats
                    .next_if(|(at, _)| *at == cell.get_position())
                    .map_or(NumberFormat::GENERAL, |(_, format)| format);
                xlsx::push(
                    &mut grid,
                    cell.get_position(),
                    cell.get_value(),
                    format,
                    system,
                )?;
            }
            drop(cells);
            grid.merges = workbook
                .merge_cells_by_sheet_name(name)
                .unwrap_or_default()
                .iter()
                .filter_map(Merge::of)
                .collect();
            Ok(grid.finish())
        },
    ))
}

/// A number of seven bits to a byte, and what follows it.
fn varint(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let length = bytes
        .iter()
        .take(4)
        .position(|byte| byte & 0x80 == 0)
        .or((bytes.len() >= 4).then_some(3))?
        + 1;
    Some((
        bytes[..length]
            .iter()
            .rev()
            .fold(0, |sum, byte| sum << 7 | usize::from(byte & 0x7F)),
        &bytes[length..],
    ))
}

fn each_record(
    package: &mut Package<'_>,
    path: &str,
    limit: limits::Inflation,
    request: &Request<'_>,
    mut visit: impl FnMut(usize, &[u8]),
) -> Read<()> {
    let (Some(part), mut pending, mut oversized) = (package.find(path), Vec::new(), false) else {
        return Ok(());
    };
    package.scan(part, limit, |piece| {
        pending.extend(if oversized { &[] } else { piece });
        let mut rest = &pending[..];
        while let Some((kind, (length, after))) =
            varint(rest).and_then(|(kind, after)| Some((kind, varint(after)?)))
        {
            oversized |= length > limits::XML_RUN;
            let Some((body, after)) = after.split_at_checked(length) else {
                break;
            };
            visit(kind, body);
            rest = after;
        }
        let used = pending.len() - rest.len();
        pending.drain(..used);
    })?;
    if oversized {
        Err(limits::run_too_long(Location::file(request.file)))
    } else {
        Ok(())
    }
}

fn number(bytes: &[u8], at: usize, width: usize) -> Option<u32> {
    Some(
        bytes
            .get(at..at + width)?
            .iter()
            .rev()
            .fold(0, |sum, byte| sum << 8 | u32::from(*byte)),
    )
}

/// A counted UTF-16 text, and what follows it.
fn wide(bytes: &[u8]) -> Option<(String, &[u8])> {
    let (text, rest) = bytes
        .get(4..)?
        .split_at_checked((number(bytes, 0, 4)? as usize).checked_mul(2)?)?;
    Some((
        encoding_rs::UTF_16LE
            .decode_without_bom_handling(text)
            .0
            .into_owned(),
        rest,
    ))
}

/// The path of each sheet's part, by its name.
fn sheet_parts(package: &mut Package<'_>, request: &Request<'_>) -> Read<HashMap<String, String>> {
    let (links, mut parts) = (package.relationships("xl/workbook.bin")?, HashMap::new());
    each_record(
        package,
        "xl/workbook.bin",
        limits::SMALL_PART,
        request,
        |kind, body| {
            let sheet = || {
                let (id, rest) = wide(body.get(8..)?)?;
                Some((
                    wide(rest)?.0,
                    links.iter().find(|[own, ..]| *own == id)?[2].clone(),
                ))
            };
            parts.extend((kind == SHEET).then(sheet).flatten());
        },
    )?;
    Ok(parts)
}

fn styles(package: &mut Package<'_>, request: &Request<'_>) -> Read<Styles> {
    let (mut styles, mut of_cells) = (Styles::default(), false);
    each_record(
        package,
        "xl/styles.bin",
        limits::SMALL_PART,
        request,
        |kind, body| match (kind, number(body, 0, 2), number(body, 2, 2)) {
            (CELL_STYLES_START, ..) => of_cells = true,
            (FORMAT, Some(id), Some(_)) => {
                styles.define(id as u16, &wide(&body[2..]).unwrap_or_default().0)
            }
            (STYLE, _, Some(id)) if of_cells => styles.add(id as u16),
            _ => {}
        },
    )?;
    Ok(styles)
}

type Formats = Vec<((u32, u32), NumberFormat)>;

/// The format of each number whose format says something, in the order of the cells.
fn cell_formats(
    package: &mut Package<'_>,
    path: &str,
    styles: &Styles,
    grid: &Grid,
    request: &Request<'_>,
) -> Read<Formats> {
    let (mut formats, mut row, mut next_col, mut count) = (Vec::new(), 0, 0_u32, 0);
    each_record(package, path, limits::SHEET, request, |kind, body| {
        // Kinds 12 to 18 are the short forms of 1 to 7, which leave out the column.
        let (kind, col, style) = match kind {
            ROW => return (row, next_col) = (number(body, 0, 4).unwrap_or(row), 0),
            1..=11 => (
                kind,
                number(body, 0, 4).unwrap_or(next_col),
                number(body, 4, 3),
            ),
            12..=18 => (kind - 11, next_col, number(body, 0, 3)),
            _ => return,
        };
        (next_col, count) = (col.saturating_add(1), count + usize::from(kind > 1));
        let format = style
            .filter(|_| NUMBERS.contains(&kind) && count <= limits::CELLS)
            .map(|style| styles.format(style as usize));
        formats.extend(
            format
                .filter(|format| *format != NumberFormat::GENERAL)
                .map(|format| ((row, col), format)),
        );
    })?;
    limits::check_counts(grid, count).map(|()| formats)
}
