//! What the sheets have and the project file lacks.
//!
//! [`new_columns`] and [`new_variants`] find those in the findings of a check. [`paste`] gives each
//! finding the line that would declare it, and `apply` writes them, with the new tables, into the
//! project file.

#[cfg(feature = "cli")]
mod apply;
mod new_columns;
mod new_variants;
mod paste;
mod proposed_types;
mod stand_ins;

#[cfg(feature = "cli")]
pub(crate) use self::apply::{Update, state_what_was_inferred};
pub(crate) use self::paste::add_lines_to_paste;
