//! Puts the misspelt words of a name right.

use std::collections::HashMap;

use rayon::prelude::*;

use super::candidates::meant_word;
use super::vocabulary::Vocabulary;
use super::words::{Word, words};

/// Up to this many capitals in a name that also has small letters are an acronym, as in `maxCRTR`.
const LONGEST_ACRONYM: usize = 4;

/// A name with its misspelt words put right.
pub(crate) struct Correction {
    pub(crate) name: String,
    /// The misspelt words, in lower case and in the order of the name.
    pub(crate) misspelt: Vec<String>,
}

/// The misspelt words among a project's names.
pub(crate) struct Speller {
    /// For each misspelt word, the word that was meant.
    meant: HashMap<String, String>,
}

impl Speller {
    /// Judges every word of `names`. The project states that the `declared` words are right.
    pub(crate) fn new<'a>(names: impl IntoIterator<Item = &'a str>, declared: &[String]) -> Self {
        let vocabulary = Vocabulary::new(names, declared);
        let words: Vec<&str> = vocabulary.words().collect();
        let meant = words
            .into_par_iter()
            .filter_map(|word| Some((word.to_owned(), meant_word(&vocabulary, word)?)))
            .collect();
        Self { meant }
    }

    /// One of the names put right, if it needs it.
    pub(crate) fn correct(&self, name: &str) -> Option<Correction> {
        let mut corrected = name.to_owned();
        let mut misspelt = Vec::new();
        // Going backward keeps the positions of the remaining words true.
        for word in words(name).into_iter().rev() {
            if let Some(meant) = self.meant.get(&word.lower)
                && !is_acronym(&word, name)
            {
                corrected.replace_range(word.range(), &word.in_same_case(meant));
                misspelt.push(word.lower);
            }
        }
        if misspelt.is_empty() {
            return None;
        }
        misspelt.reverse();
        Some(Correction {
            name: corrected,
            misspelt,
        })
    }
}

fn is_acronym(word: &Word<'_>, name: &str) -> bool {
    word.is_capitals() && word.typed.len() <= LONGEST_ACRONYM && name.contains(char::is_lowercase)
}
