//! The targets that some columns may refer to, ranked by a sample of their values.

use std::collections::HashSet;

use super::chance::SampleMatch;
use super::evidence::{PriorEvidence, ValueEvidence};
use super::meaning;
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::spread::KeySpread;
use super::target::{ReferenceTarget, TargetKind};
use super::target_index::TargetIndex;
use crate::infer::hypothesis::{ColumnPlace, ColumnPosition, InferredShape};
use crate::infer::id_value::IdValue;

/// This many first values show whether a column only repeats another of its row.
const VALUES_COMPARED_WITH_OWN_ROW: usize = 20;

/// If a column used every id of a target. Of two that hold its values, the smaller is likelier.
const USES_EVERY_ID: f64 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct ReferenceCandidate<'a> {
    pub(super) target: &'a ReferenceTarget<'a>,
    pub(super) prior: PriorEvidence,
    pub(super) in_sample: SampleMatch,
}

impl ReferenceCandidate<'_> {
    pub(super) fn name(&self) -> NameMatch {
        self.prior.naming.level
    }

    /// The odds by the sample alone, in which one miss is taken for a slip.
    pub(super) fn rank(&self) -> f64 {
        let SampleMatch { hits, misses, .. } = self.in_sample;
        let slips = misses.min(1);
        let values = ValueEvidence {
            match_bits: self.in_sample.bits(slips),
            hits,
            slips,
            strangers: misses - slips,
        };
        let used = hits as f64 / self.target.ids.len() as f64;
        self.prior.bits() + values.bits() + USES_EVERY_ID * used
    }
}

/// The candidates, in the order of the tables. `copies` are the targets that only repeat ids of
/// another table.
pub(super) fn find<'a>(
    referring: &ReferringColumns<'a>,
    index: &TargetIndex<'a>,
    copies: &HashSet<ColumnPlace>,
) -> Vec<ReferenceCandidate<'a>> {
    let own = index.among(referring);
    let mut candidates = Vec::new();
    let mut targets = index.related_to(referring);
    targets.retain(|target| may_refer(referring, own, target));
    let namings = meaning::namings(referring, &targets);
    for (target, naming) in targets.into_iter().zip(namings) {
        let prior = PriorEvidence::gather(referring, own.map(|own| own.kind), target, naming);
        let name = prior.naming.level;
        let is_meant_by_name = target.kind == TargetKind::OwnKey && name >= NameMatch::InContext;
        if (copies.contains(&target.place) && !is_meant_by_name)
            || (target.is_group() && name == NameMatch::None)
            || own.is_some_and(|own| !outranks(target, own, name))
        {
            continue;
        }
        candidates.push(ReferenceCandidate {
            target,
            prior,
            in_sample: SampleMatch::of(&referring.sample, &[target], index),
        });
    }
    let is_named_outright = |it: &ReferenceCandidate<'_>| {
        it.name() == NameMatch::Whole && it.target.place.table != referring.table_position
    };
    if candidates.iter().any(is_named_outright) {
        for candidate in &mut candidates {
            candidate.prior.names_another = candidate.name() == NameMatch::None;
        }
    }
    add_spreads(referring, &mut candidates);
    candidates
}

/// Only the best named get one, or any small table would beat the large one that the header names.
fn add_spreads(referring: &ReferringColumns<'_>, candidates: &mut [ReferenceCandidate<'_>]) {
    let with_hits = candidates.iter().filter(|it| it.in_sample.hits > 0);
    let best_name = with_hits.map(ReferenceCandidate::name).max();
    for candidate in candidates {
        let target = candidate.target;
        if Some(candidate.name()) == best_name
            && candidate.in_sample.misses <= 1
            && target.kind == TargetKind::OwnKey
            && target.place.table != referring.table_position
        {
            candidate.prior.spread = KeySpread::of(referring, target);
        }
    }
}

fn may_refer<'a>(
    referring: &ReferringColumns<'a>,
    own: Option<&ReferenceTarget<'a>>,
    target: &ReferenceTarget<'a>,
) -> bool {
    let is_own_table = target.place.table == referring.table_position;
    if target.column.holds_integers() && !referring.holds_integers {
        return false;
    }
    if let Some(own) = own {
        let is_own_code =
            own.kind == TargetKind::Unique && own.column.stem.is_own_id(&own.table.words);
        return target.is_key() && !is_own_table && !is_own_code;
    }
    (!target.is_group() || may_refer_to_groups(referring))
        && !(is_own_table && repeats_own_row(referring, target))
}

/// Of two keys with the same ids, only one can be the source: the one that is named, or has more.
fn outranks(target: &ReferenceTarget<'_>, own: &ReferenceTarget<'_>, name: NameMatch) -> bool {
    match (own.kind, target.kind) {
        (TargetKind::OwnKey, TargetKind::BorrowedKey) => false,
        (TargetKind::OwnKey, _) => {
            let own_words = &own.table.words;
            let words = &target.table.words;
            let extends_it = own_words.len() > words.len() && own_words.starts_with(words);
            let is_named = name == NameMatch::Whole && own_words != words;
            let is_bare_list = own.table.columns.len() == 1 && target.table.columns.len() > 1;
            is_named || extends_it || is_bare_list || target.ids.len() > own.ids.len()
        }
        (TargetKind::Unique, _) if own.column.stem.is_id => name == NameMatch::Whole,
        (TargetKind::BorrowedKey, TargetKind::BorrowedKey) => target.ids.len() > own.ids.len(),
        _ => true,
    }
}

/// Two tables that both start with `stage_group` share an owner, and neither refers to the other.
/// Nor can a group be a part of a key, or the key of a map.
fn may_refer_to_groups(referring: &ReferringColumns<'_>) -> bool {
    let table = referring.table;
    referring.positions.iter().all(|position| {
        *position != ColumnPosition::FIRST
            && !table.key_columns().contains(position)
            && !matches!(table.column(*position).shape, InferredShape::Map { .. })
    })
}

/// Whether most values are their own row's id again, as an icon's name often is.
fn repeats_own_row<'a>(referring: &ReferringColumns<'a>, target: &ReferenceTarget<'a>) -> bool {
    if !referring.first_column().role.lies_in_sheet() {
        return false;
    }
    let mut same = 0;
    let mut others = 0;
    for placed in referring.placed_ids().take(VALUES_COMPARED_WITH_OWN_ROW) {
        if placed.id == IdValue::of(placed.row.get(target.column.cols[0])) {
            same += 1;
        } else if target.has(&placed.id) {
            others += 1;
        }
    }
    same > 2 * others
}
