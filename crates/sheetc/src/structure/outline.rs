//! Where a table's headers are and its data starts, before it is known which columns are read.

use std::collections::HashSet;
use std::sync::Arc;

use super::comments::marker_of;
use super::header_tree::HeaderTree;
use crate::diagnostic::Col;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::sheet::{Grid, Row, RowAt};

/// So many records do not all shift alike by a slip.
const RECORDS_THAT_SHOW_A_WIDTH: usize = 5;

/// So many rows show whether a column numbers them.
const SAMPLED_ROWS: usize = 200;

pub(crate) struct Outline {
    /// The sheet, arranged so that the headers run across.
    pub(crate) grid: Arc<Grid>,
    pub(crate) headers: HeaderTree,
    /// The row of types, if there is one above the data.
    pub(crate) types: Option<RowAt>,
    /// The number of the first row of data, from 0. With none, the data follows the headers.
    pub(crate) data_row: Option<u32>,
    pub(crate) comment_markers: Vec<String>,
    /// The kinds of row among the data that are no records.
    pub(crate) skip_rows: Vec<NonRecord>,
}

impl Outline {
    /// The lowest row of headers or, in a sheet that has none, the first row.
    pub(crate) fn header_row(&self) -> Row<'_> {
        self.grid.row(self.headers.rows.last)
    }

    /// Each row of headers, top to bottom.
    pub(crate) fn header_rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.headers.levels.iter().map(|at| self.grid.row(*at))
    }

    /// The row beyond whose fields a text file's rows have shifted. It is the widest row of headers,
    /// unless that is a comment which has fewer names than all the first records have fields.
    pub(super) fn widest_header_row(&self) -> Row<'_> {
        let widest = self.header_rows().max_by_key(|row| row.fields());
        let widest = widest.unwrap_or_else(|| self.header_row());
        if self.comment_marker(widest).is_none() {
            return widest;
        }
        let live = self
            .body()
            .filter(|row| self.comment_marker(*row).is_none());
        let first: Vec<Row<'_>> = live.take(RECORDS_THAT_SHOW_A_WIDTH).collect();
        let are_all_wider = first.len() == RECORDS_THAT_SHOW_A_WIDTH
            && first
                .iter()
                .all(|row| row.fields() == first[0].fields() && row.overflow(widest).is_some());
        if are_all_wider { first[0] } else { widest }
    }

    /// The last column in which a row of data has something.
    pub(crate) fn last_filled_col(&self) -> Col {
        let rows = self
            .body()
            .filter(|row| self.comment_marker(*row).is_none());
        let ends = rows.filter_map(|row| row.filled().next_back());
        ends.map(|(col, _)| col).max().unwrap_or_default()
    }

    /// Whether most rows of data have a whole number of their own in a column.
    pub(crate) fn numbers_rows_in(&self, col: Col) -> bool {
        let live = self
            .body()
            .filter(|row| row.filled().next().is_some() && self.comment_marker(*row).is_none());
        let sample: Vec<Row<'_>> = live.take(SAMPLED_ROWS).collect();
        let number = |row: &Row<'_>| row.get(col).shown().trim().parse::<u64>().ok();
        let numbers: HashSet<u64> = sample.iter().filter_map(number).collect();
        numbers.len() * 2 > sample.len()
    }

    /// The marker with which a row starts, if it is a comment.
    pub(crate) fn comment_marker(&self, row: Row<'_>) -> Option<&str> {
        marker_of(row, &self.comment_markers)
    }

    /// What a row above the data says about a column, on one line.
    pub(crate) fn remark(&self, row: RowAt, col: Col) -> Option<String> {
        let cell = self.grid.row(row).get(col);
        if cell.is_blank() {
            return None;
        }
        Some(
            cell.shown()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    /// The number of the first row that may hold data.
    pub(super) fn body_start(&self) -> u32 {
        let below_headers = self.header_row().number() + u32::from(!self.headers.are_letters());
        self.data_row
            .map_or(below_headers, |row| row.max(below_headers))
    }

    /// The rows that may hold data, comments included.
    pub(super) fn body(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        let start = self.body_start();
        self.grid.rows().skip_while(move |row| row.number() < start)
    }
}
