//! A number with exactly the digits that were typed.

use super::noise::SPREADSHEET_DIGITS;

/// The powers of ten by which [`WrittenNumber::to_f64`] may divide. Each is exact as an `f64`.
const EXACT_POWERS_OF_TEN: [f64; 16] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
];
/// Every whole number below this is exact as an `f64`.
const EXACT_WHOLE_NUMBERS: u128 = 1 << f64::MANTISSA_DIGITS;

/// A number exactly as it was written: `digits` times ten to the `exponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WrittenNumber {
    pub(crate) digits: i128,
    pub(crate) exponent: i32,
}

/// Why a number does not fit a fixed number of places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inexact {
    TooLarge,
    TooFine,
}

impl WrittenNumber {
    /// The number as a count of units of `10^-places`, or why it is none.
    pub(crate) fn scaled(self, places: i32) -> Result<i128, Inexact> {
        if self.digits == 0 {
            return Ok(0);
        }
        let shift = self.exponent.saturating_add(places);
        let power = 10_i128.checked_pow(shift.unsigned_abs());
        if shift >= 0 {
            let product = power.and_then(|power| self.digits.checked_mul(power));
            return product.ok_or(Inexact::TooLarge);
        }
        match power {
            Some(power) if self.digits % power == 0 => Ok(self.digits / power),
            _ => Err(Inexact::TooFine),
        }
    }

    /// The number with its fraction rounded to the significant digits that a spreadsheet keeps.
    pub(crate) fn denoised(self) -> Self {
        let length = self.count_digits();
        let whole_digits = length + self.exponent;
        let fraction_digits = self.exponent.saturating_neg();
        let dropped = (length - SPREADSHEET_DIGITS).min(fraction_digits);
        if dropped <= 0 || whole_digits > SPREADSHEET_DIGITS {
            return self;
        }
        let power = 10_i128.pow(dropped.unsigned_abs());
        let half = self.digits.signum() * (power / 2);
        Self {
            digits: (self.digits + half) / power,
            exponent: self.exponent + dropped,
        }
    }

    fn count_digits(self) -> i32 {
        let logarithm = self.digits.unsigned_abs().checked_ilog10();
        logarithm.map_or(0, |logarithm| logarithm as i32 + 1)
    }

    pub(crate) fn to_f64(self) -> f64 {
        // One division of two exact doubles is rounded correctly.
        if self.exponent <= 0
            && self.digits.unsigned_abs() < EXACT_WHOLE_NUMBERS
            && let Some(power) = EXACT_POWERS_OF_TEN.get(self.exponent.unsigned_abs() as usize)
        {
            return self.digits as i64 as f64 / power;
        }
        self.to_f64_by_printing()
    }

    fn to_f64_by_printing(self) -> f64 {
        let printed = format!("{}e{}", self.digits, self.exponent);
        printed.parse().unwrap_or(f64::INFINITY)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::config;

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn dividing_agrees_with_printing(
            bits in any::<i64>(),
            dropped_bits in 0..64,
            exponent in -18..3,
        ) {
            let digits = i128::from(bits >> dropped_bits);
            let number = WrittenNumber { digits, exponent };
            prop_assert_eq!(number.to_f64(), number.to_f64_by_printing());
        }
    }
}
