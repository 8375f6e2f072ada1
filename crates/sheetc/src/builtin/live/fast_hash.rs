//! The hasher of the maps that a load makes and drops, with which `std`'s would take most of its time.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

use crate::builtin::storage::Hash;

pub(super) type FastMap<K, V> = HashMap<K, V, BuildHasherDefault<FastHasher>>;
pub(super) type FastSet<K> = HashSet<K, BuildHasherDefault<FastHasher>>;

pub(super) struct FastHasher(Hash);

impl Default for FastHasher {
    fn default() -> Self {
        Self(Hash::START)
    }
}

impl Hasher for FastHasher {
    #[inline]
    fn write(&mut self, mut bytes: &[u8]) {
        while let Some((word, rest)) = bytes.split_first_chunk() {
            self.0 = self.0.word(u64::from_le_bytes(*word));
            bytes = rest;
        }
        let tail = bytes.iter().fold(0, |word, it| word << 8 | u64::from(*it));
        self.0 = self.0.word(tail);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.0
    }
}
