//! Where a translation must be less strict than Luban's definitions for the sheets to export.

use std::collections::{BTreeMap, BTreeSet};

use super::definitions::FullName;
use crate::diagnostic::{FileName, Text};

/// Each [`Text`] in it is the finding that called for the concession.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Concessions {
    pub(super) tables: BTreeMap<FullName, TableConcessions>,
    /// By the full name of the field that has the `ref`.
    pub(super) references: BTreeMap<FullName, ReferenceVerdict>,
    /// The files whose enums are written out, and not read from their sheets.
    pub(super) enums_written_out: BTreeSet<FileName>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct TableConcessions {
    pub(super) left_out: Option<Text>,
    /// It has no key and no unique column, and is no singleton.
    pub(super) plain_list: Option<Text>,
    /// Its keys cannot be the names of constants.
    pub(super) has_no_constants: bool,
    /// The titles below others that are no field's.
    pub(super) ignored_titles: BTreeSet<String>,
    pub(super) columns: BTreeMap<String, ColumnFallback>,
    /// By the condition of the rule.
    pub(super) checks: BTreeMap<String, CheckFallback>,
}

#[derive(Clone, PartialEq)]
pub(super) enum ColumnFallback {
    AsText(Text),
    LeftOut(Text),
}

#[derive(Clone, PartialEq)]
pub(super) enum CheckFallback {
    Warning(Text),
    LeftOut(Text),
}

/// What is known of a `ref` in a column that had an error. A finding names only the column, and
/// one column may hold several.
#[derive(Clone, PartialEq)]
pub(super) enum ReferenceVerdict {
    /// It is checked by a rule, which shows whether it is the one that fails.
    Suspected(Text),
    /// Another in its column was the one, so it is a reference again.
    Cleared,
    Failed,
    /// It cannot be a reference, whatever the sheets hold.
    Unfit(Text),
}

impl Concessions {
    pub(super) fn table_mut(&mut self, name: &FullName) -> &mut TableConcessions {
        self.tables.entry(name.clone()).or_default()
    }
}
