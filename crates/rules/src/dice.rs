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
    least.saturating_add_unsigned(below(
        rng,
        most.max(least).abs_diff(least).saturating_add(1),
    ))
}

/// A number from 0 up to, but not including, 1.
pub(crate) fn unit(rng: &mut impl Rng) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

/// True with this probability, where 1 is certain.
pub(crate) fn chance(rng: &mut impl Rng, probability: Decimal) -> bool {
    between(rng, 0, Decimal::ONE.millionths() - 1) < probability.millionths()
}

/// One of the choices, each as likely as its weight; `None` if no weight is positive.
pub(crate) fn weighted<T>(
    rng: &mut impl Rng,
    choices: impl IntoIterator<Item = (T, f64)>,
) -> Option<T> {
    let mut choices: Vec<(T, f64)> = choices
        .into_iter()
        .filter(|(_, weight)| *weight > 0.0)
        .collect();
    let mut left = unit(rng) * choices.iter().map(|(_, weight)| weight).sum::<f64>();
    let drawn = choices.iter().position(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    let at = drawn.or(choices.len().checked_sub(1))?;
    Some(choices.swap_remove(at).0)
}

/// One of the choices, all equally likely; `None` if there are none.
pub(crate) fn pick<T>(rng: &mut impl Rng, choices: impl IntoIterator<Item = T>) -> Option<T> {
    weighted(rng, choices.into_iter().map(|choice| (choice, 1.0)))
}
