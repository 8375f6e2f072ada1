//! Legends: small lists beside a table, set off from it by an empty column.

use super::tags::TAG;
use crate::sheet::{Row, RowAt};
use crate::structure::header_cell::HeaderCell;
use crate::structure::outline::Outline;
use crate::structure::span::ColSpan;
use crate::structure::type_row::is_type_word;

/// The blocks of headers, after the first, that are not the table's own.
pub(super) fn find(outline: &Outline, rows: &[Row<'_>]) -> Vec<ColSpan> {
    // Tagged sheets leave gaps in their headers, for values that take several cells.
    if outline.comment_markers.iter().any(|marker| marker == TAG) {
        return Vec::new();
    }
    let mut headers = outline.headers.leaves();
    headers.retain(|header| !header.name.starts_with(TAG));
    let mut blocks = headers.chunk_by(|left, right| left.col().0 + 1 == right.col().0);
    let table_length = blocks.next().map_or(0, |block| length(block, rows));
    blocks
        .filter(|block| match outline.types {
            Some(types) => has_no_types(outline, types, block),
            None => outline.grid.sheet.is_some() && is_short_list(block, rows, table_length),
        })
        .filter_map(span)
        .collect()
}

fn has_no_types(outline: &Outline, types: RowAt, block: &[&HeaderCell]) -> bool {
    let mut remarks = block
        .iter()
        .filter_map(|header| outline.remark(types, header.col()));
    !remarks.any(|remark| is_type_word(&remark))
}

/// Whether a block has several columns, and rows with no gap that end before half of the table's.
fn is_short_list(block: &[&HeaderCell], rows: &[Row<'_>], table_length: usize) -> bool {
    let [first, _, ..] = block else {
        return false;
    };
    let length = length(block, rows);
    (1..table_length / 2).contains(&length)
        && rows[..length]
            .iter()
            .all(|row| !row.get(first.col()).is_blank())
}

/// How many rows it takes to reach a block's last filled cell.
fn length(block: &[&HeaderCell], rows: &[Row<'_>]) -> usize {
    let is_filled = |row: &Row<'_>| block.iter().any(|header| !row.get(header.col()).is_blank());
    rows.iter().rposition(is_filled).map_or(0, |last| last + 1)
}

fn span(block: &[&HeaderCell]) -> Option<ColSpan> {
    Some(ColSpan {
        first: block.first()?.col(),
        last: block.last()?.col(),
    })
}
