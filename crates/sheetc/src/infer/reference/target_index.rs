//! Finds the few targets that a column could mean, without a look at all the others.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use rayon::prelude::*;

use super::name_match::{holds_texts, may_hold_text_keys};
use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::id_value::{IdSet, IdValue};

/// Something that a column and a target must share for one to suggest the other.
#[derive(Hash)]
enum SharedSign<'a> {
    /// A word of the target, or all of its words glued together.
    Word(&'a str),
    Id(&'a IdValue<'a>),
    /// The position of the table that both are in.
    Table(usize),
    TranslatedTexts,
}

impl SharedSign<'_> {
    fn hashed(&self) -> u64 {
        FixedState::default().hash_one(self)
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FiledTarget {
    hash: u64,
    position: usize,
}

pub(super) struct TargetIndex<'a> {
    targets: &'a [ReferenceTarget<'a>],
    /// Each target under each of its signs, sorted.
    filed: Vec<FiledTarget>,
}

impl<'a> TargetIndex<'a> {
    pub(super) fn new(targets: &'a [ReferenceTarget<'a>]) -> Self {
        let mut filed = Vec::new();
        for (position, target) in targets.iter().enumerate() {
            let glued = target.words.concat();
            for sign in signs_of(target, &glued) {
                let hash = sign.hashed();
                filed.push(FiledTarget { hash, position });
            }
        }
        filed.par_sort_unstable();
        Self { targets, filed }
    }

    /// In the order of the tables, the targets of the columns' own table and all that their header
    /// or the `sample` of their values may suggest. There may be others among them.
    pub(super) fn related_to(
        &self,
        referring: &ReferringColumns<'_>,
        sample: &IdSet<'_>,
    ) -> Vec<&'a ReferenceTarget<'a>> {
        let mut signs = vec![SharedSign::Table(referring.table_position.0)];
        if let Some(last) = referring.stem.words.last() {
            signs.push(SharedSign::Word(last));
            signs.extend(last.strip_suffix("id").map(SharedSign::Word));
        }
        if may_hold_text_keys(referring.stem) {
            signs.push(SharedSign::TranslatedTexts);
        }
        signs.extend(sample.iter().map(SharedSign::Id));

        let mut positions: Vec<usize> = signs.iter().flat_map(|sign| self.under(sign)).collect();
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
            .map(|filed| filed.position)
    }
}

fn signs_of<'a>(target: &'a ReferenceTarget<'_>, glued: &'a str) -> Vec<SharedSign<'a>> {
    let mut signs = vec![
        SharedSign::Table(target.place.table.0),
        SharedSign::Word(glued),
    ];
    signs.extend(target.words.iter().map(|word| SharedSign::Word(word)));
    if holds_texts(target) {
        signs.push(SharedSign::TranslatedTexts);
    }
    if !target.is_group() {
        signs.extend(target.telling_ids().map(SharedSign::Id));
    }
    signs
}
