//! Adds tables to a reference whose values are spread over several, as in `Ref<Weapon, Armor>`.

use super::candidate::ReferenceCandidate;
use super::chance::is_telling;
use super::keystroke::{is_slip_of, keys_near};
use super::markers::is_common_marker;
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::target::{ReferenceTarget, TargetKind};
use crate::infer::id_value::IdValue;
use crate::sheet::Row;

/// With enough tables, any values would be found somewhere.
const MOST_TABLES: usize = 6;

/// Beside this many values of one table, a lone value of another is more likely a slip.
const FEWEST_HITS_OF_A_HABIT: usize = 5;
/// So many are enough if the column lacks the very key that was meant.
const FEWEST_HITS_BESIDE_A_GAP: usize = 3;

/// The targets that hold the `values` between them. The `best` comes first.
pub(super) fn find<'v, 'a: 'v>(
    referring: &ReferringColumns<'a>,
    values: impl Iterator<Item = &'v IdValue<'a>>,
    best: ReferenceCandidate<'a>,
    candidates: &[ReferenceCandidate<'a>],
) -> Vec<&'a ReferenceTarget<'a>> {
    let mut targets = vec![best.target];
    // A project file can join only keys.
    if !best.target.is_key() {
        return targets;
    }
    let is_missing = |id: &&IdValue<'a>| !best.target.has(id) && !is_common_marker(id);
    let mut misses: Vec<_> = values.filter(is_missing).collect();
    if let [only] = misses.as_slice()
        && is_slip_in(best, only, referring)
    {
        return targets;
    }
    let all_misses = misses.len();
    while !misses.is_empty()
        && targets.len() < MOST_TABLES
        && let Some(next) = most_helpful(referring, &misses, best, candidates)
    {
        misses.retain(|id| !next.has(id));
        targets.push(next);
    }
    // Among many misses, a few are some table's keys by chance.
    if misses.len() * 2 > all_misses {
        targets.truncate(1);
    }
    targets
}

/// Whether a number is used once, and is one key-stroke from a key of a table that the header names
/// and the column keeps to. That some other table has it is then chance.
fn is_slip_in<'a>(
    best: ReferenceCandidate<'a>,
    id: &IdValue<'a>,
    referring: &ReferringColumns<'a>,
) -> bool {
    if id.number().is_none()
        || best.name() < NameMatch::LastWord
        || best.in_sample.hits < FEWEST_HITS_BESIDE_A_GAP
        || referring.ids().filter(|it| it == id).count() > 1
    {
        return false;
    }
    let near = keys_near(id, &best.target.ids);
    let is_habit = best.in_sample.hits >= FEWEST_HITS_OF_A_HABIT;
    let mut meant = near.into_iter().filter(|key| is_slip_of(id, key));
    meant.any(|key| is_habit || !referring.sample.contains(key))
}

/// The table that explains the most misses, then the one with the better name, then the first.
fn most_helpful<'a>(
    referring: &ReferringColumns<'a>,
    misses: &[&IdValue<'a>],
    best: ReferenceCandidate<'a>,
    candidates: &[ReferenceCandidate<'a>],
) -> Option<&'a ReferenceTarget<'a>> {
    let (candidate, _) = candidates
        .iter()
        .filter(|candidate| candidate.target.kind == TargetKind::OwnKey)
        .map(|candidate| (candidate, count_explained(misses, best, candidate)))
        .filter(|(candidate, explained)| is_worth_adding(referring, candidate, *explained))
        .rev()
        .max_by_key(|(candidate, explained)| (*explained, candidate.name()))?;
    Some(candidate.target)
}

/// A number that may be there by chance counts only in a table that is named as well as the best.
fn count_explained<'a>(
    misses: &[&IdValue<'a>],
    best: ReferenceCandidate<'a>,
    candidate: &ReferenceCandidate<'a>,
) -> usize {
    let target = candidate.target;
    let is_well_named = candidate.name() >= best.name().max(NameMatch::Loose);
    let found = misses.iter().filter(|id| target.ids.contains(**id));
    found
        .filter(|id| is_well_named || is_telling(id, target))
        .count()
}

fn is_worth_adding<'a>(
    referring: &ReferringColumns<'a>,
    candidate: &ReferenceCandidate<'a>,
    explained: usize,
) -> bool {
    let target = candidate.target;
    match explained {
        0 => false,
        // One stray id that is another table's key is the very mistake to find.
        1 => {
            let mut found = referring.placed_ids().filter(|it| target.has(&it.id));
            candidate.name() > NameMatch::None || found.all(|placed| names(placed.row, target))
        }
        _ => true,
    }
}

/// Whether a row names the target, as a `type` column does.
fn names(row: Row<'_>, target: &ReferenceTarget<'_>) -> bool {
    let Some(word) = target.table.words.last() else {
        return false;
    };
    row.filled()
        .any(|(_, cell)| cell.shown().trim().eq_ignore_ascii_case(word))
}
