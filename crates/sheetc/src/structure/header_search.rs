//! Finds the row of headers when their names are known.

use std::sync::Arc;

use super::comments::marker_of;
use super::header_tree::HeaderTree;
use super::outline::Outline;
use crate::sheet::{Grid, Row};

/// How many rows that hold something are tried as the header row.
const ROWS_SEARCHED: usize = 100;

/// What a project file says about a table's rows. Numbers count from 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct StatedRows<'a> {
    pub(crate) header_row: Option<u32>,
    pub(crate) data_row: Option<u32>,
    pub(crate) comment_markers: &'a [String],
}

/// The headers that a table should have.
pub(crate) trait ExpectedHeaders {
    /// How many columns the table has.
    fn column_count(&self) -> usize;

    /// How many of them have their headers among these.
    fn found_in(&self, headers: &HeaderTree) -> usize;

    /// How many of these headers are nearly one of the table's.
    fn nearly_found_in(&self, headers: &HeaderTree) -> usize;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoHeaderRow {
    /// The row with this number was stated, and is empty.
    StatedRowIsEmpty(u32),
    NoRowMatches,
    SheetIsEmpty,
}

/// The outline of a table in a sheet that has been arranged.
pub(crate) fn find_outline(
    grid: &Arc<Grid>,
    stated: StatedRows<'_>,
    expected: &impl ExpectedHeaders,
) -> Result<Outline, NoHeaderRow> {
    let header_row = match stated.header_row {
        Some(number) => grid
            .numbered(number)
            .ok_or(NoHeaderRow::StatedRowIsEmpty(number))?,
        None => search(grid, stated, expected)?,
    };
    Ok(Outline {
        grid: grid.clone(),
        headers: headers_from(header_row),
        types: None,
        data_row: stated.data_row,
        comment_markers: stated.comment_markers.to_vec(),
    })
}

/// The headers that a table would have if they started in this row.
fn headers_from(top: Row<'_>) -> HeaderTree {
    HeaderTree::read(top, &[])
}

#[derive(Clone, Copy)]
struct HeaderCandidate<'a> {
    row: Row<'a>,
    is_comment: bool,
}

fn search<'a>(
    grid: &'a Grid,
    stated: StatedRows<'_>,
    expected: &impl ExpectedHeaders,
) -> Result<Row<'a>, NoHeaderRow> {
    let candidates: Vec<HeaderCandidate<'a>> = grid
        .rows()
        .take(ROWS_SEARCHED)
        .filter(|row| {
            stated
                .data_row
                .is_none_or(|data_row| row.number() < data_row)
        })
        .map(|row| HeaderCandidate {
            row,
            is_comment: marker_of(row, stated.comment_markers).is_some(),
        })
        .collect();

    // No later row could do better, and scoring them all is slow in a wide sheet.
    if let Some(first) = candidates.first()
        && !first.is_comment
        && expected.found_in(&headers_from(first.row)) >= expected.column_count()
    {
        return Ok(first.row);
    }
    let best = best_by(&candidates, |headers| expected.found_in(headers))
        .or_else(|| best_by(&candidates, |headers| expected.nearly_found_in(headers)));
    if let Some(row) = best {
        return Ok(row);
    }
    match candidates.iter().find(|candidate| !candidate.is_comment) {
        Some(first) if expected.column_count() == 1 => Ok(first.row),
        Some(_) => Err(NoHeaderRow::NoRowMatches),
        None => Err(NoHeaderRow::SheetIsEmpty),
    }
}

/// Of equal rows the first wins, but a live row wins over one that was commented out.
fn best_by<'a>(
    candidates: &[HeaderCandidate<'a>],
    score: impl Fn(&HeaderTree) -> usize,
) -> Option<Row<'a>> {
    let scored = candidates
        .iter()
        .map(|candidate| (score(&headers_from(candidate.row)), candidate));
    let (_, best) = scored
        .filter(|(score, _)| *score > 0)
        .rev()
        .max_by_key(|(score, candidate)| (*score, !candidate.is_comment))?;
    Some(best.row)
}
