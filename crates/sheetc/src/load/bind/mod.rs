//! Matches a table's columns to a tree of headers. The result is a [`Binding`] for each column.
//!
//! `named` and `numbered` find the headers that a column could mean, `binder` claims them, going
//! down through any `band`. `outcome` tries again with paths shortened and misspelt headers put
//! right, and reports what is left over.

mod band;
mod banded_list;
mod banded_record;
mod binder;
mod binding;
mod cell_names;
mod declared;
mod join;
mod misspelling;
mod misspelt_step;
mod named;
mod numbered;
mod numbered_list;
mod outcome;
mod placeholder;
mod repeated_list;
mod score;
mod sheet_headers;
mod shortening;
mod sought;
mod surplus;
mod tagged;

pub(super) use self::binding::{Binding, EntryBinding, MarkedBinding, RowsBinding, UnionBinding};
pub(super) use self::cell_names::{CellName, NamedCol, cell_names};
pub(super) use self::declared::spellings;
pub(super) use self::join::JoinedCells;
pub(super) use self::outcome::{TableBindings, bind_table};
