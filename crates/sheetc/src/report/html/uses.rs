//! The lists of the cells that refer to a row, in blocks.

use serde::Serialize;

use super::packed::{Packed, pack_within, runs_of};
use super::sheets::{PageCell, SheetId};

const MOST_BYTES: usize = 3_000_000;
const CELLS_IN_BLOCK: usize = 10_000;
/// Of the cells of one sheet that refer to one row. The rest are counted.
const MOST_LISTED: usize = 10_000;

/// A list's position among all the page's.
#[derive(Clone, Copy, Serialize)]
pub(super) struct UseListId(pub(super) usize);

/// The cells that refer to one row, or to one group of rows.
#[derive(Default)]
pub(super) struct UseList(Vec<PageCell>);

#[derive(Serialize)]
struct UsesInSheet {
    sheet: SheetId,
    count: usize,
    /// How far each cell is below the one before. Such steps repeat, so they compress well.
    steps: Vec<u32>,
    cols: Vec<u16>,
}

#[derive(Serialize)]
pub(super) struct UseBlock {
    /// How many lists it holds.
    count: usize,
    packed: Option<Packed>,
}

impl UseList {
    pub(super) fn push(&mut self, cell: PageCell) {
        self.0.push(cell);
    }

    /// A cell that names a row twice is listed once.
    pub(super) fn sort(&mut self) {
        self.0.sort_unstable();
        self.0.dedup();
    }

    fn by_sheet(&self) -> Vec<UsesInSheet> {
        let runs = self.0.chunk_by(|a, b| a.sheet == b.sheet);
        runs.map(UsesInSheet::of).collect()
    }
}

impl UsesInSheet {
    fn of(cells: &[PageCell]) -> Self {
        let mut uses = Self {
            sheet: cells[0].sheet,
            count: cells.len(),
            steps: Vec::new(),
            cols: Vec::new(),
        };
        let mut previous_row = 0;
        for cell in cells.iter().take(MOST_LISTED) {
            uses.steps.push(cell.row - previous_row);
            uses.cols.push(cell.col);
            previous_row = cell.row;
        }
        uses
    }
}

pub(super) fn blocks(lists: &[UseList]) -> Vec<UseBlock> {
    let runs = runs_of(lists, CELLS_IN_BLOCK, |list| list.0.len());
    let packed = pack_within(MOST_BYTES, &runs, |run| {
        Vec::from_iter(run.iter().map(|list| list.by_sheet()))
    });
    let counts = runs.iter().map(Vec::len);
    let blocks = counts.zip(packed);
    blocks
        .map(|(count, packed)| UseBlock { count, packed })
        .collect()
}
