//! The odds that some columns refer to a target.
//!
//! Every weight is in bits: 1 doubles the odds, and -1 halves them. The odds are the sum of what the
//! header says that it holds, how it names the target, how the two lie, and what the values say.
//! To add a kind of evidence, give [`PriorEvidence`] a field and add its weight in `bits`.

use super::name_match::{NameMatch, TargetNaming, may_hold_text_keys, points_at_own_table};
use super::referring::ReferringColumns;
use super::spread::KeySpread;
use super::target::{ReferenceTarget, TargetKind};
use crate::infer::glossary::means_payment;
use crate::infer::hypothesis::InferredShape;
use crate::infer::words::{HeaderStem, is_quantity};

/// Odds of eight to one. From here on a column is a reference, and a missing row is a warning.
pub(super) const SURE: f64 = 3.0;
/// Odds of two to one. From here on it is a hunch, which is worth a comment and a note.
pub(super) const HUNCH: f64 = 1.0;

/// What a header says that its column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ColumnSubject {
    Ids,
    Texts,
    Numbers,
    /// Names and descriptions, which often spell out some table's keys.
    Labels,
    /// Levels, counts, prices and the like.
    Quantities,
    /// The table's own ids, which are texts.
    OwnTexts,
    /// The table's own ids, which are numbers. Many tables are numbered alike.
    OwnNumbers,
}

impl ColumnSubject {
    /// The odds that such a column refers to one given table.
    fn bits(self) -> f64 {
        match self {
            Self::Ids => -2.0,
            Self::Texts => -4.0,
            Self::Numbers => -5.0,
            Self::OwnTexts => -7.0,
            Self::Labels => -9.5,
            Self::Quantities => -10.0,
            Self::OwnNumbers => -12.0,
        }
    }
}

fn name_bits(name: NameMatch) -> f64 {
    match name {
        NameMatch::None => 0.0,
        NameMatch::Word => 2.0,
        NameMatch::Loose => 3.5,
        NameMatch::LastWord => 5.0,
        NameMatch::InContext => 6.25,
        NameMatch::Whole => 7.0,
    }
}

/// For each further word of a name: `held_item_id` is `HeldItem` rather than `Item`.
const FURTHER_WORD: f64 = 0.5;
/// For a key whose table is named after the target, or is a bare list, as `BannedItems` is both.
const LISTS_ITS_IDS: f64 = 4.0;
/// For a target in the same folder or workbook. It only settles between copies of a table.
const NEIGHBOUR: f64 = 0.1;
/// For a target that is not its table's own key, so that such a key wins if it fits as well.
const NOT_THE_OWN_KEY: f64 = -1.0;
/// For each word of the target's name that nothing mentions. It only settles between equals.
const UNMENTIONED_WORD: f64 = -0.03;
/// For a target that no name points at, when the header names another table outright.
const NAMES_ANOTHER: f64 = -3.0;
/// For numbers that no name ties to a table of translations, which has ids of every size.
const TO_TRANSLATIONS: f64 = -5.0;
/// For a name as the target. Tables share names without referring to each other.
const TO_A_NAME: f64 = -3.0;
/// For a column that gathers its own table's rows, unless it names a table of such groups.
const IS_A_GROUP: f64 = -3.0;

/// For each miss that looks like a slip. It is small, so that a fault does not hide its reference.
const A_SLIP: f64 = -0.75;
/// Slips are counted up to this many, because a long column has more.
const MOST_COUNTED_SLIPS: usize = 1;
/// If no value were found. A share of the values costs that share of it.
const ALL_MISSING: f64 = -4.0;

/// A table with more columns than this has data of its own.
const MOST_COLUMNS_OF_A_LIST: usize = 2;

