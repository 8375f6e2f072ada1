//! The words that a project uses, how widely, and so how likely each is in one of its names.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Bound;
use std::sync::OnceLock;

use foldhash::fast::RandomState;

use super::Bits;
use super::lists::{is_listed, tier};
use super::words::lower_case_words;

/// A word in this many different names is the project's own, whatever the lists say.
const WIDE_USE: usize = 3;

/// How unlikely a listed word is in a name, when one other name has it, and when more do.
const USED_ONCE: Bits = 8.5;
const USED_TWICE: Bits = 7.5;
const USED_WIDELY: Bits = 6.5;
/// A listed word that is typed this often, as `name` is in every table, is likelier still.
const OFTEN: usize = 6;
const USED_OFTEN: Bits = 5.5;
/// An unlisted word that is repeated, but not widely, may be a typo that was copied.
const UNLISTED_BUT_REPEATED: Bits = 11.0;
/// A shorter word of the project's turns up inside others by chance.
const SHORTEST_OWN_WORD: usize = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    /// How many different names have the word. Names that differ in numbers or casing count once.
    pub(super) names: usize,
    /// How often it is typed in all, as in numbered headers and in several tables.
    pub(super) times: usize,
}

#[derive(Default)]
pub(super) struct Vocabulary {
    uses: HashMap<String, Uses, RandomState>,
    /// The words that [`Self::is_own`], once they are asked for.
    own: OnceLock<BTreeSet<String>>,
}

impl Vocabulary {
    /// The `declared` words count as widely used.
    pub(super) fn new<'a>(names: impl IntoIterator<Item = &'a str>, declared: &[String]) -> Self {
        let mut times: HashMap<&str, usize> = HashMap::new();
        for name in names {
            *times.entry(name).or_default() += 1;
        }
        let mut vocabulary = Self::default();
        let mut seen = HashSet::new();
        for (name, times) in times {
            let words = lower_case_words(name);
            let is_new = seen.insert(words.clone());
            for word in words {
                let uses = vocabulary.uses.entry(word).or_default();
                uses.names += usize::from(is_new);
                uses.times += times;
            }
        }
        for word in declared.iter().flat_map(|entry| lower_case_words(entry)) {
            vocabulary.uses.entry(word).or_default().names += WIDE_USE;
        }
        vocabulary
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

    pub(super) fn uses(&self, word: &str) -> Uses {
        self.uses.get(word).copied().unwrap_or_default()
    }

    pub(super) fn is_widely_used(&self, word: &str) -> bool {
        self.uses(word).names >= WIDE_USE
    }

    /// Whether the project uses a word, and surely spells it as it means to.
    pub(super) fn is_own(&self, word: &str) -> bool {
        self.is_widely_used(word) || (self.uses(word).names > 0 && is_listed(word))
    }

    /// How unlikely a word is in a name of this project, if it is known at all.
    pub(super) fn cost(&self, word: &str) -> Option<Bits> {
        let listed = tier(word).map(|tier| tier.cost(word));
        let uses = self.uses(word);
        if uses.names == 0 || (listed.is_none() && word.len() < SHORTEST_OWN_WORD) {
            return listed;
        }
        match (uses.names, listed) {
            (_, Some(_)) if uses.times >= OFTEN => Some(USED_OFTEN),
            (WIDE_USE.., _) => Some(USED_WIDELY),
            (1, Some(_)) => Some(USED_ONCE),
            (_, Some(_)) => Some(USED_TWICE),
            (_, None) => (uses.times > 1).then_some(UNLISTED_BUT_REPEATED),
        }
    }
}
