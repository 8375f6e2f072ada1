//! A number that is a fraction where it can be, and a float where it must.

use std::cmp::Ordering;
use std::fmt;

use super::fraction::Fraction;
use super::operations::{ArithmeticFault, Operator, Rounding};
use crate::notation::number::{WrittenNumber, denoise};

/// A number in a rule or a bound.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Exact(Fraction),
    Float(f64),
}

impl Number {
    pub(crate) const ZERO: Self = Self::whole(0);

    pub(crate) const fn whole(number: i128) -> Self {
        Self::Exact(Fraction::new(number, 1))
    }

    pub(crate) const fn millionths(millionths: i64) -> Self {
        Self::Exact(Fraction::new(millionths as i128, 1_000_000))
    }

    /// A duration, or a moment since 1970, as the seconds that rules and bounds count in.
    pub(crate) fn seconds(millis: impl Into<i128>) -> Self {
        Self::Exact(Fraction::new(millis.into(), 1000))
    }

    pub(crate) fn from_written(written: WrittenNumber) -> Self {
        let places = written.exponent.min(0).saturating_neg();
        if let Ok(numerator) = written.scaled(places)
            && let Some(denominator) = 10_i128.checked_pow(places.unsigned_abs())
        {
            Self::Exact(Fraction::new(numerator, denominator))
        } else {
            Self::Float(written.to_f64())
        }
    }

    pub(crate) fn to_f64(self) -> f64 {
        match self {
            Self::Exact(fraction) => fraction.to_f64(),
            Self::Float(number) => number,
        }
    }

    #[inline]
    pub(crate) fn apply(self, operator: Operator, other: Self) -> Result<Self, ArithmeticFault> {
        if matches!(operator, Operator::Divide | Operator::Remainder) && other == Self::ZERO {
            return Err(ArithmeticFault::DivisionByZero);
        }
        let result = match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => a.apply(operator, b).map(Self::Exact),
            _ => apply_to_floats(self.to_f64(), operator, other.to_f64()).map(Self::Float),
        };
        result.ok_or(ArithmeticFault::Overflow)
    }

    pub(crate) fn abs(self) -> Result<Self, ArithmeticFault> {
        if self < Self::ZERO {
            Self::ZERO.apply(Operator::Subtract, self)
        } else {
            Ok(self)
        }
    }

    pub(crate) fn rounded(self, rounding: Rounding) -> Self {
        match self {
            Self::Exact(fraction) => Self::whole(fraction.rounded(rounding)),
            Self::Float(number) => Self::Float(match rounding {
                Rounding::Floor => number.floor(),
                Rounding::Ceil => number.ceil(),
                Rounding::Nearest => number.round(),
            }),
        }
    }

    /// The number as a position in a list.
    pub(crate) fn to_index(self) -> Option<usize> {
        let is_whole = self.rounded(Rounding::Floor) == self;
        (is_whole && self >= Self::ZERO).then(|| self.to_f64() as usize)
    }
}

/// The result, unless it overflows.
#[inline]
fn apply_to_floats(a: f64, operator: Operator, b: f64) -> Option<f64> {
    let result = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Remainder => a % b,
    };
    result.is_finite().then_some(result)
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Some(a.compare(*b)),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = match self {
            Self::Exact(fraction) => fraction.reduced(),
            Self::Float(number) => return write!(f, "{}", denoise(*number)),
        };
        if fraction.denominator == 1 {
            write!(f, "{}", fraction.numerator)
        } else {
            write!(f, "{}", denoise(fraction.to_f64()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fraction(top: i128, bottom: i128) -> Number {
        Number::whole(top)
            .apply(Operator::Divide, Number::whole(bottom))
            .unwrap()
    }

    #[test]
    fn halves_round_away_from_zero() {
        assert_eq!(fraction(7, 2).to_string(), "3.5");
        assert_eq!(fraction(5, 2).rounded(Rounding::Nearest), Number::whole(3));
        assert_eq!(
            fraction(5, -2).rounded(Rounding::Nearest),
            Number::whole(-3)
        );
        assert_eq!(fraction(-1, 3).rounded(Rounding::Floor), Number::whole(-1));
        assert_eq!(fraction(-1, 3).rounded(Rounding::Ceil), Number::ZERO);
    }

    #[test]
    fn huge_fractions_compare_exactly_and_overflow_is_reported() {
        let big = i128::MAX / 2;
        assert!(fraction(big, big - 1) < fraction(big - 1, big - 2));
        assert_eq!(
            Number::whole(big).apply(Operator::Multiply, Number::whole(3)),
            Err(ArithmeticFault::Overflow)
        );
        assert_eq!(
            Number::whole(1).apply(Operator::Remainder, Number::ZERO),
            Err(ArithmeticFault::DivisionByZero)
        );
    }
}
