//! Tables, with their keys, lookups and back references.

use std::sync::Arc;

use super::languages::LanguagesModel;
use super::types::{FieldModel, ModelName};
use crate::schema::{LookupKind, Storage, TableId};

#[derive(Debug)]
pub(crate) struct TableModel {
    pub(crate) id: TableId,
    pub(crate) name: ModelName,
    /// Its name in exports, such as `items.Weapon`.
    pub(crate) path: Arc<str>,
    pub(crate) doc: Option<String>,
    pub(crate) kind: TableKind,
    /// The abstract table that it extends.
    pub(crate) parent: Option<TableId>,
    /// The concrete tables that hold its rows: itself, or its descendants in declared order.
    pub(crate) members: Vec<TableId>,
    pub(crate) row_count: u32,
    /// Its columns, the inherited ones first.
    pub(crate) fields: Vec<FieldModel>,
    /// The columns of its key, if it has one.
    pub(crate) key: Vec<FieldModel>,
    /// Whether each row gets a constant, named after its key.
    pub(crate) has_constants: bool,
    /// The name of the enum that Rust has of its rows. It is in the table's module.
    pub(crate) row_enum: Option<ModelName>,
    pub(crate) lookups: Vec<LookupModel>,
    pub(crate) backrefs: Vec<BackrefModel>,
    /// If an abstract table has them, so has each of its children, which gives the text.
    pub(crate) languages: Option<LanguagesModel>,
    /// The storage that the project file asks for, on the table or else on the output.
    pub(crate) storage: Option<Storage>,
}

#[derive(Debug)]
pub(crate) enum TableKind {
    /// It has rows of its own.
    Concrete,
    /// It has exactly one row of its own.
    Singleton,
    /// Each of its rows is a row of one of the tables that extend it.
    Abstract { children: Vec<TableId> },
}

/// A way to find a table's rows by the values of some columns.
#[derive(Debug)]
pub(crate) struct LookupModel {
    pub(crate) kind: LookupKind,
    pub(crate) fields: Vec<FieldModel>,
}

/// A way from a row to the rows that refer to it.
#[derive(Debug)]
pub(crate) struct BackrefModel {
    pub(crate) name: String,
    /// The table whose rows refer.
    pub(crate) referring_table: TableId,
    /// Their column that holds the references.
    pub(crate) referring_field: FieldModel,
}

impl TableModel {
    pub(crate) fn is_abstract(&self) -> bool {
        matches!(self.kind, TableKind::Abstract { .. })
    }
}
