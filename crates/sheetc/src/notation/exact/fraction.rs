//! Fractions of 128-bit integers.

use std::cmp::Ordering;

use super::operations::{Operator, Rounding};

/// A fraction whose denominator is positive. It is not always in lowest terms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fraction {
    pub(super) numerator: i128,
    pub(super) denominator: i128,
}

impl Fraction {
    pub(super) const fn new(numerator: i128, denominator: i128) -> Self {
        Self {
            numerator,
            denominator,
        }
    }

    pub(super) fn to_f64(self) -> f64 {
        // The processor converts 64 bits in one step, and 128 in many.
        match (
            i64::try_from(self.numerator),
            i64::try_from(self.denominator),
        ) {
            (Ok(numerator), Ok(denominator)) => numerator as f64 / denominator as f64,
            _ => self.numerator as f64 / self.denominator as f64,
        }
    }

    /// The same fraction in lowest terms.
    pub(super) fn reduced(self) -> Self {
        let divisor = greatest_common_divisor(
            self.denominator.unsigned_abs(),
            self.numerator.unsigned_abs(),
        ) as i128;
        Self::new(self.numerator / divisor, self.denominator / divisor)
    }

    /// The result, unless it overflows. A divisor must not be zero.
    #[inline]
    pub(super) fn apply(self, operator: Operator, other: Self) -> Option<Self> {
        // Reducing is slow, so it waits until a result would not fit without it.
        self.apply_unreduced(operator, other)
            .or_else(|| self.reduced().apply_unreduced(operator, other.reduced()))
    }

    #[inline]
    fn apply_unreduced(self, operator: Operator, other: Self) -> Option<Self> {
        match operator {
            Operator::Add => self.combine_numerators(other, i128::checked_add),
            Operator::Subtract => self.combine_numerators(other, i128::checked_sub),
            Operator::Remainder => self.combine_numerators(other, i128::checked_rem),
            Operator::Multiply => self.times(other),
            Operator::Divide => self.times(other.reciprocal()?),
        }
    }

    /// Brings two fractions to one denominator, and combines their numerators.
    #[inline]
    fn combine_numerators(
        self,
        other: Self,
        combine: impl Fn(i128, i128) -> Option<i128>,
    ) -> Option<Self> {
        if self.denominator == other.denominator {
            let numerator = combine(self.numerator, other.numerator)?;
            return Some(Self::new(numerator, self.denominator));
        }
        let left = self.numerator.checked_mul(other.denominator)?;
        let right = other.numerator.checked_mul(self.denominator)?;
        let denominator = self.denominator.checked_mul(other.denominator)?;
        Some(Self::new(combine(left, right)?, denominator))
    }

    #[inline]
    fn times(self, other: Self) -> Option<Self> {
        let numerator = self.numerator.checked_mul(other.numerator)?;
        let denominator = self.denominator.checked_mul(other.denominator)?;
        Some(Self::new(numerator, denominator))
    }

    #[inline]
    fn reciprocal(self) -> Option<Self> {
        let numerator = self.denominator * self.numerator.signum();
        Some(Self::new(numerator, self.numerator.checked_abs()?))
    }

    pub(super) fn rounded(self, rounding: Rounding) -> i128 {
        let above_floor = self.remainder();
        let below_ceiling = self.denominator - above_floor;
        let goes_up = match rounding {
            Rounding::Floor => false,
            Rounding::Ceil => above_floor > 0,
            Rounding::Nearest if above_floor == below_ceiling => self.numerator > 0,
            Rounding::Nearest => above_floor > below_ceiling,
        };
        self.floor() + i128::from(goes_up)
    }

    fn floor(self) -> i128 {
        self.numerator.div_euclid(self.denominator)
    }

    /// The numerator of what is left above [`Self::floor`].
    fn remainder(self) -> i128 {
        self.numerator.rem_euclid(self.denominator)
    }

    #[inline]
    pub(super) fn compare(self, other: Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        let left = self.numerator.checked_mul(other.denominator);
        let right = other.numerator.checked_mul(self.denominator);
        match (left, right) {
            (Some(left), Some(right)) => left.cmp(&right),
            _ => self.compare_term_by_term(other),
        }
    }

    /// Compares continued fractions, which needs no numbers larger than those given.
    fn compare_term_by_term(self, other: Self) -> Ordering {
        let order = self.floor().cmp(&other.floor());
        let own_rest = self.remainder();
        let other_rest = other.remainder();
        if order.is_ne() || own_rest == 0 || other_rest == 0 {
            return order.then(own_rest.cmp(&other_rest));
        }
        // The larger of the two remaining fractions has the smaller reciprocal.
        let own_reciprocal = Self::new(self.denominator, own_rest);
        let other_reciprocal = Self::new(other.denominator, other_rest);
        other_reciprocal.compare_term_by_term(own_reciprocal)
    }
}

fn greatest_common_divisor(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        let remainder = a % b;
        a = b;
        b = remainder;
    }
    a
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::config;

    fn small_fraction() -> impl Strategy<Value = Fraction> {
        (-12..12_i128, 1..6_i128).prop_map(|(top, bottom)| Fraction::new(top, bottom))
    }

    /// The same value in larger terms, which no short cut takes.
    fn expanded(fraction: Fraction, factor: i128) -> Fraction {
        Fraction::new(fraction.numerator * factor, fraction.denominator * factor)
    }

    proptest! {
        #![proptest_config(config(1000))]

        #[test]
        fn the_short_cuts_agree_with_the_general_paths(
            a in small_fraction(),
            b in small_fraction(),
        ) {
            let huge_a = expanded(a, 1 << 100);
            let huge_b = expanded(b, 1 << 90);
            prop_assert_eq!(a.compare(b), a.compare_term_by_term(b));
            prop_assert_eq!(a.compare(b), huge_a.compare(huge_b));
            prop_assert_eq!(a.to_f64(), huge_a.to_f64());
            let mut operators = vec![Operator::Add, Operator::Subtract, Operator::Multiply];
            if b.numerator != 0 {
                operators.extend([Operator::Divide, Operator::Remainder]);
            }
            for operator in operators {
                let direct = a.apply(operator, b).unwrap();
                let unequal_denominators = a.apply(operator, expanded(b, 7)).unwrap();
                let after_reducing = huge_a.apply(operator, huge_b).unwrap();
                prop_assert!(direct.compare(unequal_denominators).is_eq(), "{operator:?}");
                prop_assert!(direct.compare(after_reducing).is_eq(), "{operator:?}");
            }
        }
    }
}
