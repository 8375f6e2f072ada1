//! Moves the cells of an xls workbook close together, and remembers where each came from.
//!
//! calamine holds a sheet as a full rectangle, so one far-away cell would cost half a gigabyte. It
//! is given a stream whose cells fill one slot after another. Records are named as in \[MS-XLS\].

use std::collections::HashMap;
use std::ops::Range;

use super::damaged_cells::{
    BOOL_OR_ERROR_RECORD, FORMULA_RECORD, NUMBER_RECORD, SHARED_TEXT_RECORD, SHORT_NUMBER_RECORD,
    is_damaged,
};
use super::records::{RECORD_HEAD_LEN, XlsRecord, section, sheet_starts, word_at};
use crate::sheet::workbook::calamine_values::CellPosition;

/// `Blank`, a cell with no value, which calamine passes over.
const BLANK_RECORD: u16 = 0x0201;
/// `Number`, `RK`, `Formula`, `Label`, `RString`, `BoolErr` and `LabelSst`, which hold one cell: its
/// row, its column, its style and its value.
const SINGLE_CELL_RECORDS: [u16; 7] = [
    NUMBER_RECORD,
    SHORT_NUMBER_RECORD,
    FORMULA_RECORD,
    0x0204,
    0x00D6,
    BOOL_OR_ERROR_RECORD,
    SHARED_TEXT_RECORD,
];
/// `MulRk`: a row and a first column, a style and a value for each cell, and then the last column.
const NUMBER_RUN_RECORD: u16 = 0x00BD;
const COLUMN_OFFSET: usize = 2;
const FIRST_STYLE_OFFSET: usize = 4;
/// The bytes of a run that belong to no cell, and those that each cell takes.
const RUN_FRAME_LEN: usize = 6;
const RUN_CELL_LEN: usize = 6;

/// Twice the columns of a sheet, so that the longest run fits and 16 bits can number the rows.
const SLOTS_IN_A_ROW: usize = 512;

/// A cell as it was saved.
#[derive(Clone, Copy)]
pub(super) struct SavedCell {
    pub(super) row: u16,
    pub(super) col: u16,
    pub(super) style: u16,
    /// Whether it is damaged if calamine gives no value for it.
    pub(super) needs_value: bool,
}

#[derive(Default)]
pub(super) struct Packing {
    /// A slot is left free where a run does not fit in what remains of a row.
    slots: Vec<Option<SavedCell>>,
    /// The slots of each sheet, by where its records start.
    sheets: HashMap<usize, Range<usize>>,
}

impl Packing {
    /// Moves the cells in `packed`, a copy of the stream. Gives nothing if the records are damaged.
    pub(super) fn pack(stream: &[u8], packed: &mut [u8]) -> Option<Self> {
        let mut packing = Self::default();
        let mut starts: Vec<usize> = sheet_starts(stream).collect();
        starts.sort_unstable();
        let mut end_of_last_cell = 0;
        for start in starts {
            // Two sheets cannot have the same cells.
            if start < end_of_last_cell {
                return None;
            }
            let first_slot = packing.slots.len();
            for record in section(stream.get(start..)?) {
                if cells_in(record) > 0 {
                    let body_start = start + record.body_start;
                    end_of_last_cell = body_start + record.body.len();
                    packing.add(record, &mut packed[body_start..end_of_last_cell])?;
                    if is_damaged(record) {
                        set_word(packed, body_start - RECORD_HEAD_LEN, BLANK_RECORD);
                    }
                }
            }
            packing
                .sheets
                .insert(start, first_slot..packing.slots.len());
        }
        Some(packing)
    }

    fn add(&mut self, record: XlsRecord<'_>, packed_body: &mut [u8]) -> Option<()> {
        let count = cells_in(record);
        if count > SLOTS_IN_A_ROW {
            return None;
        }
        if self.slots.len() % SLOTS_IN_A_ROW + count > SLOTS_IN_A_ROW {
            let next_row = self.slots.len().next_multiple_of(SLOTS_IN_A_ROW);
            self.slots.resize(next_row, None);
        }
        let (row, col) = position_of(self.slots.len());
        for nth in 0..count {
            self.slots.push(Some(saved_cell(record, nth)?));
        }
        set_word(packed_body, 0, u16::try_from(row).ok()?);
        set_word(packed_body, COLUMN_OFFSET, col as u16);
        if record.kind == NUMBER_RUN_RECORD {
            let last_col = col as usize + count - 1;
            let last_word = packed_body.len() - size_of::<u16>();
            set_word(packed_body, last_word, last_col as u16);
        }
        Some(())
    }

    /// The cells of the sheet whose records start here, each with the position that it was moved to.
    pub(super) fn cells(&self, start: usize) -> impl Iterator<Item = (CellPosition, SavedCell)> {
        let slots = self.sheets.get(&start).cloned().unwrap_or_default();
        slots.filter_map(|slot| Some((position_of(slot), self.slots[slot]?)))
    }

    /// The cells of the rectangles round all sheets, as they were saved.
    pub(super) fn saved_area(&self) -> usize {
        let mut area = 0_usize;
        for slots in self.sheets.values() {
            let cells = self.slots[slots.clone()].iter().flatten();
            let height = extent(cells.clone().map(|cell| cell.row));
            let width = extent(cells.map(|cell| cell.col));
            area = area.saturating_add(height.saturating_mul(width));
        }
        area
    }
}

fn position_of(slot: usize) -> CellPosition {
    let row = slot / SLOTS_IN_A_ROW;
    let col = slot % SLOTS_IN_A_ROW;
    (row as u32, col as u32)
}

/// How many rows or columns there are from the first of these to the last.
fn extent(places: impl Iterator<Item = u16> + Clone) -> usize {
    let ends = places.clone().min().zip(places.max());
    ends.map_or(0, |(first, last)| usize::from(last - first) + 1)
}

fn cells_in(record: XlsRecord<'_>) -> usize {
    if record.is_in_chart {
        0
    } else if record.kind == NUMBER_RUN_RECORD {
        record.body.len().saturating_sub(RUN_FRAME_LEN) / RUN_CELL_LEN
    } else {
        usize::from(SINGLE_CELL_RECORDS.contains(&record.kind))
    }
}

fn saved_cell(record: XlsRecord<'_>, nth: usize) -> Option<SavedCell> {
    Some(SavedCell {
        row: word_at(record.body, 0)?,
        col: word_at(record.body, COLUMN_OFFSET)?.checked_add(nth as u16)?,
        style: word_at(record.body, FIRST_STYLE_OFFSET + nth * RUN_CELL_LEN)?,
        needs_value: record.kind == SHARED_TEXT_RECORD || is_damaged(record),
    })
}

fn set_word(bytes: &mut [u8], offset: usize, word: u16) {
    bytes[offset..][..size_of::<u16>()].copy_from_slice(&word.to_le_bytes());
}
