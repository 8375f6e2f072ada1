//! Answers the questions about tables that would otherwise need a look at every one.

use std::collections::HashMap;
use std::sync::Arc;

use super::item::TableId;
use super::table::{Referrer, Table};

#[derive(Debug, Default)]
pub(in crate::schema) struct TableIndex {
    by_name: HashMap<Arc<str>, Vec<TableId>>,
    /// The columns that have a `backref`, by the tables that their types name.
    backrefs: HashMap<TableId, Vec<Referrer>>,
}

impl TableIndex {
    pub(in crate::schema) fn of(tables: &[Table]) -> Self {
        let mut index = Self::default();
        for table in tables {
            let namesakes = index.by_name.entry(table.item.name.clone()).or_default();
            namesakes.push(table.id);
            index.add_backrefs(table);
        }
        index
    }

    fn add_backrefs(&mut self, table: &Table) {
        for (column, field) in table.own_fields() {
            if field.backref.is_none() {
                continue;
            }
            for destination in field.ty.destinations() {
                let referrers = self.backrefs.entry(destination.table).or_default();
                let table = table.id;
                referrers.push(Referrer { table, column });
            }
        }
    }

    /// The tables of this name in any module, in the order declared.
    pub(in crate::schema) fn named(&self, name: &str) -> &[TableId] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The columns with a `backref` that name this very table.
    pub(super) fn backrefs_to(&self, id: TableId) -> &[Referrer] {
        self.backrefs.get(&id).map_or(&[], Vec::as_slice)
    }
}
