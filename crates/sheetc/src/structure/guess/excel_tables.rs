//! Whether the Excel tables of a sheet say where its data lies.

use crate::diagnostic::Address;
use crate::sheet::{ExcelTable, Grid, Row};

/// Reading only the tables must lose nothing but titles, notes and totals. One table that is all of
/// its sheet needs no range.
pub(super) fn hold_the_data(sheet: &Grid, tables: &[ExcelTable]) -> bool {
    if tables.is_empty() {
        return false;
    }
    let mut has_cells_outside = false;
    for row in sheet.rows() {
        let cells = row.filled().map(|(col, _)| row.address(col));
        let outside: Vec<Address> = cells.filter(|cell| !is_in_any(*cell, tables)).collect();
        has_cells_outside |= !outside.is_empty();
        if !are_remarks(&outside, row, tables) {
            return false;
        }
    }
    has_cells_outside || tables.len() > 1
}

fn is_in_any(cell: Address, tables: &[ExcelTable]) -> bool {
    tables.iter().any(|table| table.range.contains(cell))
}

/// Whether the cells of a row that are in no table are its totals, or a caption for each table at
/// most. A cell that touches a table's right or lower edge is data to which it was not extended.
fn are_remarks(outside: &[Address], row: Row<'_>, tables: &[ExcelTable]) -> bool {
    let is_total = |cell: &Address| tables.iter().any(|table| table.has_total_at(*cell));
    let loose: Vec<&Address> = outside.iter().filter(|cell| !is_total(cell)).collect();
    let extends_a_table = |cell: &&Address| {
        tables.iter().any(|table| {
            let range = &table.range;
            let is_below = range.cols.contains(&cell.col)
                && range.rows.end().checked_add(1) == Some(row.number());
            let is_beside = range.rows.contains(&cell.row)
                && range.cols.end().0.checked_add(1) == Some(cell.col.0);
            is_below || is_beside
        })
    };
    let are_apart = loose
        .windows(2)
        .all(|pair| pair[1].col.0 - pair[0].col.0 > 1);
    loose.len() <= tables.len() && are_apart && !loose.iter().any(extends_a_table)
}
