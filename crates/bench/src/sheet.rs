//! Writes rows of cells as a CSV file or a workbook.

use std::{fs, path::Path};

use crate::Outcome;

#[derive(Clone)]
pub enum Cell {
    Number(f64),
    Text(String),
}

pub type Row = Vec<Cell>;

pub fn is_csv(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "csv")
}

/// Writes a file in the format that its extension names.
pub fn write(path: &Path, rows: impl Iterator<Item = Row>) -> Outcome<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    if is_csv(path) {
        write_csv(path, rows)
    } else {
        write_xlsx(path, rows)
    }
}

fn write_csv(path: &Path, rows: impl Iterator<Item = Row>) -> Outcome<()> {
    let mut writer = csv::Writer::from_path(path)?;
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| match cell {
            Cell::Number(number) => number.to_string(),
            Cell::Text(text) => text,
        }))?;
    }
    Ok(writer.flush()?)
}

/// The workbook has shared strings, as Excel saves them.
fn write_xlsx(path: &Path, rows: impl Iterator<Item = Row>) -> Outcome<()> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet_with_low_memory()?;
    for (cells, row) in rows.zip(0..) {
        for (cell, column) in cells.into_iter().zip(0..) {
            match cell {
                Cell::Number(number) => sheet.write(row, column, number)?,
                Cell::Text(text) => sheet.write(row, column, text)?,
            };
        }
    }
    Ok(book.save(path)?)
}
