//! Finds, among very many names, those within one slip of a text.
//!
//! Two texts within one slip are equal after each loses at most one character, so every name is
//! filed under the hashes of itself and of its one-character deletions.

const BASE: u64 = 0x9E37_79B9_7F4A_7C15;

pub(super) struct Neighbours {
    /// Where each bucket starts in `entries`.
    starts: Vec<u32>,
    /// The low half of a hash, and the name that has it.
    entries: Vec<(u32, u32)>,
}

impl Neighbours {
    pub(super) fn new(names: &[Vec<char>]) -> Self {
        let mut hashes: Vec<(u64, u32)> = Vec::new();
        for (name, at) in names.iter().zip(0..) {
            each_deletion(name, |hash| hashes.push((hash, at)));
        }
        let mut index = Self {
            starts: vec![0; hashes.len() / 4 + 2],
            entries: vec![(0, 0); hashes.len()],
        };
        for (hash, _) in &hashes {
            let bucket = index.bucket(*hash);
            index.starts[bucket] += 1;
        }
        for bucket in 1..index.starts.len() {
            index.starts[bucket] += index.starts[bucket - 1];
        }
        for (hash, name) in hashes {
            let bucket = index.bucket(hash);
            index.starts[bucket] -= 1;
            index.entries[index.starts[bucket] as usize] = (hash as u32, name);
        }
        index
    }

    fn bucket(&self, hash: u64) -> usize {
        (((hash >> 32) * (self.starts.len() as u64 - 1)) >> 32) as usize
    }

    /// The positions of the names that may be within one slip of `text`.
    pub(super) fn of(&self, text: &[char]) -> Vec<usize> {
        let mut found = Vec::new();
        each_deletion(text, |hash| {
            let bucket = self.bucket(hash);
            let entries =
                &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
            found.extend(
                entries
                    .iter()
                    .filter(|(low, _)| *low == hash as u32)
                    .map(|(_, name)| *name as usize),
            );
        });
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// Visits the polynomial hash of `text` and of each text that is one character shorter.
fn each_deletion(text: &[char], mut visit: impl FnMut(u64)) {
    let mut mixed = |hash: u64| visit((hash ^ hash >> 29).wrapping_mul(BASE));
    let rest = |chars: &[char]| {
        chars.iter().rev().fold(0_u64, |sum, c| {
            sum.wrapping_mul(BASE).wrapping_add(u64::from(*c))
        })
    };
    mixed(rest(text));
    let Some((_, tail)) = text.split_first() else {
        return;
    };
    let (mut hash, mut power) = (rest(tail), 1_u64);
    mixed(hash);
    for pair in text.windows(2) {
        // Moving the gap one place on swaps which of the two characters is kept.
        if pair[0] != pair[1] {
            hash = hash.wrapping_add(
                u64::from(pair[0])
                    .wrapping_sub(u64::from(pair[1]))
                    .wrapping_mul(power),
            );
            // Numbered ids are all one digit apart, and none of them would be suggested.
            if !pair[1].is_ascii_digit() {
                mixed(hash);
            }
        }
        power = power.wrapping_mul(BASE);
    }
}
