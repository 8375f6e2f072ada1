//! Finds an id that nothing else uses, and that is one key-stroke from an id of a kindred column.
//!
//! Two columns are kindred if they share many values, though neither has all of the other's.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::short_column::ShortColumn;
use crate::diagnostic::facts::mistyped_id::LoneId;
use crate::infer::id_value::IdValue;
use crate::spell::{Slip, is_well_known, lower_case_words};

/// Kindred columns share this many values, and one in so many of the shorter column's.
const FEWEST_SHARED: usize = 3;
const VALUES_TO_A_SHARED_ONE: usize = 4;
/// Shorter ids, and ids that differ in a shorter word, are alike by chance.
const SHORTEST_ID: usize = 6;
const SHORTEST_WORD: usize = 4;
/// Longer texts are prose.
const LONGEST_ID: usize = 60;
/// A column that would need more comparisons than this has too little in common with its kin.
const MOST_COMPARISONS: usize = 200_000;
/// More near misses than this are two columns' ways of naming things.
const MOST_SLIPS: usize = 2;

/// The texts of a folder, each with the positions of the columns that have it.
pub(super) struct FolderTexts<'t, 'c, 'a> {
    columns: &'t [ShortColumn<'c, 'a>],
    holders: HashMap<&'t str, Vec<usize>, foldhash::fast::RandomState>,
}

impl<'t, 'c, 'a> FolderTexts<'t, 'c, 'a> {
    pub(super) fn new(columns: &'t [ShortColumn<'c, 'a>]) -> Self {
        let mut holders: HashMap<_, Vec<usize>, _> = HashMap::default();
        for (at, column) in columns.iter().enumerate() {
            for text in texts(column) {
                holders.entry(text).or_default().push(at);
            }
        }
        Self { columns, holders }
    }

    pub(super) fn is_in_one_column(&self, text: &str) -> bool {
        self.holders.get(text).is_some_and(|it| it.len() == 1)
    }

    /// The slips in the column at a position.
    pub(super) fn slips_in(&self, at: usize) -> Vec<LoneId> {
        let column = &self.columns[at];
        if !column.is_key() && !column.is_headed_as_ids() {
            return Vec::new();
        }
        let is_lone = |text: &&str| text.len() >= SHORTEST_ID && self.is_in_one_column(text);
        let lone: Vec<&str> = texts(column).filter(is_lone).collect();
        let known = self.lacked_texts_of_kin(at);
        if lone.len().saturating_mul(known.len()) > MOST_COMPARISONS {
            return Vec::new();
        }
        let mut slips = Vec::new();
        for id in lone {
            if let Some(known) = known.iter().find(|known| self.is_slip_of(id, known)) {
                slips.push(LoneId {
                    id: id.to_owned(),
                    known: (*known).to_owned(),
                });
            }
            if slips.len() > MOST_SLIPS {
                return Vec::new();
            }
        }
        slips
    }

    /// The texts that kindred columns have, and that the column at a position lacks.
    fn lacked_texts_of_kin(&self, at: usize) -> BTreeSet<&'t str> {
        let column = &self.columns[at];
        let mut shared: BTreeMap<usize, usize> = BTreeMap::new();
        for text in texts(column) {
            for holder in self.holders[text].iter().filter(|holder| **holder != at) {
                *shared.entry(*holder).or_default() += 1;
            }
        }
        let mut lacked = BTreeSet::new();
        for (other, count) in shared {
            let other = &self.columns[other];
            let shorter = column.uses.len().min(other.uses.len());
            if count >= FEWEST_SHARED && count * VALUES_TO_A_SHARED_ONE >= shorter {
                lacked.extend(texts(other).filter(|text| !self.holders[text].contains(&at)));
            }
        }
        lacked
    }

    /// Of two texts that are a slip apart, the one whose word the folder uses less is the slip.
    fn is_slip_of(&self, typed: &str, meant: &str) -> bool {
        let Some(word) = SpoiltWord::between(typed, meant) else {
            return false;
        };
        if self.holders[meant].len() > 1 || is_well_known(&word.meant) {
            return true;
        }
        let typed_uses = self.count_texts_with(&word.typed);
        let meant_uses = self.count_texts_with(&word.meant);
        typed_uses < meant_uses || (typed_uses == meant_uses && word.slip == Slip::Doubled)
    }

    fn count_texts_with(&self, word: &String) -> usize {
        let texts = self.holders.keys();
        let likely = texts.filter(|text| text.to_ascii_lowercase().contains(word));
        likely
            .filter(|text| lower_case_words(text).contains(word))
            .count()
    }
}

fn texts<'t>(column: &'t ShortColumn<'_, '_>) -> impl Iterator<Item = &'t str> {
    let texts = column.uses.keys().filter_map(IdValue::text);
    texts.filter(|text| text.len() <= LONGEST_ID)
}

/// The one word in which two ids differ, in a way in which nobody makes a second name.
struct SpoiltWord {
    typed: String,
    meant: String,
    slip: Slip,
}

impl SpoiltWord {
    fn between(typed: &str, meant: &str) -> Option<Self> {
        if typed.len().abs_diff(meant.len()) > 1 {
            return None;
        }
        Slip::between(typed, meant)?;
        let pairs = lower_case_words(typed).into_iter();
        let mut pairs = pairs.zip(lower_case_words(meant));
        let (typed, meant) = pairs.find(|(typed, meant)| typed != meant)?;
        let slip = Slip::between(&typed, &meant)?;
        let is_inside = typed.chars().next() == meant.chars().next()
            && typed.chars().last() == meant.chars().last();
        let is_likely = slip.is_mechanical() || (slip == Slip::NearLetter && is_inside);
        let is_spoilt = is_likely && meant.len() >= SHORTEST_WORD && !is_well_known(&typed);
        is_spoilt.then_some(Self { typed, meant, slip })
    }
}
