//! Proves that an edited file differs from its original in the intended cells alone.

use super::cell_edit::{CellEdits, CellPlace, NewContent};
use crate::diagnostic::Address;
use crate::sheet::{Book, Cell, Grid};

pub(super) fn differs_only_by(before: &Book, after: &Book, edits: &CellEdits) -> bool {
    let mut pairs = before.grids.iter().zip(&after.grids);
    before.grids.len() == after.grids.len()
        && pairs.all(|pair| match pair {
            (Some(Ok(old)), Some(Ok(new))) => sheet_differs_only_by(old, new, edits),
            // A sheet that could not be read must fail as it did.
            (Some(Err(old)), Some(Err(new))) => old == new,
            _ => false,
        })
}

fn sheet_differs_only_by(old: &Grid, new: &Grid, edits: &CellEdits) -> bool {
    let has_same_shape = old.sheet == new.sheet
        && old.merges == new.merges
        && old.delimiter == new.delimiter
        && addresses(old).eq(addresses(new));
    has_same_shape
        && cells(old).zip(cells(new)).all(|((address, was), (_, is))| {
            let sheet = old.sheet.clone();
            match edits.get(&CellPlace { sheet, address }) {
                Some(content) => holds(new, is, content),
                None => is == was,
            }
        })
}

fn holds(grid: &Grid, cell: Cell<'_>, content: &NewContent) -> bool {
    let stores_numbers = grid.delimiter.is_none();
    match content.number {
        Some(meant) if stores_numbers => matches!(cell, Cell::Number(number, _) if number == meant),
        _ => cell == Cell::Text(&content.text),
    }
}

fn cells(grid: &Grid) -> impl Iterator<Item = (Address, Cell<'_>)> {
    grid.rows()
        .flat_map(|row| row.cells().map(move |(col, cell)| (row.address(col), cell)))
}

fn addresses(grid: &Grid) -> impl Iterator<Item = Address> {
    cells(grid).map(|(address, _)| address)
}
