//! Recognises a cell that a spreadsheet has made into something else than was typed.

use crate::diagnostic::facts::unreadable_value::ValueFault;
use crate::notation::number;
use crate::schema::Type;
use crate::sheet::{Cell, NumberLook};

/// From here on a spreadsheet's numbers have lost digits.
pub(super) const FIRST_IMPRECISE_NUMBER: f64 = 1e15;
/// Excel shortens a number of twelve digits or more, as in `1.23457E+11`, when it saves it as text.
const LEAST_SHORTENED_EXPONENT: [u8; 2] = *b"11";

/// Why a cell no longer holds the single value of this type that was typed, if it does not.
#[inline]
pub(super) fn damage(ty: &Type, cell: Cell<'_>) -> Option<ValueFault> {
    match (ty, cell) {
        (Type::Text, Cell::Text(_)) => None,
        (Type::Duration | Type::Id, Cell::Number(_, NumberLook::Lettered)) => {
            Some(ValueFault::LettersFromFormat)
        }
        (Type::Date | Type::DateTime | Type::Duration, _) => None,
        (Type::Text | Type::Id | Type::Int(_), _) if has_lost_digits(cell) => {
            Some(ValueFault::LostDigits)
        }
        _ => conversion(cell),
    }
}

/// The fault of a cell that has become a date or a time, as `1-2` and `3:4` do.
#[inline]
pub(super) fn conversion(cell: Cell<'_>) -> Option<ValueFault> {
    match cell {
        Cell::Date(_) => Some(ValueFault::ConvertedToDate),
        Cell::Time(_) => Some(ValueFault::ConvertedToTime),
        _ => None,
    }
}

/// Whether a cell is a long number of which a spreadsheet has kept only the start.
#[inline]
fn has_lost_digits(cell: Cell<'_>) -> bool {
    match cell {
        Cell::Number(number, _) => number.abs() >= FIRST_IMPRECISE_NUMBER,
        Cell::Text(text) => is_shortened_number(text),
        _ => false,
    }
}

#[inline]
fn is_shortened_number(text: &str) -> bool {
    let [b'1'..=b'9', .., b'E', b'+', tens, ones] = *text.as_bytes() else {
        return false;
    };
    [tens, ones] >= LEAST_SHORTENED_EXPONENT && number::parse(text).is_some()
}
