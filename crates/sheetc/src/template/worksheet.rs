//! Writes one sheet of a template: its headers, their notes, and the formats of the cells to fill.

use std::ops::RangeInclusive;

use rust_xlsxwriter::{Format, FormatBorder, Note, Worksheet, XlsxError};
use unicode_width::UnicodeWidthStr;

use super::columns::{EntryFormat, TemplateColumn};
use super::drop_downs::DropDowns;
use super::template_sheet::{LAST_ROW, TemplateSheet};

const HEADER_COLOUR: &str = "#DDE5F4";

/// In characters. A column is as wide as its header, within these bounds.
const HEADER_MARGIN: usize = 4;
const NARROWEST_NUMBER_COLUMN: usize = 10;
const NARROWEST_OTHER_COLUMN: usize = 20;
const WIDEST_COLUMN: usize = 60;
/// The columns of a transposed sheet hold values of every kind, so they all get one width.
const TRANSPOSED_COLUMN_WIDTH: u16 = 28;
/// How far to the right the drop-down lists of a transposed sheet reach. Such tables are short.
const LAST_TRANSPOSED_COLUMN: u16 = 255;

/// In characters. A `doc` may be longer than a note can hold or anyone would read there.
const LONGEST_NOTE: usize = 2000;
/// In pixels: room for a line of description, the type and the bounds.
const NOTE_WIDTH: u32 = 280;
const NOTE_HEIGHT: u32 = 110;

/// Where a column of a table lies in its sheet. Everything is counted from 0.
struct ColumnPlacement {
    header_row: u32,
    header_col: u16,
    entry_rows: RangeInclusive<u32>,
    entry_cols: RangeInclusive<u16>,
}

pub(super) fn write_sheet(
    sheet: &TemplateSheet<'_>,
    drop_downs: &mut DropDowns<'_>,
) -> Result<Worksheet, XlsxError> {
    let mut worksheet = Worksheet::new();
    worksheet.set_name(&sheet.name)?;
    for (column, position) in sheet.columns.iter().zip(0_u16..) {
        let placement = if sheet.is_transposed() {
            lay_across(&mut worksheet, sheet, column, position)?
        } else {
            lay_down(&mut worksheet, sheet, column, position)?
        };
        write_header(&mut worksheet, column, &placement)?;
        if let Some(list) = drop_downs.list_for(column)? {
            let (top, bottom) = placement.entry_rows.into_inner();
            let (left, right) = placement.entry_cols.into_inner();
            worksheet.add_data_validation(top, left, bottom, right, &list)?;
        }
    }
    if sheet.is_transposed() {
        worksheet.set_freeze_panes(0, sheet.first_data_row() as u16)?;
    } else {
        worksheet.set_freeze_panes(sheet.first_data_row(), 0)?;
    }
    Ok(worksheet)
}

/// Formats a column of the sheet for a table's column.
fn lay_down(
    worksheet: &mut Worksheet,
    sheet: &TemplateSheet<'_>,
    column: &TemplateColumn,
    col: u16,
) -> Result<ColumnPlacement, XlsxError> {
    worksheet.set_column_format(col, &number_format(column.format))?;
    worksheet.set_column_width(col, width_of(column) as f64)?;
    Ok(ColumnPlacement {
        header_row: sheet.header_row(),
        header_col: col,
        entry_rows: sheet.first_data_row()..=LAST_ROW,
        entry_cols: col..=col,
    })
}

/// Formats a row of a transposed sheet for a table's column.
fn lay_across(
    worksheet: &mut Worksheet,
    sheet: &TemplateSheet<'_>,
    column: &TemplateColumn,
    position: u16,
) -> Result<ColumnPlacement, XlsxError> {
    let row = u32::from(position);
    let header_col = sheet.header_row() as u16;
    let first_entry = sheet.first_data_row() as u16;
    let last_entry = if sheet.table.singleton {
        first_entry
    } else {
        first_entry.max(LAST_TRANSPOSED_COLUMN)
    };
    worksheet.set_row_format(row, &number_format(column.format))?;
    worksheet.set_column_range_width(header_col, first_entry, TRANSPOSED_COLUMN_WIDTH)?;
    Ok(ColumnPlacement {
        header_row: row,
        header_col,
        entry_rows: row..=row,
        entry_cols: first_entry..=last_entry,
    })
}

fn number_format(format: EntryFormat) -> Format {
    Format::new().set_num_format(format.code())
}

fn width_of(column: &TemplateColumn) -> usize {
    let narrowest = if column.format == EntryFormat::General {
        NARROWEST_NUMBER_COLUMN
    } else {
        NARROWEST_OTHER_COLUMN
    };
    (column.header.width() + HEADER_MARGIN).clamp(narrowest, WIDEST_COLUMN)
}

fn write_header(
    worksheet: &mut Worksheet,
    column: &TemplateColumn,
    placement: &ColumnPlacement,
) -> Result<(), XlsxError> {
    let format = number_format(EntryFormat::Text)
        .set_bold()
        .set_background_color(HEADER_COLOUR)
        .set_border_bottom(FormatBorder::Thin);
    let text: String = column.note.chars().take(LONGEST_NOTE).collect();
    let note = Note::new(text)
        .add_author_prefix(false)
        .set_width(NOTE_WIDTH)
        .set_height(NOTE_HEIGHT);
    let row = placement.header_row;
    let col = placement.header_col;
    worksheet.write_string_with_format(row, col, &column.header, &format)?;
    worksheet.insert_note(row, col, &note)?;
    Ok(())
}
