//! Excel workbooks, through calamine's streaming reader.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::cell::DateSystem;
use super::grid::Merge;
use super::number_format::NumberFormat;
use super::{Book, Cell, Grid, Read, Request, Tab};
use crate::diagnostic::{Finding, text};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8], request: &Request<'_>) -> Read<Book> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| broken(request, &error))?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let tabs = worksheets
        .map(|sheet| Tab { name: Some(sheet.name.as_str().into()), hidden: sheet.visible != SheetVisible::Visible })
        .collect();
    Ok(Book::read(tabs, request, |tab| read_sheet(&mut workbook, tab, request)))
}

fn broken(request: &Request<'_>, error: &XlsxError) -> Box<Finding> {
    request.unreadable(text!(
        "the workbook is damaged ({error}); open it and save it again",
        "통합 문서가 손상되었습니다({error}). 열어서 다시 저장하세요"
    ))
}

fn read_sheet(workbook: &mut Workbook<'_>, tab: &Tab, request: &Request<'_>) -> Read<Grid> {
    let name = tab.name.as_deref().unwrap_or_default();
    let fail = |error| broken(request, &error);
    let system = if workbook.has_1904_epoch() { DateSystem::From1904 } else { DateSystem::From1900 };
    let mut grid = Grid::new(request.file, tab.name.clone());
    let mut cells = workbook.worksheet_cells_reader(name).map_err(fail)?;
    let format_of = |style: &calamine::Style| match &style.number_format {
        Some(calamine::NumberFormat { format_id: Some(id @ ..164), format_code, .. })
            if format_code.is_empty() || format_code == "General" =>
        {
            NumberFormat::builtin(*id)
        }
        Some(format) => NumberFormat::parse(&format.format_code),
        None => NumberFormat::GENERAL,
    };
    let formats: Vec<NumberFormat> = cells.styles().iter().map(format_of).collect();
    let mut any_empty = false;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(fail)? {
        let (row, col) = cell.get_position();
        let format = formats.get(style).copied().unwrap_or(NumberFormat::GENERAL);
        match cell.get_value() {
            DataRef::Empty => any_empty = true,
            DataRef::SharedString(text) => grid.push(row, col, Cell::typed(text))?,
            DataRef::String(text) | DataRef::DurationIso(text) | DataRef::DateTimeIso(text) => {
                grid.push(row, col, Cell::typed(text))?
            }
            DataRef::Float(number) => grid.push(row, col, format.apply(*number, system))?,
            DataRef::Int(number) => grid.push(row, col, format.apply(*number as f64, system))?,
            DataRef::DateTime(serial) => grid.push(row, col, format.apply(serial.as_f64(), system))?,
            DataRef::Bool(truth) => grid.push(row, col, Cell::Bool(*truth))?,
            DataRef::Error(error) => grid.push(row, col, Cell::Error(&error.to_string()))?,
        }
    }
    drop(cells);
    if any_empty {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(fail)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(fail)? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                grid.push(cell.pos.0, cell.pos.1, Cell::Uncalculated)?;
            }
        }
    }
    let merges = workbook.merge_cells_by_sheet_name(name).map_err(fail)?;
    grid.merges = merges
        .iter()
        .map(|area| Merge { rows: area.start.0..=area.end.0, cols: area.start.1 as u16..=area.end.1 as u16 })
        .collect();
    Ok(grid.finish())
}
