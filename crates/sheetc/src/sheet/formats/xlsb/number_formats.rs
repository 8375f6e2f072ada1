//! The number formats of an xlsb workbook's styles and cells, and the merges that the same pass meets.
//! Records are named as in \[MS-XLSB\].

use std::ops::RangeInclusive;

use super::records::{XlsbRecord, each_record, wide_text};
use crate::sheet::grid::Merge;
use crate::sheet::limits;
use crate::sheet::request::Request;
use crate::sheet::result::Read;
use crate::sheet::workbook::calamine_values::CellPosition;
use crate::sheet::workbook::number_format::NumberFormat;
use crate::sheet::workbook::package::Package;
use crate::sheet::workbook::styles::Styles;

const STYLES_PART: &str = "xl/styles.bin";

/// `BrtFmt`: a format's id, then its code.
const FORMAT_RECORD: usize = 44;
/// `BrtXF`: the id of a style's parent, then that of its format.
const STYLE_RECORD: usize = 47;
/// `BrtBeginCellXFs`. The styles before it are named styles, to which no cell refers directly.
const CELL_STYLES_START: usize = 617;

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

/// `BrtMergeCell`: the first and the last row, then the first and the last column.
const MERGE_RECORD: usize = 176;

/// The widths of the fields of those records, in bytes.
const ID_WIDTH: usize = 2;
const ROW_WIDTH: usize = 4;
const COLUMN_WIDTH: usize = 4;
const STYLE_WIDTH: usize = 3;

pub(super) fn read_styles(package: &mut Package<'_>, request: &Request<'_>) -> Read<Styles> {
    let mut styles = Styles::default();
    let mut in_cell_styles = false;
    each_record(
        package,
        STYLES_PART,
        limits::SMALL_PART,
        request,
        |record| {
            let first_id = record.number(0, ID_WIDTH);
            let second_id = record.number(ID_WIDTH, ID_WIDTH);
            match (record.kind, first_id, second_id) {
                (CELL_STYLES_START, ..) => in_cell_styles = true,
                (FORMAT_RECORD, Some(id), Some(_)) => {
                    let (code, _) = wide_text(&record.body[ID_WIDTH..]).unwrap_or_default();
                    styles.define_format(id as u16, &code);
                }
                (STYLE_RECORD, _, Some(id)) if in_cell_styles => styles.add_style(id as u16),
                _ => {}
            }
        },
    )?;
    Ok(styles)
}

/// A number whose format says something.
pub(super) struct FormattedCell {
    pub(super) position: CellPosition,
    pub(super) format: NumberFormat,
}

#[derive(Default)]
pub(super) struct SheetFormats {
    /// In the order of the sheet's records.
    pub(super) cells: Vec<FormattedCell>,
    /// How many cells hold a value of any kind.
    pub(super) value_count: usize,
    /// At most one more than a sheet may have.
    pub(super) merges: Vec<Merge>,
    row: u32,
    next_col: u32,
}

impl SheetFormats {
    pub(super) fn read(
        package: &mut Package<'_>,
        path: &str,
        styles: &Styles,
        request: &Request<'_>,
    ) -> Read<Self> {
        let mut formats = Self::default();
        each_record(package, path, limits::SHEET, request, |record| {
            formats.add_record(record, styles);
        })?;
        Ok(formats)
    }

    fn add_record(&mut self, record: XlsbRecord<'_>, styles: &Styles) {
        if record.kind == ROW_RECORD {
            self.row = record.number(0, ROW_WIDTH).unwrap_or(self.row);
            self.next_col = 0;
        }
        if record.kind == MERGE_RECORD && self.merges.len() <= limits::MERGES {
            self.merges.extend(merge_in(record));
        }
        let Some(cell) = CellHead::of(record, self.next_col) else {
            return;
        };
        self.next_col = cell.col.saturating_add(1);
        if cell.kind != BLANK_CELL {
            self.value_count += 1;
        }
        // A sheet past the limit is refused, so its formats need no memory.
        if NUMBER_CELLS.contains(&cell.kind)
            && self.value_count <= limits::CELLS
            && let Some(style) = cell.style
        {
            let position = (self.row, cell.col);
            let format = styles.format(style as usize);
            if format != NumberFormat::GENERAL {
                self.cells.push(FormattedCell { position, format });
            }
        }
    }
}

fn merge_in(record: XlsbRecord<'_>) -> Option<Merge> {
    let field = |nth: usize| record.number(nth * ROW_WIDTH, ROW_WIDTH);
    Merge::clipped(field(0)?..=field(1)?, field(2)?..=field(3)?)
}

/// What comes before the value in a cell's record.
struct CellHead {
    /// The kind of the record's long form.
    kind: usize,
    col: u32,
    style: Option<u32>,
}

impl CellHead {
    fn of(record: XlsbRecord<'_>, next_col: u32) -> Option<Self> {
        if CELL_RECORDS.contains(&record.kind) {
            Some(Self {
                kind: record.kind,
                col: record.number(0, COLUMN_WIDTH).unwrap_or(next_col),
                style: record.number(COLUMN_WIDTH, STYLE_WIDTH),
            })
        } else if SHORT_CELL_RECORDS.contains(&record.kind) {
            Some(Self {
                kind: record.kind - SHORT_CELL_RECORDS.start() + CELL_RECORDS.start(),
                col: next_col,
                style: record.number(0, STYLE_WIDTH),
            })
        } else {
            None
        }
    }
}
