//! Adds tables to a reference whose values are spread over several, as in `Ref<Weapon, Armor>`.

use std::collections::HashSet;

use super::candidate::ReferenceCandidate;
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::hypothesis::ColumnPlace;
use crate::infer::id_value::IdValue;
use crate::sheet::Row;

/// With enough tables, any values would be found somewhere.
const MOST_TABLES: usize = 6;

/// Some targets, and the values that are in none of them.
pub(super) struct TargetCover<'v, 'a> {
    /// The best one comes first.
    pub(super) targets: Vec<&'a ReferenceTarget<'a>>,
    pub(super) misses: Vec<&'v IdValue<'a>>,
    best: ReferenceCandidate<'a>,
    tried: HashSet<ColumnPlace>,
}

impl<'v, 'a> TargetCover<'v, 'a> {
    pub(super) fn find(
        referring: &ReferringColumns<'a>,
        values: &'v [IdValue<'a>],
        best: ReferenceCandidate<'a>,
        candidates: &[ReferenceCandidate<'a>],
    ) -> Self {
        let mut cover = Self {
            targets: vec![best.target],
            misses: values.iter().filter(|id| !best.target.has(id)).collect(),
            best,
            tried: HashSet::new(),
        };
        while cover.may_grow()
            && let Some(next) = cover.most_helpful(referring, candidates)
        {
            cover.tried.insert(next.place);
            if !cover.would_be_ambiguous_with(next, values) {
                cover.misses.retain(|id| !next.has(id));
                cover.targets.push(next);
            }
        }
        cover
    }

    /// `Rows` names one column, so nothing can be added to a group.
    fn may_grow(&self) -> bool {
        !self.misses.is_empty() && !self.best.target.is_group() && self.targets.len() < MOST_TABLES
    }

    /// The table that explains the most misses, then the one with the better name, then the first.
    fn most_helpful(
        &self,
        referring: &ReferringColumns<'a>,
        candidates: &[ReferenceCandidate<'a>],
    ) -> Option<&'a ReferenceTarget<'a>> {
        let (candidate, _) = candidates
            .iter()
            .filter(|candidate| !candidate.target.is_group())
            .filter(|candidate| !self.tried.contains(&candidate.target.place))
            .map(|candidate| (candidate, self.misses_explained_by(candidate)))
            .filter(|(candidate, explained)| is_worth_adding(referring, candidate, *explained))
            .rev()
            .max_by_key(|(candidate, explained)| (*explained, candidate.name))?;
        Some(candidate.target)
    }

    /// A number that may be there by chance counts only in a table that is named as well as the best.
    fn misses_explained_by(&self, candidate: &ReferenceCandidate<'a>) -> usize {
        let target = candidate.target;
        let is_well_named = candidate.name >= self.best.name.max(NameMatch::LastWord);
        let found = self.misses.iter().filter(|id| target.ids.contains(**id));
        found
            .filter(|id| is_well_named || target.is_telling(id))
            .count()
    }

    /// Whether some value would then name a row in two tables.
    fn would_be_ambiguous_with(&self, next: &ReferenceTarget<'a>, values: &[IdValue<'a>]) -> bool {
        let is_covered = |id| self.targets.iter().any(|target| target.ids.contains(id));
        values
            .iter()
            .any(|id| next.ids.contains(id) && is_covered(id))
    }
}

fn is_worth_adding<'a>(
    referring: &ReferringColumns<'a>,
    candidate: &ReferenceCandidate<'a>,
    explained: usize,
) -> bool {
    match explained {
        0 => false,
        // One stray id that is another table's key is the very mistake to find.
        1 => candidate.name > NameMatch::None || rows_name(referring, candidate.target),
        _ => true,
    }
}

/// Whether each row with one of a target's ids also names the target, as a `type` column does.
fn rows_name<'a>(referring: &ReferringColumns<'a>, target: &ReferenceTarget<'a>) -> bool {
    let rows = referring.table.column(referring.positions[0]).rows.iter();
    rows.filter(|row| has_an_id_of(referring, *row, target))
        .all(|row| names(row, target))
}

fn has_an_id_of<'a>(
    referring: &ReferringColumns<'a>,
    row: Row<'a>,
    target: &ReferenceTarget<'a>,
) -> bool {
    let mut ids = referring.columns().flat_map(|column| column.ids([row]));
    ids.any(|id| target.ids.contains(&id))
}

fn names(row: Row<'_>, target: &ReferenceTarget<'_>) -> bool {
    let Some(word) = target.words.last() else {
        return false;
    };
    row.filled()
        .any(|(_, cell)| cell.shown().trim().eq_ignore_ascii_case(word))
}
