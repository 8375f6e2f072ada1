//! A value of the catalog, together with the row and the column that hold it.

use std::borrow::Cow;

use crate::diagnostic::Location;
use crate::load::{LoadedCatalog, Origin, RowId, Slot, Value};
use crate::notation::exact::Number;
use crate::schema::{FieldId, Header, Type};

const SECONDS_PER_DAY: i128 = 24 * 60 * 60;

/// All of a row's column, or one element or field inside it.
#[derive(Clone, Copy)]
pub(super) struct RowValue<'a> {
    pub(super) row: RowId,
    pub(super) column: FieldId,
    pub(super) slot: Slot<'a>,
}

impl<'a> RowValue<'a> {
    /// All of a row's column.
    #[inline]
    pub(super) fn of(catalog: &'a LoadedCatalog, row: RowId, column: FieldId) -> Self {
        let slot = catalog.slot(row, column);
        Self { row, column, slot }
    }

    /// A value inside this one.
    #[inline]
    pub(super) fn part(self, slot: Slot<'a>) -> Self {
        Self { slot, ..self }
    }

    /// What an `Option` holds, or the value itself.
    #[inline]
    pub(super) fn without_option(self) -> Self {
        match self.slot.get() {
            Value::Option(Some(inner)) => self.part(inner),
            _ => self,
        }
    }

    /// The cell from which it was read.
    pub(super) fn location(self, catalog: &LoadedCatalog) -> Location {
        catalog.locate(self.row, self.slot.origin())
    }

    /// Its cell in its record, if it has one.
    fn cell(self) -> Option<Origin> {
        self.slot.origin().filter(|origin| !origin.col.is_name())
    }

    /// All that its cell shows.
    pub(super) fn cell_text(self, catalog: &LoadedCatalog) -> Option<Cow<'_, str>> {
        Some(catalog.cell(self.row, self.cell()?)?.shown())
    }

    /// The header above its cell.
    pub(super) fn header_text(self, catalog: &LoadedCatalog) -> Option<Cow<'_, str>> {
        let (part, _) = catalog.record_of(self.row, self.slot)?;
        let header = part.header_over(self.cell()?.col)?;
        Some(Cow::Borrowed(&header.typed))
    }

    /// Whether it is a column's whole list or map, for which no one header stands.
    pub(super) fn is_spread_list(self, catalog: &LoadedCatalog) -> bool {
        let column = catalog.schema.table(self.row.table).column(self.column);
        let ty = self.slot.ty.required();
        if !matches!(ty, Type::List(..)) || !std::ptr::eq(ty, column.ty.required()) {
            return false;
        }
        let row = catalog.record_of(self.row, self.slot);
        !matches!(column.header, Header::One(_))
            || row.is_some_and(|(part, _)| part.cols(self.column).len() > 1)
    }

    pub(super) fn has_blank_cell(self, catalog: &LoadedCatalog) -> bool {
        let origin = self.cell();
        let cell = origin.and_then(|origin| catalog.cell(self.row, origin));
        cell.is_some_and(|cell| cell.is_blank())
    }
}

/// A value as bounds and rules compare it. Dates and durations count in seconds.
#[inline]
pub(super) fn number_of(value: Value<'_>) -> Option<Number> {
    Some(match value {
        Value::Int(number) => Number::whole(number),
        Value::Float(number) => Number::Float(number),
        Value::Decimal(number) => Number::millionths(number.millionths()),
        Value::Duration(millis) => Number::seconds(millis),
        Value::DateTime(moment) => Number::seconds(moment.unix_millis()),
        Value::Date(date) => Number::whole(i128::from(date.unix_days()) * SECONDS_PER_DAY),
        _ => return None,
    })
}
