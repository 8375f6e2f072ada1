//! Headers that run on into the headerless columns after them, as a merged one does once its sheet
//! is saved as CSV.

use std::collections::HashSet;

use super::cell_kind::is_word;
use crate::diagnostic::Col;
use crate::notation::number;
use crate::sheet::{Cell, Row};
use crate::structure::header_cell::HeaderCell;
use crate::structure::outline::Outline;
use crate::structure::span::ColSpan;

/// The endings of a header that speaks of several things.
const PLURAL_ENDINGS: [&str; 3] = ["s", "list", "목록"];

/// Numbers whose digits differ by more than this are no list of like things, but a value and a sum.
const MOST_DIFFERENCE_IN_DIGITS: usize = 1;

/// Whose habits a sheet follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HeaderlessCells {
    /// In a tagged sheet, they always belong to the header before them.
    AreValues,
    MayBeMemos,
}

/// Each span starts at its header. The first header has none, because it is the key's.
pub(super) fn find(outline: &Outline, rows: &[Row<'_>], habit: HeaderlessCells) -> Vec<ColSpan> {
    let roots = &outline.headers.roots;
    let mut spans = Vec::new();
    for (at, header) in roots.iter().enumerate().skip(1) {
        let next = roots.get(at + 1).map(HeaderCell::col);
        let is_followed_at_once = next.is_some_and(|next| next.0 == header.col().0 + 1);
        if is_followed_at_once || header.spans_columns() || !header.children.is_empty() {
            continue;
        }
        if let Some(evidence) = SpanEvidence::gather(header, next, outline, rows)
            && (habit == HeaderlessCells::AreValues || evidence.is_enough())
        {
            spans.push(evidence.cols);
        }
    }
    spans
}

struct SpanEvidence<'a> {
    cols: ColSpan,
    /// The rows that fill one of the headerless columns.
    long_rows: Vec<Row<'a>>,
    /// Whether the next header follows right after the last of those columns.
    is_closed: bool,
    is_plural: bool,
    rows: &'a [Row<'a>],
}

impl<'a> SpanEvidence<'a> {
    /// `None` if no headerless cell is filled before the `next` header.
    fn gather(
        header: &HeaderCell,
        next: Option<Col>,
        outline: &Outline,
        rows: &'a [Row<'a>],
    ) -> Option<Self> {
        let first = header.col();
        let last_filled = |row: Row<'_>| {
            let mut cols = row.filled().rev().map(|(col, _)| col);
            cols.find(|col| next.is_none_or(|next| *col < next))
                .filter(|col| *col > first)
        };
        let reaches_further = |row: &Row<'_>| row.cols().next_back() > Some(first);
        let long_rows: Vec<Row<'a>> = rows
            .iter()
            .copied()
            .filter(|row| reaches_further(row) && last_filled(*row).is_some())
            .collect();
        // A row that is longer than the headers has shifted, and is reported.
        if long_rows
            .iter()
            .any(|row| row.overflow(outline.widest_header_row()).is_some())
        {
            return None;
        }
        let last = long_rows.iter().filter_map(|row| last_filled(*row)).max()?;
        let name = header.name.to_lowercase();
        Some(Self {
            cols: ColSpan { first, last },
            long_rows,
            is_closed: next.is_some_and(|next| next.0 == last.0 + 1),
            is_plural: PLURAL_ENDINGS.iter().any(|ending| name.ends_with(ending)),
            rows,
        })
    }

    fn is_enough(&self) -> bool {
        if !self.long_rows.iter().all(|row| self.has_no_gap(*row)) {
            return false;
        }
        if self.long_rows.iter().all(|row| self.has_like_numbers(*row)) {
            return self.is_plural || (self.is_closed && self.long_rows.len() > 1);
        }
        self.has_like_names()
    }

    /// The filled cells of a row that are in the span, its header's own included.
    fn cells(&self, row: Row<'a>) -> impl Iterator<Item = (Col, Cell<'a>)> {
        row.filled().filter(|(col, _)| self.cols.contains(*col))
    }

    fn has_no_gap(&self, row: Row<'a>) -> bool {
        let mut cells = self.cells(row).zip(self.cols.first.0..=u16::MAX);
        cells.all(|((col, _), expected)| col.0 == expected)
    }

    fn has_like_numbers(&self, row: Row<'a>) -> bool {
        let own = row.get(self.cols.first).shown();
        self.cells(row).all(|(_, cell)| {
            let text = cell.shown();
            number::parse(&text).is_some()
                && whole_digits(&text).abs_diff(whole_digits(&own)) <= MOST_DIFFERENCE_IN_DIGITS
        })
    }

    /// A memo may be one word too, so the header must be a plural, or the names must recur under it.
    fn has_like_names(&self) -> bool {
        let own: HashSet<_> = self
            .rows
            .iter()
            .map(|row| row.get(self.cols.first).shown())
            .collect();
        let cells = || self.long_rows.iter().flat_map(|row| self.cells(*row));
        let headerless = || cells().filter(|(col, _)| *col != self.cols.first);
        let recurring = headerless()
            .filter(|(_, cell)| own.contains(&cell.shown()))
            .count();
        let is_habit = self.is_plural && (self.is_closed || self.long_rows.len() > 1);
        cells().all(|(_, cell)| is_name(cell)) && (is_habit || recurring * 2 > headerless().count())
    }
}

fn whole_digits(number: &str) -> usize {
    let whole = number.split('.').next().unwrap_or_default();
    whole.bytes().filter(u8::is_ascii_digit).count()
}

fn is_name(cell: Cell<'_>) -> bool {
    let may_be_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    is_word(cell) && cell.shown().trim().chars().all(may_be_in_name)
}
