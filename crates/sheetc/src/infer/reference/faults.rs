//! Which of the values that no row has are worth a warning.
//!
//! The burden of proof is on the warning. A value needs a [`MissStory`] of how it went wrong, and
//! without one it is taken for a convention of the team's, which is only noted.

use super::chance::{FIRST_TELLING_NUMBER, is_telling};
use super::evidence::PriorEvidence;
use super::misses::{MOST_USES_OF_A_SLIP, SortedValues, ValueUses};
use super::name_match::NameMatch;
use super::referring::ReferringColumns;
use super::slip_signs::{SlipSigns, is_distinctive};
use super::target::ReferenceTarget;
use super::target_index::TargetIndex;
use crate::infer::id_value::{IdSet, IdValue};
use crate::spell::is_well_known;

/// Each miss is compared with the keys only in a column that has no more than this many.
const MOST_TRACED: usize = 8;
/// More misses than this are a habit, unless the header leaves no doubt of the table.
const MOST_RARE_MISSES: usize = 2;
/// A miss is rare beside this many values that are found, if the header names the table.
const HITS_TO_A_NAMED_MISS: usize = 3;
/// The same, if only the values speak for the table.
const HITS_TO_AN_UNNAMED_MISS: usize = 5;
/// In bytes. Among codes this short, some unused key is near any value.
const LONGEST_SHORT_CODE: usize = 3;

/// These stand for no particular row, in any case of letters.
const WORDS_FOR_ANY_ROW: &[&str] = &[
    "all",
    "any",
    "auto",
    "both",
    "common",
    "default",
    "generic",
    "global",
    "neutral",
    "other",
    "random",
    "same",
    "self",
    "unknown",
    "전체",
    "공용",
    "기본",
    "랜덤",
    "全部",
    "所有",
    "通用",
    "默认",
    "随机",
    "共通",
    "全て",
    "ランダム",
];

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
    /// The last row of a series names the next, which is yet to be written.
    EndOfChain,
    /// Another table has it, and the column may well mean that table too.
    RowOfSibling,
    /// It is a word that the game's code knows, such as `Random`.
    Keyword,
    /// It is a row's own key, which a side table such as one of descriptions need not have.
    LeftOutOfSideTable,
    Unexplained,
}

