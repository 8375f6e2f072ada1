//! Exact fixed-point numbers.

use core::{fmt, iter, ops, str::FromStr};

use super::ParseError;

const SCALE: i64 = 1_000_000;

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
        narrow(divide_rounding(
            self.0 as i128 * other.0 as i128,
            SCALE as i128,
        ))
    }

    /// The quotient, unless it overflows or `other` is zero.
    pub const fn checked_div(self, other: Self) -> Option<Self> {
        if other.0 == 0 {
            return None;
        }
        narrow(divide_rounding(
            self.0 as i128 * SCALE as i128,
            other.0 as i128,
        ))
    }
}

const fn divide_rounding(top: i128, bottom: i128) -> i128 {
    let size = (top.abs() + bottom.abs() / 2) / bottom.abs();
    size * top.signum() * bottom.signum()
}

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

impl fmt::Display for Decimal {
    /// Writes no more places than the number needs, unless a precision is given.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let needed = (0..6).find(|places| self.0 % 10_i64.pow(6 - *places as u32) == 0);
        let places = f.precision().or(needed).unwrap_or(6).min(18);
        let mut rest = divide_rounding(
            i128::from(self.0) * 10_i128.pow(places.saturating_sub(6) as u32),
            10_i128.pow(6_usize.saturating_sub(places) as u32),
        )
        .unsigned_abs();
        let nonnegative = self.0 >= 0 || rest == 0;
        let mut text = [b'.'; 48];
        let (mut at, mut written) = (text.len(), 0);
        while rest > 0 || written <= places {
            at -= 1 + usize::from(written == places && places > 0);
            text[at] = b'0' + (rest % 10) as u8;
            rest /= 10;
            written += 1;
        }
        f.pad_integral(
            nonnegative,
            "",
            core::str::from_utf8(&text[at..]).map_err(|_| fmt::Error)?,
        )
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
        if whole.len() + fraction.len() == 0 || whole.len() > 30 {
            return Err(error);
        }
        let fraction = fraction.trim_end_matches('0');
        let padding = 6_usize.checked_sub(fraction.len()).ok_or(error)?;
        let mut millionths = 0_i128;
        for digit in whole
            .chars()
            .chain(fraction.chars())
            .chain(iter::repeat_n('0', padding))
        {
            millionths = millionths * 10 + i128::from(digit.to_digit(10).ok_or(error)?);
        }
        narrow(sign * millionths).ok_or(error)
    }
}
