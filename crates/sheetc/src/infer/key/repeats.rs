//! Counts the rows that repeat an earlier row's values in some columns.

use std::collections::HashSet;

use crate::infer::hypothesis::{ColumnPosition, InferredTable};
use crate::infer::id_value::IdValue;
use crate::sheet::Row;

const MOST_KEY_COLUMNS: usize = 3;

/// A row's values in the columns. It is an array so that a row costs no allocation.
type KeyValue<'a> = [Option<IdValue<'a>>; MOST_KEY_COLUMNS];

/// Counts within each sheet. It stops at `most`, because a column that is far from unique shows it
/// early.
pub(super) fn count(table: &InferredTable, columns: &[ColumnPosition], most: usize) -> usize {
    let mut repeats = 0;
    for rows in table.records.by_sheet() {
        repeats += count_in(rows, table, columns, most - repeats);
    }
    repeats
}

/// Whether the sheets of a table repeat each other's values.
pub(super) fn occur_across_sheets(table: &InferredTable, columns: &[ColumnPosition]) -> bool {
    !table.sheets.others.is_empty()
        && count_in(table.records.iter(), table, columns, usize::MAX)
            > count(table, columns, usize::MAX)
}

/// A row whose first column is blank repeats nothing.
fn count_in<'a>(
    rows: impl Iterator<Item = Row<'a>> + Clone,
    table: &InferredTable,
    columns: &[ColumnPosition],
    most: usize,
) -> usize {
    // Most sheets are in the order of their ids, and values that only rise need not be remembered.
    let first_col = table.column(columns[0]).cols[0];
    let first_values = rows.clone().map(|row| IdValue::of(row.get(first_col)));
    if first_values.is_sorted_by(|value, next| value < next) {
        return 0;
    }
    let mut seen: HashSet<KeyValue<'_>, foldhash::fast::RandomState> = HashSet::default();
    let mut repeats = 0;
    for row in rows {
        if repeats == most {
            break;
        }
        let value = value_in(row, table, columns);
        let is_blank = value[0].as_ref().is_some_and(IdValue::is_blank);
        if !is_blank && !seen.insert(value) {
            repeats += 1;
        }
    }
    repeats
}

fn value_in<'a>(row: Row<'a>, table: &InferredTable, columns: &[ColumnPosition]) -> KeyValue<'a> {
    std::array::from_fn(|part| {
        let column = table.column(*columns.get(part)?);
        Some(IdValue::of(row.get(column.cols[0])))
    })
}

/// The place of the first row whose values in the columns the next row repeats.
pub(super) fn neighbouring_twins(
    rows: &[Row<'_>],
    table: &InferredTable,
    columns: &[ColumnPosition],
) -> Option<usize> {
    rows.windows(2)
        .position(|pair| value_in(pair[0], table, columns) == value_in(pair[1], table, columns))
}
