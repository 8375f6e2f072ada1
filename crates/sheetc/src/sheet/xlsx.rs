//! Excel workbooks, through calamine's streaming reader.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{collections::HashMap, io, io::Cursor};

use calamine::{DataRef, Reader, Xlsx};
use memchr::memmem;

use super::cell::DateSystem;
use super::grid::Merge;
use super::number_format::NumberFormat;
use super::package::{Package, attribute, elements};
use super::{Book, Cell, Grid, Read, Request, Tab, limits};
use crate::diagnostic::Address;

type Workbook<'a> = Xlsx<Stoppable<'a>>;

/// From this inflated size on, a sheet is measured on a thread of its own while it is read.
const LARGE: u64 = 4 << 20;

/// A workbook's bytes, which end as soon as a sheet is found to be past a limit.
struct Stoppable<'a> {
    bytes: Cursor<&'a [u8]>,
    stop: &'a AtomicBool,
}

impl io::Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.stop.load(Ordering::Relaxed) {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.bytes.read(buffer)
        }
    }
}

impl io::Seek for Stoppable<'_> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

/// What a workbook's own part says.
pub(crate) struct Outline {
    /// The part of each sheet, by its name.
    pub(crate) parts: HashMap<String, usize>,
    /// Whether its writer asked for it to be calculated, as those do that cannot calculate.
    awaits_calculation: bool,
}

pub(crate) fn outline(package: &mut Package<'_>) -> Read<Outline> {
    let main = package.main_part()?;
    let (xml, links) = (package.small_part(&main)?, package.relationships(&main)?);
    let part = |id: String| package.find(&links.iter().find(|[own, ..]| *own == id)?[2]);
    let parts = elements(&xml, "sheet")
        .iter()
        .filter_map(|sheet| Some((attribute(sheet, "name")?, part(attribute(sheet, "id")?)?)))
        .collect();
    let awaits_calculation = elements(&xml, "calcPr").iter().any(|settings| {
        matches!(
            attribute(settings, "fullCalcOnLoad").as_deref(),
            Some("1" | "true")
        )
    });
    Ok(Outline {
        parts,
        awaits_calculation,
    })
}

pub(super) fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let mut package = Package::open(bytes, request)?;
    package.measure_shared_parts()?;
    let outline = outline(&mut package)?;
    let stop = AtomicBool::new(false);
    let mut workbook = Xlsx::new(Stoppable {
        bytes: Cursor::new(bytes),
        stop: &stop,
    })
    .map_err(|error| request.damaged(&error))?;
    Ok(Book::read(
        Tab::worksheets(workbook.sheets_metadata()),
        request,
        |tab| {
            let name = tab.name.as_deref().unwrap_or_default();
            let part = outline
                .parts
                .get(name)
                .ok_or_else(|| request.damaged(&format_args!("the sheet {name} has no part")))?;
            let mut grid = Grid::new(request.file, tab.name.clone());
            let is_large = package
                .archive
                .by_index_raw(*part)
                .is_ok_and(|file| file.size() > LARGE);
            let mut surveyed = grid.clone();
            let mut measure = || {
                survey(&mut package, *part, &mut surveyed)
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))
            };
            stop.store(false, Ordering::Relaxed);
            let (has_formulas, has_gaps) = std::thread::scope(|scope| {
                if !is_large {
                    return (
                        measure(),
                        read_cells(&mut workbook, name, &mut grid, request),
                    );
                }
                let measuring = scope.spawn(measure);
                let has_gaps = read_cells(&mut workbook, name, &mut grid, request);
                (
                    measuring
                        .join()
                        .unwrap_or_else(|_| Err(request.cut_short())),
                    has_gaps,
                )
            });
            let (has_formulas, has_gaps) = (has_formulas?, has_gaps?);
            grid.merges = surveyed.merges;
            if has_formulas && (has_gaps || outline.awaits_calculation) {
                mark_uncalculated(
                    &mut workbook,
                    name,
                    outline.awaits_calculation,
                    &mut grid,
                    request,
                )?;
            }
            Ok(grid.finish())
        },
    ))
}

