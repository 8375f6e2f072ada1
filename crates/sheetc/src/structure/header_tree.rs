//! A region's headers. Each covers some columns, and holds the headers that stand under it.

use std::collections::HashMap;

use super::span::{ColSpan, RowSpan};
use crate::diagnostic::Col;
use crate::sheet::{Row, RowAt};
use crate::suggest::clean_key;

pub(crate) struct HeaderTree {
    pub(crate) rows: RowSpan,
    /// The headers that stand under no other, left to right.
    pub(crate) roots: Vec<HeaderCell>,
}

pub(crate) struct HeaderCell {
    /// Its text as it was typed.
    pub(crate) typed: String,
    /// Its text, without stray spaces and invisible characters.
    pub(crate) name: String,
    pub(crate) row: RowAt,
    /// Its own column, and those over which it is merged.
    pub(crate) cols: ColSpan,
    pub(crate) children: Vec<HeaderCell>,
}

impl HeaderTree {
    /// The headers in `top` and in the rows of headers `below` it.
    pub(super) fn read(top: Row<'_>, below: &[Row<'_>]) -> Self {
        let mut roots = headers_in(top);
        for header in below.iter().flat_map(|row| headers_in(*row)) {
            insert(&mut roots, header);
        }
        let rows = RowSpan {
            first: top.at,
            last: below.last().unwrap_or(&top).at,
        };
        Self { rows, roots }
    }

    /// The headers with none under them, left to right.
    pub(crate) fn leaves(&self) -> Vec<&HeaderCell> {
        let mut leaves = Vec::new();
        let mut waiting: Vec<&HeaderCell> = self.roots.iter().rev().collect();
        while let Some(header) = waiting.pop() {
            if header.children.is_empty() {
                leaves.push(header);
            }
            waiting.extend(header.children.iter().rev());
        }
        leaves
    }

    /// Whether any header stands over a column.
    pub(super) fn covers(&self, col: Col) -> bool {
        position_over(&self.roots, col).is_ok()
    }
}

impl HeaderCell {
    /// The column of the cell that holds its text.
    pub(crate) fn col(&self) -> Col {
        self.cols.first
    }

    pub(crate) fn spans_columns(&self) -> bool {
        self.cols.first < self.cols.last
    }
}

fn headers_in(row: Row<'_>) -> Vec<HeaderCell> {
    let merges = row.grid.merges.iter();
    let merge_ends: HashMap<Col, Col> = merges
        .filter(|merge| merge.rows.contains(&row.number()) && !merge.cols.is_empty())
        .map(|merge| (Col(*merge.cols.start()), Col(*merge.cols.end())))
        .collect();
    row.filled()
        .map(|(first, cell)| HeaderCell {
            typed: cell.shown().into_owned(),
            name: clean_key(&cell.shown()).into_owned(),
            row: row.at,
            cols: ColSpan {
                first,
                last: merge_ends.get(&first).copied().unwrap_or(first),
            },
            children: Vec::new(),
        })
        .collect()
}

/// Puts a header under the lowest one that covers it, or else among `siblings`.
fn insert(siblings: &mut Vec<HeaderCell>, header: HeaderCell) {
    match position_over(siblings, header.col()) {
        Ok(parent) => insert(&mut siblings[parent].children, header),
        Err(gap) => siblings.insert(gap, header),
    }
}

/// The position of the header that covers a column, or else where one would go.
fn position_over(siblings: &[HeaderCell], col: Col) -> Result<usize, usize> {
    let after = siblings.partition_point(|header| header.col() <= col);
    match after.checked_sub(1) {
        Some(last) if siblings[last].cols.contains(col) => Ok(last),
        _ => Err(after),
    }
}
