//! Where a value is being read, and under whose settings.

use super::convention::Conventions;
use crate::diagnostic::Col;
use crate::notation::number::Mark;
use crate::notation::time::DayOrder;
use crate::schema::{Field, Layout, Type, VariantId};
use crate::sheet::Cell;

#[derive(Clone, Copy)]
pub(super) struct CellContext<'a> {
    pub(super) col: Col,
    /// The nearest column or struct field.
    pub(super) field: &'a Field,
    /// The variant that decides the field's type, if it has a `by` and that could be read.
    pub(super) selected: Option<VariantId>,
    /// The texts that count as empty.
    pub(super) nulls: &'a [String],
    /// The separators of this level and of those inside it.
    separators: &'a [String],
    /// The decimal mark, if that is not for the sheet to show.
    pub(super) decimal: Option<Mark>,
    /// The order of day and month, if that is not for the sheet to show.
    pub(super) dates: Option<DayOrder>,
    pub(super) conventions: &'a Conventions<'a>,
}

impl<'a> CellContext<'a> {
    /// The context of a column, which is not at any cell yet.
    pub(super) fn new(
        field: &'a Field,
        layout: &'a Layout,
        conventions: &'a Conventions<'a>,
    ) -> Self {
        let of_table = Self {
            col: Col(0),
            field,
            selected: None,
            nulls: &layout.nulls,
            separators: &layout.separators,
            decimal: layout.decimal,
            dates: layout.dates,
            conventions,
        };
        of_table.for_field(field)
    }

    #[inline]
    pub(super) fn at(self, col: Col) -> Self {
        Self { col, ..self }
    }

    #[inline]
    pub(super) fn selecting(self, selected: Option<VariantId>) -> Self {
        Self { selected, ..self }
    }

    /// The context of a field of the record that is here. Its own settings come first.
    pub(super) fn for_field(mut self, field: &'a Field) -> Self {
        self.field = field;
        if let Some(nulls) = &field.nulls {
            self.nulls = nulls;
        }
        if !field.separators.is_empty() {
            self.separators = &field.separators;
        }
        self
    }

    /// The context of the pieces of the cell that is here.
    pub(super) fn inside(mut self) -> Self {
        if self.commas_separate() {
            self.decimal = Some(Mark::Point);
        }
        self.separators = self.separators.get(1..).unwrap_or_default();
        self
    }

    /// The context of a `default`, which has a decimal point whatever the sheet has.
    pub(super) fn in_project_file(mut self) -> Self {
        self.decimal = Some(Mark::Point);
        self
    }

    /// The separator that is stated for this level.
    pub(super) fn separator(&self) -> Option<&'a str> {
        self.separators.first().map(String::as_str)
    }

    pub(super) fn commas_separate(&self) -> bool {
        self.separator().is_none_or(|separator| separator == ",")
    }

    /// Whether a cell is blank or holds one of the `nulls`.
    #[inline]
    pub(super) fn is_empty(&self, cell: Cell<'_>, ty: &Type) -> bool {
        cell.is_blank() || (!self.nulls.is_empty() && self.is_null(cell.shown().trim(), ty))
    }

    fn is_null(&self, text: &str, ty: &Type) -> bool {
        if !self.nulls.iter().any(|null| null == text) {
            return false;
        }
        // `None` may be a marker in most columns and a true variant in this one.
        match ty.written() {
            Type::Enum(definition) if self.field.nulls.is_none() => {
                !definition.spellings.contains_key(text)
            }
            _ => true,
        }
    }
}
