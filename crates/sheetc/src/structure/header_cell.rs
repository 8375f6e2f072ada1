//! One header, and how those of a row are read from its cells.

use std::collections::BTreeMap;

use regex::Regex;

use super::span::ColSpan;
use crate::diagnostic::Col;
use crate::sheet::{Merge, Row, RowAt};
use crate::suggest::clean_key;

#[derive(Clone)]
pub(crate) struct HeaderCell {
    /// Its text as it was typed.
    pub(crate) typed: String,
    /// Its text, without stray spaces, invisible characters and what its style leaves out.
    pub(crate) name: String,
    pub(crate) row: RowAt,
    /// Its own column, and those over which it is merged or under which its children stand.
    pub(crate) cols: ColSpan,
    /// The column of the next header or the end of its band, unless nothing follows it.
    pub(crate) room_ends_before: Option<Col>,
    pub(crate) children: Vec<HeaderCell>,
}

/// How a sheet writes its headers. The default is one row of plain names.
#[derive(Clone, Copy, Default)]
pub(crate) struct HeaderStyle<'a> {
    /// How many rows of headers follow the first.
    pub(crate) further_rows: u32,
    /// The first cells that make a row a further row of headers.
    pub(crate) markers: &'a [String],
    /// It matches a whole header, and its one group the name.
    pub(crate) pattern: Option<&'a Regex>,
    /// The signs that open and close a header over several columns.
    pub(crate) brackets: Option<&'a [String; 2]>,
}

impl HeaderCell {
    /// The column of the cell that holds its text.
    pub(crate) fn col(&self) -> Col {
        self.cols.first
    }

    pub(crate) fn spans_columns(&self) -> bool {
        self.cols.first < self.cols.last
    }

    /// Whether it has headers under it.
    pub(crate) fn is_band(&self) -> bool {
        !self.children.is_empty()
    }
}

impl HeaderStyle<'_> {
    pub(super) fn may_have_several_rows(&self) -> bool {
        self.further_rows > 0 || !self.markers.is_empty()
    }

    /// Whether a row starts with one of the markers.
    pub(super) fn marks(&self, row: Row<'_>) -> bool {
        row.filled().next().is_some_and(|(_, cell)| {
            let shown = cell.shown();
            self.markers.iter().any(|marker| marker == shown.trim())
        })
    }

    /// The headers in one row, none of which has children yet. The headers start in `top`.
    pub(super) fn headers_in(&self, row: Row<'_>, top: Row<'_>) -> Vec<HeaderCell> {
        let merges = merges_across(row);
        let mut headers = Vec::new();
        for (first, cell) in row.filled().skip(usize::from(self.marks(row))) {
            let mut last = first;
            if let Some((_, merge)) = merges.range(..=first).next_back()
                && merge.cols.contains(&first.0)
            {
                // With `merged = "fill"`, every cell of a merge has its text.
                let first_row = top.number().max(*merge.rows.start());
                if *merge.cols.start() != first.0 || first_row != row.number() {
                    continue;
                }
                last = Col(*merge.cols.end());
            }
            let typed = cell.shown().into_owned();
            headers.push(HeaderCell {
                name: self.name_in(&typed),
                typed,
                row: row.at,
                cols: ColSpan { first, last },
                room_ends_before: None,
                children: Vec::new(),
            });
        }
        match self.brackets {
            Some(brackets) => self.join_bracketed(headers, brackets),
            None => headers,
        }
    }

    /// Makes one header of each `[a` and the `a]` that follows it.
    fn join_bracketed(&self, headers: Vec<HeaderCell>, brackets: &[String; 2]) -> Vec<HeaderCell> {
        let mut joined: Vec<HeaderCell> = Vec::new();
        for header in headers {
            if let Some(opening) = joined.last_mut()
                && let Some(name) = self.name_between(opening, &header, brackets)
            {
                opening.name = name;
                opening.cols.last = header.cols.last;
            } else {
                joined.push(header);
            }
        }
        joined
    }

    fn name_between(
        &self,
        opening: &HeaderCell,
        closing: &HeaderCell,
        [open, close]: &[String; 2],
    ) -> Option<String> {
        let name = self.name_in(opening.typed.trim().strip_prefix(open)?);
        let closed = self.name_in(closing.typed.trim().strip_suffix(close)?);
        (name == closed).then_some(name)
    }

    /// A header that the pattern does not match is its own name.
    fn name_in(&self, typed: &str) -> String {
        let clean = clean_key(typed);
        let Some(groups) = self.pattern.and_then(|pattern| pattern.captures(&clean)) else {
            return clean.into_owned();
        };
        let name = groups.get(1).map_or("", |group| group.as_str());
        name.trim().to_owned()
    }
}

/// The merges that cross a row, by their first columns.
fn merges_across(row: Row<'_>) -> BTreeMap<Col, &Merge> {
    let merges = row.grid.merges.iter();
    merges
        .filter(|merge| merge.rows.contains(&row.number()) && !merge.cols.is_empty())
        .map(|merge| (Col(*merge.cols.start()), merge))
        .collect()
}
