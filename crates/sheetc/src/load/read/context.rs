//! Where a value is being read, and under whose settings.

use super::convention::Conventions;
use crate::diagnostic::Col;
use crate::load::marks::is_clear;
use crate::notation::number::Mark;
use crate::notation::time::DayOrder;
use crate::schema::{Blank, Field, Layout, Separator, Stated, Type, VariantId};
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
    separators: &'a [Separator],
    separators_stated_by: StatedBy,
    /// The separator that the struct or union at this level declares for itself.
    own_separator: &'a [String],
    /// The field's `default`, unless this is only an element of the field's value.
    pub(super) default: Option<&'a Stated>,
    pub(super) flow: bool,
    pub(super) blank: Blank,
    /// Whether `(clear)` counts as empty.
    pub(super) is_in_overlay: bool,
    /// The decimal mark, if that is not for the sheet to show.
    pub(super) decimal: Option<Mark>,
    /// The order of day and month, if that is not for the sheet to show.
    pub(super) dates: Option<DayOrder>,
    pub(super) conventions: &'a Conventions<'a>,
}

/// A type's own separator comes before the layout's, and after a field's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StatedBy {
    Layout,
    Field,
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
            separators_stated_by: StatedBy::Layout,
            own_separator: &[],
            default: None,
            flow: layout.flow,
            blank: layout.blank,
            is_in_overlay: false,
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
        self.default = field.default.as_ref();
        self.flow = field.flow.unwrap_or(self.flow);
        if let Some(nulls) = &field.nulls {
            self.nulls = nulls;
        }
        if !field.separators.is_empty() {
            self.separators = &field.separators;
            self.separators_stated_by = StatedBy::Field;
        }
        self
    }

    /// The context in which a value of this type is taken apart.
    pub(super) fn for_type(self, ty: &'a Type) -> Self {
        Self {
            own_separator: ty.written().own_separator(),
            ..self
        }
    }

    /// The context of the pieces of the cell that is here.
    pub(super) fn inside(mut self) -> Self {
        if self.commas_separate() {
            self.decimal = Some(Mark::Point);
        }
        self.inside_unsplit()
    }

    /// The context of the parts of a value that were not cut out of one text.
    pub(super) fn inside_unsplit(mut self) -> Self {
        self.separators = self.separators.get(1..).unwrap_or_default();
        self.own_separator = &[];
        self.default = None;
        self
    }

    /// The context of a `default`, which has a decimal point and no `flow` whatever the sheet has.
    pub(super) fn in_project_file(mut self) -> Self {
        self.flow = false;
        self.decimal = Some(Mark::Point);
        self
    }

    /// The signs that separate at this level, if any are stated.
    pub(super) fn separator(&self) -> &'a [String] {
        let of_level = self
            .separators
            .first()
            .map_or(&[][..], |level| &level.signs);
        let level_wins = self.separators_stated_by == StatedBy::Field && !of_level.is_empty();
        if level_wins || self.own_separator.is_empty() {
            of_level
        } else {
            self.own_separator
        }
    }

    pub(super) fn commas_separate(&self) -> bool {
        let signs = self.separator();
        signs.is_empty() || signs.iter().any(|sign| sign == ",")
    }

    /// Whether a cell is blank or holds one of the `nulls`.
    #[inline]
    pub(super) fn is_empty(&self, cell: Cell<'_>, ty: &Type) -> bool {
        cell.is_blank()
            || (!self.nulls.is_empty() && self.is_null(cell.shown().trim(), ty))
            || (self.is_in_overlay && is_clear(cell))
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
            Type::Choice(choice) if self.field.nulls.is_none() && choice.is_union() => {
                !choice.selector.spellings.contains_key(text)
            }
            _ => true,
        }
    }
}
