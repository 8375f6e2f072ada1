//! calamine's sheets, values and merges as this stage's own.

use calamine::{Data, DataRef, Dimensions, SheetType, SheetVisible};

use super::dates::{DateSystem, iso_cell};
use super::number_format::NumberFormat;
use crate::diagnostic::facts::unusable_cell::UnusableCell;
use crate::sheet::cell::Cell;
use crate::sheet::grid::{GridBuilder, Merge};
use crate::sheet::result::Read;
use crate::sheet::tab::Tab;

/// A row and a column, counted from 0, as calamine gives them.
pub(crate) type CellPosition = (u32, u32);

/// The sheets that have cells, which leaves out charts, dialogs and macros.
pub(crate) fn worksheets(sheets: &[calamine::Sheet]) -> Vec<Tab> {
    sheets
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| Tab {
            name: Some(sheet.name.as_str().into()),
            hidden: sheet.visible != SheetVisible::Visible,
            tables: Vec::new(),
        })
        .collect()
}

pub(crate) fn merge_of(area: Dimensions) -> Option<Merge> {
    let (top, left) = area.start;
    let (bottom, right) = area.end;
    Merge::clipped(top..=bottom, left..=right)
}

/// The cell that a workbook's text makes.
#[inline]
pub(crate) fn text_cell(text: &str) -> Cell<'_> {
    /// How the text starts that WPS Office stores for a picture in a cell.
    const PICTURE_START: &str = "=DISPIMG(\"";
    if text.starts_with(PICTURE_START) {
        return Cell::Unusable(UnusableCell::Picture);
    }
    Cell::typed(text)
}

/// Adds a value to a grid. The format decides what a number is, whatever calamine made of it.
#[inline]
pub(crate) fn push_value(
    grid: &mut GridBuilder,
    (row, col): CellPosition,
    value: &DataRef<'_>,
    format: NumberFormat,
    system: DateSystem,
) -> Read<()> {
    let cell = match value {
        DataRef::Empty => Cell::Empty,
        DataRef::SharedString(text) => text_cell(text),
        DataRef::String(text) | DataRef::DurationIso(text) => text_cell(text),
        DataRef::DateTimeIso(text) => iso_cell(text),
        DataRef::Float(number) => format.apply(*number, system),
        DataRef::Int(number) => format.apply(*number as f64, system),
        DataRef::DateTime(serial) => format.apply(serial.as_f64(), system),
        DataRef::Bool(truth) => Cell::Bool(*truth),
        DataRef::Error(error) => return grid.push(row, col, Cell::Error(&error.to_string())),
    };
    grid.push(row, col, cell)
}

/// An owned value in the form that the streaming readers give.
pub(crate) fn borrowed(value: &Data) -> DataRef<'_> {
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
