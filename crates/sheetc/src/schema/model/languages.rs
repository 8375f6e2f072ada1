//! A table's `languages`: the columns that hold one text in several languages.

use super::item::FieldId;
use crate::schema::language_name::LanguageCode;

#[derive(Clone, Debug)]
pub(crate) struct Languages {
    /// What the others are translated from, and fall back to.
    pub(crate) source: LanguageColumn,
    pub(crate) translations: Vec<LanguageColumn>,
}

#[derive(Clone, Debug)]
pub(crate) struct LanguageColumn {
    pub(crate) code: LanguageCode,
    pub(crate) column: FieldId,
}

impl Languages {
    /// The enum of all languages, which generated code has at its root.
    pub(crate) const TYPE_NAME: &str = "TextLanguage";
    /// The method that gives a row's text in a language.
    pub(crate) const METHOD_NAME: &str = "in_language";

    /// The source, and then the translations.
    pub(crate) fn all(&self) -> impl Iterator<Item = &LanguageColumn> {
        std::iter::once(&self.source).chain(&self.translations)
    }
}
