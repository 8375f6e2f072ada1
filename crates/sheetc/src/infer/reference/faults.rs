//! Which of the values that no row has are worth a warning.
//!
//! The burden of proof is on the warning. A value needs a [`MissStory`] of how it went wrong, and
//! without one it is taken for a convention of the team's, which is only noted.

use super::chance::is_telling;
use super::evidence::PriorEvidence;
use super::misses::{MOST_USES_OF_A_SLIP, SortedValues, ValueUses};
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::slip_signs::{SlipSigns, is_distinctive};
use super::target::ReferenceTarget;
use super::target_index::TargetIndex;
use crate::infer::id_value::{IdSet, IdValue};

/// Each miss is compared with the keys only in a column that has no more than this many.
const MOST_TRACED: usize = 8;
/// More misses than this are a habit, unless the header leaves no doubt of the table.
const MOST_RARE_MISSES: usize = 2;
/// A miss is rare beside this many values that are found, if the header names the table.
const HITS_TO_A_NAMED_MISS: usize = 3;
/// The same, if only the values speak for the table.
const HITS_TO_AN_UNNAMED_MISS: usize = 5;

/// The likeliest account of a value that no row has.
#[derive(Clone, Copy)]
enum MissStory {
    /// It is plainly a key misspelt, or a key is plainly a slip of it.
    Mistyped,
    /// It is one of few, and one key-stroke from a key.
    RareNearMiss,
    /// It is one of few, in a column that keeps to one table.
    RareStranger,
    /// The header leaves no doubt of the table, and the value is like its keys.
    MissingRow,
    /// It is written as no key is: `qty=3`, `*fire`, two ids in a cell, a word in another script.
    OtherNotation,
    /// The last row names the next, which is yet to be written.
    EndOfChain,
    /// Another table has it, and the column may well mean that table too.
    RowOfSibling,
    Unexplained,
}

impl MissStory {
    fn is_fault(self) -> bool {
        match self {
            Self::Mistyped | Self::RareNearMiss | Self::RareStranger | Self::MissingRow => true,
            Self::OtherNotation | Self::EndOfChain | Self::RowOfSibling | Self::Unexplained => {
                false
            }
        }
    }
}

/// A reference whose misses are to be judged.
pub(super) struct MissContext<'c, 'a> {
    pub(super) referring: &'c ReferringColumns<'a>,
    pub(super) uses: &'c ValueUses<'a>,
    pub(super) targets: &'c [&'a ReferenceTarget<'a>],
    /// That of the first target.
    pub(super) prior: &'c PriorEvidence,
    pub(super) index: &'c TargetIndex<'a>,
}

impl<'a> MissContext<'_, 'a> {
    /// Counts among the outsiders each miss that nothing shows to be a fault.
    pub(super) fn excuse_unproven(&self, values: &mut SortedValues<'a>) {
        let suspects = values.slips.iter().chain(&values.lost);
        let unproven = suspects.filter(|id| !self.story(id, values).is_fault());
        let excused: IdSet<'a> = unproven.cloned().collect();
        values.slips.retain(|id| !excused.contains(id));
        values.lost.retain(|id| !excused.contains(id));
        values.outsiders.extend(excused);
    }

    fn story(&self, id: &IdValue<'a>, values: &SortedValues<'a>) -> MissStory {
        let suspects = values.slips.len() + values.lost.len();
        let is_traced = suspects <= MOST_TRACED;
        let signs = if is_traced {
            SlipSigns::of(id, self.uses, self.targets)
        } else {
            SlipSigns::default()
        };
        let mut forms = self.targets.iter().map(|target| &target.form);
        if forms.clone().all(|form| form.lacks_first_sign_of(id)) {
            return MissStory::OtherNotation;
        }
        let is_nearly_a_key =
            values.slips.contains(id) && is_distinctive(id) && self.has_suggestion_for(id);
        if is_nearly_a_key || signs.is_misspelt_word || signs.has_misplaced_key {
            return MissStory::Mistyped;
        }
        if forms.all(|form| form.lacks_notation_of(id)) && !signs.is_near_a_key {
            return MissStory::OtherNotation;
        }
        if is_traced && self.ends_a_chain(id) {
            return MissStory::EndOfChain;
        }
        let is_repeated = self.uses[id] > MOST_USES_OF_A_SLIP;
        let is_near_miss = signs.is_near_an_unused_key || (signs.is_near_a_key && !is_repeated);
        let may_mean_others = is_repeated || !self.is_named();
        if is_traced
            && may_mean_others
            && !signs.is_near_an_unused_key
            && self.is_row_of_sibling(id)
        {
            return MissStory::RowOfSibling;
        }
        if is_near_miss && self.allows_a_near_miss(values) {
            MissStory::RareNearMiss
        } else if self.has_missing_rows(values) {
            MissStory::MissingRow
        } else if self.are_misses_rare(values) && (self.is_named() || !is_repeated) {
            MissStory::RareStranger
        } else {
            MissStory::Unexplained
        }
    }

    fn is_named(&self) -> bool {
        self.prior.naming.level >= NameMatch::LastWord
    }

    /// Several tables that no name points at hold some numbers between them by chance.
    fn is_glued_together(&self) -> bool {
        self.targets.len() > 1 && self.referring.holds_integers && !self.is_named()
    }

    fn is_row_of_sibling(&self, id: &IdValue<'a>) -> bool {
        let is_own_column =
            |other: &ReferenceTarget<'a>| self.referring.places().any(|it| it == other.place);
        let mut holders = self.index.holders_of(id);
        holders.any(|other| !other.is_group() && !is_own_column(other) && is_telling(id, other))
    }

    fn has_suggestion_for(&self, id: &IdValue<'a>) -> bool {
        let is_near = |text| self.targets.iter().any(|it| it.suggest(text).is_some());
        id.text().is_some_and(is_near)
    }

    /// A short code or a number is often near a key by chance, so it must have little company.
    fn allows_a_near_miss(&self, values: &SortedValues<'a>) -> bool {
        if self.is_glued_together() {
            return values.only_miss().is_some_and(|id| self.uses[id] == 1);
        }
        values.missing() == 1 || self.are_misses_rare(values)
    }

    fn are_misses_rare(&self, values: &SortedValues<'a>) -> bool {
        let hits_to_a_miss = if self.is_named() {
            HITS_TO_A_NAMED_MISS
        } else {
            HITS_TO_AN_UNNAMED_MISS
        };
        let misses = values.missing();
        // Texts such as `fire_axe` are not found by chance, so a few of them are enough.
        let is_lone_text = misses == 1 && !self.referring.holds_integers;
        misses <= MOST_RARE_MISSES
            && (is_lone_text || values.found() >= hits_to_a_miss * misses)
            && !self.is_glued_together()
    }

    fn has_missing_rows(&self, values: &SortedValues<'a>) -> bool {
        let is_mostly_found = values.found() >= HITS_TO_A_NAMED_MISS * values.missing();
        self.prior.is_plain()
            && values.outsiders.is_empty()
            && (self.targets.len() == 1 || values.missing() <= MOST_RARE_MISSES)
            && (values.fit_the_numbering || is_mostly_found)
    }

    fn ends_a_chain(&self, id: &IdValue<'a>) -> bool {
        let target = self.targets[0];
        let is_past_the_keys = id.number() > target.numbers.last().copied();
        target.place.table == self.referring.table_position
            && is_past_the_keys
            && self.uses[id] == 1
            && self.referring.ids().last().as_ref() == Some(id)
    }
}
