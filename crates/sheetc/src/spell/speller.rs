//! Weighs a slip against "meant as typed", and puts the misspelt words of a name right.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Bits;
use super::candidates::{Candidate, candidates};
use super::habits::{Habit, Habits};
use super::lists::is_listed;
use super::readings::{Readings, is_plain};
use super::vocabulary::Vocabulary;
use super::words::{Word, words};

/// Shorter words are abbreviations, and longer runs of letters are not words.
const JUDGED_LENGTHS: RangeInclusive<usize> = 3..=24;
/// Up to this many capitals in a name that also has small letters are an acronym, as in `maxCRTR`.
const LONGEST_ACRONYM: usize = 4;
/// A project's habits show in this many of its words.
const MOST_SAMPLED_WORDS: usize = 1000;

/// About one word in 130 of a sheet's names has a slip.
const ANY_SLIP: Bits = 7.0;
/// A slip may be copied to a second name, or with its whole name, but more often a word is meant.
const IN_TWO_NAMES: Bits = 5.0;
const IN_A_REPEATED_NAME: Bits = 1.5;
/// By how much a slip must be likelier than the word as typed. The lesser odds are enough for a lone
/// word that the project spells rightly elsewhere, since a team seldom means both spellings.
const SURE_ODDS: Bits = 2.0;
const DOUBTFUL_ODDS: Bits = 0.0;

/// How strong the evidence for a mistake is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Confidence {
    Doubtful,
    Sure,
}

/// A name with its misspelt words put right.
pub(crate) struct Correction {
    pub(crate) name: String,
    /// The misspelt words, in lower case and in the order of the name.
    pub(crate) misspelt: Vec<String>,
    pub(crate) confidence: Confidence,
}

/// The misspelt words among a project's names.
pub(crate) struct Speller {
    verdicts: HashMap<String, Verdict>,
}

/// What was meant in place of a word.
struct Verdict {
    meant: String,
    confidence: Confidence,
}

impl Speller {
    /// Judges every word of `names`. The project states that the `declared` words are right.
    pub(crate) fn new<'a>(names: impl IntoIterator<Item = &'a str>, declared: &[String]) -> Self {
        let vocabulary = Vocabulary::new(names, declared);
        let mut words: Vec<&str> = vocabulary.words().collect();
        words.retain(|word| JUDGED_LENGTHS.contains(&word.len()));
        words.sort_unstable();
        let suspects: HashMap<&str, Suspect> = words
            .par_iter()
            .filter_map(|word| Some((*word, Suspect::of(&vocabulary, word)?)))
            .collect();
        if suspects.is_empty() {
            let verdicts = HashMap::new();
            return Self { verdicts };
        }
        let habits = habits_of(&vocabulary, &words, &suspects);
        let verdicts = suspects
            .iter()
            .filter_map(|(word, suspect)| {
                let verdict = suspect.verdict(&habits.without_one(suspect.habit()))?;
                Some(((*word).to_owned(), verdict))
            })
            .collect();
        Self { verdicts }
    }

    /// One of the names put right, if it needs it.
    pub(crate) fn correct(&self, name: &str) -> Option<Correction> {
        let mut corrected = name.to_owned();
        let mut misspelt = Vec::new();
        let mut confidence = None;
        // Going backward keeps the positions of the remaining words true.
        let words = words(name);
        for (at, word) in words.iter().enumerate().rev() {
            if let Some(verdict) = self.verdicts.get(&word.lower)
                && !is_acronym(word, name)
                && !is_half_a_word(&words, at)
            {
                corrected.replace_range(word.range(), &word.in_same_case(&verdict.meant));
                misspelt.push(word.lower.clone());
                confidence = confidence.max(Some(verdict.confidence));
            }
        }
        misspelt.reverse();
        Some(Correction {
            name: corrected,
            misspelt,
            confidence: confidence?,
        })
    }
}

fn is_acronym(word: &Word<'_>, name: &str) -> bool {
    word.is_capitals() && word.typed.len() <= LONGEST_ACRONYM && name.contains(char::is_lowercase)
}

/// Whether only a stray capital sets a word apart from its neighbour, as in `porTrait`.
fn is_half_a_word(words: &[Word<'_>], at: usize) -> bool {
    let around = &words[at.saturating_sub(1)..words.len().min(at + 2)];
    let mut pairs = around.windows(2);
    pairs.any(|pair| is_listed(&[&*pair[0].lower, &*pair[1].lower].concat()))
}

fn habits_of(vocabulary: &Vocabulary, words: &[&str], suspects: &HashMap<&str, Suspect>) -> Habits {
    let step = words.len().div_ceil(MOST_SAMPLED_WORDS);
    let shown: Vec<Option<Habit>> = words
        .par_iter()
        .step_by(step)
        .map(|word| match suspects.get(word) {
            Some(suspect) => suspect.habit(),
            None if is_listed(word) => None,
            None => Readings::of(vocabulary, word).habit(),
        })
        .collect();
    let mut habits = Habits::default();
    for habit in shown {
        habits.add(habit);
    }
    habits
}

/// A word that is not beyond doubt, and is a slip away from something.
struct Suspect {
    readings: Readings,
    candidates: Vec<Candidate>,
    /// How unlikely it is that a slip is typed as often as this word is.
    repetition: Bits,
    /// Whether it is typed only once, and no list has it.
    is_lone: bool,
}

impl Suspect {
    fn of(vocabulary: &Vocabulary, word: &str) -> Option<Self> {
        if is_plain(vocabulary, word) {
            return None;
        }
        let candidates = candidates(vocabulary, word);
        if candidates.is_empty() {
            return None;
        }
        let uses = vocabulary.uses(word);
        let repetition = match (uses.names, uses.times) {
            (2.., _) => IN_TWO_NAMES,
            (_, 2..) => IN_A_REPEATED_NAME,
            _ => 0.0,
        };
        Some(Self {
            readings: Readings::of(vocabulary, word),
            candidates,
            repetition,
            is_lone: uses.times == 1 && !is_listed(word),
        })
    }

    /// The habit that it shows. What looks like a slip shows none, so that slips do not hide each other.
    fn habit(&self) -> Option<Habit> {
        match self.verdict(&Habits::default()) {
            Some(_) => None,
            None => self.readings.habit(),
        }
    }

    fn verdict(&self, habits: &Habits) -> Option<Verdict> {
        let candidates = self.candidates.iter();
        let best = candidates.min_by(|a, b| a.cost(habits).total_cmp(&b.cost(habits)))?;
        let as_slip = ANY_SLIP + self.repetition + best.cost(habits);
        let odds = self.readings.cost(habits) - as_slip;
        let sure_odds = if best.has_precedent && self.is_lone {
            DOUBTFUL_ODDS
        } else {
            SURE_ODDS
        };
        let confidence = if odds >= sure_odds {
            Confidence::Sure
        } else if odds >= DOUBTFUL_ODDS {
            Confidence::Doubtful
        } else {
            return None;
        };
        Some(Verdict {
            meant: best.text.clone(),
            confidence,
        })
    }
}
