//! The case for a reference: what is weighed, how much each thing counts, and how much is enough.
//!
//! To add a kind of evidence, give [`ReferenceEvidence`] a field and fill it in `gather`. Use it in
//! `strength` if it tells rival tables apart, and in `needed_coverage` if it makes a reference more
//! or less likely.

use super::candidate::ReferenceCandidate;
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::hypothesis::ColumnDoubt;
use crate::infer::id_value::IdValue;

// The weights of `strength`. Finding every value in the target counts as 1.

/// For each step of [`NameMatch`], so that the table that is named wins over one that merely has a
/// few more of the values.
const NAME_STEP_WEIGHT: f64 = 0.2;
/// For a target whose every word is mentioned. It is less than a step, so it only settles between
/// names that match equally well: in `Item`, `category_id` is `ItemCategory` and not `MoveCategory`.
const CONTEXT_WEIGHT: f64 = 0.15;
/// For each word of a name that matches whole: `held_item_id` is `HeldItem` rather than `Item`.
const WHOLE_NAME_WORD_WEIGHT: f64 = 0.01;
/// Taken from a group, so that a key with the same values and as good a name wins.
const GROUP_PENALTY: f64 = 0.05;

// The shares of `needed_coverage`. The less the name says, the more values must be found.

/// `skill_id` and `Skill` leave little doubt, so even many misses are mistakes in the sheet.
const COVERAGE_FOR_A_PLAIN_NAME: f64 = 0.25;
/// `category_id` in `Item` names `ItemCategory` almost as plainly.
const COVERAGE_FOR_A_NAME_IN_CONTEXT: f64 = 0.4;
/// A good name with values that are not there by chance.
const COVERAGE_FOR_NAME_AND_VALUES: f64 = 0.6;
/// Values that are not there by chance, with a weak name or, for texts, with none.
const COVERAGE_FOR_TELLING_VALUES: f64 = 0.75;
/// Only the name or only the numbers speak for it.
const COVERAGE_FOR_ONE_SIGN: f64 = 0.9;
/// The name may well mean another table and the values would fit any, so one miss refutes it.
const COVERAGE_FOR_A_LOOSE_NAME: f64 = 1.0;

/// A target is in context if more than this share of its words is mentioned, such as two of three.
const LEAST_CONTEXT: f64 = 0.6;
/// Fewer distinct values than this can all be keys of a table by chance.
const FEWEST_VALUES_FOR_ONE_SIGN: usize = 5;
/// Texts agree by chance less often than numbers do.
const FEWEST_TEXTS_FOR_ONE_SIGN: usize = 3;

/// Why some columns may refer to a target.
pub(super) struct ReferenceEvidence {
    name: NameMatch,
    /// Whether the header says that it holds ids, as `skill_id` does and `skill` does not.
    says_id: bool,
    /// Whether the last words match, and yet the header may mean something else.
    is_loose_name: bool,
    /// The share of the target's words that the header or its table's name has too.
    context: f64,
    target_words: usize,
    is_group: bool,
    holds_integers: bool,
    /// How many distinct values there are, not counting markers for "no row".
    values: usize,
    /// How many of them are found.
    hits: usize,
    /// How many of the hits are unlikely to be chance.
    telling_hits: usize,
}

impl ReferenceEvidence {
    /// The names are compared with the `candidate`. The `values` are looked up in all the `targets`,
    /// which are the candidate's and any that are added to it.
    pub(super) fn gather<'a>(
        referring: &ReferringColumns<'a>,
        values: &[IdValue<'a>],
        candidate: ReferenceCandidate<'a>,
        targets: &[&ReferenceTarget<'a>],
    ) -> Self {
        let mut hits = 0;
        let mut telling_hits = 0;
        for id in values {
            if targets.iter().any(|target| target.has_telling(id)) {
                telling_hits += 1;
                hits += 1;
            } else if targets.iter().any(|target| target.has(id)) {
                hits += 1;
            }
        }
        let target = candidate.target;
        let mentioned = target.words.iter().filter(|word| referring.mentions(word));
        Self {
            name: candidate.name,
            says_id: referring.stem.is_id,
            is_loose_name: is_loose_name(referring, target),
            context: share(mentioned.count(), target.words.len()),
            target_words: target.words.len(),
            is_group: target.is_group(),
            holds_integers: target.holds_integers,
            values: values.len(),
            hits,
            telling_hits,
        }
    }

    /// The strength that a candidate has if every value is found in it.
    pub(super) fn strength_at_most<'a>(
        referring: &ReferringColumns<'a>,
        candidate: ReferenceCandidate<'a>,
    ) -> f64 {
        let all_found = Self {
            values: 1,
            hits: 1,
            ..Self::gather(referring, &[], candidate, &[])
        };
        all_found.strength()
    }

