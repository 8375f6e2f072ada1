//! A region's headers. Each covers some columns, and holds the headers that stand under it.

use std::ops::Range;

use super::header_cell::{HeaderCell, HeaderStyle};
use super::span::{ColSpan, RowSpan};
use crate::diagnostic::Col;
use crate::sheet::{Row, RowAt};

/// No sheet has so many columns.
const BEYOND_EVERY_COLUMN: Col = Col(u16::MAX);

pub(crate) struct HeaderTree {
    /// From the top row of headers to the lowest. Rows of other kinds may lie between them.
    pub(crate) rows: RowSpan,
    /// Each row of headers, top to bottom. A sheet with no headers has none, and `rows` is its first.
    pub(crate) levels: Vec<RowAt>,
    /// The headers that stand under no other, left to right.
    pub(crate) roots: Vec<HeaderCell>,
}

impl HeaderTree {
    /// The headers in `top` and in the rows of headers `below` it.
    pub(super) fn read(top: Row<'_>, below: &[Row<'_>]) -> Self {
        Self::read_in_style(top, below, HeaderStyle::default())
    }

    pub(super) fn read_in_style(top: Row<'_>, below: &[Row<'_>], style: HeaderStyle<'_>) -> Self {
        let rows = || std::iter::once(&top).chain(below);
        let levels: Vec<_> = rows().map(|row| style.headers_in(*row, top)).collect();
        Self {
            rows: RowSpan {
                first: top.at,
                last: below.last().unwrap_or(&top).at,
            },
            levels: rows().map(|row| row.at).collect(),
            roots: nest(&levels, Col(0)..BEYOND_EVERY_COLUMN),
        }
    }

    /// The letters of the filled columns, for a sheet that has no headers.
    pub(super) fn of_letters(first: Row<'_>) -> Self {
        let mut is_filled = Vec::new();
        for (col, _) in first.grid.rows().flat_map(Row::filled) {
            let position = usize::from(col.0);
            if position >= is_filled.len() {
                is_filled.resize(position + 1, false);
            }
            is_filled[position] = true;
        }
        let cols = (0..=u16::MAX)
            .zip(is_filled)
            .filter(|(_, is_filled)| *is_filled);
        let letters = cols.map(|(col, _)| HeaderCell {
            typed: Col(col).to_string(),
            name: Col(col).to_string(),
            row: first.at,
            cols: ColSpan {
                first: Col(col),
                last: Col(col),
            },
            room_ends_before: None,
            children: Vec::new(),
        });
        Self {
            rows: RowSpan::one(first.at),
            levels: Vec::new(),
            roots: nest(&[letters.collect()], Col(0)..BEYOND_EVERY_COLUMN),
        }
    }

    /// Whether the sheet has no headers, so that its columns go by their letters.
    pub(crate) fn are_letters(&self) -> bool {
        self.levels.is_empty()
    }

    /// The headers with none under them, left to right.
    pub(crate) fn leaves(&self) -> Vec<&HeaderCell> {
        let mut leaves = Vec::new();
        let mut waiting: Vec<&HeaderCell> = self.roots.iter().rev().collect();
        while let Some(header) = waiting.pop() {
            if !header.is_band() {
                leaves.push(header);
            }
            waiting.extend(header.children.iter().rev());
        }
        leaves
    }

    /// The headers that stand over a column, top to bottom.
    pub(crate) fn over(&self, col: Col) -> impl Iterator<Item = &HeaderCell> {
        std::iter::successors(covering(&self.roots, col), move |band| {
            covering(&band.children, col)
        })
    }

    /// Whether any header stands over a column.
    pub(super) fn covers(&self, col: Col) -> bool {
        covering(&self.roots, col).is_some()
    }
}

fn covering(siblings: &[HeaderCell], col: Col) -> Option<&HeaderCell> {
    let after = siblings.partition_point(|header| header.col() <= col);
    let nearest = siblings[..after].last()?;
    nearest.cols.contains(col).then_some(nearest)
}

/// The headers of some rows that start in the columns `within`, each under the one that covers it.
fn nest(levels: &[Vec<HeaderCell>], within: Range<Col>) -> Vec<HeaderCell> {
    let Some((upper, lower)) = levels.split_first() else {
        return Vec::new();
    };
    let upper = starting_in(upper, &within);
    let start_of = |position| upper.get(position).map_or(within.end, HeaderCell::col);

    let mut siblings = nest(lower, within.start..start_of(0));
    for (position, header) in upper.iter().enumerate() {
        let next = start_of(position + 1);
        let mut header = header.clone();
        let end = adopt_children(&mut header, lower, next);
        let uncovered = nest(lower, end..next);
        let room_end = uncovered.first().map_or(next, HeaderCell::col);
        if room_end != BEYOND_EVERY_COLUMN {
            header.room_ends_before = Some(room_end);
        }
        siblings.push(header);
        siblings.extend(uncovered);
    }
    siblings
}

/// Puts under a header those of the `lower` rows that it covers, and returns the column after them.
/// It covers its merge or, if a header stands right under it, the blanks up to the `next` header.
fn adopt_children(header: &mut HeaderCell, lower: &[Vec<HeaderCell>], next: Col) -> Col {
    let own = header.col()..Col(header.cols.last.0.saturating_add(1)).min(next);
    let has_header_below = lower.iter().any(|row| !starting_in(row, &own).is_empty());
    let covers_blanks = has_header_below && !header.spans_columns();
    let end = if covers_blanks { next } else { own.end };

    header.children = nest(lower, own.start..end);
    header.cols.last = match header.children.last() {
        Some(last) if covers_blanks => last.cols.last,
        _ => Col(own.end.0.saturating_sub(1)).max(own.start),
    };
    end
}

fn starting_in<'h>(row: &'h [HeaderCell], cols: &Range<Col>) -> &'h [HeaderCell] {
    let rest = &row[row.partition_point(|header| header.col() < cols.start)..];
    &rest[..rest.partition_point(|header| header.col() < cols.end)]
}
