//! Sheets whose first rows start with tags such as `##var` and `##type`, as Luban's do.

use super::preamble::Preamble;
use crate::sheet::{Grid, Row};

pub(super) const TAG: &str = "##";
/// It may stand anywhere in the corner, as in `##column` and `##var#column`.
const TRANSPOSED_TAG: &str = "#column";
const TYPE_TAG: &str = "##type";
const GROUP_TAG: &str = "##group";

/// The tags of further rows of headers.
pub(crate) const HEADER_TAGS: [&str; 2] = ["##var", "##+"];

/// No sheet nests its headers more deeply.
const MOST_LOWER_ROWS: usize = 8;

/// The tags of rows that are not the headers.
const OTHER_TAGS: [&str; 3] = [TYPE_TAG, GROUP_TAG, "##comment"];

pub(super) fn is_tagged(grid: &Grid) -> bool {
    corner_starts_with(grid, TAG)
}

pub(super) fn says_transposed(grid: &Grid) -> bool {
    let corner = grid
        .upright()
        .rows()
        .next()
        .and_then(|row| row.filled().next());
    is_tagged(grid) && corner.is_some_and(|(_, cell)| cell.shown().contains(TRANSPOSED_TAG))
}

pub(super) fn is_type_tag(row: Row<'_>) -> bool {
    starts_with(row, TYPE_TAG)
}

pub(super) fn is_group_tag(row: Row<'_>) -> bool {
    starts_with(row, GROUP_TAG)
}

/// The tagged rows. The first whose tag says nothing else holds the headers.
pub(super) fn preamble<'a>(top: &'a [Row<'a>]) -> Option<Preamble<'a>> {
    let tagged = top.iter().take_while(|row| starts_with(**row, TAG)).count();
    let rows = &top[..tagged];
    let headers = rows
        .iter()
        .position(|row| !OTHER_TAGS.iter().any(|tag| starts_with(*row, tag)))?;
    let lower = (headers + 1..rows.len()).filter(|at| has_header_tag(rows[*at]));
    Some(Preamble::with_bands(
        rows,
        headers,
        lower.take(MOST_LOWER_ROWS).collect(),
    ))
}

fn has_header_tag(row: Row<'_>) -> bool {
    let first = row.filled().next();
    first.is_some_and(|(_, cell)| HEADER_TAGS.contains(&cell.shown().trim()))
}

/// The corner is the first filled cell of the sheet as it was saved.
fn corner_starts_with(grid: &Grid, tag: &str) -> bool {
    let first = grid.upright().rows().next();
    first.is_some_and(|row| starts_with(row, tag))
}

fn starts_with(row: Row<'_>, tag: &str) -> bool {
    let first = row.filled().next();
    first.is_some_and(|(_, cell)| cell.shown().starts_with(tag))
}
