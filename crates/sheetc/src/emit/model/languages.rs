//! A table's text in several languages, and the one enum that names the languages of all tables.
//!
//! A row's text in a language is that language's column. If the table has no such column, or the
//! row's is absent or empty, it is the source's; and if that is absent too, it is the empty text.

use std::sync::Arc;

use indexmap::IndexSet;

use super::types::{EnumModel, FieldModel, ModelName};
use crate::schema::{LanguageCode, Languages};

#[derive(Debug)]
pub(crate) struct LanguagesModel {
    pub(crate) source: LanguageModel,
    /// Those that the output receives.
    pub(crate) translations: Vec<LanguageModel>,
}

#[derive(Debug)]
pub(crate) struct LanguageModel {
    /// The name of its variant in the enum of languages.
    pub(crate) code: LanguageCode,
    /// A text, or an `Option` of one.
    pub(crate) field: FieldModel,
}

impl LanguagesModel {
    /// What a language makes the method's name of.
    pub(crate) const METHOD_NAME: &str = Languages::METHOD_NAME;

    /// The enum of languages, which is among the definitions if any table has languages.
    pub(crate) fn enum_name() -> ModelName {
        ModelName {
            module: None,
            name: Languages::TYPE_NAME.into(),
        }
    }
}

/// Has a variant for each code, in the order in which the tables first list them.
pub(super) fn language_enum<'m>(
    tables: impl Iterator<Item = &'m LanguagesModel>,
) -> Option<Arc<EnumModel>> {
    let languages = tables.flat_map(|it| std::iter::once(&it.source).chain(&it.translations));
    let codes: IndexSet<&LanguageCode> = languages.map(|language| &language.code).collect();
    if codes.is_empty() {
        return None;
    }
    let enumeration = EnumModel::of_names(
        LanguagesModel::enum_name(),
        "A language of the game's texts. Its name is its code.".to_owned(),
        codes.into_iter().map(ToString::to_string),
    );
    Some(Arc::new(enumeration))
}
