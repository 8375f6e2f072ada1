//! A misspelt word in a key, a path or a name for code, where the project's other values show the
//! right spelling: `Icons/Waepon/Axe` among `Icons/Weapon/Bow` and `Icons/Weapon/Club`.

use std::collections::HashMap;

use foldhash::fast::RandomState;
use rayon::prelude::*;

use super::labels::{ColumnLabels, LabelUse, MOST_RARE_USES};
use super::likeness::is_singular_and_plural;
use super::near_texts::NearTexts;
use crate::check::confidence::with_confidence;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::suspicious_value::MisspeltValue;
use crate::load::LoadedCatalog;
use crate::spell::{Bits, Confidence, Slip, is_listed, lower_case_words, strangeness, words};

/// Shorter words are mostly codes, and longer runs of letters are not words.
const SHORTEST_WORD: usize = 4;
const LONGEST_WORD: usize = 24;
/// No word of this length has only the letters `a` to `f`.
const SHORTEST_HASH: usize = 10;
/// A word shows how it is spelt once it is typed this often.
const FEWEST_USES_OF_A_MODEL: usize = 3;
/// About one word in 500 of a column's values has a slip.
const ANY_SLIP: Bits = 9.0;
/// A word of other columns is one of very many that this column might have wanted.
const FROM_ANOTHER_COLUMN: Bits = 10.0;
/// Names are often made from words, as `Krabby` is, so a long one is less strange than its letters.
const MOST_STRANGENESS: Bits = 24.0;
/// Where more than this share of the words are in no list, the column holds names or another language.
const MOST_UNLISTED_SHARE: f32 = 0.25;
/// By how much a slip must be likelier than a new word.
const SURE_ODDS: Bits = 3.0;
const DOUBTFUL_ODDS: Bits = 1.0;

/// How often each lower-case word is typed.
type WordCounts = HashMap<String, usize, RandomState>;

pub(super) fn find(catalog: &LoadedCatalog, columns: &[ColumnLabels<'_>]) -> Vec<Finding> {
    let counts: Vec<WordCounts> = columns.par_iter().map(count_words).collect();
    let project = project_words(catalog, &counts);
    // An invented word is a model only in its own column, which also keeps this list short.
    let models = NearTexts::new(frequent_words(&project).filter(|word| is_listed(word)));
    let columns = columns.par_iter().zip(&counts);
    columns
        .flat_map_iter(|(labels, counts)| {
            let column = ColumnWords::new(counts, &project, &models);
            column.findings(catalog, labels)
        })
        .collect()
}

/// Whether a label is written for a program, and so is not prose in any language.
fn is_identifier(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii_graphic()) && !is_hash(label)
}

/// The letters of a hash or a GUID are digits, and spell nothing.
fn is_hash(label: &str) -> bool {
    label.len() >= SHORTEST_HASH && label.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
}

fn count_words(labels: &ColumnLabels<'_>) -> WordCounts {
    let mut counts = WordCounts::default();
    for (label, uses) in labels.uses.iter().filter(|(label, _)| is_identifier(label)) {
        for word in lower_case_words(label) {
            if (SHORTEST_WORD..=LONGEST_WORD).contains(&word.len()) {
                *counts.entry(word).or_default() += uses.count;
            }
        }
    }
    counts
}

fn frequent_words(counts: &WordCounts) -> impl Iterator<Item = &str> {
    let counts = counts.iter();
    let frequent = counts.filter(|(_, count)| **count >= FEWEST_USES_OF_A_MODEL);
    frequent.map(|(word, _)| word.as_str())
}

/// The words of all the columns' values and names.
fn project_words(catalog: &LoadedCatalog, columns: &[WordCounts]) -> WordCounts {
    let mut counts = WordCounts::default();
    for (word, count) in columns.iter().flatten() {
        *counts.entry(word.clone()).or_default() += count;
    }
    // A name of a column, or an entry of `words`, says how a word is spelt.
    let fields = catalog.concrete().flat_map(|table| &table.columns);
    for word in fields.flat_map(|field| lower_case_words(&field.name)) {
        *counts.entry(word).or_default() += 1;
    }
    let declared = catalog.schema.words.iter();
    for word in declared.flat_map(|entry| lower_case_words(entry)) {
        *counts.entry(word).or_default() += FEWEST_USES_OF_A_MODEL;
    }
    counts
}

/// What was meant in place of a word.
struct MeantWord<'a> {
    word: &'a str,
    confidence: Confidence,
}

