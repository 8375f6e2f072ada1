//! The names of the members of a table's rows.

use std::collections::HashMap;
use std::sync::Arc;

use super::identifiers::{claim_member, class_scope, member_name};
use crate::emit::identifiers::Scope;
use crate::emit::model::{BackrefModel, FieldModel, TableId, TableModel};

pub(super) const LANGUAGE_METHOD: &str = "InLanguage";
pub(super) const COLUMNS_METHOD: &str = "ReadColumns";
pub(super) const BACKREFS_METHOD: &str = "FindBackrefs";
pub(super) const ROW_METHODS: &[&str] = &[LANGUAGE_METHOD, COLUMNS_METHOD, BACKREFS_METHOD];

/// The properties of a table's rows, the inherited ones too.
#[derive(Clone)]
pub(super) struct RowNames {
    scope: Scope,
    /// By the columns' names.
    columns: HashMap<Arc<str>, String>,
    /// By the referring tables and columns.
    backrefs: HashMap<(TableId, Arc<str>), String>,
}

impl RowNames {
    pub(super) fn new() -> Self {
        Self {
            scope: class_scope(ROW_METHODS),
            columns: HashMap::new(),
            backrefs: HashMap::new(),
        }
    }

    /// Names what a table has beyond its parent.
    pub(super) fn add(&mut self, table: &TableModel, class: &str) {
        let scope = &mut self.scope;
        for field in &table.fields {
            let entry = self.columns.entry(field.name.clone());
            entry.or_insert_with(|| claim_member(scope, class, member_name(&field.code_name)));
        }
        for backref in &table.backrefs {
            let entry = self.backrefs.entry(backref_key(backref));
            entry.or_insert_with(|| claim_member(scope, class, member_name(&backref.name)));
        }
    }

    pub(super) fn column(&self, field: &FieldModel) -> &str {
        &self.columns[&field.name]
    }

    pub(super) fn backref(&self, backref: &BackrefModel) -> &str {
        &self.backrefs[&backref_key(backref)]
    }

    pub(super) fn has_backref(&self, backref: &BackrefModel) -> bool {
        self.backrefs.contains_key(&backref_key(backref))
    }

    pub(super) fn properties(&self) -> impl Iterator<Item = &String> {
        self.columns.values().chain(self.backrefs.values())
    }
}

fn backref_key(backref: &BackrefModel) -> (TableId, Arc<str>) {
    let column = backref.referring_field.name.clone();
    (backref.referring_table, column)
}