impl MissStory {
    fn is_fault(self) -> bool {
        match self {
            Self::Mistyped | Self::RareNearMiss | Self::RareStranger | Self::MissingRow => true,
            Self::OtherNotation
            | Self::EndOfChain
            | Self::RowOfSibling
            | Self::Keyword
            | Self::LeftOutOfSideTable
            | Self::Unexplained => false,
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
        let is_traced = values.slips.len() + values.lost.len() <= MOST_TRACED;
        let signs = if is_traced {
            SlipSigns::of(id, self.uses, self.targets)
        } else {
            SlipSigns::default()
        };
        let mut forms = self.targets.iter().map(|target| &target.form);
        if forms.clone().all(|form| form.lacks_first_sign_of(id)) {
            MissStory::OtherNotation
        } else if signs.is_misspelt_word
            || signs.has_misplaced_key
            || self.is_nearly_a_key(id, values)
        {
            MissStory::Mistyped
        } else if forms.all(|form| form.lacks_notation_of(id)) && !signs.is_near_a_key {
            MissStory::OtherNotation
        } else if self.is_keyword(id, signs) {
            MissStory::Keyword
        } else if is_traced && self.ends_a_chain(id, signs) {
            MissStory::EndOfChain
        } else if is_traced && self.is_row_of_sibling(id, signs) {
            MissStory::RowOfSibling
        } else if self.is_rare_near_miss(id, signs, values) {
            MissStory::RareNearMiss
        } else if self.prior.may_run_backward(self.referring) {
            MissStory::LeftOutOfSideTable
        } else if self.targets.len() > 1 {
            // A column that spans several tables may well span one more.
            MissStory::Unexplained
        } else if self.has_missing_rows(values) {
            MissStory::MissingRow
        } else if self.are_misses_rare(values) && self.is_target_certain(id, values) {
            MissStory::RareStranger
        } else {
            MissStory::Unexplained
        }
    }

    /// A column that already spans several tables may span one more, so there any repeat counts.
    fn is_repeated(&self, id: &IdValue<'a>) -> bool {
        if self.has_numbers_of_several_tables() {
            self.uses[id] > 1
        } else {
            self.uses[id] > MOST_USES_OF_A_SLIP
        }
    }

    /// A value that is near no key says nothing of its table, so the header or the other values must.
    fn is_target_certain(&self, id: &IdValue<'a>, values: &SortedValues<'a>) -> bool {
        let is_small = id.number().is_some_and(|it| it < FIRST_TELLING_NUMBER);
        if is_small {
            // Any count or rank lies mostly among a table's first keys.
            return self.prior.is_plain();
        }
        let is_shown_by_values = values.found() >= HITS_TO_AN_UNNAMED_MISS * values.missing();
        self.is_named() || (is_shown_by_values && self.uses[id] == 1)
    }

    /// Under a header such as `skill_id`, an ordinary word is as likely to be a deleted row.
    fn is_keyword(&self, id: &IdValue<'a>, signs: SlipSigns) -> bool {
        let Some(word) = id.text().map(str::to_lowercase) else {
            return false;
        };
        let is_habit = self.uses[id] > 1 && is_well_known(&word) && !self.prior.is_plain();
        let is_near = signs.is_near_a_key || signs.is_near_an_unused_key;
        !is_near && (is_habit || WORDS_FOR_ANY_ROW.contains(&word.as_str()))
    }

    fn is_named(&self) -> bool {
        self.prior.naming.level >= NameMatch::LastWord
    }

    fn has_numbers_of_several_tables(&self) -> bool {
        self.targets.len() > 1 && self.referring.holds_integers
    }

    /// Several tables that no name points at hold some numbers between them by chance.
    fn is_glued_together(&self) -> bool {
        self.has_numbers_of_several_tables() && !self.is_named()
    }

    /// Under a header that names the table, a stray id of another is the very mistake to find.
    fn is_row_of_sibling(&self, id: &IdValue<'a>, signs: SlipSigns) -> bool {
        let is_short_code = id
            .text()
            .is_some_and(|text| text.len() <= LONGEST_SHORT_CODE);
        let may_be_key_slip = signs.is_near_an_unused_key && !is_short_code;
        let names_its_only_table = self.is_named() && self.targets.len() == 1;
        if may_be_key_slip || (names_its_only_table && !self.is_repeated(id)) {
            return false;
        }
        let mut holders = self.index.holders_of(id);
        holders.any(|other| {
            let is_own_column = self.referring.places().any(|it| it == other.place);
            !other.is_group() && !is_own_column && is_telling(id, other)
        })
    }

    /// Whether a long text has a key to suggest.
    fn is_nearly_a_key(&self, id: &IdValue<'a>, values: &SortedValues<'a>) -> bool {
        let is_near = |text| self.targets.iter().any(|it| it.suggest(text).is_some());
        is_distinctive(id) && values.slips.contains(id) && id.text().is_some_and(is_near)
    }

    /// A short code or a number is often near a key by chance, so it must have little company.
    fn is_rare_near_miss(
        &self,
        id: &IdValue<'a>,
        signs: SlipSigns,
        values: &SortedValues<'a>,
    ) -> bool {
        let may_be_typo = signs.is_near_a_key && !self.is_repeated(id);
        let is_alone = values.missing() == 1;
        if self.is_glued_together() {
            return is_alone
                && !self.is_repeated(id)
                && (may_be_typo || signs.is_near_an_unused_key);
        }
        let is_rare = is_alone || self.are_misses_rare(values);
        let is_one_of_few = self.is_named() && values.missing() <= MOST_RARE_MISSES;
        (may_be_typo && (is_rare || is_one_of_few)) || (signs.is_near_an_unused_key && is_rare)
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
        misses <= MOST_RARE_MISSES && (is_lone_text || values.found() >= hits_to_a_miss * misses)
    }

    fn has_missing_rows(&self, values: &SortedValues<'a>) -> bool {
        let is_mostly_found = values.found() >= HITS_TO_A_NAMED_MISS * values.missing();
        self.prior.is_plain()
            && values.outsiders.is_empty()
            && (values.fit_the_numbering || is_mostly_found)
    }

    fn ends_a_chain(&self, id: &IdValue<'a>, signs: SlipSigns) -> bool {
        let target = self.targets[0];
        let Some(number) = id.number() else {
            return false;
        };
        if target.place.table != self.referring.table_position || self.uses[id] > 1 {
            return false;
        }
        let has = |step| target.has(&IdValue::Number(number.saturating_add(step)));
        let ends_a_series = has(-1) && !has(1) && !signs.is_near_an_unused_key;
        let is_past_the_keys = target.numbers.last().is_some_and(|last| number > *last);
        ends_a_series || (is_past_the_keys && self.referring.ids().last().as_ref() == Some(id))
    }
}
