//! Proves that a combined workbook has the values that were meant, and no others.

use std::mem::discriminant;

use rayon::prelude::*;

use super::cells::{Outcomes, Source};
use crate::diagnostic::Address;
use crate::edit::combine::alignment::{AlignedTab, grid_of};
use crate::edit::combine::axis::address;
use crate::edit::combine::layout::Side;
use crate::sheet::{Book, Cell, Grid, Row};

pub(super) fn reads_back(book: &Book, tabs: &[AlignedTab<'_>], outcomes: &[Outcomes<'_>]) -> bool {
    book.tabs.len() == tabs.len()
        && tabs.iter().zip(outcomes).all(|(tab, outcomes)| {
            grid_of(book, tab.index).is_some_and(|grid| {
                grid.sheet == tab.layout.name && has_meant_values(grid, tab, outcomes)
            })
        })
}

fn has_meant_values(grid: &Grid, tab: &AlignedTab<'_>, outcomes: &Outcomes<'_>) -> bool {
    let has_edits = outcomes.all().all(|outcome| {
        let read = grid.cell_at(outcome.address);
        match outcome.source {
            _ if outcome.is_calculated() => true,
            Source::Text(text) => read.shown().lines().eq(text.lines()),
            Source::Side(side) => is_same(
                read,
                tab.value(side, outcome.address).unwrap_or(Cell::Empty),
            ),
        }
    });
    let has_outcome = |cell: Address| outcomes.at(cell).is_some();
    let Some(ours) = &tab.versions[Side::Ours] else {
        let is_meant = |row: Row<'_>| row.filled().all(|(col, _)| has_outcome(row.address(col)));
        return has_edits && grid.rows().all(is_meant);
    };
    let axes = &ours.axes;
    let read_rows: Vec<Row<'_>> = grid.rows().collect();
    let has_no_others = read_rows.par_iter().all(|row| {
        let own = axes
            .rows
            .origin(row.number())
            .and_then(|own| ours.grid.numbered(own));
        row.cells().all(|(col, read)| {
            let own = own.zip(axes.columns.origin(col.0.into()));
            let own = own.map_or(Cell::Empty, |(row, col)| row.get(address(0, col).col));
            is_same(read, own) || has_outcome(row.address(col))
        })
    });
    let own_rows: Vec<Row<'_>> = ours.grid.rows().collect();
    let has_all_ours = own_rows.par_iter().all(|own| {
        let Some(number) = axes.rows.position(own.number()) else {
            return true;
        };
        let row = grid.numbered(number);
        let positions = own
            .filled()
            .filter_map(|(col, _)| axes.columns.position(col.0.into()));
        positions.map(|col| address(number, col)).all(|cell| {
            row.is_some_and(|row| row.get(cell.col) != Cell::Empty) || has_outcome(cell)
        })
    });
    has_edits && has_no_others && has_all_ours
}

/// A number may read as a date or a time once it has the other side's format.
fn is_same(read: Cell<'_>, meant: Cell<'_>) -> bool {
    let is_numeric = |cell| {
        matches!(
            cell,
            Cell::Number(..) | Cell::Date(_) | Cell::Time(_) | Cell::Unusable(_)
        )
    };
    match (read, meant) {
        (Cell::Number(read, _), Cell::Number(meant, _)) => read == meant,
        _ if discriminant(&read) == discriminant(&meant) => read == meant || is_numeric(read),
        _ => (is_numeric(read) && is_numeric(meant)) || (read.is_blank() && meant.is_blank()),
    }
}
