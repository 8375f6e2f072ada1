//! Which old row each new row continues.

use std::{collections::VecDeque, hash::Hash};

use foldhash::HashMap;

use super::{NEW, OLD};

/// How many old rows are tried for each cell of a new one, so that the work stays linear.
const CANDIDATES: usize = 16;

pub(super) struct Pairing {
    /// For each new row, the old one.
    pub(super) old_of: Vec<Option<usize>>,
    /// For each old row, whether a new one continues it.
    pub(super) taken: Vec<bool>,
}

impl Pairing {
    pub(super) fn new(old: usize, new: usize) -> Self {
        Self {
            old_of: vec![None; new],
            taken: vec![false; old],
        }
    }

    /// Pairs the rows left that have equal keys, in order. `key` takes a side and a row.
    pub(super) fn equal<K: Hash + Eq>(&mut self, key: impl Fn(usize, usize) -> K) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        for old in (0..self.taken.len()).filter(|old| !self.taken[*old]) {
            waiting.entry(key(OLD, old)).or_default().push_back(old);
        }
        for (new, found) in self
            .old_of
            .iter_mut()
            .enumerate()
            .filter(|(_, found)| found.is_none())
        {
            *found = waiting
                .get_mut(&key(NEW, new))
                .and_then(VecDeque::pop_front);
            found.iter().for_each(|old| self.taken[*old] = true);
        }
    }

    /// Pairs the rows left that differ in one column, then in up to a third of them.
    pub(super) fn similar(&mut self, width: usize, hash_cells: impl Fn(usize, usize) -> Vec<u64>) {
        if width < 2 {
            return;
        }
        let left = |side, row, paired| {
            if paired {
                Vec::new()
            } else {
                hash_cells(side, row)
            }
        };
        let cells: [Vec<Vec<u64>>; 2] = [
            self.taken
                .iter()
                .enumerate()
                .map(|(row, taken)| left(OLD, row, *taken))
                .collect(),
            self.old_of
                .iter()
                .enumerate()
                .map(|(row, old)| left(NEW, row, old.is_some()))
                .collect(),
        ];
        let sum = |row: &Vec<u64>| row.iter().fold(0, |sum, cell| sum ^ cell);
        let sums = cells
            .each_ref()
            .map(|rows| rows.iter().map(sum).collect::<Vec<_>>());
        // Columns that identify a row tend to come first, so they are the last to be let go.
        for column in (0..width).rev() {
            self.equal(|side, row| sums[side][row] ^ cells[side][row][column]);
        }
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::default();
        for (old, row) in cells[OLD]
            .iter()
            .enumerate()
            .filter(|(old, _)| !self.taken[*old])
        {
            row.iter()
                .for_each(|cell| holders.entry(*cell).or_default().push(old));
        }
        for (found, row) in self
            .old_of
            .iter_mut()
            .zip(&cells[NEW])
            .filter(|(found, _)| found.is_none())
        {
            let mut shared: Vec<&Vec<usize>> =
                row.iter().filter_map(|cell| holders.get(cell)).collect();
            shared.sort_by_key(|rows| rows.len());
            let candidates = shared
                .iter()
                .take(width / 3 + 1)
                .flat_map(|rows| rows.iter().take(CANDIDATES));
            let distance = |old: usize| {
                cells[OLD][old]
                    .iter()
                    .zip(row)
                    .filter(|(old, new)| old != new)
                    .count()
            };
            let nearest = candidates
                .filter(|old| !self.taken[**old])
                .map(|old| (distance(*old), *old))
                .min();
            *found = nearest
                .filter(|(distance, _)| *distance <= width / 3)
                .map(|(_, old)| old);
            found.iter().for_each(|old| self.taken[*old] = true);
        }
    }
}
