//! How a table's plain columns are put together into the values of a record.

use super::doubt::LayoutDoubt;
use super::position::ColumnPosition;

/// What a record, a struct or a variant offers under one name.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::infer) struct InferredField {
    /// The text that it is named after.
    pub(in crate::infer) label: String,
    pub(in crate::infer) header: FieldHeader,
    pub(in crate::infer) value: InferredValue,
    pub(in crate::infer) notation: CellNotation,
    pub(in crate::infer) doubt: Option<LayoutDoubt>,
}

/// How a value with several parts is written in one cell, where that is not the default.
#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::infer) struct CellNotation {
    /// What separates at each level, outermost first.
    pub(in crate::infer) separators: Vec<&'static str>,
    /// The texts that mean "empty" when they fill the whole cell.
    pub(in crate::infer) nulls: Vec<&'static str>,
    /// Whether the parts take the pieces as they come, and empty pieces are skipped.
    pub(in crate::infer) flows: bool,
}

/// How a field's cells are found.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::infer) enum FieldHeader {
    /// Under a header, a band or a path. `{}` stands for a number.
    Named(String),
    /// Under a header, and in the headerless columns after it.
    Spanning(String),
    /// Under the headers of its struct's fields, which have no band over them.
    OfMembers,
    /// Under a header that comes again for each element of its list.
    Repeated(String),
    /// Under the headers of its structs' fields, which come again for each struct.
    OfRepeatedMembers,
    /// Under a union's tag and its numbered values.
    Tagged { tag: String, values: String },
    /// By its place among the other fields.
    Positional,
}

#[derive(Debug, PartialEq, Eq)]
pub(in crate::infer) enum InferredValue {
    /// One cell of a column.
    Cell(ColumnPosition),
    /// A column's cells in one row, of which each keeps its place.
    Array(ColumnPosition),
    /// A column's cells in one row, of which the vacant ones are dropped.
    List(ColumnPosition),
    Struct(Vec<InferredField>),
    /// A struct for each place in the fields' columns, which all have as many cells in a row.
    StructList(Vec<InferredField>),
    Union(Vec<InferredVariant>),
    /// A struct or a union that some rows leave out.
    Optional(Box<InferredValue>),
    /// A list with an element in each row.
    OverRows(Box<InferredValue>),
    /// A list in one cell.
    InCell {
        element: Box<InferredValue>,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub(in crate::infer) struct InferredVariant {
    pub(in crate::infer) name: String,
    pub(in crate::infer) fields: Vec<InferredField>,
}

impl InferredField {
    /// A field that is named after its header.
    pub(in crate::infer) fn under(header: &str, value: InferredValue) -> Self {
        Self::new(header, FieldHeader::Named(header.to_owned()), value)
    }

    pub(in crate::infer) fn new(label: &str, header: FieldHeader, value: InferredValue) -> Self {
        Self {
            label: label.to_owned(),
            header,
            value,
            notation: CellNotation::default(),
            doubt: None,
        }
    }

    pub(in crate::infer) fn written_in(mut self, notation: CellNotation) -> Self {
        self.notation = notation;
        self
    }

    pub(in crate::infer) fn doubted(mut self, doubt: LayoutDoubt) -> Self {
        self.doubt = Some(doubt);
        self
    }
}

impl FieldHeader {
    /// The one header under which all the field's cells lie, if there is one.
    pub(in crate::infer) fn text(&self) -> Option<&str> {
        match self {
            Self::Named(header) | Self::Spanning(header) => Some(header),
            Self::OfMembers
            | Self::Repeated(_)
            | Self::OfRepeatedMembers
            | Self::Tagged { .. }
            | Self::Positional => None,
        }
    }

    /// Whether only the fields of its struct have headers.
    pub(in crate::infer) fn is_of_members(&self) -> bool {
        matches!(self, Self::OfMembers | Self::OfRepeatedMembers)
    }
}

impl InferredValue {
    pub(in crate::infer) fn in_cell(element: Self) -> Self {
        let element = Box::new(element);
        Self::InCell { element }
    }

    /// The column that holds all its cells, unless it has fields.
    pub(in crate::infer) fn column(&self) -> Option<ColumnPosition> {
        match self {
            Self::Cell(position) | Self::Array(position) | Self::List(position) => Some(*position),
            Self::Optional(inner) | Self::OverRows(inner) | Self::InCell { element: inner } => {
                inner.column()
            }
            Self::Struct(_) | Self::StructList(_) | Self::Union(_) => None,
        }
    }

    pub(in crate::infer) fn optional_if(self, is_optional: bool) -> Self {
        if is_optional {
            Self::Optional(Box::new(self))
        } else {
            self
        }
    }
}
