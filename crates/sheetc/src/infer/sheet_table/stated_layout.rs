//! What a project file must state for a table to be found in its sheet again.

use std::ops::RangeInclusive;

use indexmap::IndexSet;

use super::SheetTable;
use crate::infer::headers::{ReadHeader, cols_of};
use crate::structure::RowRole;

/// The pattern in `ignore` that covers every header with a leading underscore.
const UNDERSCORED_MEMOS: &str = "_*";

impl SheetTable {
    /// The patterns for `ignore`, which keep a check from reporting memos as unknown columns.
    pub(in crate::infer) fn ignored_headers(&self) -> IndexSet<&str> {
        let mut ignored = IndexSet::new();
        for name in self.headers.memos.iter().chain(&self.headers.unnameable) {
            let mut markers = self.comment_markers().iter();
            if markers.any(|marker| name.starts_with(marker)) {
                continue;
            }
            if name.starts_with('_') {
                ignored.insert(UNDERSCORED_MEMOS);
            } else {
                ignored.insert(name.as_str());
            }
        }
        ignored
    }

    /// The number of the first row of data, from 0, if it must be stated.
    pub(in crate::infer) fn data_row(&self) -> Option<u32> {
        let types = self.region.skipped_rows(RowRole::Types).last();
        self.region
            .outline
            .data_row
            .or(types.map(|row| row.number() + 1))
    }

    /// The number of the first row of headers, from 0, if it must be stated. Where the headers open
    /// the sheet and have no rivals, every search for them ends there.
    pub(in crate::infer) fn header_row(&self) -> Option<u32> {
        if self.is_headerless() {
            return None;
        }
        let outline = &self.region.outline;
        let top = self.grid().row(outline.headers.rows.first);
        let has_rivals = outline.types.is_some() || self.descriptions.is_some();
        let is_plain = self.title_rows().next().is_none() && outline.comment_marker(top).is_none();
        (has_rivals || !is_plain).then(|| top.number())
    }

    /// The numbers of the rows of headers, from 0, if there are several and no tags say so.
    pub(in crate::infer) fn guessed_header_rows(&self) -> Option<RangeInclusive<u32>> {
        let rows = self.region.outline.headers.rows;
        let number = |at| self.grid().row(at).number();
        (rows.first < rows.last && !self.is_tagged).then(|| number(rows.first)..=number(rows.last))
    }

    /// How many rows the headers take, if it must be stated.
    pub(in crate::infer) fn header_rows(&self) -> Option<u32> {
        self.guessed_header_rows()
            .map(|rows| rows.end() - rows.start() + 1)
    }

    /// Whether tags mark further rows of headers.
    pub(in crate::infer) fn has_tagged_bands(&self) -> bool {
        let rows = self.region.outline.headers.rows;
        self.is_tagged && rows.first < rows.last
    }

    /// The name of its Excel table or else its cells, if it is not all of its sheet.
    pub(in crate::infer) fn range(&self) -> Option<String> {
        let cells = self.grid().range()?;
        Some(
            self.excel_table
                .clone()
                .unwrap_or_else(|| cells.to_string()),
        )
    }

    pub(in crate::infer) fn is_guessed_part_of_sheet(&self) -> bool {
        self.grid().range().is_some() && self.excel_table.is_none()
    }

    /// Whether it is found and read with no key but its `source`.
    pub(in crate::infer) fn needs_no_layout(&self) -> bool {
        self.shape().is_some_and(|shape| {
            shape.header_rows.is_none()
                && shape.data_row.is_none()
                && shape.comment_markers.is_empty()
                && !shape.is_transposed
                && !shape.is_headerless
                && shape.header_pattern.is_none()
                && self.skip_rows().is_empty()
        })
    }

    /// `None` if it cannot be a part of a larger table.
    pub(in crate::infer) fn shape(&self) -> Option<SheetShape<'_>> {
        if self.is_singleton || self.grid().range().is_some() {
            return None;
        }
        let cols = cols_of(&self.headers.read);
        Some(SheetShape {
            headers: &self.headers.read,
            stated_types: cols.into_iter().map(|col| self.stated_type(col)).collect(),
            ignored: self.ignored_headers().into_iter().collect(),
            header_row: self.header_row(),
            header_rows: self.header_rows(),
            data_row: self.data_row(),
            comment_markers: self.comment_markers(),
            is_headerless: self.is_headerless(),
            header_pattern: self.header_pattern(),
            is_transposed: self.grid().is_transposed(),
            delimiter: self.grid().delimiter,
        })
    }
}

/// All that the sheets of one table must have in common, because its project file states it once.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::infer) struct SheetShape<'a> {
    headers: &'a [ReadHeader],
    stated_types: Vec<Option<String>>,
    ignored: Vec<&'a str>,
    header_row: Option<u32>,
    header_rows: Option<u32>,
    data_row: Option<u32>,
    comment_markers: &'a [String],
    is_headerless: bool,
    header_pattern: Option<&'static str>,
    is_transposed: bool,
    delimiter: Option<char>,
}
