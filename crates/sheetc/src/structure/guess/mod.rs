//! Finds the tables in a sheet from its cells alone.

mod cell_kind;
mod comment_markers;
mod documentation;
mod legend;
mod preamble;
mod settings;
mod tags;
mod untagged;

use std::sync::Arc;

pub(crate) use self::cell_kind::EMPTY_MARKERS;
use self::cell_kind::{is_identifier, is_word};
use self::preamble::Preamble;
use super::arrange::{Arrangement, arrange};
use super::comments::marker_of;
use super::header_tree::HeaderTree;
use super::outline::Outline;
use super::span::ColSpan;
use super::type_row::is_plainly_types;
use crate::diagnostic::facts::skipped_row::NotATable;
use crate::sheet::{Grid, Row, RowAt};

/// How many rows are looked at to find the headers.
const SAMPLED_ROWS: usize = 200;

/// An outline, with what else the guess saw.
pub(crate) struct GuessedOutline {
    pub(crate) outline: Outline,
    /// The row that describes the columns in words.
    pub(crate) descriptions: Option<RowAt>,
    /// Blocks of headers beside the table that are not its own.
    pub(crate) legends: Vec<ColSpan>,
    /// Whether it is one record, written as a column of values beside their names.
    pub(crate) one_record: bool,
}

/// An outline for each table in a sheet, or why it has none.
pub(crate) fn guess_outlines(sheet: &Arc<Grid>) -> Result<Vec<GuessedOutline>, NotATable> {
    let grid = upright(sheet)?;
    let top: Vec<Row<'_>> = grid
        .rows()
        .filter(|row| row.filled().next().is_some())
        .take(SAMPLED_ROWS)
        .collect();
    let preamble = find_preamble(&grid, &top).ok_or(NotATable::NoHeaders)?;
    documentation::check_is_table(preamble.headers(), &top[preamble.rows().len()..])?;

    let outline = outline_of(&grid, &preamble);
    let live_rows: Vec<Row<'_>> = outline
        .body()
        .filter(|row| outline.comment_marker(*row).is_none())
        .collect();
    Ok(vec![GuessedOutline {
        descriptions: descriptions_row(&preamble, outline.types),
        legends: legend::find(&outline, &live_rows),
        one_record: grid.is_transposed() && live_rows.len() == 1,
        outline,
    }])
}

/// The sheet with its headers running across.
fn upright(sheet: &Arc<Grid>) -> Result<Arc<Grid>, NotATable> {
    let unreadable =
        |finding: Box<crate::diagnostic::Finding>| NotATable::Unreadable(finding.message);
    let grid = arrange(sheet, Arrangement::default()).map_err(unreadable)?;
    if tags::says_transposed(&grid) || settings::is_names_and_values(&grid) {
        return grid.transposed().map(Arc::new).map_err(unreadable);
    }
    Ok(grid)
}

fn find_preamble<'a>(grid: &Grid, top: &'a [Row<'a>]) -> Option<Preamble<'a>> {
    let first = top.first()?;
    if tags::is_tagged(grid) && first.filled().count() > 1 {
        tags::preamble(top)
    } else if grid.is_transposed() {
        Some(Preamble::new(&top[..1], 0))
    } else {
        untagged::preamble(top)
    }
}

fn outline_of(grid: &Arc<Grid>, preamble: &Preamble<'_>) -> Outline {
    let end = preamble.end();
    let below: Vec<Row<'_>> = grid.rows().filter(|row| row.number() >= end).collect();
    let mut comment_markers = comment_markers::guess(&below);
    if tags::is_tagged(grid) && !comment_markers.contains(&tags::TAG) {
        comment_markers.push(tags::TAG);
    }
    // Where only comments follow the headers, the data's first row need not be stated.
    let has_rows_to_skip = preamble
        .below_headers()
        .iter()
        .any(|row| marker_of(*row, &comment_markers).is_none());
    let types = preamble
        .other_rows()
        .find(|row| is_plainly_types(*row) || tags::is_type_tag(*row));
    Outline {
        grid: grid.clone(),
        headers: HeaderTree::read(preamble.headers(), &[]),
        types: types.map(|row| row.at),
        data_row: has_rows_to_skip.then_some(end),
        comment_markers: comment_markers.into_iter().map(str::to_owned).collect(),
    }
}

/// The first of the rows that have the most prose in the headers' columns.
fn descriptions_row(preamble: &Preamble<'_>, types: Option<RowAt>) -> Option<RowAt> {
    let prose = |row: &Row<'_>| count_prose(*row, preamble.headers());
    let candidates = preamble
        .other_rows()
        .filter(|row| Some(row.at) != types && prose(row) > 1);
    candidates.rev().max_by_key(prose).map(|row| row.at)
}

fn count_prose(row: Row<'_>, headers: Row<'_>) -> usize {
    row.filled()
        .filter(|(col, cell)| {
            !headers.get(*col).is_blank() && is_word(*cell) && !is_identifier(*cell)
        })
        .count()
}
