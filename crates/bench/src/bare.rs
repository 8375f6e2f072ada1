//! The reading libraries alone, doing nothing with what they read.

use std::{fs, hint::black_box, path::Path};

use calamine::Xlsx;

use crate::Outcome;
use crate::sheet::is_csv;

/// Reads every sheet in a folder, one after another.
pub fn read(folder: &Path) -> Outcome<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if is_csv(&path) {
            read_csv(&path)?;
        } else {
            read_xlsx(&path)?;
        }
    }
    Ok(())
}

fn read_csv(path: &Path) -> Outcome<()> {
    let mut reader = csv::Reader::from_path(path)?;
    let mut record = csv::ByteRecord::new();
    while reader.read_byte_record(&mut record)? {
        black_box(&record);
    }
    Ok(())
}

fn read_xlsx(path: &Path) -> Outcome<()> {
    let mut book: Xlsx<_> = calamine::open_workbook(path)?;
    let mut cells = book.worksheet_cells_reader("Sheet1")?;
    while let Some(cell) = cells.next_cell()? {
        black_box(cell);
    }
    Ok(())
}
