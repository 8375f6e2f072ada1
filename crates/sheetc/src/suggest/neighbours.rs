//! Finds, among very many names, those within one or two slips of a text.
//!
//! Two texts within one slip are equal after each loses at most one character, and two within two
//! slips after each loses at most two. So every name is filed under the hashes of what is left.

/// The base of the polynomial hash: 2^64 over the golden ratio, which spreads bits well.
const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
/// A few entries to a bucket keep the table of buckets small, and a scan of one short.
const ENTRIES_PER_BUCKET: usize = 4;

/// How far from a text an index is sure to find a name.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    OneSlip,
    TwoSlips,
}

impl Reach {
    /// Visits the hashes under which a name is filed, and a text is looked up.
    fn each_hash(self, text: &[char], mut visit: impl FnMut(u64)) {
        visit(mixed(polynomial(text)));
        each_deletion(text, 0, &mut visit);
        if matches!(self, Self::OneSlip) {
            return;
        }
        let mut shorter = Vec::with_capacity(text.len());
        for gap in (0..text.len()).filter(|at| may_drop(text, *at)) {
            shorter.clear();
            shorter.extend(&text[..gap]);
            shorter.extend(&text[gap + 1..]);
            each_deletion(&shorter, gap, &mut visit);
        }
    }

    /// About how many entries an index of these names has.
    pub(super) fn entries_for(self, names: &[Vec<char>]) -> usize {
        let mut entries = 0;
        for name in names {
            let gaps = (0..name.len()).filter(|at| may_drop(name, *at)).count();
            entries += match self {
                Self::OneSlip => 1 + gaps,
                Self::TwoSlips => 1 + gaps * (gaps + 1) / 2,
            };
        }
        entries
    }
}

/// A hash table that is built once, with all its buckets in one array.
pub(super) struct Neighbours {
    reach: Reach,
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
    pub(super) fn new(names: &[Vec<char>], reach: Reach) -> Self {
        let buckets = reach.entries_for(names) / ENTRIES_PER_BUCKET + 1;
        let mut index = Self {
            reach,
            starts: vec![0; buckets + 1],
            entries: Vec::new(),
        };
        // A counting sort: find where each bucket ends, and then fill it from there backward.
        // Keeping the hashes in between would take twice the memory of the index.
        for name in names {
            reach.each_hash(name, |hash| {
                let bucket = index.bucket(hash);
                index.starts[bucket] += 1;
            });
        }
        for bucket in 1..=buckets {
            index.starts[bucket] += index.starts[bucket - 1];
        }
        index.entries = vec![FiledName::default(); index.starts[buckets] as usize];
        for (name, position) in names.iter().zip(0..) {
            reach.each_hash(name, |hash| index.file(hash, position));
        }
        index
    }

    fn file(&mut self, hash: u64, position: u32) {
        let bucket = self.bucket(hash);
        self.starts[bucket] -= 1;
        self.entries[self.starts[bucket] as usize] = FiledName {
            low_hash: hash as u32,
            position,
        };
    }

    /// Scales the high half of a hash to the number of buckets.
    fn bucket(&self, hash: u64) -> usize {
        let buckets = self.starts.len() as u64 - 1;
        (((hash >> 32) * buckets) >> 32) as usize
    }

    /// The positions of the names that may be within reach of `text`, in order.
    pub(super) fn of(&self, text: &[char]) -> Vec<usize> {
        let mut found = Vec::new();
        self.reach.each_hash(text, |hash| {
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

/// Whether a character is worth dropping. Of a run of equal ones, the first stands for all.
///
/// A digit is dropped only from the front. Numbered ids are all one digit apart, so they would
/// crowd each other's buckets, and none of them would be suggested.
#[inline]
fn may_drop(text: &[char], at: usize) -> bool {
    at == 0 || (text[at] != text[at - 1] && !text[at].is_ascii_digit())
}

/// Visits the hash of each text that lacks one character, at `first_gap` or after it.
fn each_deletion(text: &[char], first_gap: usize, visit: &mut impl FnMut(u64)) {
    let Some((_, tail)) = text.split_first() else {
        return;
    };
    let mut hash = polynomial(tail);
    if first_gap == 0 {
        visit(mixed(hash));
    }
    let mut power = 1_u64;
    for gap in 1..text.len() {
        // Moving the gap one place on changes which of two neighbours is kept, and so one term.
        let change = u64::from(text[gap - 1]).wrapping_sub(u64::from(text[gap]));
        hash = hash.wrapping_add(change.wrapping_mul(power));
        if gap >= first_gap && may_drop(text, gap) {
            visit(mixed(hash));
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
        fn the_wider_index_finds_every_name_within_two_slips(
            names in prop::collection::vec(text_of(LETTERS, 6), 50),
        ) {
            let names: Vec<Vec<char>> = names.iter().map(|name| name.chars().collect()).collect();
            let index = Neighbours::new(&names, Reach::TwoSlips);
            for typed in &names {
                let found = index.of(typed);
                for (position, name) in names.iter().enumerate() {
                    let slips = strsim::generic_damerau_levenshtein(typed, name);
                    prop_assert!(slips > 2 || found.contains(&position), "{typed:?}, {name:?}");
                }
            }
        }

        #[test]
        fn the_index_finds_every_name_that_a_comparison_puts_within_one_slip(
            names in prop::collection::vec(text_of(LETTERS, 5), 50),
        ) {
            let names: Vec<Vec<char>> = names.iter().map(|name| name.chars().collect()).collect();
            let index = Neighbours::new(&names, Reach::OneSlip);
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
