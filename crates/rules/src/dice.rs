//! The draws that all systems share. They depend only on the generator's bits, so a seed gives the
//! same result on every machine and with every version of the `rand` crates.

use catalog::Decimal;
use rand_core::Rng;

/// A number from 0 up to, but not including, `bound`; 0 if `bound` is 0.
pub(crate) fn below(rng: &mut impl Rng, bound: u64) -> u64 {
    // The bias is at most `bound` in 2^64, far below what any game can show.
    ((u128::from(rng.next_u64()) * u128::from(bound)) >> 64) as u64
}

/// A number from `least` to `most`, both included; `least` if `most` is below it.
pub(crate) fn between(rng: &mut impl Rng, least: i64, most: i64) -> i64 {
    let choices = most.max(least).abs_diff(least).saturating_add(1);
    least.saturating_add_unsigned(below(rng, choices))
}

/// The same for a narrower type of integer.
pub(crate) fn within<T>(rng: &mut impl Rng, least: T, most: T) -> T
where
    T: Copy + Into<i64> + TryFrom<i64>,
{
    // The draw lies between two numbers of the type, so it always fits.
    T::try_from(between(rng, least.into(), most.into())).unwrap_or(most)
}

/// A number from 0 up to, but not including, 1.
pub(crate) fn unit(rng: &mut impl Rng) -> f64 {
    // An `f64` holds only this many bits exactly.
    let bits = f64::MANTISSA_DIGITS;
    (rng.next_u64() >> (u64::BITS - bits)) as f64 / (1_u64 << bits) as f64
}

/// True with this probability, where 1 is certain.
pub(crate) fn chance(rng: &mut impl Rng, probability: Decimal) -> bool {
    between(rng, 0, Decimal::ONE.millionths() - 1) < probability.millionths()
}

/// One of the choices, each as likely as its weight; `None` if no weight is positive.
pub(crate) fn weighted<T>(
    rng: &mut impl Rng,
    choices: impl IntoIterator<Item = (T, impl Into<f64>)>,
) -> Option<T> {
    let choices: Vec<(T, f64)> = choices
        .into_iter()
        .map(|(choice, weight)| (choice, weight.into()))
        .filter(|(_, weight)| *weight > 0.0)
        .collect();
    let total: f64 = choices.iter().map(|(_, weight)| weight).sum();
    let mut left = unit(rng) * total;
    let mut drawn = None;
    // If rounding leaves a little over at the end, the last choice gets it.
    for (choice, weight) in choices {
        drawn = Some(choice);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    drawn
}

/// One of the choices, all equally likely; `None` if there are none.
pub(crate) fn pick<T>(rng: &mut impl Rng, choices: impl IntoIterator<Item = T>) -> Option<T> {
    weighted(rng, choices.into_iter().map(|choice| (choice, 1.0)))
}