/// What speaks for a reference before each value is looked up.
#[derive(Clone, Copy)]
pub(super) struct PriorEvidence {
    subject: ColumnSubject,
    pub(super) naming: TargetNaming,
    lists_its_ids: bool,
    /// Whether the column is the key of a table such as `HeroStat`, and the target is `Hero`.
    is_named_after_it: bool,
    is_neighbour: bool,
    is_second_choice: bool,
    unmentioned_words: usize,
    /// It is known only once all the candidates are.
    pub(super) names_another: bool,
    is_to_translations: bool,
    is_to_a_name: bool,
    is_unexplained_group: bool,
    /// It too waits for the other candidates, for it must not outweigh a better name.
    pub(super) spread: KeySpread,
}

/// What the values say.
#[derive(Clone, Copy)]
pub(super) struct ValueEvidence {
    /// How unlikely the matches are by chance.
    pub(super) match_bits: f64,
    /// Each of these counts distinct values.
    pub(super) hits: usize,
    pub(super) slips: usize,
    pub(super) strangers: usize,
}

impl PriorEvidence {
    /// `own` is the kind of target that the columns are themselves.
    pub(super) fn gather(
        referring: &ReferringColumns<'_>,
        own: Option<TargetKind>,
        target: &ReferenceTarget<'_>,
        mut naming: TargetNaming,
    ) -> Self {
        let is_own_key = own == Some(TargetKind::OwnKey);
        // `buff_id` as the key of `StatBuff` says nothing of `ActionBuff`.
        if is_own_key && naming.level < NameMatch::Whole {
            naming.level = NameMatch::None;
        }
        let words = target.table.words.iter();
        Self {
            subject: subject_of(referring, own, naming.level),
            naming,
            lists_its_ids: is_own_key && lists_ids_of(referring, target),
            is_named_after_it: is_own_key && is_named_after(referring, target),
            is_neighbour: referring.table.sheets.title.owner == target.table.sheets.title.owner,
            is_second_choice: match target.kind {
                TargetKind::OwnKey => false,
                TargetKind::Group => naming.level < NameMatch::Whole,
                TargetKind::BorrowedKey | TargetKind::Unique => true,
            },
            unmentioned_words: words.filter(|word| !referring.mentions(word)).count(),
            names_another: false,
            spread: KeySpread::default(),
            is_to_translations: referring.holds_integers
                && naming.level == NameMatch::None
                && target.holds_texts,
            is_to_a_name: target.kind == TargetKind::Unique && !target.column.stem.is_id,
            is_unexplained_group: own == Some(TargetKind::Group)
                && naming.level < NameMatch::InContext,
        }
    }

    pub(super) fn bits(&self) -> f64 {
        let mut bits = self.subject.bits() + name_bits(self.naming.level);
        bits += FURTHER_WORD * self.naming.words.saturating_sub(1) as f64;
        bits += UNMENTIONED_WORD * self.unmentioned_words as f64;
        bits += self.spread_bits();
        for (holds, weight) in [
            (self.lists_its_ids, LISTS_ITS_IDS),
            (self.is_neighbour, NEIGHBOUR),
            (self.is_second_choice, NOT_THE_OWN_KEY),
            (self.names_another, NAMES_ANOTHER),
            (self.is_to_translations, TO_TRANSLATIONS),
            (self.is_to_a_name, TO_A_NAME),
            (self.is_unexplained_group, IS_A_GROUP),
        ] {
            if holds {
                bits += weight;
            }
        }
        bits
    }

    fn spread_bits(&self) -> f64 {
        let is_named = self.naming.level >= NameMatch::Loose;
        match self.subject {
            ColumnSubject::Ids => self.spread.bits(true),
            ColumnSubject::Numbers => self.spread.bits(is_named),
            _ => 0.0,
        }
    }

    /// Whether the column may well have values of its own beside those that it shares.
    pub(super) fn may_only_overlap(&self) -> bool {
        use ColumnSubject::{Labels, OwnNumbers, OwnTexts};
        matches!(self.subject, Labels | OwnNumbers | OwnTexts)
            && self.naming.level == NameMatch::None
            && !self.lists_its_ids
    }

    /// Whether anything but single values points at the target. Without that, one of many tables has
    /// a number that looks like a slip by chance.
    pub(super) fn is_hinted_at(&self) -> bool {
        let is_named = self.naming.level > NameMatch::None;
        self.subject != ColumnSubject::Quantities
            && (is_named || self.is_named_after_it || self.spread_bits() > 0.0)
    }

