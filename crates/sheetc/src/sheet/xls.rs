//! Excel 97-2003 workbooks. calamine reads the values; it does not tell number formats, so those are
//! taken from the records here.

use std::{
    collections::HashMap,
    io::{Cursor, Read as _},
    sync::{Mutex, PoisonError},
};

use calamine::{Data, DataRef, Reader, Xls, XlsError, XlsOptions};

use super::cell::DateSystem;
use super::grid::Merge;
use super::number_format::{NumberFormat, Styles};
use super::{Book, Grid, Read, Request, Tab, limits, xlsx};
use crate::diagnostic::Location;

const END: u16 = 0x000A;
const FORMULA: u16 = 0x0006;
const PASSWORD: u16 = 0x002F;
const SHEET: u16 = 0x0085;
const NUMBER_RUN: u16 = 0x00BD;
const STYLE: u16 = 0x00E0;
const NUMBER: u16 = 0x0203;
const SHORT_NUMBER: u16 = 0x027E;
const FORMAT: u16 = 0x041E;
const START: u16 = 0x0809;

/// calamine holds an xls sheet as a full rectangle, up to a gigabyte of it, so they take turns.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub(super) fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let stream = stream(bytes).ok_or_else(|| request.cut_short())?;
    if records(&stream).any(|(kind, _)| kind == PASSWORD) {
        return Err(request.protected());
    }
    let mut options = XlsOptions::default();
    options.max_cells = limits::XLS_AREA;
    let mut workbook =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            XlsError::CellLimitExceeded { .. } => {
                limits::xls_too_spread(Location::file(request.file))
            }
            error => request.damaged(&error),
        })?;
    let (styles, starts) = globals(&stream);
    let starts: HashMap<String, usize> = workbook
        .sheets_metadata()
        .iter()
        .map(|sheet| sheet.name.clone())
        .zip(starts)
        .collect();
    let system = DateSystem::of(workbook.has_1904_epoch());
    Ok(Book::read(
        Tab::worksheets(workbook.sheets_metadata()),
        request,
        |tab| {
            let name = tab.name.as_deref().unwrap_or_default();
            let formats = cell_formats(
                starts
                    .get(name)
                    .and_then(|start| stream.get(*start..))
                    .unwrap_or_default(),
                &styles,
            );
            let range = workbook
                .worksheet_range(name)
                .map_err(|error| request.damaged(&error))?;
            let ((top, left), mut grid) = (
                range.start().unwrap_or_default(),
                Grid::new(request.file, tab.name.clone()),
            );
            for (row, col, value) in range.used_cells() {
                let at = (top + row as u32, left + col as u32);
                xlsx::push(
                    &mut grid,
                    at,
                    &borrowed(value),
                    formats.get(&at).copied().unwrap_or(NumberFormat::GENERAL),
                    system,
                )?;
            }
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

fn borrowed(value: &Data) -> DataRef<'_> {
    match value {
        Data::Empty => DataRef::Empty,
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::Bool(truth) => DataRef::Bool(*truth),
        Data::DateTime(serial) => DataRef::DateTime(*serial),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::SharedString(text)
        }
    }
}

fn stream(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    let name = ["Workbook", "Book"]
        .into_iter()
        .find(|name| container.exists(name))?;
    let mut content = Vec::new();
    container
        .open_stream(name)
        .ok()?
        .take(bytes.len() as u64)
        .read_to_end(&mut content)
        .ok()?;
    Some(content)
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    bytes
        .get(at..)?
        .first_chunk()
        .map(|bytes| u16::from_le_bytes(*bytes))
}

/// The records of the part of the stream that starts here, with those of its charts.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0_usize;
    std::iter::from_fn(move || {
        let (kind, length) = (word(stream, 0)?, usize::from(word(stream, 2)?));
        let body = stream.get(4..4 + length)?;
        depth = (depth + usize::from(kind == START)).saturating_sub(usize::from(kind == END));
        stream = if depth == 0 {
            &[]
        } else {
            &stream[4 + length..]
        };
        Some((kind, body))
    })
}

/// The workbook's styles, and where each of its sheets starts.
fn globals(stream: &[u8]) -> (Styles, Vec<usize>) {
    let (mut styles, mut starts) = (Styles::default(), Vec::new());
    let is_unicode = word(stream, 4) == Some(0x0600);
    for (kind, body) in records(stream) {
        let code = || match body
            .get(if is_unicode { 4.. } else { 2.. })
            .unwrap_or_default()
        {
            [flags, wide @ ..] if is_unicode && flags & 1 == 1 => encoding_rs::UTF_16LE
                .decode_without_bom_handling(wide)
                .0
                .into_owned(),
            narrow => narrow
                .iter()
                .skip(1)
                .map(|byte| char::from(*byte))
                .collect(),
        };
        match (kind, word(body, 0), word(body, 2)) {
            (FORMAT, Some(id), _) => styles.define(id, &code()),
            (STYLE, _, Some(id)) => styles.add(id),
            (SHEET, Some(low), Some(high)) => {
                starts.push(usize::from(high) << 16 | usize::from(low))
            }
            _ => {}
        }
    }
    (styles, starts)
}

/// The format of each number whose format says something.
fn cell_formats(sheet: &[u8], styles: &Styles) -> HashMap<(u32, u32), NumberFormat> {
    let mut formats = HashMap::new();
    for (kind, body) in records(sheet)
        .filter(|(kind, _)| [NUMBER, SHORT_NUMBER, FORMULA, NUMBER_RUN].contains(kind))
    {
        let Some((row, first)) = word(body, 0).zip(word(body, 2)) else {
            continue;
        };
        for step in 0..if kind == NUMBER_RUN {
            body.len().saturating_sub(6) / 6
        } else {
            1
        } {
            let format = word(body, 4 + 6 * step)
                .map(|style| styles.format(style.into()))
                .filter(|format| *format != NumberFormat::GENERAL);
            formats.extend(
                format.map(|format| ((row.into(), u32::from(first) + step as u32), format)),
            );
        }
    }
    formats
}
