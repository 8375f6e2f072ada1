//! The number formats of an xls workbook's styles and cells. Records are named as in \[MS-XLS\].

use std::collections::HashMap;

use super::records::{XlsRecord, has_unicode_text, section, word_at};
use crate::sheet::workbook::calamine_values::CellPosition;
use crate::sheet::workbook::number_format::NumberFormat;
use crate::sheet::workbook::styles::Styles;

/// `Format`: a format's id, then its code.
const FORMAT_RECORD: u16 = 0x041E;
/// `XF`: the id of a style's font, then that of its format.
const STYLE_RECORD: u16 = 0x00E0;
const STYLE_FORMAT_OFFSET: usize = 2;

/// `Number`, `RK` and `Formula`, which hold one cell: its row, its column, its style and its value.
const SINGLE_NUMBER_RECORDS: [u16; 3] = [0x0203, 0x027E, 0x0006];
/// `MulRk`: a row and a first column, a style and a value for each cell, and then the last column.
const NUMBER_RUN_RECORD: u16 = 0x00BD;
const COLUMN_OFFSET: usize = 2;
const FIRST_STYLE_OFFSET: usize = 4;
/// The bytes of a run that belong to no cell, and those that each cell takes.
const RUN_FRAME_LEN: usize = 6;
const RUN_CELL_LEN: usize = 6;

pub(super) fn read_styles(stream: &[u8]) -> Styles {
    let format_code = if has_unicode_text(stream) {
        unicode_format_code
    } else {
        old_format_code
    };
    let mut styles = Styles::default();
    for XlsRecord { kind, body } in section(stream) {
        if kind == FORMAT_RECORD
            && let Some(id) = word_at(body, 0)
        {
            styles.define_format(id, &format_code(body));
        } else if kind == STYLE_RECORD
            && let Some(id) = word_at(body, STYLE_FORMAT_OFFSET)
        {
            styles.add_style(id);
        }
    }
    styles
}

/// After the id come a length of two bytes, a byte of flags, and the characters.
fn unicode_format_code(body: &[u8]) -> String {
    const FLAGS_OFFSET: usize = 4;
    const TWO_BYTES_EACH: u8 = 1;
    match body.get(FLAGS_OFFSET..).and_then(<[u8]>::split_first) {
        Some((flags, units)) if flags & TWO_BYTES_EACH != 0 => {
            let (code, _) = encoding_rs::UTF_16LE.decode_without_bom_handling(units);
            code.into_owned()
        }
        Some((_, bytes)) => latin1(bytes),
        None => String::new(),
    }
}

/// After the id come a length of one byte, and the characters.
fn old_format_code(body: &[u8]) -> String {
    const CODE_OFFSET: usize = 3;
    latin1(body.get(CODE_OFFSET..).unwrap_or_default())
}

fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// The format of each number of a sheet whose format says something.
pub(super) fn cell_formats(sheet: &[u8], styles: &Styles) -> HashMap<CellPosition, NumberFormat> {
    let mut formats = HashMap::new();
    for record in section(sheet) {
        let cells = (0..numbers_in(record)).filter_map(|nth| position_and_style(record, nth));
        for (position, style) in cells {
            let format = styles.format(style.into());
            if format != NumberFormat::GENERAL {
                formats.insert(position, format);
            }
        }
    }
    formats
}

fn numbers_in(record: XlsRecord<'_>) -> usize {
    if record.kind == NUMBER_RUN_RECORD {
        record.body.len().saturating_sub(RUN_FRAME_LEN) / RUN_CELL_LEN
    } else if SINGLE_NUMBER_RECORDS.contains(&record.kind) {
        1
    } else {
        0
    }
}

/// Where a record's `nth` number stands, and its style.
fn position_and_style(record: XlsRecord<'_>, nth: usize) -> Option<(CellPosition, u16)> {
    let row = u32::from(word_at(record.body, 0)?);
    let col = u32::from(word_at(record.body, COLUMN_OFFSET)?) + nth as u32;
    let style = word_at(record.body, FIRST_STYLE_OFFSET + nth * RUN_CELL_LEN)?;
    Some(((row, col), style))
}
