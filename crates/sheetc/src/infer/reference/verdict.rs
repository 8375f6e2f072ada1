//! Picks the best target for some columns, and decides whether they refer to it.

use super::candidate::{self, ReferenceCandidate};
use super::cover::TargetCover;
use super::evidence::ReferenceEvidence;
use super::markers::{self, ReferringValues};
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::target::{ReferenceTarget, TargetKind};
use super::target_index::TargetIndex;
use crate::infer::hypothesis::{ColumnDoubt, InferredType, TablePosition};
use crate::infer::id_value::IdValue;

/// A miss with one of these in it is more likely a list that was not recognised than a wrong id.
const LIST_SIGNS: [char; 3] = [',', '|', ';'];

/// The numbers that every type of key can hold.
const PLAUSIBLE_IDS: std::ops::RangeInclusive<i64> = 0..=i32::MAX as i64;

pub(super) enum ReferenceVerdict {
    Refers(InferredReference),
    /// The header points plainly at this table, and no value is in it.
    NoValueIsAKeyOf(TablePosition),
}

pub(super) struct InferredReference {
    /// A `Ref` or a `Rows`.
    pub(super) ty: InferredType,
    /// The values that mean "no row".
    pub(super) markers: Vec<&'static str>,
    pub(super) doubt: Option<ColumnDoubt>,
}

/// `None` if the columns are no reference.
pub(super) fn judge<'a>(
    referring: &ReferringColumns<'a>,
    targets: &TargetIndex<'a>,
) -> Option<ReferenceVerdict> {
    let candidates = candidate::find(referring, targets);
    if candidates.is_empty() {
        return None;
    }
    let values = ReferringValues::of(referring);
    if values.ids.is_empty() {
        return None;
    }
    match strongest(referring, &values.ids, &candidates) {
        Some(best) => accept(referring, &values, best, &candidates).map(ReferenceVerdict::Refers),
        None => plainly_named(referring, &candidates).map(ReferenceVerdict::NoValueIsAKeyOf),
    }
}

/// The strongest of the candidates that have any of the values, and the first of equals.
fn strongest<'a>(
    referring: &ReferringColumns<'a>,
    values: &[IdValue<'a>],
    candidates: &[ReferenceCandidate<'a>],
) -> Option<ReferenceCandidate<'a>> {
    let mut best = None;
    let mut best_strength = f64::NEG_INFINITY;
    for &candidate in candidates {
        // Many tables may be named alike, and looking the values up in each is slow.
        if ReferenceEvidence::strength_at_most(referring, candidate) <= best_strength {
            continue;
        }
        let evidence = ReferenceEvidence::gather(referring, values, candidate, &[candidate.target]);
        if evidence.has_hits() && evidence.strength() > best_strength {
            best = Some(candidate);
            best_strength = evidence.strength();
        }
    }
    best
}

/// The reference to the `best` candidate and to any that complete it, if the evidence is enough.
fn accept<'a>(
    referring: &ReferringColumns<'a>,
    values: &ReferringValues<'a>,
    best: ReferenceCandidate<'a>,
    candidates: &[ReferenceCandidate<'a>],
) -> Option<InferredReference> {
    let cover = TargetCover::find(referring, &values.ids, best, candidates);
    let evidence = ReferenceEvidence::gather(referring, &values.ids, best, &cover.targets);
    let markers = values.markers_outside(&cover.targets);
    let is_accepted = evidence.is_enough()
        && cover
            .misses
            .iter()
            .all(|id| may_be_wrong_id(id, best.target))
        && markers::stand_alone(referring, &markers);
    if !is_accepted {
        return None;
    }
    let tables = cover.targets.iter().map(|target| target.place.table);
    let ty = match best.target.kind {
        TargetKind::Key => InferredType::Ref(tables.collect()),
        TargetKind::Group => InferredType::Rows(best.target.place),
    };
    let doubt = evidence.doubt();
    Some(InferredReference { ty, markers, doubt })
}

/// Whether a value that is not found could at least be a key of the target.
fn may_be_wrong_id(id: &IdValue<'_>, target: &ReferenceTarget<'_>) -> bool {
    match id {
        IdValue::Text(text) => !target.holds_integers && !text.contains(LIST_SIGNS),
        IdValue::Number(number) => !target.holds_integers || PLAUSIBLE_IDS.contains(number),
    }
}

/// The other table that a header such as `stage_id` names outright.
fn plainly_named(
    referring: &ReferringColumns<'_>,
    candidates: &[ReferenceCandidate<'_>],
) -> Option<TablePosition> {
    if !referring.stem.is_id {
        return None;
    }
    candidates
        .iter()
        .filter(|candidate| candidate.name == NameMatch::Whole && !candidate.target.is_group())
        .map(|candidate| candidate.target.place.table)
        .find(|table| *table != referring.table_position)
}
