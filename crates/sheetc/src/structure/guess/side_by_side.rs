//! Tables that stand side by side, told apart from legends and from an empty column inside one table.

use std::ops::RangeInclusive;

use super::cell_kind::is_id_header;
use crate::diagnostic::Col;
use crate::sheet::Row;
use crate::structure::header_cell::HeaderCell;
use crate::structure::outline::Outline;
use crate::structure::span::ColSpan;

/// The columns of each table, if there are several. `whole` is the sheet read as one table, and
/// `last` its last column. A legend stays with the table to its left.
pub(super) fn find(
    whole: &Outline,
    legends: &[ColSpan],
    last: impl Fn() -> Col,
) -> Option<Vec<RangeInclusive<Col>>> {
    let roots = &whole.headers.roots;
    let is_adjacent = |left: &HeaderCell, right: &HeaderCell| left.cols.last.0 + 1 >= right.col().0;
    if roots.chunk_by(is_adjacent).count() < 2 {
        return None;
    }
    let rows: Vec<Row<'_>> = whole
        .body()
        .filter(|row| whole.comment_marker(*row).is_none())
        .collect();
    let is_joined = |left: &HeaderCell, right: &HeaderCell| {
        is_adjacent(left, right)
            || rows
                .iter()
                .any(|row| !row.get(Col(right.col().0 - 1)).is_blank())
    };
    let mut blocks = roots
        .chunk_by(is_joined)
        .map(|headers| HeaderBlock::new(headers, &rows));
    let mut table = blocks.next()?;
    let mut ranges = Vec::new();
    let mut start = Col(0);
    for block in blocks {
        let first = block.headers[0].col();
        let is_legend = legends.iter().any(|legend| legend.contains(first));
        if block.is_table_beside(&table) && (!is_legend || block.has_ids_like(&table)) {
            // The column just before it is the empty one.
            ranges.push(start..=Col(first.0 - 2));
            start = first;
            table = block;
        }
    }
    if ranges.is_empty() {
        return None;
    }
    ranges.push(start..=last());
    Some(ranges)
}

/// Headers with no empty column between them.
struct HeaderBlock<'a> {
    headers: &'a [HeaderCell],
    /// How many rows it takes to reach its last filled cell.
    length: usize,
    /// Whether its first column is filled all that way, as a key's is.
    is_keyed: bool,
}

impl<'a> HeaderBlock<'a> {
    fn new(headers: &'a [HeaderCell], rows: &[Row<'_>]) -> Self {
        let is_filled = |row: &Row<'_>| {
            headers
                .iter()
                .any(|header| !row.get(header.col()).is_blank())
        };
        let length = rows.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let has_key = |row: &Row<'_>| !row.get(headers[0].col()).is_blank();
        Self {
            headers,
            length,
            is_keyed: length > 0 && rows[..length].iter().all(has_key),
        }
    }

    fn first_name(&self) -> &str {
        &self.headers[0].name
    }

    fn has_ids_like(&self, table: &Self) -> bool {
        is_id_header(self.first_name()) && self.first_name() == table.first_name()
    }

    /// Blocks of one length with different headers are one table that has a gap for its looks.
    fn is_table_beside(&self, table: &Self) -> bool {
        if self.headers.len() < 2 || table.headers.len() < 2 || !self.is_keyed {
            return false;
        }
        let starts_alike = self.first_name() == table.first_name();
        // The rows beside a table of one record may be the elements of its list.
        let outlasts = table.is_keyed && table.length > 1 && self.length > table.length;
        let has_own_ids =
            table.is_keyed && is_id_header(self.first_name()) && self.length != table.length;
        starts_alike || outlasts || has_own_ids
    }
}
