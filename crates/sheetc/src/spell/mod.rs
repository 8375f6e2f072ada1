//! Finds misspelt words in names, from word lists and from the other names of a project.
//!
//! A word is misspelt if a word that is one slip away (`slips`) scores so well (`candidates`) that
//! it outweighs what speaks for the word as it was typed (`threshold`).

mod candidates;
mod lists;
mod morphology;
mod slips;
mod speller;
mod threshold;
mod vocabulary;
mod words;

pub(crate) use self::lists::is_listed;
pub(crate) use self::speller::{Correction, Speller};
pub(crate) use self::words::{lower_case_words, words};

/// Points of evidence that one word was meant in place of another.
type Score = i32;
