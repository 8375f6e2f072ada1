//! Finds misspelt words in names, from word lists and from the other names of a project.
//!
//! A word that is not plain English has two explanations. It is a slip for a likely word (`slips`,
//! `candidates`), or it was meant as typed (`readings`), which is the likelier the more the
//! project's other names are written that way (`habits`). `speller` weighs one against the other.

mod candidates;
mod habits;
mod letters;
mod lists;
mod morphology;
mod parts;
mod readings;
mod romanised;
mod slips;
mod speller;
mod vocabulary;
mod words;

pub(crate) use self::lists::{is_listed, is_well_known};
pub(crate) use self::readings::strangeness;
pub(crate) use self::slips::Slip;
pub(crate) use self::speller::{Confidence, Correction, Speller};
pub(crate) use self::words::{lower_case_words, words};

/// How unlikely something is: each bit halves its chance, so the costs of independent things add.
pub(crate) type Bits = f32;

/// The cost of what cannot be.
const IMPOSSIBLE: Bits = Bits::INFINITY;
