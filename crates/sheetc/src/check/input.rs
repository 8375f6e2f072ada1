//! All that a check may know.

use crate::files::Files;
use crate::load::LoadedCatalog;

#[derive(Clone, Copy)]
pub(super) struct CheckInput<'a> {
    pub(super) catalog: &'a LoadedCatalog,
    /// The project's files, among which assets are looked for.
    pub(super) files: &'a dyn Files,
}
