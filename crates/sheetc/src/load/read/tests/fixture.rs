//! A table and its sheet, with no file behind either.

use std::sync::Arc;

use crate::diagnostic::{FileName, Finding};
use crate::files::Drafts;
use crate::load::part::Part;
use crate::load::read::columns::{Schedule, read_part};
use crate::load::store::Values;
use crate::schema::{self, Table};
use crate::sheet::{Cell, GridBuilder};

const TYPES: &str = r#"
    format = 1
    enums.Grade = { values = ["Common", "Rare", "None"], aliases = { "일반" = "Common" } }
    enums.Kind.values = ["Gold", "Item", "Rage"]
    structs.Roll.fields = { low = "u8", high = "u8" }
"#;

/// Reads every record in one block, on one thread.
pub(super) const ALL_AT_ONCE: Schedule = Schedule {
    records_to_a_block: usize::MAX,
    threads: 1,
};

/// The table that some keys declare. Its columns may have the [`TYPES`].
pub(super) fn table(keys: &str) -> Table {
    let text = format!("{TYPES}[tables.T]\nsource = 't.xlsx'\n{keys}");
    let file = FileName::new(schema::PROJECT_FILE);
    let mut loaded = schema::load(&Drafts::of(&[]), &file, text.as_bytes());
    assert_eq!(loaded.findings, []);
    loaded.schema.tables.remove(0)
}

/// A table in a sheet that has these records under these headers.
pub(super) fn part(table: &Table, headers: &[&str], records: &[Vec<Cell<'_>>]) -> Part {
    let mut grid = GridBuilder::new(&FileName::new("t.xlsx"), Some("T".into()));
    for (header, col) in headers.iter().zip(0..) {
        grid.push(0, col, Cell::Text(header)).unwrap();
    }
    for (record, row) in records.iter().zip(1..) {
        for (cell, col) in record.iter().zip(0..) {
            grid.push(row, col, *cell).unwrap();
        }
    }
    Part::find(table, &Arc::new(grid.finish()), 0, &mut Vec::new()).unwrap()
}

pub(super) fn read(table: &Table, part: &Part, schedule: Schedule) -> (Vec<Values>, Vec<Finding>) {
    let columns = table.columns.iter();
    let mut columns: Vec<Values> = columns.map(|field| Values::new(&field.ty)).collect();
    let findings = read_part(table, part, schedule, &mut columns);
    (columns, findings)
}
