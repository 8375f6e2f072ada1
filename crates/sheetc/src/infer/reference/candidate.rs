//! The targets that are worth weighing for some columns.

use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use super::target_index::TargetIndex;
use crate::infer::hypothesis::{ColumnPosition, InferredShape};
use crate::infer::id_value::{IdSet, IdValue};

/// A table that the header does not suggest must have one of this many first values. That spares
/// looking every value up in every table, and knowingly misses a table that only later values name.
const SAMPLED_VALUES: usize = 24;

/// A multiple of this is as likely to be a price or an amount as an id.
const ROUND_NUMBER: i64 = 50;

#[derive(Clone, Copy)]
pub(super) struct ReferenceCandidate<'a> {
    pub(super) target: &'a ReferenceTarget<'a>,
    pub(super) name: NameMatch,
}

/// The candidates, in the order of the tables.
pub(super) fn find<'a>(
    referring: &ReferringColumns<'a>,
    index: &TargetIndex<'a>,
) -> Vec<ReferenceCandidate<'a>> {
    let sample = sample(referring);
    if sample.is_empty() {
        return Vec::new();
    }
    let may_refer_to_groups = may_refer_to_groups(referring);
    let targets = index.related_to(referring, &sample);
    let mut candidates: Vec<_> = targets
        .iter()
        .copied()
        .filter(|target| target.holds_integers == referring.holds_integers)
        .filter(|target| may_refer_to_groups || !target.is_group())
        .map(|target| ReferenceCandidate {
            target,
            name: NameMatch::between(referring, target),
        })
        .filter(|candidate| {
            candidate.name > NameMatch::None || is_in_sample(referring, candidate.target, &sample)
        })
        .collect();
    if let Some(own) = targets.iter().find(|target| is_among(target, referring)) {
        // A column that others may refer to holds its own table's ids, with one exception.
        candidates.retain(|candidate| own.is_group() && lists_the_groups(referring, candidate));
    }
    candidates
}

fn sample<'a>(referring: &ReferringColumns<'a>) -> IdSet<'a> {
    let may_mean_no_row = |id: &IdValue<'_>| matches!(id, IdValue::Number(-1 | 0));
    let values = referring.ids().filter(|id| !may_mean_no_row(id));
    values.take(SAMPLED_VALUES).collect()
}

/// Whether the values alone suggest a target. They never suggest a group.
fn is_in_sample<'a>(
    referring: &ReferringColumns<'a>,
    target: &ReferenceTarget<'a>,
    sample: &IdSet<'a>,
) -> bool {
    let may_be_an_id = |id| referring.stem.is_id || !is_round(id);
    !target.is_group()
        && sample
            .iter()
            .any(|id| target.has_telling(id) && may_be_an_id(id))
}

fn is_round(id: &IdValue<'_>) -> bool {
    matches!(id, IdValue::Number(number) if number % ROUND_NUMBER == 0)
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

fn is_among(target: &ReferenceTarget<'_>, referring: &ReferringColumns<'_>) -> bool {
    target.place.table == referring.table_position
        && referring.positions.contains(&target.place.column)
}

/// Whether another table has a row for each of a column's groups, as `version_groups` has for
/// `version_group_id`.
fn lists_the_groups(referring: &ReferringColumns<'_>, candidate: &ReferenceCandidate<'_>) -> bool {
    let target = candidate.target;
    candidate.name == NameMatch::Whole
        && target.words.last() == referring.stem.words.last()
        && !target.is_group()
        && target.place.table != referring.table_position
}
