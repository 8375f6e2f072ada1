//! One difference between two versions of a project.

use std::sync::Arc;

use crate::diagnostic::Location;
use crate::load::RowId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ChangeKind {
    TableAdded,
    TableRemoved,
    KeyChanged,
    ColumnAdded,
    ColumnRemoved,
    ColumnRetyped,
    TypeAdded,
    TypeRemoved,
    FieldAdded,
    FieldRemoved,
    FieldRetyped,
    VariantAdded,
    VariantRemoved,
    VariantRenumbered,
    RowAdded,
    RowRemoved,
    ValueChanged,
    UnreadCellChanged,
    UnreadRowAdded,
    UnreadRowRemoved,
    UnreadColumnAdded,
    UnreadColumnRemoved,
    UnreadSheetAdded,
    UnreadSheetRemoved,
}

impl ChangeKind {
    /// Whether it is a change to cells that never reach the game.
    pub(super) fn is_unread(self) -> bool {
        matches!(
            self,
            Self::UnreadCellChanged
                | Self::UnreadRowAdded
                | Self::UnreadRowRemoved
                | Self::UnreadColumnAdded
                | Self::UnreadColumnRemoved
                | Self::UnreadSheetAdded
                | Self::UnreadSheetRemoved
        )
    }

    /// Whether saved games and code are sure to survive a change of this kind.
    fn is_harmless(self) -> bool {
        matches!(
            self,
            Self::TableAdded
                | Self::ColumnAdded
                | Self::TypeAdded
                | Self::FieldAdded
                | Self::VariantAdded
                | Self::RowAdded
                | Self::ValueChanged
        )
    }
}

pub(super) struct ProjectChange {
    pub(super) kind: ChangeKind,
    /// Whether it can break saved games or code.
    pub(super) breaking: bool,
    /// The table, enum, struct, union or unused sheet.
    pub(super) owner: Arc<str>,
    /// Whether it is to unread cells of an unused sheet, or of the sheet of an enum.
    pub(super) is_outside_tables: bool,
    /// The column, field or variant.
    pub(super) member: Option<Arc<str>>,
    pub(super) key: Vec<ColumnValue>,
    pub(super) old: Option<String>,
    pub(super) new: Option<String>,
    pub(super) percent: Option<f64>,
    /// The whole of an added or removed row.
    pub(super) values: Vec<ColumnValue>,
    /// The row and its location are on the old side if it was removed, and otherwise on the new.
    pub(super) row: Option<RowId>,
    pub(super) location: Option<Location>,
    pub(super) referrers: Referrers,
}

impl ProjectChange {
    pub(super) fn new(kind: ChangeKind, owner: &Arc<str>) -> Self {
        Self {
            kind,
            breaking: !kind.is_harmless() && !kind.is_unread(),
            owner: owner.clone(),
            is_outside_tables: false,
            member: None,
            key: Vec::new(),
            old: None,
            new: None,
            percent: None,
            values: Vec::new(),
            row: None,
            location: None,
            referrers: Referrers::default(),
        }
    }
}

/// What one row has in a column, as it is shown.
#[derive(PartialEq)]
pub(super) struct ColumnValue {
    pub(super) column: Arc<str>,
    pub(super) value: String,
}

/// The rows that refer to a changed or removed row.
#[derive(Clone, Default)]
pub(super) struct Referrers {
    /// The first few. Every change to the row shares them.
    pub(super) first: Vec<Arc<ReferringRow>>,
    pub(super) count: usize,
}

pub(super) struct ReferringRow {
    pub(super) table: Arc<str>,
    pub(super) column: Arc<str>,
    pub(super) key: Vec<ColumnValue>,
    pub(super) location: Location,
}
