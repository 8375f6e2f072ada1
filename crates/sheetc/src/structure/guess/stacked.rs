//! Tables that stand one above another, told apart from blank rows inside one table.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::cell_kind::{is_id_header, is_word};
use super::comment_markers::usual_marker;
use super::documentation::is_sentence;
use crate::diagnostic::Col;
use crate::sheet::{Grid, Row};
use crate::structure::outline::Outline;
use crate::structure::type_row::is_figure;

/// How many rows under a row are looked at to tell whether it is headers.
const SAMPLED_ROWS: usize = 20;

/// The rows of each table, if there are several. `whole` is the sheet read as one table.
pub(super) fn find(whole: &Outline) -> Option<Vec<RangeInclusive<u32>>> {
    let rows: Vec<Row<'_>> = whole
        .body()
        .filter(|row| row.first_filled().is_some())
        .collect();
    let blocks: Vec<&[Row<'_>]> = rows
        .chunk_by(|row, next| next.number() == row.number() + 1)
        .collect();
    let mut headers = whole.header_row();
    let mut ranges = Vec::new();
    let mut start = 0;
    for (above, block) in blocks.iter().zip(blocks.iter().skip(1)) {
        if let Some(evidence) = NewTableEvidence::gather(block, headers)
            && evidence.is_enough()
        {
            ranges.push(start..=above.last()?.number());
            start = block[0].number();
            headers = evidence.headers;
        }
    }
    if ranges.is_empty() {
        return None;
    }
    ranges.push(start..=u32::MAX);
    Some(ranges)
}

/// The last column that has anything in it.
pub(super) fn last_col(grid: &Grid) -> Col {
    let ends = grid.rows().filter_map(|row| row.filled().next_back());
    ends.map(|(col, _)| col).max().unwrap_or(Col(0))
}

/// Why the rows after a blank one may be another table.
struct NewTableEvidence<'a> {
    headers: Row<'a>,
    has_title: bool,
    /// Whether a word stands over a column of figures, as it does in no record.
    names_figures: bool,
    /// Whether the first header is that of an id, or the same as the first of the table above.
    starts_as_headers: bool,
    /// Whether the headers stand in other columns than those of the table above.
    differs_in_width: bool,
}

impl<'a> NewTableEvidence<'a> {
    /// `None` unless the block starts with distinct names that are not the `earlier` headers again.
    fn gather(block: &[Row<'a>], earlier: Row<'_>) -> Option<Self> {
        let has_title = block[0].filled().count() == 1;
        let (headers, data) = block[usize::from(has_title)..].split_first()?;
        let data = &data[..data.len().min(SAMPLED_ROWS)];
        let mut seen = HashSet::new();
        let are_names = headers
            .filled()
            .all(|(_, cell)| is_word(cell) && !is_sentence(cell) && seen.insert(cell.shown()));
        let repeats_earlier = headers.filled().all(|(col, cell)| earlier.get(col) == cell);
        if !are_names
            || seen.len() < 2
            || repeats_earlier
            || data.is_empty()
            || usual_marker(*headers).is_some()
        {
            return None;
        }
        let cols = |row: Row<'_>| -> Vec<Col> { row.filled().map(|(col, _)| col).collect() };
        let holds_figures =
            |col: &Col| data.iter().filter(|row| is_figure(row.get(*col))).count() * 2 > data.len();
        let (first_col, first) = headers.filled().next()?;
        // What starts further to the right is a legend, beside rows that the table has yet to fill.
        if first_col > earlier.filled().next()?.0 {
            return None;
        }
        let own_cols = cols(*headers);
        let has_stray_cells = data
            .iter()
            .any(|row| row.filled().any(|(col, _)| !own_cols.contains(&col)));
        Some(Self {
            headers: *headers,
            has_title,
            names_figures: own_cols.iter().any(holds_figures),
            starts_as_headers: is_id_header(&first.shown()) || earlier.get(first_col) == first,
            differs_in_width: own_cols != cols(earlier) && !has_stray_cells,
        })
    }

    /// A record such as `boss, high, low` has words over figures too, so that alone is not enough.
    fn is_enough(&self) -> bool {
        let is_set_apart = self.has_title || self.differs_in_width;
        (self.names_figures && (self.starts_as_headers || is_set_apart))
            || (self.starts_as_headers && is_set_apart)
    }
}
