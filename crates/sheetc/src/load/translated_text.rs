//! What a row holds in one of its table's `languages`.

use super::catalog::LoadedCatalog;
use super::store::{RowId, Slot, Value};
use crate::schema::LanguageColumn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TranslatedText<'a> {
    /// It could not be read, and that has been reported.
    Invalid,
    Empty,
    Filled(&'a str),
}

impl<'a> TranslatedText<'a> {
    pub(crate) fn of(catalog: &'a LoadedCatalog, row: RowId, language: &LanguageColumn) -> Self {
        Self::in_slot(catalog.slot(row, language.column))
    }

    fn in_slot(slot: Slot<'a>) -> Self {
        match slot.get() {
            Value::Option(Some(inner)) => Self::in_slot(inner),
            Value::Option(None) | Value::Text("") => Self::Empty,
            Value::Text(text) => Self::Filled(text),
            _ => Self::Invalid,
        }
    }

    pub(crate) fn filled(self) -> Option<&'a str> {
        match self {
            Self::Filled(text) => Some(text),
            Self::Invalid | Self::Empty => None,
        }
    }
}
