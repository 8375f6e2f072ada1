//! The schema of a whole project, and how its tables relate.

use std::collections::BTreeMap;

use super::item::{Stated, TableId};
use super::output::Output;
use super::table::{Referrer, Table};
use super::types::{Field, Type};
use crate::diagnostic::{FileName, Rule, Severity};
use crate::schema::source_text::SourceText;

#[derive(Debug, Default)]
pub(crate) struct Schema {
    pub(crate) tables: Vec<Table>,
    /// The enums and then the structs, in the order declared.
    pub(crate) types: Vec<Type>,
    /// The crate that holds everything, and then each target's.
    pub(crate) outputs: Vec<Output>,
    /// The level of each rule that `[lints]` names; `None` is off.
    pub(crate) lints: BTreeMap<Rule, Option<Severity>>,
    /// Words that the project declares to be spelt correctly.
    pub(crate) words: Vec<String>,
    /// The main project file, and then those that it includes.
    pub(crate) files: Vec<SourceText>,
    /// The paths and globs of `include`, from the project's folder.
    pub(crate) includes: Vec<FileName>,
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
    pub(in crate::schema) fn descends_from(&self, id: TableId, ancestor: TableId) -> bool {
        self.lineage(id).any(|table| table.id == ancestor)
    }

    /// The accessors that the `backref`s of columns put on this table.
    pub(crate) fn backrefs(&self, id: TableId) -> Vec<Backref<'_>> {
        let mut backrefs = Vec::new();
        for table in &self.tables {
            for (column, field) in table.own_fields() {
                if let Some(name) = &field.backref
                    && self.can_refer_to(field, id)
                {
                    let table = table.id;
                    let referrer = Referrer { table, column };
                    backrefs.push(Backref { name, referrer });
                }
            }
        }
        backrefs
    }

    fn can_refer_to(&self, field: &Field, id: TableId) -> bool {
        let mut destinations = field.ty.destinations();
        destinations.any(|destination| self.descends_from(id, destination.table))
    }
}