    pub(super) fn has_hits(&self) -> bool {
        self.hits > 0
    }

    /// Ranks rival targets. The order of the sums decides how they round, and so who wins a near tie.
    pub(super) fn strength(&self) -> f64 {
        let mut strength = self.coverage();
        strength += NAME_STEP_WEIGHT * f64::from(self.name.steps());
        strength += CONTEXT_WEIGHT * self.context;
        if self.name == NameMatch::Whole {
            strength += WHOLE_NAME_WORD_WEIGHT * self.target_words as f64;
        }
        if self.is_group {
            strength -= GROUP_PENALTY;
        }
        strength
    }

    pub(super) fn is_enough(&self) -> bool {
        self.needed_coverage()
            .is_some_and(|needed| self.coverage() >= needed)
    }

    pub(super) fn doubt(&self) -> Option<ColumnDoubt> {
        if self.hits < self.values {
            return Some(ColumnDoubt::ValuesNameNoRow {
                misses: self.values - self.hits,
                values: self.values,
            });
        }
        if self.has_telling_values() {
            (self.name == NameMatch::None).then_some(ColumnDoubt::ReferenceByValues)
        } else {
            (self.name < NameMatch::Whole).then_some(ColumnDoubt::ReferenceByName)
        }
    }

    /// The share of the values that are found.
    fn coverage(&self) -> f64 {
        share(self.hits, self.values)
    }

    /// Whether most of the hits are unlikely to be chance.
    fn has_telling_values(&self) -> bool {
        self.telling_hits * 2 > self.hits
    }

    /// The share of the values that must be found, or `None` if not even all would do.
    fn needed_coverage(&self) -> Option<f64> {
        let is_telling = self.has_telling_values();
        match self.name {
            NameMatch::Whole if self.says_id => Some(COVERAGE_FOR_A_PLAIN_NAME),
            NameMatch::Whole if is_telling => Some(COVERAGE_FOR_NAME_AND_VALUES),
            NameMatch::Whole => self.needed_for_one_sign(),
            NameMatch::LastWord if self.says_id => Some(self.needed_for_last_word_and_id()),
            NameMatch::LastWord | NameMatch::Word if is_telling => {
                Some(COVERAGE_FOR_TELLING_VALUES)
            }
            NameMatch::None if is_telling && self.holds_integers => self.needed_for_one_sign(),
            NameMatch::None if is_telling && self.values >= FEWEST_TEXTS_FOR_ONE_SIGN => {
                Some(COVERAGE_FOR_TELLING_VALUES)
            }
            NameMatch::LastWord | NameMatch::Word | NameMatch::None => None,
        }
    }

    fn needed_for_one_sign(&self) -> Option<f64> {
        (self.values >= FEWEST_VALUES_FOR_ONE_SIGN).then_some(COVERAGE_FOR_ONE_SIGN)
    }

    fn needed_for_last_word_and_id(&self) -> f64 {
        let is_telling = self.has_telling_values();
        if self.is_loose_name && !is_telling {
            COVERAGE_FOR_A_LOOSE_NAME
        } else if self.context > LEAST_CONTEXT {
            COVERAGE_FOR_A_NAME_IN_CONTEXT
        } else if is_telling {
            COVERAGE_FOR_NAME_AND_VALUES
        } else {
            COVERAGE_FOR_ONE_SIGN
        }
    }
}

/// `contest_effect_id` need not be about `move_effects`, for each has a word that the other lacks.
/// Nor need `dialog_id` in `stage_dialogs` be about `stage_dialogs` itself.
fn is_loose_name(referring: &ReferringColumns<'_>, target: &ReferenceTarget<'_>) -> bool {
    let header = &referring.stem.words;
    if header.last() != target.words.last() {
        return false;
    }
    let is_known = |word| target.words.contains(word) || referring.table.words.contains(word);
    let header_says_more = !header.iter().all(is_known);
    let target_says_more = !target.words.iter().all(|word| header.contains(word));
    (header_says_more && target_says_more) || target.place.table == referring.table_position
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
