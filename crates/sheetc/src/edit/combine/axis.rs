//! Where the rows and columns of each version lie in the result. A line is a row or a column.

use std::ops::RangeInclusive;

use super::layout::{TabLayout, Version};
use crate::diagnostic::{Address, Col};
use crate::sheet::Grid;

/// The rows, or the columns, of one version's tab.
pub(crate) struct Axis {
    /// For each of the version's lines up to its last filled or listed one.
    positions: Vec<Option<u32>>,
    /// For each listed line of the result.
    origins: Vec<Option<u32>>,
    /// The positions that the version's lines have, in ascending order.
    taken: Vec<u32>,
    /// For each index of `positions` and for their end, the kept lines before it.
    kept_before: Vec<Kept>,
    is_reordered: bool,
    is_unmoved: bool,
}

/// Some kept lines. A line's rank is the index of its position in `taken`.
#[derive(Clone, Copy, Default)]
struct Kept {
    count: u32,
    sum_of_ranks: u64,
    sum_of_squares: u128,
}

impl Axis {
    fn new(origins: Vec<Option<u32>>, filled_len: u32) -> Self {
        let listed_len = origins.iter().flatten().max().map_or(0, |last| last + 1);
        let mut positions = vec![None; filled_len.max(listed_len) as usize];
        let mut ranks = vec![None; positions.len()];
        let mut taken = Vec::new();
        for (position, origin) in (0..).zip(&origins) {
            if let Some(line) = origin {
                positions[*line as usize] = Some(position);
                ranks[*line as usize] = Some(taken.len() as u64);
                taken.push(position);
            }
        }
        let mut kept = Kept::default();
        let mut kept_before = vec![kept];
        for rank in ranks {
            if let Some(rank) = rank {
                kept.count += 1;
                kept.sum_of_ranks += rank;
                kept.sum_of_squares += u128::from(rank * rank);
            }
            kept_before.push(kept);
        }
        let is_reordered = !positions.iter().flatten().is_sorted();
        Self {
            is_unmoved: !is_reordered
                && taken.len() == positions.len()
                && taken.len() == origins.len(),
            is_reordered,
            positions,
            origins,
            taken,
            kept_before,
        }
    }

    pub(super) fn is_unmoved(&self) -> bool {
        self.is_unmoved
    }

    pub(super) fn is_reordered(&self) -> bool {
        self.is_reordered
    }

    /// How many of the version's lines are listed or removed. The rest only follow.
    pub(super) fn own_len(&self) -> u32 {
        self.positions.len() as u32
    }

    pub(super) fn listed_len(&self) -> u32 {
        self.origins.len() as u32
    }

    /// Where a line of the version is in the result, unless it is removed.
    #[inline]
    pub(super) fn position(&self, line: u32) -> Option<u32> {
        match self.positions.get(line as usize) {
            Some(position) => *position,
            None => Some((line - self.own_len()).saturating_add(self.listed_len())),
        }
    }

    /// Where a line of the result is in the version, if it has it.
    #[inline]
    pub(super) fn origin(&self, position: u32) -> Option<u32> {
        match self.origins.get(position as usize) {
            Some(origin) => *origin,
            None => Some((position - self.listed_len()).saturating_add(self.own_len())),
        }
    }

    /// Where a line's place is, as for something that a sort leaves where it is. The place of a
    /// removed line is that of the next.
    pub(super) fn place(&self, line: u32) -> u32 {
        self.with_rank(self.count_before(line))
    }

    /// Where a range of lines is, unless all are removed. It follows its lines if they stay
    /// together, and else keeps its place, as in a sort.
    pub(super) fn span(&self, lines: RangeInclusive<u32>) -> Option<RangeInclusive<u32>> {
        let before = self.count_before(*lines.start());
        let count = self.count_before(lines.end() + 1).checked_sub(before)?;
        let more = count.checked_sub(1)?;
        let first = self.first_rank_if_together(lines).unwrap_or(before);
        Some(self.with_rank(first)..=self.with_rank(first + more))
    }

    pub(super) fn keeps_all(&self, lines: RangeInclusive<u32>) -> bool {
        let kept = self.count_before(lines.end() + 1) - self.count_before(*lines.start());
        kept == lines.end() + 1 - lines.start()
    }

