//! Sets of cells, as lists of blocks.

use std::collections::{BTreeSet, HashMap};

use crate::edit::combine::workbook::formula::Block;

/// The cells for which `keeps` holds, given which of the sets have them. Equal sets of cells give
/// equal lists.
pub(super) fn cells_where<const N: usize>(
    sets: [&[Block]; N],
    keeps: impl Fn([bool; N]) -> bool,
) -> Vec<Block> {
    let all = sets.iter().flat_map(|set| set.iter());
    let edges: BTreeSet<u32> = all
        .flat_map(|block| [block.left, block.right + 1])
        .collect();
    let mut blocks: Vec<Block> = Vec::new();
    // The blocks that reach the column before, by their rows.
    let mut open: HashMap<(u32, u32), usize> = HashMap::new();
    for (left, end) in edges.iter().zip(edges.iter().skip(1)) {
        let mut still_open = HashMap::new();
        for (top, bottom) in rows_where(sets, *left, &keeps) {
            let at = open.get(&(top, bottom)).copied().unwrap_or_else(|| {
                blocks.push(Block {
                    top,
                    left: *left,
                    bottom,
                    right: *left,
                });
                blocks.len() - 1
            });
            blocks[at].right = end - 1;
            still_open.insert((top, bottom), at);
        }
        open = still_open;
    }
    blocks.sort();
    blocks
}

/// The first and last row of each run in one column.
fn rows_where<const N: usize>(
    sets: [&[Block]; N],
    col: u32,
    keeps: impl Fn([bool; N]) -> bool,
) -> Vec<(u32, u32)> {
    let mut steps = Vec::new();
    for (which, set) in sets.iter().enumerate() {
        for block in set
            .iter()
            .filter(|block| (block.left..=block.right).contains(&col))
        {
            steps.extend([(block.top, which, 1), (block.bottom + 1, which, -1)]);
        }
    }
    steps.sort_unstable();
    let mut depths = [0_i32; N];
    let mut runs = Vec::new();
    let mut start = None;
    for at_one_row in steps.chunk_by(|one, next| one.0 == next.0) {
        for (_, which, step) in at_one_row {
            depths[*which] += step;
        }
        let row = at_one_row[0].0;
        if keeps(depths.map(|depth| depth > 0)) {
            start.get_or_insert(row);
        } else if let Some(top) = start.take() {
            runs.push((top, row - 1));
        }
    }
    runs
}

pub(super) fn overlap(one: &[Block], other: &[Block]) -> bool {
    one.iter()
        .any(|one| other.iter().any(|other| one.overlaps(*other)))
}
