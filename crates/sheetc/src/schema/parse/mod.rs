//! Project files to documents, with every mistake of form reported and not only the first.

mod file;
mod includes;
mod repair;
mod serde_error;

pub(super) use self::file::{ParsedFile, parse_file};
pub(super) use self::includes::{IncludedFiles, parse_includes};
