//! Exact fixed-point numbers.

use core::{fmt, iter, ops, str::FromStr};

use super::ParseError;

/// How many decimal places a number has.
const PLACES: usize = 6;
const SCALE: i64 = 10_i64.pow(PLACES as u32);

/// The most places that are written, whatever the precision. All past the sixth are zeros.
const MOST_PLACES_WRITTEN: usize = 18;
/// Room for the 13 digits of the whole part, the point and those places.
const LONGEST_TEXT: usize = 13 + 1 + MOST_PLACES_WRITTEN;
/// The most whole digits that are read. With the places, they still fit an `i128`.
const MOST_DIGITS_READ: usize = 30;

/// An exact number with six decimal places, within about ±9.2 trillion.
///
/// Products and quotients are rounded to six places, halves away from zero. The operators panic on
/// overflow and on division by zero; the `checked_` methods return `None` instead.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(pub(crate) i64);

impl Decimal {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(SCALE);

    /// The number that is this many millionths.
    pub const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    /// The number times one million, which is exact.
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// The greatest integer that is not above the number.
    pub const fn floor(self) -> i64 {
        self.0.div_euclid(SCALE)
    }

    /// The least integer that is not below the number.
    pub const fn ceil(self) -> i64 {
        self.floor() + (self.0 % SCALE != 0) as i64
    }

    /// The nearest integer, halves away from zero.
    pub const fn round(self) -> i64 {
        divide_rounding(self.0 as i128, SCALE as i128) as i64
    }

    /// The nearest `f64`.
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    /// The sum, unless it overflows.
    pub const fn checked_add(self, other: Self) -> Option<Self> {
        narrow(self.0 as i128 + other.0 as i128)
    }

    /// The difference, unless it overflows.
    pub const fn checked_sub(self, other: Self) -> Option<Self> {
        narrow(self.0 as i128 - other.0 as i128)
    }

    /// The product, unless it overflows.
    pub const fn checked_mul(self, other: Self) -> Option<Self> {
        let product = self.0 as i128 * other.0 as i128;
        narrow(divide_rounding(product, SCALE as i128))
    }

    /// The quotient, unless it overflows or `other` is zero.
    pub const fn checked_div(self, other: Self) -> Option<Self> {
        if other.0 == 0 {
            return None;
        }
        let scaled = self.0 as i128 * SCALE as i128;
        narrow(divide_rounding(scaled, other.0 as i128))
    }
}

/// The nearest integer to the quotient, halves away from zero.
const fn divide_rounding(top: i128, bottom: i128) -> i128 {
    let size = (top.abs() + bottom.abs() / 2) / bottom.abs();
    size * top.signum() * bottom.signum()
}

/// The number, if it is within range.
const fn narrow(millionths: i128) -> Option<Decimal> {
    if millionths as i64 as i128 == millionths {
        Some(Decimal(millionths as i64))
    } else {
        None
    }
}

macro_rules! operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, $checked:ident) => {
        impl ops::$op for Decimal {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                self.$checked(other)
                    .expect("Decimal overflowed or was divided by zero")
            }
        }
        impl ops::$assign for Decimal {
            fn $assign_method(&mut self, other: Self) {
                *self = ops::$op::$method(*self, other);
            }
        }
    };
}
operator!(Add add, AddAssign add_assign, checked_add);
operator!(Sub sub, SubAssign sub_assign, checked_sub);
operator!(Mul mul, MulAssign mul_assign, checked_mul);
operator!(Div div, DivAssign div_assign, checked_div);

impl ops::Neg for Decimal {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl iter::Sum for Decimal {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, ops::Add::add)
    }
}

impl iter::Product for Decimal {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, ops::Mul::mul)
    }
}

macro_rules! from_integer {
    ($($int:ty),*) => {$(
        impl From<$int> for Decimal {
            /// Panics if a 64-bit integer is beyond the range of `Decimal`.
            fn from(whole: $int) -> Self {
                narrow(whole as i128 * SCALE as i128).expect("integer too large for Decimal")
            }
        }
    )*};
}
from_integer!(u8, u16, u32, u64, i8, i16, i32, i64);

impl Decimal {
    /// How many places are left without the trailing zeros.
    fn places_needed(self) -> usize {
        let mut places = PLACES;
        let mut digits = self.0;
        while places > 0 && digits % 10 == 0 {
            places -= 1;
            digits /= 10;
        }
        places
    }

    /// The number rounded to `places`, as an integer with the point taken out.
    fn digits(self, places: usize) -> i128 {
        let millionths = i128::from(self.0);
        if places < PLACES {
            divide_rounding(millionths, 10_i128.pow((PLACES - places) as u32))
        } else {
            millionths * 10_i128.pow((places - PLACES) as u32)
        }
    }
}

impl fmt::Display for Decimal {
    /// Writes no more places than the number needs, unless a precision is given.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(self.places_needed());
        let places = places.min(MOST_PLACES_WRITTEN);
        let digits = self.digits(places);

        // The text is filled from its end, and has at least one digit before the point.
        let mut text = [0; LONGEST_TEXT];
        let mut start = text.len();
        let mut rest = digits.unsigned_abs();
        let mut written = 0;
        while rest > 0 || written <= places {
            if written == places && places > 0 {
                start -= 1;
                text[start] = b'.';
            }
            start -= 1;
            text[start] = b'0' + (rest % 10) as u8;
            rest /= 10;
            written += 1;
        }
        let text = core::str::from_utf8(&text[start..]).map_err(|_| fmt::Error)?;
        f.pad_integral(digits >= 0, "", text)
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Decimal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let error = ParseError {
            expected: "Decimal",
        };
        let sign = if text.starts_with('-') { -1 } else { 1 };
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        if !has_digits || whole.len() > MOST_DIGITS_READ {
            return Err(error);
        }
        let fraction = fraction.trim_end_matches('0');
        let missing_places = PLACES.checked_sub(fraction.len()).ok_or(error)?;
        let mut millionths = 0_i128;
        for digit in whole.chars().chain(fraction.chars()) {
            millionths = millionths * 10 + i128::from(digit.to_digit(10).ok_or(error)?);
        }
        millionths *= 10_i128.pow(missing_places as u32);
        narrow(sign * millionths).ok_or(error)
    }
}
