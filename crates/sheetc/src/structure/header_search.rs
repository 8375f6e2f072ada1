//! Finds the row of headers when their names are known.

use std::sync::Arc;

use super::comments::marker_of;
use super::header_cell::HeaderStyle;
use super::header_tree::HeaderTree;
use super::outline::Outline;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::sheet::{Grid, Row};

/// How many rows that hold something are tried as the header row.
const ROWS_SEARCHED: usize = 100;

/// How many marked rows may follow the first row of headers. Each is a level of recursion.
const MOST_MARKED_ROWS: usize = 32;

/// What a project file says about a table's rows. Numbers count from 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct StatedRows<'a> {
    pub(crate) header_row: Option<u32>,
    pub(crate) headerless: bool,
    pub(crate) data_row: Option<u32>,
    pub(crate) skip_rows: &'a [NonRecord],
    pub(crate) comment_markers: &'a [String],
    pub(crate) header_style: HeaderStyle<'a>,
}

/// The headers that a table should have.
pub(crate) trait ExpectedHeaders {
    /// How many columns the table has.
    fn column_count(&self) -> usize;

    /// How many of them have their headers among these.
    fn found_in(&self, headers: &HeaderTree) -> usize;

    /// How many of these headers are nearly one of the table's.
    fn nearly_found_in(&self, headers: &HeaderTree) -> usize;

    /// How many of these headers' leaves the table reads.
    fn leaves_read_in(&self, headers: &HeaderTree) -> usize {
        self.found_in(headers)
    }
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
    let headers = if stated.headerless {
        HeaderTree::of_letters(grid.rows().next().ok_or(NoHeaderRow::SheetIsEmpty)?)
    } else if let Some(number) = stated.header_row {
        let row = grid.numbered(number);
        headers_from(row.ok_or(NoHeaderRow::StatedRowIsEmpty(number))?, stated)
    } else {
        headers_from(search(grid, stated, expected)?, stated)
    };
    Ok(Outline {
        grid: grid.clone(),
        headers,
        skip_rows: stated.skip_rows.to_vec(),
        types: None,
        data_row: stated.data_row,
        comment_markers: stated.comment_markers.to_vec(),
    })
}

/// The headers that a table would have if they started in this row.
fn headers_from(top: Row<'_>, stated: StatedRows<'_>) -> HeaderTree {
    let style = stated.header_style;
    let following = top.grid.rows().skip_while(|row| row.at <= top.at);
    let above_data = following.take_while(|row| stated.data_row.is_none_or(|at| row.number() < at));
    let below: Vec<Row<'_>> = if style.markers.is_empty() {
        let last = top.number().saturating_add(style.further_rows);
        above_data.take_while(|row| row.number() <= last).collect()
    } else {
        above_data
            .take_while(|row| !is_record(*row, stated))
            .filter(|row| style.marks(*row))
            .take(MOST_MARKED_ROWS)
            .collect()
    };
    HeaderTree::read_in_style(top, &below, style)
}

/// Whether a row above any stated `data_row` is the first record.
fn is_record(row: Row<'_>, stated: StatedRows<'_>) -> bool {
    stated.data_row.is_none()
        && !stated.header_style.marks(row)
        && marker_of(row, stated.comment_markers).is_none()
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
            is_comment: marker_of(row, stated.comment_markers).is_some()
                && !stated.header_style.marks(row),
        })
        .collect();

    let has_several_rows = stated.header_style.may_have_several_rows();
    // No later row could do better, and scoring them all is slow in a wide sheet.
    if let Some(first) = candidates.first()
        && !has_several_rows
        && !first.is_comment
        && expected.found_in(&headers_from(first.row, stated)) >= expected.column_count()
    {
        return Ok(first.row);
    }
    // A title and the bands under it name every column too, but only the true rows have the leaves.
    let score = |headers: &HeaderTree| {
        if has_several_rows {
            expected.found_in(headers) + expected.leaves_read_in(headers)
        } else {
            expected.found_in(headers)
        }
    };
    let best = best_by(&candidates, stated, score).or_else(|| {
        best_by(&candidates, stated, |headers| {
            expected.nearly_found_in(headers)
        })
    });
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
    stated: StatedRows<'_>,
    score: impl Fn(&HeaderTree) -> usize,
) -> Option<Row<'a>> {
    let scored = candidates
        .iter()
        .map(|candidate| (score(&headers_from(candidate.row, stated)), candidate));
    let (_, best) = scored
        .filter(|(score, _)| *score > 0)
        .rev()
        .max_by_key(|(score, candidate)| (*score, !candidate.is_comment))?;
    Some(best.row)
}
