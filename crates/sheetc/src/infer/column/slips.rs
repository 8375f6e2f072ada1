//! How many cells may break a column's habit, and still be taken for mistakes.
//!
//! The column keeps its type and shape in spite of such cells, so that checking reports each of them.

/// Fewer cells than this show no habit.
const FEWEST_CELLS_OF_A_HABIT: usize = 6;
/// A long column may have one more slip for every so many cells.
const CELLS_TO_A_FURTHER_SLIP: usize = 50;
/// What more cells than this do is done on purpose.
const MOST_SLIPS: usize = 3;

pub(in crate::infer) fn slips_allowed(cells: usize) -> usize {
    if cells < FEWEST_CELLS_OF_A_HABIT {
        return 0;
    }
    MOST_SLIPS.min(1 + cells / CELLS_TO_A_FURTHER_SLIP)
}
