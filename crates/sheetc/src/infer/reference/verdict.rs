//! Picks the best target for some columns, and decides how sure it is that they refer to it.

use std::collections::HashSet;

use super::candidate::{self, ReferenceCandidate};
use super::chance::SampleMatch;
use super::cover;
use super::evidence::{HUNCH, SURE, ValueEvidence};
use super::faults::MissContext;
use super::markers::is_common_marker;
use super::misses::{SortedValues, ValueUses, count_uses};
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::slip_signs::SlipSigns;
use super::target::{ReferenceTarget, TargetKind};
use super::target_index::TargetIndex;
use crate::infer::hypothesis::{ColumnPlace, ColumnRole, InferredShape, ReferenceObstacle};
use crate::infer::id_value::IdValue;

/// A miss with one of these in it is more likely a list that was not recognised than a wrong id.
const LIST_SIGNS: [char; 3] = [',', '|', ';'];

/// The numbers that every type of key can hold.
const PLAUSIBLE_IDS: std::ops::RangeInclusive<i64> = 0..=i32::MAX as i64;

/// With no match that tells, and odds below this by the sample, a column is not read to its end.
const HOPELESS: f64 = -2.0;
/// Matches that say this much may be those of one table among several.
const PROMISING_BITS: f64 = 6.0;

/// Among more misses than this, one looks like a slip by chance.
const MOST_SLIPS: usize = 2;

pub(super) struct ReferenceVerdict<'a> {
    /// The best comes first.
    pub(super) targets: Vec<&'a ReferenceTarget<'a>>,
    pub(super) name: NameMatch,
    /// In bits.
    pub(super) odds: f64,
    pub(super) values: SortedValues<'a>,
    /// What keeps a project file from stating the reference.
    pub(super) obstacle: Option<ReferenceObstacle>,
}

impl ReferenceVerdict<'_> {
    pub(super) fn is_sure(&self) -> bool {
        self.odds >= SURE && self.values.found() > 0
    }
}

/// `None` if the columns are not even likely to be a reference.
pub(super) fn judge<'a>(
    referring: &ReferringColumns<'a>,
    index: &TargetIndex<'a>,
    copies: &HashSet<ColumnPlace>,
) -> Option<ReferenceVerdict<'a>> {
    let candidates = candidate::find(referring, index, copies);
    let verdict = strongest(&candidates)
        .map(|best| weigh(referring, best, &candidates, index))
        .filter(|verdict| verdict.odds >= HUNCH && verdict.values.found() > 0);
    verdict.or_else(|| {
        let named = plainly_named(referring, &candidates)?;
        Some(weigh(referring, named, &candidates, index))
    })
}

/// The best of the candidates that have any of the sample, and the first of equals.
fn strongest<'a>(candidates: &[ReferenceCandidate<'a>]) -> Option<ReferenceCandidate<'a>> {
    let hopeful = candidates.iter().filter(|it| is_hopeful(it)).rev();
    hopeful
        .max_by(|a, b| a.rank().total_cmp(&b.rank()))
        .copied()
}

fn is_hopeful(candidate: &ReferenceCandidate<'_>) -> bool {
    let found = candidate.in_sample;
    let may_show_a_slip = found.misses == 1 && candidate.prior.is_hinted_at();
    found.hits > 0
        && (candidate.rank() > HOPELESS
            || found.bits(found.misses) > PROMISING_BITS
            || may_show_a_slip)
}

/// The other table that a header such as `stage_id` names outright, whatever the values say.
fn plainly_named<'a>(
    referring: &ReferringColumns<'a>,
    candidates: &[ReferenceCandidate<'a>],
) -> Option<ReferenceCandidate<'a>> {
    let is_named = |candidate: &ReferenceCandidate<'a>| {
        referring.stem.is_id
            && candidate.prior.is_plain()
            && candidate.name() == NameMatch::Whole
            && candidate.target.kind == TargetKind::OwnKey
            && candidate.target.place.table != referring.table_position
    };
    let named = candidates.iter().copied().filter(is_named).rev();
    named.max_by_key(|candidate| candidate.prior.naming)
}

