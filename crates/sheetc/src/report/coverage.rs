//! How much of the text is there in each language.

use indexmap::IndexMap;
use serde::Serialize;

use crate::load::{LoadedCatalog, TranslatedText};

/// One language, over all the tables that list it.
#[derive(Serialize)]
pub(super) struct Coverage<'a> {
    pub(super) language: &'a str,
    /// How many of the `total` have a text in this language.
    pub(super) translated: usize,
    /// The rows that have a text in their table's source language.
    pub(super) total: usize,
}

impl<'a> Coverage<'a> {
    /// In the order in which the tables first list the languages.
    pub(super) fn by_language(catalog: &'a LoadedCatalog) -> Vec<Self> {
        let mut all: IndexMap<&str, Self> = IndexMap::new();
        for table in catalog.concrete() {
            let Some(languages) = &table.languages else {
                continue;
            };
            let has_text = |row, it| TranslatedText::of(catalog, row, it).filled().is_some();
            let rows = catalog.rows(table.id);
            let originals = rows.filter(|row| has_text(*row, &languages.source));
            for language in languages.all() {
                let code = language.code.as_str();
                let coverage = all.entry(code).or_insert_with(|| Self::empty(code));
                for row in originals.clone() {
                    coverage.total += 1;
                    coverage.translated += usize::from(has_text(row, language));
                }
            }
        }
        all.into_values().collect()
    }

    fn empty(language: &'a str) -> Self {
        Self {
            language,
            translated: 0,
            total: 0,
        }
    }

    /// Rounded down, so that 100 means that nothing is missing.
    pub(super) fn percent(&self) -> usize {
        (self.translated * 100)
            .checked_div(self.total)
            .unwrap_or(100)
    }
}
