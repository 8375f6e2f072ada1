//! Finds the few targets that a column could mean, without a look at all the others.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use rayon::prelude::*;

use super::name_match::{holds_texts, may_hold_text_keys};
use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::id_value::{IdSet, IdValue};

/// Targets such as `stage1` to `stage3000` are *namesakes*: no header tells them apart. Only this many
/// are filed under any one sign, so a later one is found only by a value that few before it have.
const MOST_NAMESAKES: usize = 32;

/// Something that a column and a target must share for one to suggest the other.
#[derive(Hash)]
enum SharedSign<'a> {
    Name(NameSign<'a>),
    Id(&'a IdValue<'a>),
    /// The way to a late namesake, even by an id that tells nothing alone.
    NameAndId(NameSign<'a>, &'a IdValue<'a>),
}

#[derive(Clone, Copy, Hash)]
enum NameSign<'a> {
    /// A word of the target, or all of its words glued together.
    Word(&'a str),
    TranslatedTexts,
}

impl SharedSign<'_> {
    fn hashed(&self) -> u64 {
        FixedState::default().hash_one(self)
    }
}

/// What namesakes have in common.
#[derive(PartialEq, Eq, Hash)]
struct TargetName<'a> {
    words: &'a [String],
    is_group: bool,
    holds_integers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FiledTarget {
    hash: u64,
    /// The position of the first of its namesakes.
    first_namesake: u32,
    position: u32,
}

pub(super) struct TargetIndex<'a> {
    /// In the order of the tables.
    targets: &'a [ReferenceTarget<'a>],
    /// Each target under each of its signs, sorted.
    filed: Vec<FiledTarget>,
}

impl<'a> TargetIndex<'a> {
    pub(super) fn new(targets: &'a [ReferenceTarget<'a>]) -> Self {
        let mut filed: Vec<FiledTarget> = Vec::new();
        let mut by_name: HashMap<TargetName<'_>, Vec<u32>> = HashMap::new();
        for (target, position) in targets.iter().zip(0..) {
            let name = TargetName {
                words: &target.words,
                is_group: target.is_group(),
                holds_integers: target.holds_integers,
            };
            let namesakes = by_name.entry(name).or_default();
            let glued = target.words.concat();
            let signs = signs_of(target, &glued, namesakes.len());
            namesakes.push(position);
            filed.extend(signs.iter().map(|sign| FiledTarget {
                hash: sign.hashed(),
                first_namesake: namesakes[0],
                position,
            }));
        }
        filed.par_sort_unstable();
        filed.dedup();
        let filed = filed
            .chunk_by(|a, b| a.hash == b.hash && a.first_namesake == b.first_namesake)
            .flat_map(|namesakes| namesakes.iter().take(MOST_NAMESAKES).copied())
            .collect();
        Self { targets, filed }
    }

    /// In the order of the tables, the targets of the columns' own table and all that their header
    /// or the `sample` of their values may suggest. There may be others among them.
    pub(super) fn related_to(
        &self,
        referring: &ReferringColumns<'_>,
        sample: &IdSet<'_>,
    ) -> Vec<&'a ReferenceTarget<'a>> {
        let mut signs: Vec<SharedSign<'_>> = sample.iter().map(SharedSign::Id).collect();
        for name in names_in_header(referring) {
            signs.push(SharedSign::Name(name));
            signs.extend(sample.iter().map(|id| SharedSign::NameAndId(name, id)));
        }

        let mut positions: Vec<usize> = signs.iter().flat_map(|sign| self.under(sign)).collect();
        positions.extend(self.in_own_table(referring));
        // The positions are a few sorted runs, which this sort merges.
        positions.sort();
        positions.dedup();
        positions.into_iter().map(|at| &self.targets[at]).collect()
    }

    fn under(&self, sign: &SharedSign<'_>) -> impl Iterator<Item = usize> {
        let hash = sign.hashed();
        let start = self.filed.partition_point(|filed| filed.hash < hash);
        self.filed[start..]
            .iter()
            .take_while(move |filed| filed.hash == hash)
            .map(|filed| filed.position as usize)
    }

    fn in_own_table(&self, referring: &ReferringColumns<'_>) -> Range<usize> {
        let own = referring.table_position.0;
        let start = self.targets.partition_point(|it| it.place.table.0 < own);
        let end = self.targets.partition_point(|it| it.place.table.0 <= own);
        start..end
    }
}

fn names_in_header<'a>(referring: &ReferringColumns<'a>) -> Vec<NameSign<'a>> {
    let mut names = Vec::new();
    if let Some(last) = referring.stem.words.last() {
        names.push(NameSign::Word(last));
        names.extend(last.strip_suffix("id").map(NameSign::Word));
    }
    if may_hold_text_keys(referring.stem) {
        names.push(NameSign::TranslatedTexts);
    }
    names
}

fn names_of<'a>(target: &'a ReferenceTarget<'_>, glued: &'a str) -> Vec<NameSign<'a>> {
    let mut names: Vec<_> = target.words.iter().map(|it| NameSign::Word(it)).collect();
    if target.words.len() > 1 {
        names.push(NameSign::Word(glued));
    }
    if holds_texts(target) {
        names.push(NameSign::TranslatedTexts);
    }
    names
}

fn signs_of<'a>(
    target: &'a ReferenceTarget<'_>,
    glued: &'a str,
    earlier_namesakes: usize,
) -> Vec<SharedSign<'a>> {
    let mut signs = Vec::new();
    for name in names_of(target, glued) {
        if earlier_namesakes < MOST_NAMESAKES {
            signs.push(SharedSign::Name(name));
        } else {
            signs.extend(target.ids.iter().map(|id| SharedSign::NameAndId(name, id)));
        }
    }
    if !target.is_group() {
        signs.extend(target.telling_ids().map(SharedSign::Id));
    }
    signs
}

#[cfg(test)]
mod tests {
    use super::MOST_NAMESAKES;
    use crate::infer::hypothesis::InferredType;
    use crate::infer::tests::{csv, infer};

    #[test]
    fn a_late_namesake_is_found_by_the_small_ids_that_only_it_has() {
        let last = 3 * MOST_NAMESAKES;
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
