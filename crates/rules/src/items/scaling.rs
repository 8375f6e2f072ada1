//! How attack grows with strength and agility.

use catalog::items::{AttackParameter, DoubleHill};

/// The stats that attack scales with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The wielder's strength.
    pub strength: u32,
    /// The wielder's agility.
    pub agility: u32,
}

/// The curve's value at `stat`: the sum of two terms, each `delta * x^n / (k^n + x^n)`.
pub fn double_hill(curve: DoubleHill, stat: u32) -> f64 {
    // Divided through by x^n, so that a steep curve cannot give infinity over infinity.
    let term = |delta: f64, k: f64, n: f64| delta / (1.0 + (k / f64::from(stat)).powf(n));
    term(curve.delta1, curve.k1, curve.n1) + term(curve.delta2, curve.k2, curve.n2)
}

/// The share that a row's strength and agility curves together add to attack.
pub fn scaling(curves: impl Into<AttackParameter>, stats: Stats) -> f64 {
    let curves = curves.into();
    double_hill(curves.strength(), stats.strength) + double_hill(curves.agility(), stats.agility)
}
