//! Reads integers, floats and decimals without losing a digit.

use super::context::CellContext;
use super::decimal_mark::exact_number;
use crate::diagnostic::facts::unreadable_value::{NumberKind, ValueFault};
use crate::notation::number::{self, Inexact, WrittenNumber};
use crate::schema::{Int, Type};
use crate::sheet::Cell;

/// A `Decimal` counts millionths.
const DECIMAL_PLACES: i32 = 6;
/// Digits from here on are more than a spreadsheet keeps, so the last may be a formula's noise.
const FIRST_NOISY_DIGITS: u128 = 10_u128.pow(15);
/// Noise lies far below a millionth. A number with fewer places than this was typed so.
const FEWEST_NOISY_PLACES: i32 = 8;

#[inline]
pub(super) fn integer(
    int: Int,
    cell: Cell<'_>,
    context: &CellContext<'_>,
) -> Result<i128, ValueFault> {
    let number = exact_number(cell, NumberKind::Whole, context)
        .or_else(|fault| hexadecimal(cell).ok_or(fault))?;
    let range = int.range();
    match as_whole(number) {
        Ok(whole) if range.contains(&whole) => Ok(whole),
        Err(Inexact::TooFine) => Err(ValueFault::NotANumber(NumberKind::Whole)),
        Ok(_) | Err(Inexact::TooLarge) => Err(ValueFault::IntegerOutOfRange {
            least: *range.start() as i64,
            most: *range.end() as u64,
        }),
    }
}

/// A number such as `0x1F`.
#[cold]
fn hexadecimal(cell: Cell<'_>) -> Option<WrittenNumber> {
    let Cell::Text(text) = cell else {
        return None;
    };
    let (prefix, digits) = text.trim().split_at_checked("0x".len())?;
    if !prefix.eq_ignore_ascii_case("0x") || digits.starts_with('+') {
        return None;
    }
    Some(WrittenNumber {
        digits: u64::from_str_radix(digits, 16).ok()?.into(),
        exponent: 0,
    })
}

#[inline]
fn as_whole(number: WrittenNumber) -> Result<i128, Inexact> {
    // Nearly every integer is typed as one, and then needs no 128-bit arithmetic.
    if number.exponent == 0 {
        return Ok(number.digits);
    }
    as_whole_by_scaling(number)
}

fn as_whole_by_scaling(number: WrittenNumber) -> Result<i128, Inexact> {
    number.denoised().scaled(0)
}

/// The `f64` nearest to what was typed, if an `f32` or an `f64`, as `ty` says, can hold it.
#[inline]
pub(super) fn float(
    ty: &Type,
    cell: Cell<'_>,
    context: &CellContext<'_>,
) -> Result<f64, ValueFault> {
    let nearest = match cell {
        Cell::Number(number, _) => number::denoise(number),
        _ => nearest_float(exact_number(cell, NumberKind::Any, context)?)?,
    };
    let stored = match ty {
        Type::F32 => f64::from(nearest as f32),
        _ => nearest,
    };
    let has_vanished = stored == 0.0 && nearest != 0.0;
    if has_vanished || !stored.is_finite() {
        return Err(ValueFault::FloatOutOfRange);
    }
    Ok(nearest)
}

#[inline]
fn nearest_float(number: WrittenNumber) -> Result<f64, ValueFault> {
    let nearest = number.to_f64();
    if nearest == 0.0 && number.digits != 0 {
        return Err(ValueFault::FloatOutOfRange);
    }
    Ok(nearest)
}

/// A `Decimal`, in millionths.
pub(super) fn decimal(cell: Cell<'_>, context: &CellContext<'_>) -> Result<i64, ValueFault> {
    let number = exact_number(cell, NumberKind::Any, context)?;
    let mut millionths = number.scaled(DECIMAL_PLACES);
    if millionths == Err(Inexact::TooFine) && may_be_noisy(number) {
        millionths = number.denoised().scaled(DECIMAL_PLACES);
    }
    match millionths {
        Ok(millionths) => i64::try_from(millionths).or(Err(ValueFault::DecimalOutOfRange)),
        Err(Inexact::TooLarge) => Err(ValueFault::DecimalOutOfRange),
        Err(Inexact::TooFine) => Err(ValueFault::TooManyDecimalPlaces),
    }
}

fn may_be_noisy(number: WrittenNumber) -> bool {
    number.digits.unsigned_abs() >= FIRST_NOISY_DIGITS && number.exponent <= -FEWEST_NOISY_PLACES
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::config;

    proptest! {
        #![proptest_config(config(1000))]

        #[test]
        fn taking_the_digits_agrees_with_scaling(
            bits in any::<i128>(),
            dropped_bits in 0..128,
            exponent in -1..=1,
        ) {
            let number = WrittenNumber { digits: bits >> dropped_bits, exponent };
            prop_assert_eq!(as_whole(number), as_whole_by_scaling(number));
        }
    }
}
