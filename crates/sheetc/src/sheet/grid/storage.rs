//! How a grid keeps its cells in memory.

use std::sync::{Arc, OnceLock};

use super::merge::Merge;
use crate::builtin::DateTime;
use crate::diagnostic::facts::unusable_cell::UnusableCell;
use crate::diagnostic::{Address, CellRange, Col, FileName, Finding, Location};
use crate::sheet::cell::{Cell, NumberLook};

/// The cells of one sheet or text file.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) file: FileName,
    pub(crate) sheet: Option<Arc<str>>,
    pub(crate) merges: Vec<Merge>,
    /// The field separator, if it is a text file.
    pub(crate) delimiter: Option<char>,
    /// What the reader found wrong without having to give up.
    pub(crate) findings: Vec<Finding>,
    /// Whether rows were lost to one of those findings.
    pub(crate) partial: bool,
    /// The rows that hold something, top to bottom.
    pub(super) rows: Vec<RowHead>,
    /// The cells of all rows. A text file that was read in sections has a block for each.
    pub(super) blocks: Vec<CellBlock>,
    /// The grid as saved, if this one has its rows and columns swapped.
    pub(super) upright: Option<Arc<Grid>>,
    /// What it was cut from, if it has only a range of its sheet.
    pub(super) crop: Option<Crop>,
    /// The cells that hold line breaks, in order. They are listed when a line is first asked for.
    pub(super) multiline_cells: OnceLock<Vec<MultilineCell>>,
}

#[derive(Clone)]
pub(super) struct Crop {
    pub(super) range: CellRange,
    pub(super) whole_sheet: Arc<Grid>,
}

#[derive(Clone, Copy)]
pub(super) struct MultilineCell {
    pub(super) address: Address,
    /// The line breaks in it and in the cells to its left.
    pub(super) breaks_so_far: u32,
}

/// The cells of some neighbouring rows.
#[derive(Clone, Default)]
pub(super) struct CellBlock {
    /// Row after row, each from left to right.
    pub(super) cells: Vec<StoredCell>,
    /// The texts of those cells.
    pub(super) text: String,
}

#[derive(Clone, Copy)]
pub(super) struct RowHead {
    pub(super) number: u32,
    /// The position of the block that holds its cells.
    pub(super) block: u16,
    /// Where its cells start in that block.
    pub(super) start: u32,
    /// In a text file, the physical line on which it starts; otherwise 0.
    pub(super) line: u32,
    /// In a text file, how many fields it has, empty ones included; otherwise 0.
    pub(super) fields: u16,
}

impl RowHead {
    /// A row of a grid's first block.
    #[inline(always)]
    pub(super) fn new(number: u32, start: usize) -> Self {
        Self {
            number,
            block: 0,
            start: start as u32,
            line: 0,
            fields: 0,
        }
    }
}

/// A cell in twelve bytes.
#[derive(Clone, Copy)]
pub(super) struct StoredCell {
    pub(super) payload: Payload,
    pub(super) col: Col,
    pub(super) kind: CellKind,
}

/// Which variant of [`Cell`] is stored, and so what its payload means.
#[derive(Clone, Copy)]
pub(super) enum CellKind {
    Text,
    Number(NumberLook),
    Bool,
    Date,
    Time,
    Error,
    Uncalculated,
    Unusable(UnusableCell),
}

/// A value's 64 bits, or where a text lies in its block's text. It is kept as two halves, because the
/// alignment of a `u64` would pad each cell to sixteen bytes.
#[derive(Clone, Copy)]
pub(super) struct Payload {
    low: u32,
    high: u32,
}

impl Payload {
    #[inline(always)]
    pub(super) fn of_bits(bits: u64) -> Self {
        Self {
            low: bits as u32,
            high: (bits >> u32::BITS) as u32,
        }
    }

    #[inline(always)]
    pub(super) fn of_text(start: usize, len: usize) -> Self {
        Self {
            low: start as u32,
            high: len as u32,
        }
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        u64::from(self.low) | u64::from(self.high) << u32::BITS
    }

    #[inline(always)]
    fn text(self, all_text: &str) -> &str {
        let start = self.low as usize;
        &all_text[start..start + self.high as usize]
    }
}

impl Grid {
    /// The location of the sheet as a whole.
    pub(crate) fn whole(&self) -> Location {
        Location {
            sheet: self.sheet.clone(),
            ..Location::file(&self.file)
        }
    }

    /// The texts of all its cells in a few long pieces, for a quick search.
    pub(in crate::sheet) fn joined_texts(&self) -> impl Iterator<Item = &str> {
        self.blocks.iter().map(|block| block.text.as_str())
    }
}

impl StoredCell {
    /// Takes the text of the block that the cell is in.
    #[inline(always)]
    pub(super) fn unpack<'a>(&self, block_text: &'a str) -> Cell<'a> {
        let payload = self.payload;
        match self.kind {
            CellKind::Text => Cell::Text(payload.text(block_text)),
            CellKind::Error => Cell::Error(payload.text(block_text)),
            CellKind::Number(look) => Cell::Number(f64::from_bits(payload.bits()), look),
            CellKind::Bool => Cell::Bool(payload.bits() != 0),
            CellKind::Date => Cell::Date(DateTime(payload.bits() as i64)),
            CellKind::Time => Cell::Time(payload.bits() as i64),
            CellKind::Unusable(why) => Cell::Unusable(why),
            CellKind::Uncalculated => Cell::Uncalculated,
        }
    }
}
