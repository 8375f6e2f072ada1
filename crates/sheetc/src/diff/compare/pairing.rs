//! Decides which old row each new row continues. Rows are known by their positions.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use crate::diff::sides::{Side, Sides};

/// How many old rows are tried for each cell of a new one, so that the work stays linear.
const CANDIDATES_PER_CELL: usize = 16;
/// Two rows are similar if at most one column in so many differs.
const COLUMNS_PER_DIFFERENCE: usize = 3;

/// A hash of each cell of a row, which also depends on the cell's column.
type CellHashes = Vec<u64>;

pub(super) struct Pairing {
    /// For each row of a side, the row of the other side that it is paired with.
    partners: Sides<Vec<Option<usize>>>,
}

impl Pairing {
    pub(super) fn new(row_counts: Sides<usize>) -> Self {
        Self {
            partners: row_counts.map(|count| vec![None; count]),
        }
    }

    pub(super) fn partner(&self, side: Side, row: usize) -> Option<usize> {
        self.partners[side][row]
    }

    pub(super) fn unpaired(&self, side: Side) -> Vec<usize> {
        let rows = 0..self.partners[side].len();
        rows.filter(|row| self.partner(side, *row).is_none())
            .collect()
    }

    fn pair(&mut self, old: usize, new: usize) {
        self.partners.old[old] = Some(new);
        self.partners.new[new] = Some(old);
    }

    /// Pairs the rows left that have equal keys, in order.
    pub(super) fn pair_equal<K: Hash + Eq>(&mut self, key_of: impl Fn(Side, usize) -> K) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        for old in self.unpaired(Side::Old) {
            waiting
                .entry(key_of(Side::Old, old))
                .or_default()
                .push_back(old);
        }
        for new in self.unpaired(Side::New) {
            let same_key = waiting.get_mut(&key_of(Side::New, new));
            if let Some(old) = same_key.and_then(VecDeque::pop_front) {
                self.pair(old, new);
            }
        }
    }

    /// Pairs the rows left that differ in one column, then in up to a third of them.
    pub(super) fn pair_similar(
        &mut self,
        column_count: usize,
        hash_cells: impl Fn(Side, usize) -> CellHashes,
    ) {
        // Rows that differ in their only column have nothing in common.
        if column_count < 2 {
            return;
        }
        let cells = Sides::from_fn(|side| {
            let mut rows = vec![CellHashes::new(); self.partners[side].len()];
            for row in self.unpaired(side) {
                rows[row] = hash_cells(side, row);
            }
            rows
        });
        self.pair_with_one_difference(&cells, column_count);
        self.pair_nearest(&cells, column_count / COLUMNS_PER_DIFFERENCE);
    }

    fn pair_with_one_difference(&mut self, cells: &Sides<Vec<CellHashes>>, column_count: usize) {
        let row_hashes = cells
            .as_ref()
            .map(|rows| rows.iter().map(|row| xor_all(row)).collect::<Vec<_>>());
        // Columns that identify a row tend to come first, so they are the last that may differ.
        for column in (0..column_count).rev() {
            // A second exclusive or takes the cell out of its row's hash again.
            self.pair_equal(|side, row| row_hashes[side][row] ^ cells[side][row][column]);
        }
    }

    fn pair_nearest(&mut self, cells: &Sides<Vec<CellHashes>>, most_differences: usize) {
        let mut old_rows_with: HashMap<u64, Vec<usize>> = HashMap::default();
        for old in self.unpaired(Side::Old) {
            for &cell in &cells.old[old] {
                old_rows_with.entry(cell).or_default().push(old);
            }
        }
        for new in self.unpaired(Side::New) {
            let new_cells = &cells.new[new];
            let mut sharing_a_cell: Vec<&Vec<usize>> = new_cells
                .iter()
                .filter_map(|cell| old_rows_with.get(cell))
                .collect();
            // A row that is near enough shares one of any `most_differences + 1` cells, so the
            // rarest that many are enough to find it.
            sharing_a_cell.sort_by_key(|rows| rows.len());
            sharing_a_cell.truncate(most_differences + 1);

            let nearest = sharing_a_cell
                .iter()
                .flat_map(|rows| rows.iter().copied().take(CANDIDATES_PER_CELL))
                .filter(|old| self.partner(Side::Old, *old).is_none())
                .map(|old| (count_differences(&cells.old[old], new_cells), old))
                .min();
            if let Some((differences, old)) = nearest
                && differences <= most_differences
            {
                self.pair(old, new);
            }
        }
    }
}

fn xor_all(cells: &[u64]) -> u64 {
    cells.iter().fold(0, |hash, cell| hash ^ cell)
}

fn count_differences(old: &[u64], new: &[u64]) -> usize {
    old.iter().zip(new).filter(|(old, new)| old != new).count()
}

#[cfg(test)]
mod tests {
    use std::hash::BuildHasher;

    use foldhash::quality::FixedState;

    use super::*;

    /// The old row of each new one, where a row is a word and its cells are its letters.
    fn similar(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
        let rows = Sides { old, new };
        let mut pairing = Pairing::new(rows.map(<[_]>::len));
        pairing.pair_similar(old[0].len(), |side, row| {
            let cells = rows[side][row].char_indices();
            cells
                .map(|cell| FixedState::default().hash_one(cell))
                .collect()
        });
        pairing.partners.new
    }

    #[test]
    fn a_row_continues_one_that_differs_in_at_most_a_third() {
        let old = ["abcdef", "ghijkl", "mnopqr"];
        let new = ["mnoXXX", "ghXjkX", "aXcdef"];
        assert_eq!(similar(&old, &new), [None, Some(1), Some(0)]);
    }

    #[test]
    fn a_row_rather_keeps_its_first_column_than_its_last() {
        assert_eq!(similar(&["Xbc", "abX"], &["abc"]), [Some(1)]);
    }
}
