//! How one hypothesis points at another.

/// A table's position among all the inferred tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::infer) struct TablePosition(pub(in crate::infer) usize);

/// A column's position in its table. Memos do not count, and numbered columns count once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::infer) struct ColumnPosition(pub(super) usize);

impl ColumnPosition {
    pub(in crate::infer) const FIRST: Self = Self(0);

    /// The position of the last of some columns.
    pub(in crate::infer) fn last_of<T>(columns: &[T]) -> Self {
        Self(columns.len().saturating_sub(1))
    }
}

/// A column of any table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::infer) struct ColumnPlace {
    pub(in crate::infer) table: TablePosition,
    pub(in crate::infer) column: ColumnPosition,
}

/// An enum's position among all the inferred enums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) struct EnumPosition(pub(in crate::infer) usize);
