//! Fills a grid, one cell at a time and within the limits.

use std::sync::{Arc, OnceLock};

use super::merge::Merge;
use super::storage::{CellBlock, CellKind, Grid, Payload, RowHead, StoredCell};
use crate::diagnostic::facts::file_limit::FileLimit;
use crate::diagnostic::{Address, Col, FileName, Finding, Location};
use crate::sheet::cell::Cell;
use crate::sheet::limits;
use crate::sheet::result::{Read, failure};

/// Takes cells in any order, and is quickest if they come row by row, from left to right.
pub(crate) struct GridBuilder {
    grid: Grid,
    /// The grid's one block, which it gets when it is finished.
    block: CellBlock,
    is_in_order: bool,
}

impl GridBuilder {
    pub(crate) fn new(file: &FileName, sheet: Option<Arc<str>>) -> Self {
        let grid = Grid {
            file: file.clone(),
            sheet,
            merges: Vec::new(),
            delimiter: None,
            findings: Vec::new(),
            partial: false,
            rows: Vec::new(),
            blocks: Vec::new(),
            upright: None,
            crop: None,
            multiline_cells: OnceLock::new(),
        };
        Self {
            grid,
            block: CellBlock::default(),
            is_in_order: true,
        }
    }

    pub(crate) fn for_text_file(file: &FileName, delimiter: u8) -> Self {
        let mut builder = Self::new(file, None);
        builder.grid.delimiter = Some(delimiter.into());
        builder
    }

    /// For another arrangement of a grid's cells. It starts with no cells and no merges.
    pub(super) fn like(original: &Grid) -> Self {
        let mut builder = Self::new(&original.file, original.sheet.clone());
        builder.grid.delimiter = original.delimiter;
        builder.grid.findings = original.findings.clone();
        builder.grid.partial = original.partial;
        builder.grid.crop = original.crop.clone();
        builder
    }

    /// The location of the sheet as a whole.
    pub(crate) fn whole(&self) -> Location {
        self.grid.whole()
    }

    /// Makes room for so many cells and bytes of text.
    pub(crate) fn reserve(&mut self, cells: usize, text_bytes: usize) {
        self.block.cells.reserve_exact(cells);
        self.block.text.reserve_exact(text_bytes);
    }

    /// Adds a row below all others, whose fields are a byte apart in `record` and end at `ends`.
    /// The record is copied in one piece, so the limits count it as one text, and its empty fields
    /// as cells.
    pub(crate) fn push_delimited(
        &mut self,
        row: u32,
        record: &str,
        ends: &[u32],
    ) -> Result<(), FileLimit> {
        let first_cell = self.block.cells.len();
        let last_col = ends.len().saturating_sub(1);
        limits::check_new_cell(row, last_col as u32, first_cell + last_col)?;
        let record_start = self.block.text.len();
        self.keep_text(record)?;

        let mut next_start = 0;
        for (col, end) in ends.iter().enumerate() {
            let start = next_start;
            let field = &record[start..*end as usize];
            next_start = *end as usize + 1;
            let kind = match Cell::typed(field) {
                Cell::Empty => continue,
                Cell::Error(_) => CellKind::Error,
                _ => CellKind::Text,
            };
            self.block.cells.push(StoredCell {
                payload: Payload::of_text(record_start + start, field.len()),
                col: Col(col as u16),
                kind,
            });
        }
        if self.block.cells.len() > first_cell {
            self.grid.rows.push(RowHead::new(row, first_cell));
        }
        Ok(())
    }

    /// Adds a cell. Rows and columns are counted from 0.
    #[inline(always)]
    pub(crate) fn push(&mut self, row: u32, col: u32, cell: Cell<'_>) -> Read<()> {
        self.push_within_limits(row, col, cell)
            .map_err(|limit| self.past_limit(limit, row, col))
    }

