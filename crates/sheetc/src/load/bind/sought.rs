//! A value for which headers are sought: a column, or a part of one.

use crate::schema::{Field, ListKind, Type};

#[derive(Clone, Copy)]
pub(super) struct SoughtValue<'a> {
    pub(super) ty: &'a Type,
    /// Whether its header also takes the headerless columns after it.
    pub(super) spans_columns: bool,
    /// Whether each of its elements has a row of its own.
    has_rows: bool,
    /// Whether it is a map's entry.
    pub(super) is_entry: bool,
}

impl<'a> SoughtValue<'a> {
    /// What is always in one cell, such as a union's tag.
    pub(super) const CELL: Self = Self {
        ty: &Type::Text,
        spans_columns: false,
        has_rows: false,
        is_entry: false,
    };

    pub(super) fn column(column: &'a Field) -> Self {
        Self {
            ty: &column.ty,
            spans_columns: column.spans_columns,
            has_rows: column.has_rows,
            is_entry: false,
        }
    }

    /// One of its fields.
    pub(super) fn field(self, field: &'a Field) -> Self {
        let mut part = self.part(&field.ty);
        part.spans_columns |= field.spans_columns;
        part.has_rows = field.has_rows;
        part
    }

    /// A value inside it.
    pub(super) fn part(self, ty: &'a Type) -> Self {
        Self {
            ty,
            spans_columns: self.spans_columns,
            has_rows: false,
            is_entry: false,
        }
    }

    /// What one of its rows holds, if it has rows.
    pub(super) fn row_element(self) -> Option<Self> {
        match self.ty.required() {
            Type::List(kind, element) if self.has_rows => Some(Self {
                is_entry: *kind == ListKind::Map,
                ..self.part(element)
            }),
            _ => None,
        }
    }
}
