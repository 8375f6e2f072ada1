//! What the unit tests that draw random inputs share.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Settings under which a property test tries the same `cases` inputs on every run.
pub(crate) fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Texts that are made of up to `most` of these pieces.
pub(crate) fn text_of(
    pieces: &'static [&'static str],
    most: usize,
) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..=most).prop_map(|parts| parts.concat())
}
