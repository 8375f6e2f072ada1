//! Arithmetic that is exact until a float takes part.

use std::{cmp::Ordering, fmt};

use super::number::Written;

/// A number in a rule or a bound.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    /// A fraction whose `bottom` is positive. It is not always in lowest terms.
    Exact {
        top: i128,
        bottom: i128,
    },
    Float(f64),
}

/// Why a calculation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Overflow,
    DivisionByZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rounding {
    Floor,
    Ceil,
    /// Halves go away from zero.
    Nearest,
}

impl Number {
    pub(crate) const ZERO: Self = Self::whole(0);

    pub(crate) const fn whole(top: i128) -> Self {
        Self::Exact { top, bottom: 1 }
    }

    /// A duration, or a moment since 1970, as the seconds that rules and bounds count in.
    pub(crate) fn seconds(millis: impl Into<i128>) -> Self {
        Self::Exact {
            top: millis.into(),
            bottom: 1000,
        }
    }

    pub(crate) fn from_written(written: Written) -> Self {
        let places = written.exponent.min(0).saturating_neg();
        match (
            written.scaled(places),
            10_i128.checked_pow(places.unsigned_abs()),
        ) {
            (Ok(top), Some(bottom)) => Self::Exact { top, bottom },
            _ => Self::Float(written.to_f64()),
        }
    }

    pub(crate) fn to_f64(self) -> f64 {
        match self {
            Self::Float(number) => number,
            Self::Exact { top, bottom } => match (i64::try_from(top), i64::try_from(bottom)) {
                (Ok(top), Ok(bottom)) => top as f64 / bottom as f64,
                _ => top as f64 / bottom as f64,
            },
        }
    }

    fn reduced(self) -> Self {
        let Self::Exact { top, bottom } = self else {
            return self;
        };
        let (mut a, mut b) = (bottom.unsigned_abs(), top.unsigned_abs());
        while b != 0 {
            (a, b) = (b, a % b);
        }
        Self::Exact {
            top: top / a as i128,
            bottom: bottom / a as i128,
        }
    }

    #[inline]
    pub(crate) fn apply(self, operator: Operator, other: Self) -> Result<Self, Fault> {
        if matches!(operator, Operator::Divide | Operator::Remainder) && other == Self::ZERO {
            return Err(Fault::DivisionByZero);
        }
        // Reducing is slow, so it waits until a result would not fit without it.
        self.try_apply(operator, other)
            .or_else(|| self.reduced().try_apply(operator, other.reduced()))
            .ok_or(Fault::Overflow)
    }

    #[inline]
    fn try_apply(self, operator: Operator, other: Self) -> Option<Self> {
        let (Self::Exact { top: a, bottom: b }, Self::Exact { top: c, bottom: d }) = (self, other)
        else {
            let (x, y) = (self.to_f64(), other.to_f64());
            let result = match operator {
                Operator::Add => x + y,
                Operator::Subtract => x - y,
                Operator::Multiply => x * y,
                Operator::Divide => x / y,
                Operator::Remainder => x % y,
            };
            return result.is_finite().then_some(Self::Float(result));
        };
        let common = || {
            if b == d {
                Some((a, c, b))
            } else {
                Some((a.checked_mul(d)?, c.checked_mul(b)?, b.checked_mul(d)?))
            }
        };
        let (top, bottom) = match operator {
            Operator::Add => {
                common().and_then(|(x, y, bottom)| Some((x.checked_add(y)?, bottom)))?
            }
            Operator::Subtract => {
                common().and_then(|(x, y, bottom)| Some((x.checked_sub(y)?, bottom)))?
            }
            Operator::Remainder => {
                common().and_then(|(x, y, bottom)| Some((x.checked_rem(y)?, bottom)))?
            }
            Operator::Multiply => (a.checked_mul(c)?, b.checked_mul(d)?),
            Operator::Divide => (
                a.checked_mul(d * c.signum())?,
                b.checked_mul(c.checked_abs()?)?,
            ),
        };
        Some(Self::Exact { top, bottom })
    }

    pub(crate) fn abs(self) -> Result<Self, Fault> {
        if self < Self::ZERO {
            Self::ZERO.apply(Operator::Subtract, self)
        } else {
            Ok(self)
        }
    }

    pub(crate) fn rounded(self, rounding: Rounding) -> Self {
        match self {
            Self::Float(number) => Self::Float(match rounding {
                Rounding::Floor => number.floor(),
                Rounding::Ceil => number.ceil(),
                Rounding::Nearest => number.round(),
            }),
            Self::Exact { top, bottom } => {
                let rest = top.rem_euclid(bottom);
                let up = match rounding {
                    Rounding::Floor => false,
                    Rounding::Ceil => rest > 0,
                    Rounding::Nearest => rest > bottom - rest || (rest == bottom - rest && top > 0),
                };
                Self::whole(top.div_euclid(bottom) + i128::from(up))
            }
        }
    }

    /// The number as a position in a list.
    pub(crate) fn to_index(self) -> Option<usize> {
        (self >= Self::ZERO && self.rounded(Rounding::Floor) == self)
            .then(|| self.to_f64() as usize)
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let (
            &Self::Exact {
                top: mut a,
                bottom: mut b,
            },
            &Self::Exact {
                top: mut c,
                bottom: mut d,
            },
        ) = (self, other)
        else {
            return self.to_f64().partial_cmp(&other.to_f64());
        };
        if b == d {
            return Some(a.cmp(&c));
        }
        if let (Some(left), Some(right)) = (a.checked_mul(d), c.checked_mul(b)) {
            return Some(left.cmp(&right));
        }
        // Comparing continued fractions term by term needs no larger numbers.
        loop {
            let (left, right) = (a.rem_euclid(b), c.rem_euclid(d));
            match a.div_euclid(b).cmp(&c.div_euclid(d)) {
                Ordering::Equal if left != 0 && right != 0 => (a, b, c, d) = (d, right, b, left),
                order => return Some(order.then(left.cmp(&right))),
            }
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reduced() {
            Self::Exact { top, bottom: 1 } => write!(f, "{top}"),
            number => write!(f, "{}", super::number::denoise(number.to_f64())),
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
            Err(Fault::Overflow)
        );
        assert_eq!(
            Number::whole(1).apply(Operator::Remainder, Number::ZERO),
            Err(Fault::DivisionByZero)
        );
    }
}
