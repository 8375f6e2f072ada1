//! Streams a sheet's cells from calamine into a grid.

use std::io::Cursor;

use calamine::{DataRef, Xlsx};

use super::survey::{MisreadCell, TrueContent};
use crate::sheet::cell::Cell;
use crate::sheet::formats::xlsx::formula_results::{FormulaResults, StoredResult};
use crate::sheet::formats::xlsx::outline::Calculation;
use crate::sheet::grid::GridBuilder;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::archive_bytes::ArchiveBytes;
use crate::sheet::workbook::calamine_values::{push_value, text_cell};
use crate::sheet::workbook::dates::DateSystem;
use crate::sheet::workbook::number_format::NumberFormat;

pub(super) fn read_values(
    workbook: &mut Xlsx<Cursor<ArchiveBytes<'_>>>,
    tab: &Tab,
    misread: &[MisreadCell],
    grid: &mut GridBuilder,
    request: &Request<'_>,
) -> Read<()> {
    let damaged = |error| request.damaged(error);
    let system = DateSystem::of(workbook.has_1904_epoch());
    let cells = workbook.worksheet_cells_reader(tab.name_or_empty());
    let mut cells = cells.map_err(damaged)?;
    let formats: Vec<NumberFormat> = cells.styles().iter().map(format_of).collect();
    let mut misread = misread.iter().peekable();
    let mut cells_before = 0;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, col) = cell.get_position();
        let correction = misread.next_if(|next| next.cells_before == cells_before);
        match correction.map(|correction| &correction.content) {
            Some(TrueContent::Damaged) => grid.push(row, col, Cell::DAMAGED)?,
            Some(TrueContent::Text(text)) => grid.push(row, col, text_cell(text))?,
            None => {
                let format = formats.get(style).copied().unwrap_or(NumberFormat::GENERAL);
                push_value(grid, (row, col), cell.get_value(), format, system)?;
            }
        }
        cells_before += 1;
    }
    Ok(())
}

fn format_of(style: &calamine::Style) -> NumberFormat {
    let Some(format) = &style.number_format else {
        return NumberFormat::GENERAL;
    };
    match format.format_id {
        Some(id) => NumberFormat::with_id(id, &format.format_code),
        None => NumberFormat::parse(&format.format_code),
    }
}

/// Marks the formulas whose results cannot be trusted.
pub(super) fn mark_uncalculated(
    workbook: &mut Xlsx<Cursor<ArchiveBytes<'_>>>,
    tab: &Tab,
    calculation: Calculation,
    grid: &mut GridBuilder,
    request: &Request<'_>,
) -> Read<()> {
    let damaged = |error| request.damaged(error);
    let cells = workbook.worksheet_cells_reader(tab.name_or_empty());
    let mut cells = cells.map_err(damaged)?;
    let mut formulas = FormulaResults::new(calculation);
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some()
            && let Some(content) = formulas.add(cell.pos, stored_result(&cell.value))
        {
            let (row, col) = cell.pos;
            grid.push(row, col, content)?;
        }
    }
    formulas.finish(grid)
}

fn stored_result(value: &DataRef<'_>) -> StoredResult {
    match value {
        DataRef::Empty => StoredResult::Missing,
        DataRef::Float(0.0) => StoredResult::Zero,
        DataRef::DateTime(serial) if serial.as_f64() == 0.0 => StoredResult::Zero,
        _ => StoredResult::Other,
    }
}
