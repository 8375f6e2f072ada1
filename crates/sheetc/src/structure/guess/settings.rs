//! Sheets of settings: a column of names and a column of values, with no headers.

use super::cell_kind::is_identifier;
use crate::diagnostic::Col;
use crate::sheet::{Grid, Row};
use crate::structure::type_row::is_figure;

const NAMES: Col = Col(0);
const VALUES: Col = Col(1);

/// A longer sheet of two columns is more likely a table that lacks its headers.
const MOST_SETTINGS: usize = 200;

pub(super) fn is_names_and_values(grid: &Grid) -> bool {
    // A first row with a figure in it cannot be headers.
    let starts_with_a_value = grid
        .rows()
        .next()
        .is_some_and(|row| is_figure(row.get(VALUES)));
    starts_with_a_value
        && (2..=MOST_SETTINGS).contains(&grid.rows().len())
        && grid.rows().all(is_setting)
}

fn is_setting(row: Row<'_>) -> bool {
    is_identifier(row.get(NAMES)) && row.filled().all(|(col, _)| col <= VALUES)
}
