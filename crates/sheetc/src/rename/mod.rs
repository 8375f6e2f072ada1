//! Changes a row's key and every reference to it. This stage knows no file format and no terminal.
//!
//! `new_key` refuses a key that the row cannot have. `change` says which values are to change, and
//! `respell` where each stands in its text. Those edits make a `plan`, which `drafts` carries out in
//! memory. `proof` loads the drafts and compares every value. Only then does `run` write them.

mod change;
mod drafts;
mod new_key;
mod obstacle;
mod plan;
mod proof;
mod remarks;
mod respell;
mod run;
mod toml_value;
pub(crate) mod wording;

pub(crate) use self::run::{Outcome, RenameRequest, run};
