//! Tells the cells whose values break the format. Records are named as in \[MS-XLS\].
//!
//! calamine takes any boolean that is not 0 for true, and refuses the workbook for the others.

use super::records::XlsRecord;

pub(super) const NUMBER_RECORD: u16 = 0x0203;
/// `RK`.
pub(super) const SHORT_NUMBER_RECORD: u16 = 0x027E;
pub(super) const FORMULA_RECORD: u16 = 0x0006;
/// `BoolErr`.
pub(super) const BOOL_OR_ERROR_RECORD: u16 = 0x0205;
/// `LabelSst`, a cell that refers to a shared text.
pub(super) const SHARED_TEXT_RECORD: u16 = 0x00FD;

/// The bytes that stand for `#NULL!`, `#DIV/0!` and the other errors.
const ERROR_CODES: [u8; 8] = [0x00, 0x07, 0x0F, 0x17, 0x1D, 0x24, 0x2A, 0x2B];

/// The value follows the cell's row, column and style.
const VALUE_OFFSET: usize = 6;

pub(super) fn is_damaged(record: XlsRecord<'_>) -> bool {
    let value = record.body.get(VALUE_OFFSET..).unwrap_or_default();
    match record.kind {
        NUMBER_RECORD => value.len() < size_of::<f64>(),
        SHORT_NUMBER_RECORD | SHARED_TEXT_RECORD => value.len() < size_of::<u32>(),
        BOOL_OR_ERROR_RECORD => !is_bool_or_error(value),
        FORMULA_RECORD => value
            .first_chunk()
            .is_some_and(|result| !is_result(*result)),
        _ => false,
    }
}

fn is_bool_or_error(value: &[u8]) -> bool {
    const BOOL: u8 = 0;
    const ERROR: u8 = 1;
    match value {
        [0 | 1, BOOL, ..] => true,
        [code, ERROR, ..] => ERROR_CODES.contains(code),
        _ => false,
    }
}

/// A formula's result is a number, unless it ends in two bytes that no number ends in.
fn is_result(result: [u8; size_of::<f64>()]) -> bool {
    const TEXT: u8 = 0;
    const BOOL: u8 = 1;
    const ERROR: u8 = 2;
    const EMPTY_TEXT: u8 = 3;
    let [kind, _, value, .., u8::MAX, u8::MAX] = result else {
        return true;
    };
    match kind {
        TEXT | EMPTY_TEXT => true,
        BOOL => matches!(value, 0 | 1),
        ERROR => ERROR_CODES.contains(&value),
        _ => false,
    }
}
