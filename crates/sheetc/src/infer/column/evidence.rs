//! All that speaks for a column's type: its header, the row of types and its cells.

use super::header_hint::HeaderHint;
use super::number_habits::NumberHabits;
use super::profile::ValueProfile;
use super::stated_type::StatedType;
use crate::diagnostic::Col;
use crate::infer::hypothesis::{PlainColumn, is_vacant};
use crate::infer::sheet_table::SheetTable;
use crate::notation::number::Mark;
use crate::sheet::Cell;

pub(super) struct ColumnEvidence<'a> {
    pub(super) sheet: &'a SheetTable,
    pub(super) column: &'a PlainColumn,
    pub(super) header: &'a str,
    pub(super) hint: HeaderHint,
    pub(super) cols: &'a [Col],
    pub(super) stated: StatedType,
    pub(super) profile: &'a ValueProfile,
    /// Those of the whole table.
    pub(super) habits: NumberHabits,
}

impl<'a> ColumnEvidence<'a> {
    pub(super) fn gather(
        sheet: &'a SheetTable,
        column: &'a PlainColumn,
        profile: &'a ValueProfile,
        habits: NumberHabits,
    ) -> Self {
        // The type over a cell that is taken apart, or over several cells, is that of the whole.
        let stated = if column.role.may_hold_lists() {
            sheet.stated_type(column.cols[0])
        } else {
            None
        };
        Self {
            sheet,
            column,
            header: &column.header,
            hint: HeaderHint::of(&column.header),
            cols: &column.cols,
            stated: stated.as_deref().map(StatedType::read).unwrap_or_default(),
            profile,
            habits,
        }
    }

    /// How many cells are numbers under the table's decimal mark. Under a point, `1,5` is none.
    pub(super) fn numbers(&self) -> usize {
        match self.habits.mark {
            Mark::Point => self.profile.numbers() - self.profile.commas,
            Mark::Comma => self.profile.numbers(),
        }
    }

    /// The cells that are neither blank nor a marker for "empty".
    pub(super) fn filled_cells(&self) -> impl Iterator<Item = Cell<'a>> {
        self.column
            .rows
            .cells(self.cols)
            .filter(|cell| !is_vacant(*cell, &self.profile.nulls))
    }

    /// Whether there are rows, and yet nothing to tell the type by.
    pub(super) fn is_always_empty(&self) -> bool {
        let has_rows = self.column.rows.len() > 0;
        has_rows && self.profile.filled() == 0 && self.stated.scalar.is_none()
    }
}