struct ColumnWords<'a> {
    counts: &'a WordCounts,
    project: &'a WordCounts,
    /// The listed words that the project repeats, and any word that this column repeats.
    project_models: &'a NearTexts<'a>,
    own_models: NearTexts<'a>,
    /// How many words the column has in all.
    total: usize,
    /// Its words that no list has, and that hardly occur in the project.
    strangers: Vec<&'a str>,
}

impl<'a> ColumnWords<'a> {
    fn new(counts: &'a WordCounts, project: &'a WordCounts, models: &'a NearTexts<'a>) -> Self {
        let words = counts.keys().map(String::as_str);
        let rare = words.filter(|word| project[*word] <= MOST_RARE_USES);
        Self {
            counts,
            project,
            project_models: models,
            own_models: NearTexts::new(frequent_words(counts)),
            total: counts.values().sum(),
            strangers: rare.filter(|word| !is_listed(word)).collect(),
        }
    }

    fn findings(&self, catalog: &LoadedCatalog, labels: &ColumnLabels<'_>) -> Vec<Finding> {
        let unlisted = self.counts.keys().filter(|word| !is_listed(word)).count();
        // The slip itself is one of them.
        let unlisted_share = unlisted.saturating_sub(1) as f32 / self.counts.len().max(1) as f32;
        let holds_names = unlisted_share > MOST_UNLISTED_SHARE;
        let strangers = self.strangers.iter();
        let meant: HashMap<&str, MeantWord<'_>> = strangers
            .filter_map(|word| Some((*word, self.meant_word(word, holds_names)?)))
            .collect();
        if meant.is_empty() {
            return Vec::new();
        }
        let identifiers = labels.uses.iter().filter(|(label, _)| is_identifier(label));
        let places = identifiers.flat_map(|(_, uses)| &uses.first);
        places
            .filter_map(|place| finding(catalog, place, &meant))
            .collect()
    }

    fn meant_word(&self, typed: &str, holds_names: bool) -> Option<MeantWord<'a>> {
        let mut origins = self.own_models.origins(typed);
        if !holds_names {
            origins.extend(self.project_models.origins(typed));
        }
        let (word, as_slip) = origins
            .iter()
            .copied()
            .filter(|(word, slip)| self.may_be_meant(word, typed, *slip, holds_names))
            .map(|(word, slip)| (word, ANY_SLIP + self.cost(word) + slip.cost(word.len())))
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(b.0)))?;
        let share_of_strangers = self.strangers.len() as f32 / self.total as f32;
        let as_typed = strangeness(typed).min(MOST_STRANGENESS) - share_of_strangers.log2();
        let odds = as_typed - as_slip;
        // Among codes, one that has a letter less or is near to several is often another code.
        let has_rivals = origins.iter().any(|(other, _)| *other != word);
        let is_among_codes = holds_names && !is_listed(word);
        let may_be_code = is_among_codes && (has_rivals || typed.len() < word.len());
        let confidence = if odds >= SURE_ODDS && !may_be_code {
            Confidence::Sure
        } else {
            Confidence::Doubtful
        };
        (odds >= DOUBTFUL_ODDS).then_some(MeantWord { word, confidence })
    }

    fn may_be_meant(&self, word: &str, typed: &str, slip: Slip, holds_names: bool) -> bool {
        let is_well_attested = self.project[word] > 2 * self.project[typed];
        if !is_well_attested || is_singular_and_plural(word, typed) {
            return false;
        }
        if holds_names || !is_listed(word) {
            // Invented names come in families, which differ by a letter on purpose.
            return slip.is_mechanical();
        }
        slip != Slip::AddedAtAnEnd
    }

    /// How unlikely it is that a word of the column was to be this one.
    fn cost(&self, word: &str) -> Bits {
        match self.counts.get(word) {
            Some(count) => (self.total as f32 / *count as f32)
                .log2()
                .min(FROM_ANOTHER_COLUMN),
            None => FROM_ANOTHER_COLUMN,
        }
    }
}

fn finding(
    catalog: &LoadedCatalog,
    place: &LabelUse<'_>,
    meant: &HashMap<&str, MeantWord<'_>>,
) -> Option<Finding> {
    let label = place.typed();
    let mut words = words(label).into_iter();
    let typed = words.find(|word| meant.contains_key(&*word.lower))?;
    let meant = &meant[&*typed.lower];
    let fact = MisspeltValue {
        value: label.to_owned(),
        typed: typed.typed.to_owned(),
        meant: typed.in_same_case(meant.word),
    };
    let mut corrected = label.to_owned();
    corrected.replace_range(typed.range(), &fact.meant);
    let finding = place.finding(catalog, fact, &corrected);
    Some(with_confidence(finding, meant.confidence))
}
