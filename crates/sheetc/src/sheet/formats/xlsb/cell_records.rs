//! The cells among the records of an xlsb sheet. Records are named as in \[MS-XLSB\].

use std::ops::RangeInclusive;

use super::records::XlsbRecord;
use crate::sheet::workbook::calamine_values::CellPosition;

/// `BrtRowHdr`, which starts with the row's number.
const ROW_RECORD: usize = 0;
/// The records of cells, which start with the column and then the style.
const CELL_RECORDS: RangeInclusive<usize> = 1..=11;
/// The short forms of the first seven, which leave out the column: it follows the last cell's.
const SHORT_CELL_RECORDS: RangeInclusive<usize> = 12..=18;
/// `BrtCellBlank`.
const BLANK_CELL: usize = 1;
/// `BrtCellRk`, `BrtCellReal` and `BrtFmlaNum`.
const NUMBER_CELLS: [usize; 3] = [2, 5, 9];
/// `BrtCellBool` and `BrtFmlaBool`.
const BOOL_CELLS: [usize; 2] = [4, 10];

/// The widths of the fields of those records, in bytes.
pub(super) const ROW_WIDTH: usize = 4;
const COLUMN_WIDTH: usize = 4;
const STYLE_WIDTH: usize = 3;
/// A byte of flags lies between the style and the value.
const FLAGS_WIDTH: usize = 1;

/// A cell that holds a value.
pub(super) struct CellRecord {
    /// The kind of the record's long form.
    kind: usize,
    pub(super) position: CellPosition,
    pub(super) style: Option<u32>,
    first_byte_of_value: Option<u8>,
}

impl CellRecord {
    pub(super) fn is_number(&self) -> bool {
        NUMBER_CELLS.contains(&self.kind)
    }

    /// calamine takes such a boolean for true.
    pub(super) fn is_bad_boolean(&self) -> bool {
        BOOL_CELLS.contains(&self.kind) && !matches!(self.first_byte_of_value, Some(0 | 1))
    }
}

#[derive(Default)]
pub(super) struct RecordCursor {
    row: u32,
    next_col: u32,
    /// The cells after such a row have no known place.
    pub(super) met_row_without_number: bool,
}

impl RecordCursor {
    /// Moves past a record, and gives its cell if calamine gives a value or an error for it.
    #[inline]
    pub(super) fn pass(&mut self, record: XlsbRecord<'_>) -> Option<CellRecord> {
        if record.kind == ROW_RECORD {
            match record.number(0, ROW_WIDTH) {
                Some(row) => self.row = row,
                None => self.met_row_without_number = true,
            }
            self.next_col = 0;
        }
        let mut kind = record.kind;
        let mut col = self.next_col;
        let mut style_offset = 0;
        if CELL_RECORDS.contains(&kind) {
            col = record.number(0, COLUMN_WIDTH).unwrap_or(col);
            style_offset = COLUMN_WIDTH;
        } else if SHORT_CELL_RECORDS.contains(&kind) {
            kind -= SHORT_CELL_RECORDS.start() - CELL_RECORDS.start();
        } else {
            return None;
        }
        self.next_col = col.saturating_add(1);
        let value_offset = style_offset + STYLE_WIDTH + FLAGS_WIDTH;
        (kind != BLANK_CELL).then(|| CellRecord {
            kind,
            position: (self.row, col),
            style: record.number(style_offset, STYLE_WIDTH),
            first_byte_of_value: record.body.get(value_offset).copied(),
        })
    }
}
