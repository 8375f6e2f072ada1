//! Proves that an edited file differs from its original in the intended cells alone.

use std::collections::BTreeMap;

use super::{Spot, edit::Edit};
use crate::diagnostic::Address;
use crate::sheet::{Book, Cell, Grid};

pub(super) fn differs_only_by(before: &Book, after: &Book, edits: &BTreeMap<&Spot, &Edit>) -> bool {
    let same_grid = |old: &Grid, new: &Grid| {
        let same_cell = |((at, was), (now_at, now)): ((Address, Cell<'_>), (Address, Cell<'_>))| {
            at == now_at
                && match edits.get(&(old.sheet.clone(), at)) {
                    Some(Edit {
                        number: Some(meant),
                        ..
                    }) => {
                        matches!(now, Cell::Number(number, _) if number == *meant)
                    }
                    Some(edit) => now == Cell::Text(&edit.new),
                    None => was == now,
                }
        };
        (&old.sheet, &old.merges, old.delimiter) == (&new.sheet, &new.merges, new.delimiter)
            && cells(old).count() == cells(new).count()
            && cells(old).zip(cells(new)).all(same_cell)
    };
    before.grids.len() == after.grids.len()
        && before
            .grids
            .iter()
            .zip(&after.grids)
            .all(|pair| match pair {
                (Some(Ok(old)), Some(Ok(new))) => same_grid(old, new),
                (Some(Err(old)), Some(Err(new))) => old == new,
                _ => false,
            })
}

fn cells(grid: &Grid) -> impl Iterator<Item = (Address, Cell<'_>)> {
    grid.rows().flat_map(|row| {
        row.cells().map(move |(col, cell)| {
            (
                Address {
                    row: row.number(),
                    col,
                },
                cell,
            )
        })
    })
}
