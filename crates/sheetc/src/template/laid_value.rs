//! A value for which a template lays out headers: a table's column, or a part of one.

use crate::schema::{Field, ListKind, Type};

#[derive(Clone, Copy)]
pub(super) struct LaidValue<'a> {
    pub(super) ty: &'a Type,
    /// The nearest column or struct field, whose bounds and default apply.
    pub(super) field: &'a Field,
    /// Whether its header also takes the headerless columns after it.
    pub(super) spans_columns: bool,
    pub(super) rows: RowUse,
}

/// What a value has to do with the rows of a record that has several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowUse {
    None,
    /// It is a list or a map with a row for each element.
    HasRows,
    /// It is what one row holds of a list.
    Element,
    /// It is the key and the value that one row holds of a map.
    Entry,
}

impl<'a> LaidValue<'a> {
    pub(super) fn of(field: &'a Field) -> Self {
        Self {
            ty: &field.ty,
            field,
            spans_columns: field.spans_columns,
            rows: if field.has_rows {
                RowUse::HasRows
            } else {
                RowUse::None
            },
        }
    }

    /// One of its fields. A map's value is under the bounds of the map.
    pub(super) fn member(self, field: &'a Field) -> Self {
        let mut member = Self::of(field);
        member.spans_columns |= self.spans_columns;
        if self.rows == RowUse::Entry && &*field.name == "value" {
            member.field = self.field;
        }
        member
    }

    /// A value inside it that is no field.
    pub(super) fn part(self, ty: &'a Type) -> Self {
        let rows = RowUse::None;
        Self { ty, rows, ..self }
    }

    /// What it has in one row: an element, or all of it.
    pub(super) fn in_one_row(self) -> Self {
        let (Type::List(kind, ty), RowUse::HasRows) = (self.ty.required(), self.rows) else {
            return self;
        };
        let rows = match kind {
            ListKind::Map => RowUse::Entry,
            _ => RowUse::Element,
        };
        Self { ty, rows, ..self }
    }

    /// Whether each of its fields gets a header even where there is no row left for a band.
    pub(super) fn needs_field_headers(self) -> bool {
        match self.rows {
            RowUse::Entry => true,
            RowUse::Element if !self.spans_columns => true,
            _ => has_field_with_rows(self.ty),
        }
    }
}

pub(super) fn has_field_with_rows(ty: &Type) -> bool {
    let mut fields = ty.all().into_iter().flat_map(Type::declared_fields);
    fields.any(|field| field.has_rows)
}
