//! The rows of the sheets, in blocks. If not all fit, those that a reader is likeliest to want are kept.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

use super::packed::{Packed, pack_within, runs_of};
use super::references::References;
use super::sheets::{PageCell, PageSheet, PageSheets, SheetId};
use super::user_text::{shown_cell, shown_value};
use super::uses::UseListId;
use crate::diagnostic::Severity;
use crate::sheet::Row;

/// The cells, with their links, may take so much of the page once they are compressed.
const MOST_BYTES: usize = 12_000_000;
/// Smaller blocks compress badly, and larger ones are slow to unpack for the sake of one cell.
const CELLS_IN_BLOCK: usize = 4000;

/// Why a block is wanted. The last reason is the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interest {
    Ordinary,
    /// A link leads to it.
    Target,
    /// A histogram leads to it.
    Plotted,
    Finding(Severity),
    Top,
}

/// Some rows that follow each other in a sheet.
struct PlannedBlock<'a> {
    sheet: SheetId,
    /// Its position among the sheet's blocks.
    position: usize,
    /// It is never empty.
    rows: Vec<Row<'a>>,
    interest: Interest,
}

/// A block as the page lists it.
#[derive(Serialize)]
pub(super) struct RowBlock {
    first: u32,
    last: u32,
    count: usize,
    packed: Option<Packed>,
}

#[derive(Serialize)]
struct BlockContent {
    rows: Vec<PageRow>,
    /// The row and the column of a key, the cell that it leads to, and the key.
    links: Vec<(u32, u16, PageCell, String)>,
    /// The row and the column of a record's key, and a list of those who use the record.
    used: Vec<(u32, u16, UseListId)>,
}

/// A row's number, how far it is below the first of its record, and its cells.
#[derive(Serialize)]
struct PageRow(u32, Option<u32>, Vec<RowItem>);

#[derive(Serialize)]
#[serde(untagged)]
enum RowItem {
    Text(String),
    /// So many empty cells.
    Gap(u16),
}

/// Every sheet's blocks, in the order of the sheets and their rows.
pub(super) struct RowPlan<'a>(Vec<PlannedBlock<'a>>);

impl<'a> RowPlan<'a> {
    pub(super) fn of(sheets: &PageSheets<'a>) -> Self {
        let mut blocks = Vec::new();
        for sheet in sheets.all() {
            let rows = sheet.grid().rows();
            let runs = runs_of(rows, CELLS_IN_BLOCK, |row| row.cols().count().max(1));
            for (position, rows) in runs.into_iter().enumerate() {
                blocks.push(PlannedBlock::new(sheet.id, position, rows));
            }
        }
        Self(blocks)
    }

    /// Notes a reason to keep the block of a cell.
    pub(super) fn want(&mut self, cell: PageCell, interest: Interest) {
        let place = (cell.sheet, cell.row);
        let begun = self.0.partition_point(|it| (it.sheet, it.first()) <= place);
        if let Some(block) = self.0[..begun].last_mut() {
            block.interest = block.interest.max(interest);
        }
    }

    /// The blocks of each sheet.
    pub(super) fn pack(
        mut self,
        sheets: &PageSheets<'_>,
        references: &References<'_>,
    ) -> Vec<Vec<RowBlock>> {
        // Among blocks of equal interest the sheets take turns, so that small sheets stay whole.
        self.0.sort_by_key(|it| (Reverse(it.interest), it.position));
        let packed = pack_within(MOST_BYTES, &self.0, |block| {
            block.content(sheets.get(block.sheet), references)
        });
        let mut blocks = Vec::from_iter(self.0.iter().zip(packed));
        blocks.sort_by_key(|(block, _)| block.position);

        let mut by_sheet = Vec::from_iter(sheets.all().iter().map(|_| Vec::new()));
        for (block, packed) in blocks {
            by_sheet[block.sheet.0].push(RowBlock {
                first: block.first(),
                last: block.last(),
                count: block.rows.len(),
                packed,
            });
        }
        by_sheet
    }
}

impl<'a> PlannedBlock<'a> {
    fn new(sheet: SheetId, position: usize, rows: Vec<Row<'a>>) -> Self {
        let interest = match position {
            0 => Interest::Top,
            _ => Interest::Ordinary,
        };
        Self {
            sheet,
            position,
            rows,
            interest,
        }
    }

    fn first(&self) -> u32 {
        self.rows[0].number()
    }

    fn last(&self) -> u32 {
        self.rows[self.rows.len() - 1].number()
    }

    /// Where its own items are, among some that are sorted by their cells.
    fn range_in<T>(&self, items: &[T], cell_of: fn(&T) -> PageCell) -> Range<usize> {
        let place_of = |item: &T| (cell_of(item).sheet, cell_of(item).row);
        let start = items.partition_point(|it| place_of(it) < (self.sheet, self.first()));
        let end = items.partition_point(|it| place_of(it) <= (self.sheet, self.last()));
        start..end
    }

    fn content(&self, sheet: &PageSheet<'_>, references: &References<'_>) -> BlockContent {
        let References { links, used, .. } = references;
        let mut content = BlockContent {
            rows: self.rows.iter().map(|row| page_row(sheet, *row)).collect(),
            links: Vec::new(),
            used: Vec::new(),
        };
        for link in &links[self.range_in(links, |link| link.from)] {
            let PageCell { row, col, .. } = link.from;
            let key = shown_value(&link.key.to_string());
            content.links.push((row, col, link.to, key));
        }
        for record in &used[self.range_in(used, |record| record.key_cell)] {
            let PageCell { row, col, .. } = record.key_cell;
            content.used.push((row, col, record.list));
        }
        content
    }
}

fn page_row(sheet: &PageSheet<'_>, row: Row<'_>) -> PageRow {
    let mut items = Vec::new();
    let mut next_col = 0;
    for (col, cell) in row.cells() {
        if col.0 > next_col {
            items.push(RowItem::Gap(col.0 - next_col));
        }
        items.push(RowItem::Text(shown_cell(&cell.shown())));
        next_col = col.0.saturating_add(1);
    }
    PageRow(row.number(), sheet.place_in_record(row), items)
}
