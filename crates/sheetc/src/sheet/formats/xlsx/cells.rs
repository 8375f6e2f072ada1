//! Streams a sheet's cells from calamine into a grid.

use calamine::{DataRef, Xlsx};

use super::outline::Calculation;
use super::stoppable::Stoppable;
use crate::sheet::cell::Cell;
use crate::sheet::grid::GridBuilder;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;
use crate::sheet::workbook::calamine_values::push_value;
use crate::sheet::workbook::dates::DateSystem;
use crate::sheet::workbook::number_format::NumberFormat;

/// Whether any cell was written with no value. Such a cell has only a style, or is a formula that
/// nothing has calculated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueGaps {
    Absent,
    Present,
}

pub(super) fn read_values(
    workbook: &mut Xlsx<Stoppable<'_>>,
    tab: &Tab,
    grid: &mut GridBuilder,
    request: &Request<'_>,
) -> Read<ValueGaps> {
    let damaged = |error| request.damaged(error);
    let system = DateSystem::of(workbook.has_1904_epoch());
    let cells = workbook.worksheet_cells_reader(tab.name_or_empty());
    let mut cells = cells.map_err(damaged)?;
    let formats: Vec<NumberFormat> = cells.styles().iter().map(format_of).collect();
    let mut gaps = ValueGaps::Absent;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        if let DataRef::Empty = cell.get_value() {
            gaps = ValueGaps::Present;
        }
        let format = formats.get(style).copied().unwrap_or(NumberFormat::GENERAL);
        push_value(grid, cell.get_position(), cell.get_value(), format, system)?;
    }
    Ok(gaps)
}

fn format_of(style: &calamine::Style) -> NumberFormat {
    let Some(format) = &style.number_format else {
        return NumberFormat::GENERAL;
    };
    // calamine does not know the code of every built-in format.
    let has_no_code = format.format_code.is_empty() || format.format_code == "General";
    match format.format_id {
        Some(id) if id < NumberFormat::FIRST_CUSTOM_ID && has_no_code => NumberFormat::builtin(id),
        _ => NumberFormat::parse(&format.format_code),
    }
}

/// Marks the formulas that have no result.
///
/// Some writers store 0 for every result in place of nothing. Zeros are taken for that if the
/// workbook waits to be calculated, and no formula of the sheet has another result.
pub(super) fn mark_uncalculated(
    workbook: &mut Xlsx<Stoppable<'_>>,
    tab: &Tab,
    calculation: Calculation,
    grid: &mut GridBuilder,
    request: &Request<'_>,
) -> Read<()> {
    let damaged = |error| request.damaged(error);
    let cells = workbook.worksheet_cells_reader(tab.name_or_empty());
    let mut cells = cells.map_err(damaged)?;
    let mut zeros_are_placeholders = calculation.is_pending();
    let mut zeros = Vec::new();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_none() {
            continue;
        }
        let (row, col) = cell.pos;
        match cell.value {
            DataRef::Empty => grid.push(row, col, Cell::Uncalculated)?,
            DataRef::Float(0.0) if zeros_are_placeholders => zeros.push(cell.pos),
            _ => zeros_are_placeholders = false,
        }
    }
    if zeros_are_placeholders {
        for (row, col) in zeros {
            grid.push(row, col, Cell::Uncalculated)?;
        }
    }
    Ok(())
}
