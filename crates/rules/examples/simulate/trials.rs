//! What every simulation is given and gives back.

use std::{error::Error, fmt::Display};

use rand_xoshiro::Xoshiro256PlusPlus;

use crate::tally::Tally;

/// What a simulation rolls with.
pub struct Trials {
    pub rng: Xoshiro256PlusPlus,
    pub count: u32,
}

/// The tables to print, or why there are none.
pub type Outcome = Result<Vec<Tally>, Box<dyn Error>>;

/// The row or variant that `name` spells in any letter case. The error lists them all.
pub fn choose<T: Display>(
    what: &str,
    name: &str,
    all: impl Iterator<Item = T>,
) -> Result<T, String> {
    let mut names = Vec::new();
    for known in all {
        let known_name = known.to_string();
        if known_name.eq_ignore_ascii_case(name) {
            return Ok(known);
        }
        names.push(known_name);
    }
    let names = names.join(", ");
    Err(format!(
        "there is no {what} `{name}`; choose one of {names}"
    ))
}

/// Weights as chances that add up to 1.
pub fn shares<T>(weights: impl IntoIterator<Item = (T, impl Into<f64>)>) -> Vec<(T, f64)> {
    let mut shares: Vec<(T, f64)> = weights
        .into_iter()
        .map(|(choice, weight)| (choice, weight.into()))
        .collect();
    let total: f64 = shares.iter().map(|(_, weight)| weight).sum();
    for (_, weight) in &mut shares {
        *weight /= total;
    }
    shares
}
