//! Findings to edits of the sheets. This stage knows nothing of file formats or of the terminal.
//!
//! A finding's suggestion is a `replacement`. The replacements in one cell make a `plan` for its
//! new text, which `edit` carries out on a `draft` of the file. The drafts are checked again in
//! `rounds` until nothing more can be fixed. Only then is each file written, once.

mod cell_parts;
mod change;
mod draft;
mod options;
mod plan;
mod replacement;
mod rounds;
pub(crate) mod wording;

pub(crate) use self::options::{FixOptions, FixScope, WriteMode};
pub(crate) use self::rounds::{FixOutcome, run};
