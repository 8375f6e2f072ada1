//! The floors: the reading libraries alone, doing nothing with what they read.

use std::{fs, hint::black_box, path::Path};

use calamine::Xlsx;

use crate::Outcome;

/// Reads every sheet in a folder, one after another.
pub fn read(folder: &Path) -> Outcome<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "csv") {
            let (mut reader, mut record) = (csv::Reader::from_path(path)?, csv::ByteRecord::new());
            while reader.read_byte_record(&mut record)? {
                black_box(&record);
            }
        } else {
            let mut book: Xlsx<_> = calamine::open_workbook(path)?;
            let mut cells = book.worksheet_cells_reader("Sheet1")?;
            while let Some(cell) = cells.next_cell()? {
                black_box(cell);
            }
        }
    }
    Ok(())
}
