//! Finds, among very many names, those within one slip of a text.
//!
//! Two texts within one slip are equal after each loses at most one character, so every name is
//! filed under the hashes of itself and of its one-character deletions.

/// The base of the polynomial hash: 2^64 over the golden ratio, which spreads bits well.
const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
/// A few entries to a bucket keep the table of buckets small, and a scan of one short.
const ENTRIES_PER_BUCKET: usize = 4;

/// A hash table that is built once, with all its buckets in one array.
pub(super) struct Neighbours {
    /// Where each bucket starts in `entries`, and then the end.
    starts: Vec<u32>,
    entries: Vec<FiledName>,
}

#[derive(Clone, Copy, Default)]
struct FiledName {
    /// The low half of the hash. The high half chose the bucket.
    low_hash: u32,
    position: u32,
}

impl Neighbours {
    pub(super) fn new(names: &[Vec<char>]) -> Self {
        let mut hashes: Vec<(u64, u32)> = Vec::new();
        for (name, position) in names.iter().zip(0..) {
            each_deletion(name, |hash| hashes.push((hash, position)));
        }
        let buckets = hashes.len() / ENTRIES_PER_BUCKET + 1;
        let mut index = Self {
            starts: vec![0; buckets + 1],
            entries: vec![FiledName::default(); hashes.len()],
        };
        // A counting sort: find where each bucket ends, and then fill it from there backward.
        for (hash, _) in &hashes {
            let bucket = index.bucket(*hash);
            index.starts[bucket] += 1;
        }
        for bucket in 1..=buckets {
            index.starts[bucket] += index.starts[bucket - 1];
        }
        for (hash, position) in hashes {
            let bucket = index.bucket(hash);
            index.starts[bucket] -= 1;
            index.entries[index.starts[bucket] as usize] = FiledName {
                low_hash: hash as u32,
                position,
            };
        }
        index
    }

    /// Scales the high half of a hash to the number of buckets.
    fn bucket(&self, hash: u64) -> usize {
        let buckets = self.starts.len() as u64 - 1;
        (((hash >> 32) * buckets) >> 32) as usize
    }

    /// The positions of the names that may be within one slip of `text`, in order.
    pub(super) fn of(&self, text: &[char]) -> Vec<usize> {
        let mut found = Vec::new();
        each_deletion(text, |hash| {
            let bucket = self.bucket(hash);
            let start = self.starts[bucket] as usize;
            let end = self.starts[bucket + 1] as usize;
            for entry in &self.entries[start..end] {
                if entry.low_hash == hash as u32 {
                    found.push(entry.position as usize);
                }
            }
        });
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// Visits the hash of `text`, and of each text that is one character shorter.
///
/// A digit is dropped only from the front. Numbered ids are all one digit apart, so they would
/// crowd each other's buckets, and none of them would be suggested.
fn each_deletion(text: &[char], mut visit: impl FnMut(u64)) {
    visit(mixed(polynomial(text)));
    let Some((_, tail)) = text.split_first() else {
        return;
    };
    let mut hash = polynomial(tail);
    visit(mixed(hash));
    let mut power = 1_u64;
    for pair in text.windows(2) {
        // Moving the gap one place on changes which of two neighbours is kept, and so one term.
        let kept = pair[0];
        let dropped = pair[1];
        if kept != dropped {
            let change = u64::from(kept).wrapping_sub(u64::from(dropped));
            hash = hash.wrapping_add(change.wrapping_mul(power));
            if !dropped.is_ascii_digit() {
                visit(mixed(hash));
            }
        }
        power = power.wrapping_mul(BASE);
    }
}

/// The sum of each character times [`BASE`] to the power of its position.
fn polynomial(text: &[char]) -> u64 {
    text.iter().rev().fold(0, |sum: u64, c| {
        sum.wrapping_mul(BASE).wrapping_add(u64::from(*c))
    })
}

/// Lets the first character, which moves only the low bits, affect the bucket too.
fn mixed(hash: u64) -> u64 {
    (hash ^ hash >> 29).wrapping_mul(BASE)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded::{config, text_of};

    const LETTERS: &[&str] = &["a", "b", "c", "é"];

    proptest! {
        #![proptest_config(config(40))]

        #[test]
        fn the_index_finds_every_name_that_a_comparison_puts_within_one_slip(
            names in prop::collection::vec(text_of(LETTERS, 5), 50),
        ) {
            let names: Vec<Vec<char>> = names.iter().map(|name| name.chars().collect()).collect();
            let index = Neighbours::new(&names);
            for typed in &names {
                let found = index.of(typed);
                for (position, name) in names.iter().enumerate() {
                    let slips = strsim::generic_damerau_levenshtein(typed, name);
                    if found.contains(&position) {
                        prop_assert!(slips <= 2, "{typed:?} is far from {name:?}");
                    } else {
                        prop_assert!(slips > 1, "{typed:?} missed {name:?}");
                    }
                }
            }
        }
    }
}
