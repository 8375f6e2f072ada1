//! Faults of a whole row: a twin key, a stray row and a swapped range.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::fault::{Edit, Fault, FaultKind, Overwrite};
use crate::set::Cell;
use crate::table::Table;
use crate::text::reaches;

/// The fewest rows that show a habit which one row then breaks.
const MIN_ROWS: usize = 5;

/// The share of the keys that must differ, so that a twin stands out.
const DISTINCT_SHARE: f64 = 0.95;

/// The most cells that are left in a stray row.
const MAX_STRAY_CELLS: usize = 2;

/// The words for the two ends of a range.
const BOUNDS: [(&str, &str); 6] = [
    ("min", "max"),
    ("minimum", "maximum"),
    ("최소", "최대"),
    ("最小", "最大"),
    ("最低", "最高"),
    ("下限", "上限"),
];

fn has_sound_key(table: &Table) -> bool {
    let keys: BTreeSet<_> = table.records.iter().map(|&row| table.key_of(row)).collect();
    keys.len() >= MIN_ROWS && reaches(keys.len(), table.records.len(), DISTINCT_SHARE)
}

/// A row gets the key of the row above, as when a row is copied and its key is forgotten.
pub fn twin_key(table: &Table, random: &mut Rng) -> Option<Fault> {
    let &[first, row] = random.choice(table.records.windows(2))? else {
        return None;
    };
    if !has_sound_key(table) || table.key_of(first) == table.key_of(row) {
        return None;
    }
    let overwrites = table.key.iter().map(|&column| Overwrite {
        column,
        text: table.sheet.text(first, column).to_owned(),
    });
    let mut witnesses = Vec::new();
    for twin in [first, row] {
        let columns = table.columns.iter().chain(&table.key);
        witnesses.extend(columns.map(|&column| table.column(column).at(twin)));
    }
    Some(Fault {
        kind: FaultKind::TwinKey,
        sheet: table.id,
        row,
        edit: Edit::Overwrite(overwrites.collect()),
        witnesses,
    })
}

/// A row with no key and a cell or two of a record, as a slip in pasting or deleting leaves it.
///
/// A row of one text could be the title of a section, and where other rows lack a key it could go on
/// with a record. Neither is plainly a fault.
pub fn stray_row(table: &Table, random: &mut Rng) -> Option<Fault> {
    if !has_sound_key(table) || has_keyless_rows(table) {
        return None;
    }
    let source = *random.choice(&table.records)?;
    let mut columns = table.columns.clone();
    columns.retain(|column| !table.key.contains(column));
    columns.retain(|&column| table.values(column).len() == table.records.len());
    random.shuffle(&mut columns);
    columns.truncate(MAX_STRAY_CELLS);
    if columns.len() < MAX_STRAY_CELLS {
        return None;
    }
    let mut cells = vec![Cell::default(); table.sheet.rows[source].cells.len()];
    for column in columns {
        cells[column] = table.sheet.cell(source, column)?.clone();
    }
    Some(Fault {
        kind: FaultKind::StrayRow,
        sheet: table.id,
        row: random.choice(&table.records)? + 1,
        edit: Edit::InsertAbove(cells),
        witnesses: Vec::new(),
    })
}

fn has_keyless_rows(table: &Table) -> bool {
    let first = table.records.first().copied().unwrap_or_default();
    (first..table.sheet.rows.len()).any(|row| {
        let mut texts = table
            .columns
            .iter()
            .map(|&column| table.sheet.text(row, column));
        table.key_of(row).concat().is_empty() && texts.any(|text| !text.is_empty())
    })
}

/// The minimum in this column changes places with its maximum, where every row keeps the order.
pub fn swapped_range(table: &Table, low: usize, random: &mut Rng) -> Option<Fault> {
    let high = maximum_of(table, low)?;
    let mut ordered = Vec::new();
    for &row in &table.records {
        let number = |column| table.sheet.text(row, column).parse::<f64>();
        let (Ok(minimum), Ok(maximum)) = (number(low), number(high)) else {
            continue;
        };
        if minimum > maximum {
            return None;
        }
        // A maximum of 0 would read as "no limit".
        if 0.0 < minimum && minimum < maximum {
            ordered.push(row);
        }
    }
    if ordered.len() < MIN_ROWS {
        return None;
    }
    let row = random.choice(ordered)?;
    let moved = |from, column| Overwrite {
        column,
        text: table.sheet.text(row, from).to_owned(),
    };
    Some(Fault {
        kind: FaultKind::SwappedRange,
        sheet: table.id,
        row,
        edit: Edit::Overwrite(vec![moved(high, low), moved(low, high)]),
        witnesses: Vec::new(),
    })
}

fn maximum_of(table: &Table, low: usize) -> Option<usize> {
    let header = table.header(low).to_lowercase();
    let bounds = BOUNDS
        .iter()
        .filter(|(minimum, _)| header.contains(minimum));
    let wanted: Vec<_> = bounds
        .map(|(minimum, maximum)| header.replace(minimum, maximum))
        .collect();
    let mut columns = table.columns.iter().copied();
    columns.find(|&column| wanted.contains(&table.header(column).to_lowercase()))
}