    /// Whether the [span](Self::span) of some lines has just those of the version's own.
    pub(super) fn keeps_together(&self, lines: RangeInclusive<u32>) -> bool {
        let start = *lines.start();
        let before = self.count_before(start);
        let end = self.own_len().min(lines.end() + 1);
        if !self.is_reordered || self.count_before(end) <= before {
            return true;
        }
        // A range that runs on past the last line keeps its place.
        let first = self.first_rank_if_together(start..=end - 1);
        first.is_some_and(|first| *lines.end() < end || first == before)
    }

    /// Whether the version has any of these listed lines of the result.
    pub(super) fn has_any(&self, positions: RangeInclusive<u32>) -> bool {
        let next = self.taken.partition_point(|at| at < positions.start());
        self.taken.get(next).is_some_and(|at| at <= positions.end())
    }

    fn count_before(&self, line: u32) -> u32 {
        match self.kept_before.get(line as usize) {
            Some(kept) => kept.count,
            None => self.taken.len() as u32 + (line - self.own_len()),
        }
    }

    fn with_rank(&self, rank: u32) -> u32 {
        match self.taken.get(rank as usize) {
            Some(position) => *position,
            None => self.listed_len() + (rank - self.taken.len() as u32),
        }
    }

    /// Of all sets of so many different ranks with one sum, a run has the least sum of squares. That
    /// tells in constant time whether the lines are still together.
    fn first_rank_if_together(&self, lines: RangeInclusive<u32>) -> Option<u32> {
        let before = self.kept_before.get(*lines.start() as usize)?;
        let through = self.kept_before.get(*lines.end() as usize + 1)?;
        let count = u128::from(through.count - before.count);
        let sum = u128::from(through.sum_of_ranks - before.sum_of_ranks);
        let first = sum.checked_sub(count * (count - 1) / 2)? / count;
        let squares_of_run = squares_below(first + count) - squares_below(first);
        let is_run = sum == first * count + count * (count - 1) / 2
            && through.sum_of_squares - before.sum_of_squares == squares_of_run;
        is_run.then_some(first as u32)
    }
}

fn squares_below(end: u128) -> u128 {
    end * end.saturating_sub(1) * (2 * end).saturating_sub(1) / 6
}

/// One version's tab.
pub(crate) struct Axes {
    pub(super) rows: Axis,
    pub(super) columns: Axis,
}

impl Axes {
    pub(super) fn new(layout: &TabLayout, version: Version, grid: &Grid) -> Self {
        let mut height = 0;
        let mut width = 0;
        for row in grid.rows() {
            if let Some((col, _)) = row.filled().next_back() {
                height = row.number() + 1;
                width = width.max(u32::from(col.0) + 1);
            }
        }
        let rows = layout.rows.iter().map(|origin| origin[version]);
        let columns = layout.columns.iter().map(|origin| origin[version]);
        let columns = columns.map(|col| col.map(|col| u32::from(col.0)));
        Self {
            rows: Axis::new(rows.collect(), height),
            columns: Axis::new(columns.collect(), width),
        }
    }

    pub(super) fn is_unmoved(&self) -> bool {
        self.rows.is_unmoved && self.columns.is_unmoved
    }

    pub(super) fn position(&self, cell: Address) -> Option<Address> {
        let col = self.columns.position(cell.col.0.into())?;
        Some(address(self.rows.position(cell.row)?, col))
    }

    pub(super) fn origin(&self, cell: Address) -> Option<Address> {
        let col = self.columns.origin(cell.col.0.into())?;
        Some(address(self.rows.origin(cell.row)?, col))
    }
}

#[inline]
pub(super) fn address(row: u32, col: u32) -> Address {
    Address {
        row,
        col: Col(u16::try_from(col).unwrap_or(u16::MAX)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_grows_with_inserted_lines_and_shrinks_with_removed_ones() {
        let axis = Axis::new(vec![Some(0), Some(1), None, None, Some(2), Some(4)], 5);
        assert_eq!(axis.span(1..=2), Some(1..=4));
        assert_eq!(axis.span(1..=3), Some(1..=4));
        assert_eq!(axis.span(3..=3), None);
        assert_eq!(axis.span(3..=9), Some(5..=10));
        assert_eq!(axis.origin(10), Some(9));
    }

    #[test]
    fn a_range_follows_lines_that_stay_together_and_else_keeps_its_place() {
        let axis = Axis::new([0, 4, 3, 1, 5, 2].map(Some).into(), 6);
        assert_eq!(axis.span(3..=4), Some(1..=2));
        assert_eq!(axis.span(1..=2), Some(1..=2));
        assert_eq!(axis.span(1..=5), Some(1..=5));
        assert_eq!(axis.span(2..=2), Some(5..=5));
    }
}
