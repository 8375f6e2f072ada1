//! A grid's shortcuts against their plain twin, a map from addresses to cells.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::builder::GridBuilder;
use super::merge::Merge;
use super::storage::{Grid, StoredCell};
use super::unmerge::CoveredCells;
use crate::diagnostic::{Address, Col, FileName};
use crate::sheet::cell::{Cell, NumberLook};

/// The rows and columns of the test sheets: so few that both full rows and gaps are common.
const SIDE: u16 = 5;

type CellMap = BTreeMap<Address, Cell<'static>>;

fn address(row: u16, col: u16) -> Address {
    Address {
        row: row.into(),
        col: Col(col),
    }
}

fn every_address() -> impl Iterator<Item = Address> {
    (0..=SIDE).flat_map(|row| (0..=SIDE).map(move |col| address(row, col)))
}

fn any_cell() -> impl Strategy<Value = Cell<'static>> {
    prop_oneof![
        prop::sample::select(&["a", "검", "long text"][..]).prop_map(Cell::Text),
        (-1e9..1e9).prop_map(|number| Cell::Number(number, NumberLook::Percent)),
        any::<bool>().prop_map(Cell::Bool),
        any::<i64>().prop_map(Cell::Time),
        Just(Cell::Error("#N/A")),
        Just(Cell::Uncalculated),
    ]
}

/// Cells in any order, some of them at one address.
fn any_cells() -> impl Strategy<Value = Vec<(Address, Cell<'static>)>> {
    let any_address = (0..SIDE, 0..SIDE).prop_map(|(row, col)| address(row, col));
    prop::collection::vec((any_address, any_cell()), 1..50)
}

fn any_merge() -> impl Strategy<Value = Merge> {
    (0..SIDE, 0..SIDE, 0..3_u16, 0..3_u16).prop_map(|(row, col, down, across)| Merge {
        rows: row.into()..=(row + down).into(),
        cols: col..=col + across,
    })
}

fn build(cells: impl IntoIterator<Item = (Address, Cell<'static>)>) -> Grid {
    let mut builder = GridBuilder::new(&FileName::new("a.xlsx"), None);
    for (at, cell) in cells {
        builder.push(at.row, at.col.0.into(), cell).unwrap();
    }
    builder.finish()
}

fn listed(grid: &Grid) -> Vec<(Address, Cell<'_>)> {
    let mut cells = Vec::new();
    for row in grid.rows() {
        cells.extend(row.cells().map(|(col, cell)| (row.address(col), cell)));
    }
    cells
}

fn is_hidden(at: Address, merge: &Merge) -> bool {
    merge.rows.contains(&at.row) && merge.cols.contains(&at.col.0) && at != merge.anchor()
}

#[test]
fn a_stored_cell_takes_twelve_bytes() {
    assert_eq!(size_of::<StoredCell>(), 12);
}

proptest! {
    #![proptest_config(crate::seeded::config(256))]

    #[test]
    fn a_cell_is_found_in_rows_with_and_without_gaps(cells in any_cells()) {
        let map: CellMap = cells.into_iter().collect();
        let grid = build(map.clone());
        for at in every_address() {
            prop_assert_eq!(grid.cell_at(at), map.get(&at).copied().unwrap_or(Cell::Empty));
        }
    }

    #[test]
    fn cells_in_any_order_give_the_grid_that_ordered_ones_do(cells in any_cells()) {
        let map: CellMap = cells.iter().copied().collect();
        let shuffled = build(cells);
        let ordered = build(map.clone());
        prop_assert_eq!(listed(&shuffled), listed(&ordered));
        prop_assert_eq!(listed(&ordered), Vec::from_iter(map));
    }

    #[test]
    fn the_sweep_hides_what_testing_every_merge_hides(
        cells in any_cells(),
        merges in prop::collection::vec(any_merge(), 1..5),
    ) {
        let mut visible: CellMap = cells.iter().copied().collect();
        visible.retain(|at, _| !merges.iter().any(|merge| is_hidden(*at, merge)));
        let mut grid = build(cells);
        grid.merges = merges;
        let unmerged = grid.unmerged(CoveredCells::Empty).unwrap();
        prop_assert_eq!(listed(&unmerged), Vec::from_iter(visible));
    }
}