    #[inline(always)]
    fn push_within_limits(&mut self, row: u32, col: u32, cell: Cell<'_>) -> Result<(), FileLimit> {
        let (kind, payload) = match cell {
            Cell::Empty | Cell::Text("") => return Ok(()),
            Cell::Text(text) => (CellKind::Text, self.keep_text(text)?),
            Cell::Error(text) => (CellKind::Error, self.keep_text(text)?),
            Cell::Number(number, look) => {
                (CellKind::Number(look), Payload::of_bits(number.to_bits()))
            }
            Cell::Bool(truth) => (CellKind::Bool, Payload::of_bits(truth.into())),
            Cell::Date(moment) => (
                CellKind::Date,
                Payload::of_bits(moment.unix_millis() as u64),
            ),
            Cell::Time(millis) => (CellKind::Time, Payload::of_bits(millis as u64)),
            Cell::Unusable(why) => (CellKind::Unusable(why), Payload::of_bits(0)),
            Cell::Uncalculated => (CellKind::Uncalculated, Payload::of_bits(0)),
        };
        limits::check_new_cell(row, col, self.block.cells.len())?;
        let col = Col(col as u16);
        self.append(row, StoredCell { payload, col, kind });
        Ok(())
    }

    #[inline(always)]
    fn keep_text(&mut self, text: &str) -> Result<Payload, FileLimit> {
        let start = self.block.text.len();
        limits::check_new_text(text.len(), start)?;
        self.block.text.push_str(text);
        Ok(Payload::of_text(start, text.len()))
    }

    #[inline(always)]
    fn append(&mut self, row: u32, cell: StoredCell) {
        let rows = &mut self.grid.rows;
        let cells = &mut self.block.cells;
        let last_row = rows.last().map(|last| last.number);
        if last_row == Some(row) {
            self.is_in_order &= cells.last().is_some_and(|last| last.col < cell.col);
        } else {
            self.is_in_order &= last_row.is_none_or(|last| last < row);
            rows.push(RowHead::new(row, cells.len()));
        }
        cells.push(cell);
    }

    /// A text that is too long is reported at its cell, and any other limit at the sheet.
    #[cold]
    fn past_limit(&self, limit: FileLimit, row: u32, col: u32) -> Box<Finding> {
        let mut location = self.whole();
        if let FileLimit::CellText { .. } = limit {
            location.cell = u16::try_from(col).ok().map(|col| Address {
                row: row.min(limits::ROWS),
                col: Col(col),
            });
        }
        failure(limit, location)
    }

    /// Refuses a sheet that is to get so many cells, or that has too many merges already.
    pub(crate) fn check_counts(&self, cells: usize) -> Read<()> {
        limits::check_counts(cells, self.grid.merges.len())
            .map_err(|limit| failure(limit, self.whole()))
    }

    pub(crate) fn add_merges(&mut self, merges: impl IntoIterator<Item = Merge>) {
        self.grid.merges.extend(merges);
    }

    /// Records where a text file's row starts and how many fields it has, once its cells are in.
    pub(crate) fn end_record(&mut self, row: u32, line: u32, fields: usize) {
        if let Some(last) = self.grid.rows.last_mut()
            && last.number == row
        {
            last.line = line;
            last.fields = u16::try_from(fields).unwrap_or(u16::MAX);
        }
    }

    /// Records that a row could not be read, and why.
    pub(crate) fn lose_row(&mut self, finding: Finding) {
        self.grid.findings.push(finding);
        self.grid.partial = true;
    }

    /// The grid. Of two cells at one address, the later one stays.
    pub(crate) fn finish(mut self) -> Grid {
        if !self.is_in_order {
            self.sort();
        }
        self.block.cells.shrink_to_fit();
        self.block.text.shrink_to_fit();
        self.grid.blocks.push(self.block);
        self.grid
    }

    fn sort(&mut self) {
        let mut all: Vec<(u32, StoredCell)> = Vec::with_capacity(self.block.cells.len());
        // The sort is stable and `dedup` keeps the first of a run, so the later cell must come first.
        for head in std::mem::take(&mut self.grid.rows).into_iter().rev() {
            let cells = self.block.cells.drain(head.start as usize..);
            all.extend(cells.rev().map(|cell| (head.number, cell)));
        }
        all.sort_by_key(|(row, cell)| (*row, cell.col));
        all.dedup_by_key(|(row, cell)| (*row, cell.col));
        for (row, cell) in all {
            self.append(row, cell);
        }
    }
}
