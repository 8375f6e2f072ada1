//! Counted belongings: the bag of pieces and the store of materials.

use std::collections::BTreeMap;

use super::Error;

/// How many of each thing the village has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stock<T> {
    /// Never holds a zero, so that stocks with the same contents are equal.
    counts: BTreeMap<T, u32>,
}

impl<T> Default for Stock<T> {
    fn default() -> Self {
        Self {
            counts: BTreeMap::new(),
        }
    }
}

impl<T: Copy + Ord> Stock<T> {
    /// How many of `thing` there are.
    pub fn count(&self, thing: T) -> u32 {
        self.counts.get(&thing).copied().unwrap_or(0)
    }

    /// Everything in stock, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (T, u32)> {
        self.counts.iter().map(|(&thing, &count)| (thing, count))
    }

    /// Adds `count` of `thing`, or fails with [`Error::Overflow`].
    pub fn add(&mut self, thing: T, count: u32) -> Result<(), Error> {
        let total = self
            .count(thing)
            .checked_add(count)
            .ok_or(Error::Overflow)?;
        self.set(thing, total);
        Ok(())
    }

    /// Removes `count` of `thing` and returns how many are left, or `None` if there are too few.
    pub fn take(&mut self, thing: T, count: u32) -> Option<u32> {
        let left = self.count(thing).checked_sub(count)?;
        self.set(thing, left);
        Some(left)
    }

    fn set(&mut self, thing: T, count: u32) {
        if count == 0 {
            self.counts.remove(&thing);
        } else {
            self.counts.insert(thing, count);
        }
    }
}
