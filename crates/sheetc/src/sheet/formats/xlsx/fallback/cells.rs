//! Streams a sheet's cells from calamine into a grid.

use std::io::Cursor;

use calamine::{DataRef, Xlsx, XlsxError};

use super::survey::{SheetSurvey, TrueContent};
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

/// Gives the cells whose values calamine rejected, each by how many cells come before it.
pub(super) fn read_values(
    workbook: &mut Xlsx<Cursor<ArchiveBytes<'_>>>,
    tab: &Tab,
    survey: &SheetSurvey,
    calculation: Calculation,
    grid: &mut GridBuilder,
    request: &Request<'_>,
) -> Read<Vec<usize>> {
    let system = DateSystem::of(workbook.has_1904_epoch());
    let cells = workbook.worksheet_cells_reader(tab.name_or_empty());
    let mut cells = cells.map_err(|error| request.damaged(error))?;
    let formats: Vec<NumberFormat> = cells.styles().iter().map(format_of).collect();
    let mut formulas = FormulaResults::new(calculation);
    let mut rejected = Vec::new();
    for cells_before in 0.. {
        let (cell, style) = match cells.next_cell_with_style_id() {
            Ok(Some(next)) => next,
            Ok(None) => break,
            Err(error) if is_about_a_value(&error) => {
                rejected.push(cells_before);
                continue;
            }
            Err(error) => return Err(request.damaged(error)),
        };
        let (row, col) = cell.get_position();
        let mut replacement = survey.true_content(cells_before).map(cell_of);
        if replacement.is_none() && survey.formulas.binary_search(&cells_before).is_ok() {
            replacement = formulas.add((row, col), stored_result(cell.get_value()));
        }
        let format = formats.get(style).copied().unwrap_or(NumberFormat::GENERAL);
        match replacement {
            Some(content) => grid.push(row, col, content)?,
            None => push_value(grid, (row, col), cell.get_value(), format, system)?,
        }
    }
    formulas.finish(grid)?;
    Ok(rejected)
}

/// After one of these, calamine goes on with the next cell.
fn is_about_a_value(error: &XlsxError) -> bool {
    matches!(
        error,
        XlsxError::Unrecognized { .. }
            | XlsxError::Unexpected(_)
            | XlsxError::ParseFloat(_)
            | XlsxError::CellTAttribute(_)
    )
}

fn cell_of(content: &TrueContent) -> Cell<'_> {
    match content {
        TrueContent::Damaged => Cell::DAMAGED,
        TrueContent::Text(text) => text_cell(text),
    }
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

fn stored_result(value: &DataRef<'_>) -> StoredResult {
    match value {
        DataRef::Empty => StoredResult::Missing,
        DataRef::Float(0.0) => StoredResult::Zero,
        DataRef::DateTime(serial) if serial.as_f64() == 0.0 => StoredResult::Zero,
        _ => StoredResult::Other,
    }
}