/// Measures a sheet and collects its merges, which costs a tenth of parsing it. Returns whether it
/// has formulas.
fn survey(package: &mut Package<'_>, part: usize, grid: &mut Grid) -> Read<bool> {
    let (mut has_formulas, mut values, mut prefix) = (false, 0, None::<String>);
    package.scan(part, limits::SHEET, |piece| {
        if prefix.is_none() {
            let start = memmem::find(piece, b"sheetData")
                .and_then(|end| Some(&piece[memchr::memrchr(b'<', &piece[..end])? + 1..end]));
            prefix = start.map(|prefix| String::from_utf8_lossy(prefix).into_owned());
        }
        let Some(prefix) = &prefix else { return };
        let tag = |name: &str| format!("<{prefix}{name}");
        let formula = tag("f");
        has_formulas = has_formulas
            || memmem::find_iter(piece, &formula).any(|at| {
                !piece
                    .get(at + formula.len())
                    .is_some_and(u8::is_ascii_alphabetic)
            });
        values += memmem::find_iter(piece, &tag("v>")).count();
        if let Some(at) = memmem::find(piece, tag("mergeCell ").as_bytes()) {
            let area = |range: String| {
                range
                    .split_once(':')
                    .and_then(|(from, to)| Address::parse(from).zip(Address::parse(to)))
            };
            let areas = piece[at..]
                .split_inclusive(|byte| *byte == b'>')
                .filter_map(|element| {
                    area(attribute(elements(element, "mergeCell").first()?, "ref")?)
                });
            grid.merges.extend(
                areas
                    .map(|(from, to)| Merge {
                        rows: from.row..=to.row,
                        cols: from.col.0..=to.col.0,
                    })
                    .take(limits::MERGES.saturating_sub(grid.merges.len())),
            );
        }
    })?;
    limits::check_counts(grid, values).map(|()| has_formulas)
}

/// Returns whether any cell was written with no value.
fn read_cells(
    workbook: &mut Workbook<'_>,
    name: &str,
    grid: &mut Grid,
    request: &Request<'_>,
) -> Read<bool> {
    let system = DateSystem::of(workbook.has_1904_epoch());
    let mut cells = workbook
        .worksheet_cells_reader(name)
        .map_err(|error| request.damaged(&error))?;
    let format_of = |style: &calamine::Style| match &style.number_format {
        Some(calamine::NumberFormat {
            format_id: Some(id @ ..164),
            format_code,
            ..
        }) if format_code.is_empty() || format_code == "General" => NumberFormat::builtin(*id),
        Some(format) => NumberFormat::parse(&format.format_code),
        None => NumberFormat::GENERAL,
    };
    let formats: Vec<NumberFormat> = cells.styles().iter().map(format_of).collect();
    let mut has_gaps = false;
    while let Some((cell, style)) = cells
        .next_cell_with_style_id()
        .map_err(|error| request.damaged(&error))?
    {
        has_gaps |= matches!(cell.get_value(), DataRef::Empty);
        push(
            grid,
            cell.get_position(),
            cell.get_value(),
            formats.get(style).copied().unwrap_or(NumberFormat::GENERAL),
            system,
        )?;
    }
    Ok(has_gaps)
}

/// Adds one of calamine's values. The format decides what a number is, whatever calamine made of it.
#[inline]
pub(super) fn push(
    grid: &mut Grid,
    (row, col): (u32, u32),
    value: &DataRef<'_>,
    format: NumberFormat,
    system: DateSystem,
) -> Read<()> {
    let cell = match value {
        DataRef::Empty => Cell::Empty,
        DataRef::SharedString(text) => Cell::typed(text),
        DataRef::String(text) | DataRef::DurationIso(text) => Cell::typed(text),
        DataRef::DateTimeIso(text) => Cell::from_iso(text),
        DataRef::Float(number) => format.apply(*number, system),
        DataRef::Int(number) => format.apply(*number as f64, system),
        DataRef::DateTime(serial) => format.apply(serial.as_f64(), system),
        DataRef::Bool(truth) => Cell::Bool(*truth),
        DataRef::Error(error) => return grid.push(row, col, Cell::Error(&error.to_string())),
    };
    grid.push(row, col, cell)
}

/// Finds the formulas with no result. Some writers store 0 for every result in place of nothing.
fn mark_uncalculated(
    workbook: &mut Workbook<'_>,
    name: &str,
    mut zeros_are_fake: bool,
    grid: &mut Grid,
    request: &Request<'_>,
) -> Read<()> {
    let mut cells = workbook
        .worksheet_cells_reader(name)
        .map_err(|error| request.damaged(&error))?;
    let mut zeros = Vec::new();
    while let Some(cell) = cells
        .next_cell_with_formula_metadata()
        .map_err(|error| request.damaged(&error))?
    {
        match cell.value {
            _ if cell.formula.is_none() => {}
            DataRef::Empty => grid.push(cell.pos.0, cell.pos.1, Cell::Uncalculated)?,
            DataRef::Float(0.0) if zeros_are_fake => zeros.push(cell.pos),
            _ => zeros_are_fake = false,
        }
    }
    zeros
        .into_iter()
        .filter(|_| zeros_are_fake)
        .try_for_each(|(row, col)| grid.push(row, col, Cell::Uncalculated))
}
