//! Reads a grid by its rows.

use super::storage::{Grid, RowHead, StoredCell};
use crate::diagnostic::{Address, Col};
use crate::sheet::cell::Cell;

/// The position of a row among those of its grid that hold something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RowAt(u32);

impl RowAt {
    /// The row that is so many places further down.
    pub(crate) fn down(self, places: u32) -> Self {
        Self(self.0 + places)
    }

    /// How many places further down it is than a row above it.
    pub(crate) fn places_below(self, above: Self) -> u32 {
        self.0 - above.0
    }
}

/// A row that holds something.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) at: RowAt,
    stored: &'a [StoredCell],
    block_text: &'a str,
}

impl Grid {
    /// The rows that hold something, top to bottom.
    pub(crate) fn rows(
        &self,
    ) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        (0..self.rows.len() as u32).map(|at| self.row(RowAt(at)))
    }

    #[inline]
    pub(crate) fn row(&self, at: RowAt) -> Row<'_> {
        let head = &self.rows[at.0 as usize];
        let block = &self.blocks[usize::from(head.block)];
        let end = match self.rows.get(at.0 as usize + 1) {
            Some(next) if next.block == head.block => next.start as usize,
            _ => block.cells.len(),
        };
        Row {
            grid: self,
            at,
            stored: &block.cells[head.start as usize..end],
            block_text: &block.text,
        }
    }

    /// The row with this number, counted from 0, if it holds something.
    pub(crate) fn numbered(&self, number: u32) -> Option<Row<'_>> {
        let found = self.rows.binary_search_by_key(&number, |head| head.number);
        Some(self.row(RowAt(found.ok()? as u32)))
    }

    pub(crate) fn cell_at(&self, address: Address) -> Cell<'_> {
        self.numbered(address.row)
            .map_or(Cell::Empty, |row| row.get(address.col))
    }
}

impl<'a> Row<'a> {
    pub(super) fn head(self) -> RowHead {
        self.grid.rows[self.at.0 as usize]
    }

    /// Counted from 0.
    pub(crate) fn number(self) -> u32 {
        self.head().number
    }

    pub(crate) fn address(self, col: Col) -> Address {
        Address {
            row: self.number(),
            col,
        }
    }

    /// How many fields it has, if it is a row of a text file.
    pub(crate) fn fields(self) -> Option<u16> {
        match self.head().fields {
            0 => None,
            fields => Some(fields),
        }
    }

    #[inline(always)]
    pub(crate) fn get(self, col: Col) -> Cell<'a> {
        let found = match self.stored.get(usize::from(col.0)) {
            // In a row without gaps a cell's position is its column, so there is no need to search.
            Some(stored) if stored.col == col => Some(stored),
            _ => self.search(col),
        };
        match found {
            Some(stored) => stored.unpack(self.block_text),
            None => Cell::Empty,
        }
    }

    #[inline]
    fn search(self, col: Col) -> Option<&'a StoredCell> {
        let found = self.stored.binary_search_by_key(&col, |stored| stored.col);
        Some(&self.stored[found.ok()?])
    }

    /// Its stored cells, left to right.
    pub(crate) fn cells(self) -> impl DoubleEndedIterator<Item = (Col, Cell<'a>)> + Clone {
        self.stored
            .iter()
            .map(move |stored| (stored.col, stored.unpack(self.block_text)))
    }

    /// The columns of its stored cells, left to right. It is quicker than looking at the cells.
    #[inline]
    pub(crate) fn cols(self) -> impl DoubleEndedIterator<Item = Col> {
        self.stored.iter().map(|stored| stored.col)
    }

    /// The first of [`Self::filled`]. It is quicker, for what is asked of every row.
    #[inline]
    pub(crate) fn first_filled(self) -> Option<(Col, Cell<'a>)> {
        for stored in self.stored {
            let cell = stored.unpack(self.block_text);
            if !cell.is_blank() {
                return Some((stored.col, cell));
            }
        }
        None
    }

    /// The cells in which its author sees something.
    pub(crate) fn filled(self) -> impl DoubleEndedIterator<Item = (Col, Cell<'a>)> + Clone {
        self.cells().filter(|(_, cell)| !cell.is_blank())
    }
}
