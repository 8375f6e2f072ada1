//! What each value that no row has is: a marker for none, an id from elsewhere, or a fault.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::evidence::PriorEvidence;
use super::markers::MarkerEvidence;
use super::referring::ReferringColumns;
use super::target::{MOST_SUGGESTIONS, ReferenceTarget};
use crate::infer::id_value::IdValue;

/// From this many values on that are keys but for their case, the game is taken to ignore case.
const FEWEST_IN_ANOTHER_CASE: usize = 3;
/// A value that all but one row in this many has is a fixed part of the cell, such as a folder.
const ROWS_TO_ONE_WITHOUT_A_CONSTANT: usize = 10;
const FEWEST_USES_OF_A_CONSTANT: usize = 4;

/// So many missing ids may be faults in any column, and in a long one, one id in `VALUES_TO_A_FAULT`.
const FEW_FAULTS: usize = 2;
const VALUES_TO_A_FAULT: usize = 8;
/// This many ids that are unlike the keys come from elsewhere. One alone is a fault.
const FEWEST_OUTSIDERS: usize = 2;
/// A slip of the hand is made once, and is copied to a row or two at most.
pub(super) const MOST_USES_OF_A_SLIP: usize = 3;
/// Missing ids go on with a table's numbering if each is at most this far past the one before.
const GAP_IN_A_NUMBERING: i64 = 10;

/// How often each distinct value occurs.
pub(super) type ValueUses<'a> = IndexMap<IdValue<'a>, usize, RandomState>;

pub(super) fn count_uses<'a>(referring: &ReferringColumns<'a>) -> ValueUses<'a> {
    // A fold runs the nested iterators as plain loops, which a `for` over them does not.
    referring.ids().fold(ValueUses::default(), |mut uses, id| {
        *uses.entry(id).or_default() += 1;
        uses
    })
}

/// The distinct values of some columns, by what became of them.
#[derive(Default)]
pub(super) struct SortedValues<'a> {
    pub(super) hits: usize,
    /// They mean "no row".
    pub(super) markers: Vec<IdValue<'a>>,
    /// They are keys to a game that ignores case.
    pub(super) in_another_case: usize,
    /// They are nearly a key, or the one odd value.
    pub(super) slips: Vec<IdValue<'a>>,
    /// They look like keys, and no row has them.
    pub(super) lost: Vec<IdValue<'a>>,
    /// They belong to a base game, or to a table that is not here.
    pub(super) outsiders: Vec<IdValue<'a>>,
    /// Whether the missing numbers lie in the gaps of a plainly named table, or go on from its end.
    pub(super) fit_the_numbering: bool,
}

impl<'a> SortedValues<'a> {
    /// The `prior` is that of the first of the `targets`.
    pub(super) fn of(
        referring: &ReferringColumns<'a>,
        uses: &ValueUses<'a>,
        targets: &[&ReferenceTarget<'a>],
        prior: &PriorEvidence,
    ) -> Self {
        let mut sorted = Self::default();
        let mut misses = sorted.take_hits_and_markers(referring, uses, targets);
        let is_in_another_case = |id: &IdValue<'_>| {
            let is_known = |text| targets.iter().any(|it| it.has_in_any_case(text));
            id.text().is_some_and(is_known)
        };
        let in_another_case = misses.iter().filter(|id| is_in_another_case(id)).count();
        if in_another_case >= FEWEST_IN_ANOTHER_CASE {
            sorted.in_another_case = in_another_case;
            misses.retain(|id| !is_in_another_case(id));
        }

        let may_compare = misses.len() <= MOST_SUGGESTIONS;
        for id in misses {
            let may_be_misspelt = may_compare && uses[&id] <= MOST_USES_OF_A_SLIP;
            if (may_be_misspelt && is_misspelt_key(&id, targets))
                || is_meant_by_misplaced_key(&id, uses, targets)
            {
                sorted.slips.push(id);
            } else if is_like_a_key(&id, targets) {
                sorted.lost.push(id);
            } else {
                sorted.outsiders.push(id);
            }
        }
        if sorted.outsiders.len() < FEWEST_OUTSIDERS {
            sorted.lost.append(&mut sorted.outsiders);
        }
        sorted.fit_the_numbering = prior.is_plain()
            && sorted.hits >= sorted.lost.len()
            && fit_the_numbering(&sorted.lost, targets[0]);
        sorted.weigh_numbers_of_misses(uses);
        if prior.may_only_overlap() {
            sorted.outsiders.append(&mut sorted.lost);
        }
        sorted
    }

