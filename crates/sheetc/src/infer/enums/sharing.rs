//! Which columns share an enum.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::evidence::are_distinct;
use crate::infer::hypothesis::InferredEnum;

/// A column is compared with at most this many enums for each of its names. That keeps thousands of
/// tables that all use `None` from being compared with each other.
const MOST_ENUMS_TO_A_NAME: usize = 8;
/// Under different headers, fewer names in common may be chance, as `Small` and `Large` are.
const FEWEST_NAMES_IN_COMMON: usize = 3;
/// They must also be this share of the smaller set.
const LEAST_SHARE_IN_COMMON: f64 = 0.75;
/// A shared enum has no more variants than this, so that it stays a closed set.
const MOST_SHARED_VARIANTS: usize = 64;

/// The enums so far, by their variants.
#[derive(Default)]
pub(super) struct EnumIndex {
    by_name: HashMap<String, Vec<usize>>,
    by_header_and_name: HashMap<(Vec<String>, String), Vec<usize>>,
    /// By all the names of a column, sorted.
    by_set: HashMap<Vec<String>, usize>,
}

impl EnumIndex {
    /// The position of the enum that a column with these names belongs to. `header` is its words.
    pub(super) fn find(
        &self,
        header: &[String],
        names: &IndexSet<String>,
        enums: &[InferredEnum],
    ) -> Option<usize> {
        if let Some(position) = self.by_set.get(&sorted(names)) {
            return Some(*position);
        }
        let under_header = names.iter().filter_map(|name| {
            let key = (header.to_vec(), name.clone());
            self.by_header_and_name.get(&key)
        });
        let mut under_header = earliest_first(under_header);
        let mut elsewhere = earliest_first(names.iter().filter_map(|name| self.by_name.get(name)));
        under_header
            .find(|at| may_grow_by(&enums[*at].variants, names))
            .or_else(|| elsewhere.find(|at| is_the_same_set(&enums[*at].variants, names)))
    }

    /// Notes that a column with these names has the enum at a position.
    pub(super) fn add(&mut self, header: &[String], names: &IndexSet<String>, position: usize) {
        self.by_set.entry(sorted(names)).or_insert(position);
        for name in names {
            let key = (header.to_vec(), name.clone());
            remember(self.by_header_and_name.entry(key).or_default(), position);
            remember(self.by_name.entry(name.clone()).or_default(), position);
        }
    }
}

fn remember(positions: &mut Vec<usize>, position: usize) {
    if positions.len() < MOST_ENUMS_TO_A_NAME && !positions.contains(&position) {
        positions.push(position);
    }
}

fn earliest_first<'a>(lists: impl Iterator<Item = &'a Vec<usize>>) -> impl Iterator<Item = usize> {
    let mut positions: Vec<usize> = lists.flatten().copied().collect();
    positions.sort_unstable();
    positions.dedup();
    positions.into_iter()
}

fn sorted(names: &IndexSet<String>) -> Vec<String> {
    let mut names = Vec::from_iter(names.iter().cloned());
    names.sort_unstable();
    names
}

fn may_grow_by(variants: &IndexSet<String>, names: &IndexSet<String>) -> bool {
    if names.is_subset(variants) {
        return true;
    }
    let all = variants | names;
    all.len() <= MOST_SHARED_VARIANTS && are_distinct(&all)
}

/// Whether most of the smaller of two sets is in the other.
fn is_the_same_set(variants: &IndexSet<String>, names: &IndexSet<String>) -> bool {
    let common = names.intersection(variants).count();
    let is_most = common as f64 >= LEAST_SHARE_IN_COMMON * names.len().min(variants.len()) as f64;
    common >= FEWEST_NAMES_IN_COMMON && is_most && may_grow_by(variants, names)
}