    /// Whether the column is its own table's key, and nothing makes that table a part of the target.
    pub(super) fn may_run_backward(&self, referring: &ReferringColumns<'_>) -> bool {
        use ColumnSubject::{OwnNumbers, OwnTexts};
        (matches!(self.subject, OwnNumbers | OwnTexts) || referring.stem.is_own_id(&[]))
            && self.naming.level < NameMatch::LastWord
            && !self.lists_its_ids
    }

    /// Whether the header alone leaves little doubt, as `skill_id` does of `Skill`.
    pub(super) fn is_plain(&self) -> bool {
        self.subject == ColumnSubject::Ids && self.naming.level >= NameMatch::InContext
    }
}

impl ValueEvidence {
    pub(super) fn bits(&self) -> f64 {
        let coverage = self.coverage();
        // Matches say less the more strangers stand among them.
        self.match_bits * coverage * coverage
            + ALL_MISSING * (1.0 - coverage)
            + A_SLIP * self.slips.min(MOST_COUNTED_SLIPS) as f64
    }

    /// The share of the values that are found, or would be but for a slip.
    fn coverage(&self) -> f64 {
        let meant = self.hits + self.slips.min(self.hits);
        meant as f64 / (self.hits + self.slips + self.strangers).max(1) as f64
    }
}

fn subject_of(
    referring: &ReferringColumns<'_>,
    own: Option<TargetKind>,
    name: NameMatch,
) -> ColumnSubject {
    let stem = &referring.stem;
    let holds_own_ids = match own {
        Some(TargetKind::OwnKey) => name < NameMatch::Whole || !stem.is_id,
        Some(TargetKind::Group) => stem.is_own_id(&[]) || name == NameMatch::None,
        Some(TargetKind::BorrowedKey | TargetKind::Unique) | None => false,
    };
    if holds_own_ids {
        return if referring.holds_integers {
            ColumnSubject::OwnNumbers
        } else {
            ColumnSubject::OwnTexts
        };
    }
    let description = referring.description.as_ref();
    let is_stated = referring.stated_table.is_some() && name == NameMatch::Whole;
    let is_list = referring.first_column().shape != InferredShape::Single;
    let is_named_list = is_list && name >= NameMatch::InContext;
    if stem.is_id || is_named_list || is_stated || description.is_some_and(|it| it.is_id) {
        return ColumnSubject::Ids;
    }
    if !referring.holds_integers {
        let is_label = may_hold_text_keys(stem);
        return if is_label {
            ColumnSubject::Labels
        } else {
            ColumnSubject::Texts
        };
    }
    // Over pairs of an id and an amount, a header such as `cost` speaks of the whole cell.
    let fills_cell = referring.first_column().role.lies_in_sheet();
    let says_quantity = |stem: &HeaderStem| is_quantity(&stem.words);
    // A list of `costs` may be one of items.
    let is_payment = stem.words.last().is_some_and(|word| means_payment(word));
    let may_list_items = is_list && is_payment && name >= NameMatch::Loose;
    if (says_quantity(stem) || description.is_some_and(says_quantity))
        && fills_cell
        && !may_list_items
        && !points_at_own_table(referring)
    {
        return ColumnSubject::Quantities;
    }
    ColumnSubject::Numbers
}

fn lists_ids_of(referring: &ReferringColumns<'_>, target: &ReferenceTarget<'_>) -> bool {
    let own = referring.table;
    let is_bare_list = own.columns.len() <= MOST_COLUMNS_OF_A_LIST
        && own.columns.len() < target.table.columns.len();
    is_named_after(referring, target) || is_bare_list
}

fn is_named_after(referring: &ReferringColumns<'_>, target: &ReferenceTarget<'_>) -> bool {
    let own = &referring.table.words;
    let words = &target.table.words;
    own.len() > words.len() && words.iter().all(|word| own.contains(word))
}
