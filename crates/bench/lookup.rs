//! Built against a generated catalog: prints the nanoseconds of a lookup by key, in the catalog and in
//! a prebuilt `HashMap`, for integer keys and then for text keys.

use std::{collections::HashMap, hash::Hash, hint::black_box, time::Instant};

use catalog::{Item0, Skill};

fn nanoseconds<K: Copy, R>(keys: &[K], find: impl Fn(K) -> Option<R>) -> f64 {
    let round = |_| {
        let started = Instant::now();
        assert!(
            keys.iter()
                .all(|key| black_box(find(black_box(*key))).is_some())
        );
        started.elapsed().as_secs_f64() * 1e9 / keys.len() as f64
    };
    (0..15).map(round).fold(f64::INFINITY, f64::min)
}

fn compare<K: Copy + Hash + Eq, R: Copy>(rows: Vec<(K, R)>, get: impl Fn(K) -> Option<R>) {
    let keys: Vec<K> = (0..rows.len())
        .map(|at| rows[at * 7919 % rows.len()].0)
        .collect();
    let map: HashMap<K, R> = rows.into_iter().collect();
    println!(
        "{} {}",
        nanoseconds(&keys, get),
        nanoseconds(&keys, |key| map.get(&key).copied())
    );
}

fn main() {
    compare(
        Item0::all().map(|row| (row.id(), row)).collect(),
        Item0::get,
    );
    compare(
        Skill::all().map(|row| (row.id(), row)).collect(),
        Skill::get,
    );
}
