//! Reads workbooks, and writes their values, merges and hidden tabs as xlsx.

use std::io::Cursor;

use calamine::{Data, Range, Reader, SheetType, SheetVisible, Sheets};
use rust_xlsxwriter::{Format, Workbook, Worksheet};

use super::sheet::{Cell, Sheet, Stored};
use crate::Outcome;

pub fn read(bytes: &[u8]) -> Outcome<Vec<Sheet>> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for tab in workbook.sheets_metadata().to_vec() {
        if tab.typ != SheetType::WorkSheet {
            continue;
        }
        let mut sheet = grid(&workbook.worksheet_range(&tab.name)?);
        if let Sheets::Xlsx(xlsx) = &mut workbook {
            sheet.merges = xlsx.merge_cells_by_sheet_name(&tab.name)?;
        }
        sheet.is_hidden = tab.visible != SheetVisible::Visible;
        sheet.tab = Some(tab.name);
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn grid(range: &Range<Data>) -> Sheet {
    let mut sheet = Sheet::default();
    let (top, left) = range.start().unwrap_or_default();
    for _ in 0..top {
        sheet.push(Vec::new());
    }
    for row in range.rows() {
        let mut cells = vec![Cell::default(); left as usize];
        let length = row.iter().rposition(|data| *data != Data::Empty);
        cells.extend(row[..length.map_or(0, |last| last + 1)].iter().map(cell));
        sheet.push(cells);
    }
    sheet
}

fn cell(data: &Data) -> Cell {
    let stored = match data {
        Data::Int(number) => Stored::Number(*number as f64),
        Data::Float(number) => Stored::Number(*number),
        Data::Bool(value) => Stored::Bool(*value),
        Data::DateTime(date) => Stored::Date(date.as_f64()),
        _ => Stored::Text,
    };
    let text = data.to_string();
    Cell { text, stored }
}

pub fn write(sheets: &[Sheet]) -> Outcome<Vec<u8>> {
    let mut workbook = Workbook::new();
    let first_visible = sheets.iter().position(|sheet| !sheet.is_hidden);
    for (index, sheet) in sheets.iter().enumerate() {
        let worksheet = workbook.add_worksheet();
        worksheet.set_name(sheet.tab.clone().unwrap_or_default())?;
        worksheet.set_hidden(sheet.is_hidden);
        // The active tab is never hidden, and it is the first unless another is named.
        if first_visible == Some(index) {
            worksheet.set_active(true);
        }
        write_merges(sheet, worksheet)?;
        write_cells(sheet, worksheet)?;
    }
    Ok(workbook.save_to_buffer()?)
}

fn write_merges(sheet: &Sheet, worksheet: &mut Worksheet) -> Outcome<()> {
    for merge in sheet.merges.iter().filter(|merge| merge.start != merge.end) {
        let (top, left) = merge.start;
        let (bottom, right) = merge.end;
        let left = left.try_into()?;
        worksheet.merge_range(top, left, bottom, right.try_into()?, "", &Format::new())?;
    }
    Ok(())
}

fn write_cells(sheet: &Sheet, worksheet: &mut Worksheet) -> Outcome<()> {
    let date = Format::new().set_num_format("yyyy-mm-dd hh:mm:ss");
    for (index, row) in (0..).zip(&sheet.rows) {
        for (column, cell) in (0..).zip(&row.cells) {
            match cell.stored {
                Stored::Number(number) => worksheet.write(index, column, number)?,
                Stored::Bool(value) => worksheet.write(index, column, value)?,
                Stored::Date(days) => worksheet.write_with_format(index, column, days, &date)?,
                _ if cell.text.is_empty() => continue,
                _ => worksheet.write(index, column, &cell.text)?,
            };
        }
    }
    Ok(())
}
