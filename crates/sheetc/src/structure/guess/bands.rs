//! Several rows of headers, in which an upper one is a band over those below it.
//!
//! A row above the headers may also be a title, or sort the columns into topics, and a row below
//! them may describe the columns. So rows are bands only if the lower one cannot stand by itself.

use std::collections::HashSet;
use std::ops::Range;

use super::cell_kind::is_word;
use super::comment_markers::usual_marker;
use super::documentation::is_sentence;
use crate::diagnostic::Col;
use crate::sheet::{Cell, Row};
use crate::structure::type_row::is_plainly_types;

/// No sheet nests its headers more deeply.
const MOST_HEADER_ROWS: usize = 4;

/// One band over repeated headers may be a title over a mistake.
const FEWEST_BANDS_OVER_REPEATS: usize = 2;

/// The positions in `top` of the rows of headers, if there are several. They include `flat`, which
/// is the row that would be the headers if there were only one.
pub(super) fn find(top: &[Row<'_>], flat: usize) -> Option<Range<usize>> {
    let highest = flat.saturating_sub(MOST_HEADER_ROWS - 1);
    (highest..=flat)
        .map(|first| first..first + depth(&top[first..]))
        .find(|rows| rows.len() > 1 && rows.contains(&flat))
}

/// How many of the first rows are headers.
fn depth(rows: &[Row<'_>]) -> usize {
    let most = MOST_HEADER_ROWS.min(rows.len());
    let is_lower = |at: &usize| {
        let evidence = BandEvidence::gather(rows[at - 1], rows[*at], &rows[at + 1..]);
        // Below the second row, the first column is empty in all rows of headers or in none.
        let goes_on = *at > 1 && first_col(rows[*at]) > first_col(rows[0]);
        evidence.is_some_and(|evidence| evidence.is_enough() || (goes_on && evidence.bands > 0))
    };
    1 + (1..most).take_while(is_lower).count()
}

struct BandEvidence {
    /// How many upper cells have several headers below them.
    bands: usize,
    /// Whether the first upper cell has data below it but no header, as `id` has.
    starts_with_a_leaf: bool,
    /// Whether the lower row has a name twice, as `min, max, min, max` has, though no band does.
    has_repeats: bool,
}

impl BandEvidence {
    /// `None` if either row cannot be headers.
    fn gather(upper: Row<'_>, lower: Row<'_>, data: &[Row<'_>]) -> Option<Self> {
        let is_fit = |row| !is_plainly_types(row) && usual_marker(row).is_none();
        if lower.number() != upper.number() + 1 || !is_fit(upper) || !is_fit(lower) {
            return None;
        }
        let starts: Vec<Col> = upper.filled().map(|(col, _)| col).collect();
        let cells: Vec<(Col, Cell<'_>)> = lower.filled().collect();
        let band_of = |col: Col| starts.partition_point(|start| *start <= col);
        let mut bands = 0;
        for under_one in cells.chunk_by(|left, right| band_of(left.0) == band_of(right.0)) {
            if !are_headers(under_one) {
                return None;
            }
            bands += usize::from(under_one.len() > 1 && starts.contains(&under_one[0].0));
        }
        let first = *starts.first()?;
        let mut next_rows = data.iter().take(MOST_HEADER_ROWS);
        let has_data = next_rows.any(|row| !row.get(first).is_blank());
        Some(Self {
            bands,
            starts_with_a_leaf: has_data
                && first_col(lower) >= starts.get(1).copied()
                && starts.len() > 1,
            has_repeats: has_repeats(&cells) && are_set_off(&cells, data),
        })
    }

    fn is_enough(&self) -> bool {
        (self.starts_with_a_leaf && self.bands > 0)
            || (self.has_repeats && self.bands >= FEWEST_BANDS_OVER_REPEATS)
    }
}

fn first_col(row: Row<'_>) -> Option<Col> {
    row.filled().next().map(|(col, _)| col)
}

/// Whether the cells under one band are distinct names, or numbers that count up from 0 or 1.
fn are_headers(cells: &[(Col, Cell<'_>)]) -> bool {
    let are_names = cells
        .iter()
        .all(|(_, cell)| is_word(*cell) && !is_sentence(*cell));
    let counts_from = |first: usize| {
        let mut numbered = cells.iter().zip(first..);
        numbered.all(|((_, cell), number)| cell.shown().trim() == number.to_string())
    };
    (are_names && !has_repeats(cells)) || (cells.len() > 1 && (counts_from(0) || counts_from(1)))
}

fn has_repeats(cells: &[(Col, Cell<'_>)]) -> bool {
    let mut seen = HashSet::new();
    !cells.iter().all(|(_, cell)| seen.insert(cell.shown()))
}

/// Whether some of the names stand over a column that goes on to hold no words, as no record would.
fn are_set_off(cells: &[(Col, Cell<'_>)], data: &[Row<'_>]) -> bool {
    let Some(last) = data.last() else {
        return false;
    };
    cells.iter().any(|(col, cell)| {
        let below = last.get(*col);
        is_word(*cell) && !below.is_blank() && !is_word(below)
    })
}
