//! Finds the few targets that a column could mean, without a look at all the others.

use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::RandomState;

use super::name_match::subject;
use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::hypothesis::TablePosition;
use crate::infer::id_value::IdValue;

/// Only this many targets are filed under one id, or under one name such as that of `stage1` to
/// `stage3000`. A later one is found only by a value that few before it have.
const MOST_FILED: usize = 32;

/// The targets that have an id.
#[derive(Default)]
struct IdHolders {
    /// The positions of the first few.
    targets: Vec<usize>,
    /// How many tables have it for a key.
    keyed_tables: usize,
}

pub(super) struct TargetIndex<'a> {
    /// In the order of the tables.
    targets: &'a [ReferenceTarget<'a>],
    /// By the last word of each of their names, and by all its words glued together.
    by_word: HashMap<String, Vec<usize>>,
    /// For each value in any column's sample.
    by_id: HashMap<IdValue<'a>, IdHolders, RandomState>,
    keyed_tables: usize,
}

impl<'a> TargetIndex<'a> {
    pub(super) fn new(
        targets: &'a [ReferenceTarget<'a>],
        sampled: impl Iterator<Item = IdValue<'a>>,
    ) -> Self {
        let mut by_id: HashMap<_, _, _> = sampled.map(|id| (id, IdHolders::default())).collect();
        for (position, target) in targets.iter().enumerate() {
            for id in &target.ids {
                let Some(holders) = by_id.get_mut(id) else {
                    continue;
                };
                holders.keyed_tables += usize::from(target.is_key());
                if holders.targets.len() < MOST_FILED {
                    holders.targets.push(position);
                }
            }
        }
        Self {
            targets,
            by_word: file_by_word(targets),
            by_id,
            keyed_tables: targets.iter().filter(|target| target.is_key()).count(),
        }
    }

    /// In the order of the tables, the targets of the columns' own table and all that their header
    /// or their sample may suggest.
    pub(super) fn related_to(
        &self,
        referring: &ReferringColumns<'a>,
    ) -> Vec<&'a ReferenceTarget<'a>> {
        let mut positions: Vec<usize> = self.positions_in(referring.table_position).collect();
        let stems = [
            Some(&referring.stem),
            referring.description.as_ref(),
            referring.stated_table.as_ref(),
        ];
        for stem in stems.into_iter().flatten() {
            for word in [stem.words.last(), subject(stem, referring).last()] {
                let Some(word) = word else { continue };
                for word in [word, word.strip_suffix("id").unwrap_or(word)] {
                    positions.extend(self.by_word.get(word).into_iter().flatten());
                }
            }
        }
        for id in &referring.sample {
            positions.extend(self.by_id.get(id).into_iter().flat_map(|it| &it.targets));
        }
        // The positions are a few sorted runs, which this sort merges.
        positions.sort();
        positions.dedup();
        positions.into_iter().map(|at| &self.targets[at]).collect()
    }

    /// The target that one of the columns is itself.
    pub(super) fn among(
        &self,
        referring: &ReferringColumns<'_>,
    ) -> Option<&'a ReferenceTarget<'a>> {
        let mut in_table = self.targets[self.positions_in(referring.table_position)].iter();
        in_table.find(|target| referring.positions.contains(&target.place.column))
    }

    /// The targets that have an id.
    pub(super) fn holders_of(
        &self,
        id: &IdValue<'a>,
    ) -> impl Iterator<Item = &'a ReferenceTarget<'a>> {
        self.targets
            .iter()
            .filter(move |target| target.ids.contains(id))
    }

    /// The share of the tables, but for one, that have a sampled value for a key.
    pub(super) fn popularity(&self, id: &IdValue<'a>) -> f64 {
        let holders = self.by_id.get(id).map_or(0, |it| it.keyed_tables);
        holders.saturating_sub(1) as f64 / self.keyed_tables.max(1) as f64
    }

    fn positions_in(&self, table: TablePosition) -> Range<usize> {
        let start = self
            .targets
            .partition_point(|it| it.place.table.0 < table.0);
        let end = self
            .targets
            .partition_point(|it| it.place.table.0 <= table.0);
        start..end
    }
}

fn file_by_word(targets: &[ReferenceTarget<'_>]) -> HashMap<String, Vec<usize>> {
    let mut by_word: HashMap<String, Vec<usize>> = HashMap::new();
    let mut namesakes: HashMap<&[String], usize> = HashMap::new();
    for (position, target) in targets.iter().enumerate() {
        for name in target.names.iter().chain(&target.aliases) {
            let earlier = namesakes.entry(name).or_default();
            *earlier += 1;
            if *earlier > MOST_FILED {
                continue;
            }
            for word in name.last().cloned().into_iter().chain([name.concat()]) {
                by_word.entry(word).or_default().push(position);
            }
        }
    }
    by_word
}

#[cfg(test)]
mod tests {
    use super::MOST_FILED;
    use crate::infer::hypothesis::InferredType;
    use crate::infer::tests::{csv, infer};

    #[test]
    fn a_late_namesake_is_found_by_the_small_ids_that_only_it_has() {
        let last = 3 * MOST_FILED;
        let mut sheets = Vec::new();
        for at in 0..=last {
            let rows = if at == last { 12 } else { 6 };
            let text = csv("id,price", rows, |row| format!("{},5", row + 1));
            sheets.push((format!("stage{at}.csv"), text));
        }
        let quests = csv("id,stage_id", 8, |row| format!("{},{}", row + 1, row + 3));
        sheets.push(("quests.csv".to_owned(), quests));

        let files: Vec<(&str, &str)> = sheets.iter().map(|it| (&*it.0, &*it.1)).collect();
        let tables = infer(&files).tables;
        let InferredType::Ref(targets) = &tables[last + 1].columns[1].ty else {
            panic!("`stage_id` is no reference");
        };
        assert_eq!(Vec::from_iter(targets.iter().map(|it| it.0)), [last]);
    }
}
