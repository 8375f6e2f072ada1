//! The sheets of one enum, loaded as a table of texts.

use std::borrow::Cow;

use crate::diagnostic::{Finding, Location};
use crate::load::part::Part;
use crate::load::sources::Sources;
use crate::load::store::{Slot, Value};
use crate::load::table::TableData;
use crate::schema::{EnumSource, FieldId, Item, Table};
use crate::suggest::clean_key;

pub(crate) struct EnumSheet {
    pub(super) source: EnumSource,
    data: TableData,
}

/// A record in the sheets of an enum. It may belong to another enum.
#[derive(Clone, Copy)]
pub(super) struct EnumRow<'a> {
    of: &'a EnumSheet,
    part: &'a Part,
    /// Its position among the records of all those sheets.
    at: u32,
}

impl EnumSheet {
    pub(super) fn load(source: EnumSource, sources: &Sources<'_>) -> (Self, Vec<Finding>) {
        let (data, findings) = TableData::load(&source.table, sources);
        (Self { source, data }, findings)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn source(&self) -> &EnumSource {
        &self.source
    }

    /// The table as which the sheets are read. It is none of the schema's tables.
    pub(crate) fn table(&self) -> &Table {
        &self.source.table
    }

    /// Where that table lies in each sheet.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.data.parts
    }

    pub(super) fn item(&self) -> &Item {
        &self.source.table.item
    }

    /// Whether every sheet, column and cell could be read.
    pub(super) fn is_whole(&self) -> bool {
        let mut rows = self.parts().iter().flat_map(|part| self.rows_in(part));
        self.data.complete && rows.all(EnumRow::is_readable) && self.has_every_column()
    }

    fn has_every_column(&self) -> bool {
        let mut bindings = self.parts().iter().flat_map(|part| &part.bindings);
        bindings.all(|binding| binding.is_complete())
    }

    pub(super) fn rows_in<'a>(&'a self, part: &'a Part) -> impl Iterator<Item = EnumRow<'a>> {
        let positions = (part.first..).take(part.len());
        positions.map(move |at| EnumRow { of: self, part, at })
    }
}

impl<'a> EnumRow<'a> {
    /// The text of a cell as it was typed, unless it is empty or could not be read.
    pub(super) fn text(self, column: FieldId) -> Option<&'a str> {
        let Value::Option(Some(inner)) = self.value(column) else {
            return None;
        };
        match inner.get() {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The text of a cell as its author sees it.
    pub(super) fn name(self, column: FieldId) -> Option<Cow<'a, str>> {
        self.text(column).map(clean_key)
    }

    /// Whether a cell could not be read, which has been reported.
    pub(super) fn is_invalid(self, column: FieldId) -> bool {
        match self.value(column) {
            Value::Option(None) => false,
            _ => self.text(column).is_none(),
        }
    }

    /// Whether it says anything about a variant, and does not only name an enum.
    pub(super) fn describes_variant(self) -> bool {
        let source = &self.of.source;
        let mut columns = source.table.fields().map(|(id, _)| id);
        columns.any(|id| Some(id) != source.owner && self.text(id).is_some())
    }

    pub(super) fn locate(self, column: FieldId) -> Location {
        let col = self.part.bindings[column.0].first_col();
        match (self.of.data.row(self.at), col) {
            (Some((_, row)), Some(col)) => row.locate(col),
            _ => self.sheet(),
        }
    }

    pub(super) fn sheet(self) -> Location {
        self.part.grid().whole()
    }

    fn is_readable(self) -> bool {
        let mut columns = self.of.table().fields();
        columns.all(|(id, _)| !self.is_invalid(id))
    }

    fn value(self, column: FieldId) -> Value<'a> {
        let slot = Slot {
            ty: &self.of.table().column(column).ty,
            values: &self.of.data.columns[column.0],
            at: self.at,
        };
        slot.get()
    }
}
