//! The words that a project uses in its names, and how widely.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::{Bound, RangeInclusive};
use std::sync::OnceLock;

use super::lists::is_listed;
use super::morphology::{is_three_words, is_two_words};
use super::words::lower_case_words;

/// A word in this many different names is the project's own, whatever the lists say.
const WIDE_USE: usize = 3;
/// Shorter words are as often abbreviations as slips, and longer runs of letters are not words.
pub(super) const JUDGED_LENGTHS: RangeInclusive<usize> = 4..=24;
/// Fewer unlisted words than this may all be typos, and so say nothing about the language.
const FEWEST_FOREIGN_WORDS: usize = 8;

pub(super) struct Vocabulary {
    /// How many different names have each word. Names that differ in numbers or casing count once.
    uses: HashMap<String, usize>,
    declared: HashSet<String>,
    /// The words that [`Self::is_own`], once they are asked for.
    own: OnceLock<BTreeSet<String>>,
    /// Whether so many words are unlisted that the names must be in another language.
    pub(super) is_foreign: bool,
}

impl Vocabulary {
    pub(super) fn new<'a>(names: impl IntoIterator<Item = &'a str>, declared: &[String]) -> Self {
        let names: HashSet<&str> = names.into_iter().collect();
        let names: HashSet<Vec<String>> = names.into_iter().map(lower_case_words).collect();
        let mut uses = HashMap::new();
        for word in names.into_iter().flatten() {
            *uses.entry(word).or_default() += 1;
        }
        let declared = declared.iter().flat_map(|entry| lower_case_words(entry));
        Self {
            is_foreign: are_mostly_unlisted(uses.keys()),
            uses,
            declared: declared.collect(),
            own: OnceLock::new(),
        }
    }

    /// Each word of the names, once.
    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.uses.keys().map(String::as_str)
    }

    /// The project's own words that start with these letters.
    pub(super) fn own_words_from<'a>(&'a self, start: &'a str) -> impl Iterator<Item = &'a str> {
        let own = self.own.get_or_init(|| {
            let own = self.words().filter(|word| self.is_own(word));
            own.map(str::to_owned).collect()
        });
        own.range::<str, _>((Bound::Included(start), Bound::Unbounded))
            .map(String::as_str)
            .take_while(move |word| word.starts_with(start))
    }

    /// How many names have a word. A declared word counts as widely used.
    pub(super) fn uses(&self, word: &str) -> usize {
        if self.declared.contains(word) {
            WIDE_USE
        } else {
            self.uses.get(word).copied().unwrap_or(0)
        }
    }

    pub(super) fn is_widely_used(&self, word: &str) -> bool {
        self.uses(word) >= WIDE_USE
    }

    /// Whether the project uses a word, and surely spells it as it means to.
    pub(super) fn is_own(&self, word: &str) -> bool {
        self.is_widely_used(word) || (self.uses(word) > 0 && is_listed(word))
    }
}

fn are_mostly_unlisted<'a>(words: impl Iterator<Item = &'a String>) -> bool {
    let judged: Vec<&String> = words
        .filter(|word| JUDGED_LENGTHS.contains(&word.len()))
        .collect();
    let unlisted = judged.iter().filter(|word| !is_english(word)).count();
    unlisted >= FEWEST_FOREIGN_WORDS && unlisted * 2 > judged.len()
}

fn is_english(word: &str) -> bool {
    is_listed(word) || is_two_words(word, is_listed) || is_three_words(word, is_listed)
}
