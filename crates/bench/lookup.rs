//! Built against a generated catalog. It prints the nanoseconds of a lookup by key, in the catalog
//! and in a prebuilt `HashMap`: a line for integer keys, and then one for text keys.

use std::{collections::HashMap, hash::Hash, hint::black_box, time::Instant};

use catalog::{Item0, Skill};

const ROUNDS: usize = 15;

/// A prime step through the rows visits each once, in an order that defeats the cache.
const STEP: usize = 7919;

/// The time of one lookup in the best round.
fn nanoseconds<K: Copy, R>(keys: &[K], find: impl Fn(K) -> Option<R>) -> f64 {
    let mut best = f64::INFINITY;
    for _ in 0..ROUNDS {
        let started = Instant::now();
        for key in keys {
            assert!(black_box(find(black_box(*key))).is_some());
        }
        best = best.min(started.elapsed().as_secs_f64());
    }
    best * 1e9 / keys.len() as f64
}

fn compare<K: Copy + Hash + Eq, R: Copy>(
    rows: Vec<R>,
    key_of: impl Fn(R) -> K,
    get: impl Fn(K) -> Option<R>,
) {
    let keys: Vec<K> = (0..rows.len())
        .map(|at| key_of(rows[at * STEP % rows.len()]))
        .collect();
    let map: HashMap<K, R> = rows.into_iter().map(|row| (key_of(row), row)).collect();
    let in_catalog = nanoseconds(&keys, get);
    let in_map = nanoseconds(&keys, |key| map.get(&key).copied());
    println!("{in_catalog} {in_map}");
}

fn main() {
    compare(Item0::all().collect(), Item0::id, Item0::get);
    compare(Skill::all().collect(), Skill::id, Skill::get);
}