/// Looks every value up in the `best` candidate and in any that complete it.
fn weigh<'a>(
    referring: &ReferringColumns<'a>,
    best: ReferenceCandidate<'a>,
    candidates: &[ReferenceCandidate<'a>],
    index: &TargetIndex<'a>,
) -> ReferenceVerdict<'a> {
    let uses = count_uses(referring);
    let targets = cover::find(referring, uses.keys(), best, candidates);
    let mut values = SortedValues::of(referring, &uses, &targets, &best.prior);
    let own_markers = values.markers.iter().filter(|id| !is_common_marker(id));
    let excused = own_markers.count() + values.in_another_case + values.slips.len();
    let evidence = ValueEvidence {
        match_bits: SampleMatch::of(&referring.sample, &targets, index).bits(excused),
        hits: values.found(),
        slips: values.slips.len(),
        strangers: values.lost.len() + values.outsiders.len(),
    };
    let mut odds = best.prior.bits() + evidence.bits();
    if odds < SURE {
        let suspects = possible_slips(&values, best).into_iter();
        let signs = suspects.map(|miss| SlipSigns::of(miss, &uses, &targets).bits());
        odds += signs.fold(0.0, f64::max);
    }
    if odds >= SURE {
        let context = MissContext {
            referring,
            uses: &uses,
            targets: &targets,
            prior: &best.prior,
            index,
        };
        context.excuse_unproven(&mut values);
    }
    ReferenceVerdict {
        name: best.name(),
        odds,
        obstacle: obstacle(referring, &uses, &targets, &values),
        targets,
        values,
    }
}

/// The misses that speak for the reference if they look like slips. Under a plain name there may be
/// two, so that one fault does not hide another.
fn possible_slips<'v, 'a>(
    values: &'v SortedValues<'a>,
    best: ReferenceCandidate<'a>,
) -> Vec<&'v IdValue<'a>> {
    let is_hinted_at = best.prior.is_hinted_at();
    if let Some(miss) = values.only_miss()
        && (miss.text().is_some() || is_hinted_at)
    {
        return vec![miss];
    }
    let is_named = is_hinted_at && best.name() >= NameMatch::InContext;
    if is_named && values.missing() <= MOST_SLIPS && values.found() > values.missing() {
        return values.slips.iter().chain(&values.lost).collect();
    }
    Vec::new()
}

fn obstacle<'a>(
    referring: &ReferringColumns<'a>,
    uses: &ValueUses<'a>,
    targets: &[&ReferenceTarget<'a>],
    values: &SortedValues<'a>,
) -> Option<ReferenceObstacle> {
    let mut faults = values.slips.iter().chain(&values.lost);
    if !values.outsiders.is_empty() {
        Some(ReferenceObstacle::IdsFromElsewhere)
    } else if targets[0].column.role == ColumnRole::Nested {
        Some(ReferenceObstacle::TargetIsNested)
    } else if values.in_another_case > 0 {
        Some(ReferenceObstacle::IgnoresCase)
    } else if !can_be_empty(referring, &values.markers) {
        Some(ReferenceObstacle::MarkerInAPart)
    } else if !can_be_joined(targets, uses) {
        Some(ReferenceObstacle::TablesOverlap)
    } else if !faults.all(|id| may_be_key_of(id, targets[0])) {
        Some(ReferenceObstacle::ValueOfAnotherType)
    } else {
        None
    }
}

/// Whether a project file can say that the markers mean "empty". It cannot for a part of a key or of
/// a cell, such as the 0 of `5|0|7`.
fn can_be_empty<'a>(referring: &ReferringColumns<'a>, markers: &[IdValue<'a>]) -> bool {
    if markers.is_empty() {
        return true;
    }
    let key = referring.table.key_columns();
    let is_in_key = referring.positions.iter().any(|at| key.contains(at));
    let mut marked = referring.placed_ids().filter(|it| markers.contains(&it.id));
    !is_in_key
        && marked.all(|placed| {
            let cell = placed.row.get(placed.col);
            let is_single = placed.column.shape == InferredShape::Single;
            placed.column.role.lies_in_sheet()
                && (is_single || IdValue::of(cell) == placed.id)
                && cell.shown().trim() == placed.id.to_string()
        })
}

/// Whether `Ref<A, B>` would do: the keys are of one kind, and no value names a row in two tables.
fn can_be_joined<'a>(targets: &[&ReferenceTarget<'a>], uses: &ValueUses<'a>) -> bool {
    let [first, others @ ..] = targets else {
        return true;
    };
    let holders = |id: &IdValue<'a>| targets.iter().filter(|it| it.ids.contains(id)).count();
    others.is_empty()
        || (others
            .iter()
            .all(|it| it.column.holds_integers() == first.column.holds_integers())
            && uses.keys().all(|id| holders(id) <= 1))
}

/// Whether a value that is not found could at least be read as a key of the target.
pub(super) fn may_be_key_of(id: &IdValue<'_>, target: &ReferenceTarget<'_>) -> bool {
    let holds_integers = target.column.holds_integers();
    match id {
        IdValue::Text(text) => !holds_integers && !text.contains(LIST_SIGNS) && !is_a_measure(text),
        IdValue::Number(number) if holds_integers => PLAUSIBLE_IDS.contains(number),
        IdValue::Number(_) => !target.numbers.is_empty(),
    }
}

/// Whether a text is like `50%` or `1.5`, which a column of parameters holds beside its ids.
fn is_a_measure(text: &str) -> bool {
    text.contains(['%', '.']) && text.trim_end_matches('%').parse::<f64>().is_ok()
}
