//! The schema of a whole project, and how its tables relate.

use std::collections::BTreeMap;

use super::item::{OverlayId, Stated, TableId};
use super::output::Output;
use super::overlay::Overlay;
use super::skip::SkipList;
use super::table::{Referrer, Table};
use super::table_index::TableIndex;
use super::types::Type;
use crate::diagnostic::{FileName, Rule, Severity};
use crate::schema::source_text::SourceText;

#[derive(Debug, Default)]
pub(crate) struct Schema {
    pub(crate) tables: Vec<Table>,
    pub(in crate::schema) table_index: TableIndex,
    /// The enums, the structs and the unions, each in the order declared.
    pub(crate) types: Vec<Type>,
    /// The output that holds everything, and then each target's.
    pub(crate) outputs: Vec<Output>,
    pub(crate) overlays: Vec<Overlay>,
    /// The level of each rule that `[lints]` names; `None` is off.
    pub(crate) lints: BTreeMap<Rule, Option<Severity>>,
    /// Words that the project declares to be spelt correctly.
    pub(crate) words: Vec<String>,
    /// The main project file, and then those that it includes.
    pub(crate) files: Vec<SourceText>,
    /// The paths and globs of `include`, from the project's folder.
    pub(crate) includes: Vec<FileName>,
    pub(crate) skip: SkipList,
    /// Whether it was inferred from the sheets, and so may itself be what is wrong.
    pub(crate) inferred: bool,
}

/// An accessor that leads from a row back to the rows that refer to it.
pub(crate) struct Backref<'a> {
    pub(crate) name: &'a Stated,
    pub(crate) referrer: Referrer,
}

impl Schema {
    pub(crate) fn table(&self, id: TableId) -> &Table {
        &self.tables[id.index()]
    }

    pub(crate) fn overlay(&self, name: &str) -> Option<OverlayId> {
        let mut overlays = self.overlays.iter();
        overlays.position(|it| *it.name == *name).map(OverlayId)
    }

    /// A table and then its ancestors.
    pub(crate) fn lineage(&self, id: TableId) -> impl Iterator<Item = &Table> {
        std::iter::successors(Some(self.table(id)), |table| {
            table.parent.map(|parent| self.table(parent))
        })
    }

    /// Whether a table is in an output. An abstract table that is left out takes its children
    /// along.
    pub(crate) fn is_in(&self, id: TableId, output: &Output) -> bool {
        self.lineage(id)
            .all(|table| table.target_filter.includes(output))
    }

    /// Whether a table is `ancestor`, or extends it by any number of steps.
    pub(crate) fn descends_from(&self, id: TableId, ancestor: TableId) -> bool {
        self.lineage(id).any(|table| table.id == ancestor)
    }

    /// Whether some row can be in both tables.
    pub(in crate::schema) fn share_rows(&self, a: TableId, b: TableId) -> bool {
        let has_rows_in =
            |id, ancestor| self.descends_from(id, ancestor) && !self.table(id).members.is_empty();
        has_rows_in(a, b) || has_rows_in(b, a)
    }

    /// The accessors that the `backref`s of columns put on this table, in the order declared.
    pub(crate) fn backrefs(&self, id: TableId) -> Vec<Backref<'_>> {
        let mut referrers: Vec<Referrer> = Vec::new();
        for table in self.lineage(id) {
            referrers.extend(self.table_index.backrefs_to(table.id));
        }
        referrers.sort_by_key(|referrer| (referrer.table.0, referrer.column.0));
        referrers.dedup();
        let backrefs = referrers.into_iter().filter_map(|referrer| {
            let field = self.table(referrer.table).column(referrer.column);
            let name = field.backref.as_ref()?;
            Some(Backref { name, referrer })
        });
        backrefs.collect()
    }
}
