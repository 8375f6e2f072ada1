//! Matches a table's columns to a tree of headers. The result is a [`Binding`] for each column.
//!
//! `named` and `numbered` find the headers that a column could mean, `binder` claims them, and
//! `outcome` tries again with misspelt headers put right and reports what is left over.

mod binder;
mod binding;
mod declared;
mod misspelling;
mod named;
mod numbered;
mod outcome;
mod placeholder;
mod score;
mod sheet_headers;

pub(super) use self::binding::{Binding, EntryBinding};
pub(super) use self::declared::spellings;
pub(super) use self::outcome::{TableBindings, bind_table};