    /// Gives the other values.
    fn take_hits_and_markers(
        &mut self,
        referring: &ReferringColumns<'a>,
        uses: &ValueUses<'a>,
        targets: &[&ReferenceTarget<'a>],
    ) -> Vec<IdValue<'a>> {
        let all_uses = uses.values().sum();
        let rows = referring.first_column().rows.len();
        let mut misses = Vec::new();
        for (id, &count) in uses {
            if targets.iter().any(|target| target.has(id)) {
                self.hits += 1;
                continue;
            }
            let evidence = MarkerEvidence {
                uses: count,
                all_uses,
                is_like_a_key: is_like_a_key(id, targets),
            };
            let is_constant = count >= FEWEST_USES_OF_A_CONSTANT
                && count >= rows - rows / ROWS_TO_ONE_WITHOUT_A_CONSTANT;
            let is_like_a_marker = is_constant || evidence.makes_a_marker_of(id);
            if is_like_a_marker && !is_meant_by_misplaced_key(id, uses, targets) {
                self.markers.push(id.clone());
            } else {
                misses.push(id.clone());
            }
        }
        misses
    }

    /// One odd value is a fault, and many are a habit.
    fn weigh_numbers_of_misses(&mut self, uses: &ValueUses<'a>) {
        let few = FEW_FAULTS.max(uses.len() / VALUES_TO_A_FAULT);
        if self.slips.len() > 2 * few {
            self.lost.append(&mut self.slips);
        }
        if self.lost.len() > few && !self.fit_the_numbering {
            self.outsiders.append(&mut self.lost);
        }
        // A lone wrong number is a slip, though nothing says of which id.
        if let [only] = self.lost.as_slice()
            && uses[only] <= MOST_USES_OF_A_SLIP
            && only.to_string().contains(|c: char| c.is_ascii_digit())
        {
            self.slips.append(&mut self.lost);
        }
    }

    pub(super) fn found(&self) -> usize {
        self.hits + self.in_another_case
    }

    /// The value that is not found, if there is just one and it may be a fault.
    pub(super) fn only_miss(&self) -> Option<&IdValue<'a>> {
        if self.missing() > 1 {
            return None;
        }
        self.slips.first().or(self.lost.first())
    }

    pub(super) fn missing(&self) -> usize {
        self.slips.len() + self.lost.len() + self.outsiders.len()
    }
}

/// Whether a key that the column does not use is a slip of an id, and stands where the id belongs.
pub(super) fn is_meant_by_misplaced_key<'a>(
    id: &IdValue<'a>,
    uses: &ValueUses<'a>,
    targets: &[&ReferenceTarget<'a>],
) -> bool {
    if id.number().is_none_or(|number| number <= 0) {
        return false;
    }
    let mut misplaced = targets.iter().flat_map(|target| target.misplaced_keys());
    misplaced.any(|it| it.was_meant_as(id) && !uses.contains_key::<IdValue<'a>>(&it.key))
}

pub(super) fn is_like_a_key(id: &IdValue<'_>, targets: &[&ReferenceTarget<'_>]) -> bool {
    targets.iter().any(|target| target.form.fits(id))
}

/// `boss_24` is no misspelling of `boss_23`, but another of the family.
fn is_misspelt_key(id: &IdValue<'_>, targets: &[&ReferenceTarget<'_>]) -> bool {
    let Some(text) = id.text() else {
        return false;
    };
    let near: Vec<&str> = targets.iter().flat_map(|it| it.ids_near(text)).collect();
    !near.is_empty() && !near.iter().any(|key| differ_only_in_digits(key, text))
}

fn differ_only_in_digits(one: &str, other: &str) -> bool {
    let is_no_digit = |c: &char| !c.is_ascii_digit();
    let rest = one.chars().filter(is_no_digit);
    rest.eq(other.chars().filter(is_no_digit))
}

/// Whether most of some numbers take a table's numbering up where it breaks off.
fn fit_the_numbering(lost: &[IdValue<'_>], target: &ReferenceTarget<'_>) -> bool {
    let mut numbers: Vec<i64> = lost.iter().filter_map(IdValue::number).collect();
    numbers.sort_unstable();
    let mut last_fitting = None;
    let mut fitting = 0;
    for number in numbers {
        let lower_keys = &target.numbers[..target.numbers.partition_point(|key| *key < number)];
        let before = lower_keys.last().copied().max(last_fitting);
        if before.is_some_and(|before| number <= before.saturating_add(GAP_IN_A_NUMBERING)) {
            last_fitting = Some(number);
            fitting += 1;
        }
    }
    fitting * 2 > lost.len()
}
