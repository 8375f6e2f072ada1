//! `translation`: a text has no translation, or one with other placeholders or markup.

mod difference;
mod placeholders;

use rayon::prelude::*;

use self::difference::Difference;
use super::input::CheckInput;
use crate::diagnostic::facts::translation::TranslationFault;
use crate::diagnostic::{Finding, Location, Relation, Severity};
use crate::load::{LoadedCatalog, RowId, TranslatedText};
use crate::schema::{LanguageColumn, Table};

/// So many missing translations are listed even where they are most of their column.
const MOST_ALWAYS_LISTED: usize = 16;
/// More missing translations than this are work that is yet to be done, however many are there.
const MOST_LISTED: usize = 1_000;

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let mut columns = Vec::new();
    for table in catalog.concrete() {
        let Some(languages) = &table.languages else {
            continue;
        };
        columns.extend(
            languages
                .translations
                .iter()
                .map(|language| TranslatedColumn {
                    catalog,
                    table,
                    source: &languages.source,
                    language,
                }),
        );
    }
    columns
        .par_iter()
        .flat_map_iter(TranslatedColumn::check)
        .collect()
}

struct TranslatedColumn<'a> {
    catalog: &'a LoadedCatalog,
    table: &'a Table,
    source: &'a LanguageColumn,
    language: &'a LanguageColumn,
}

/// A row that has a text in the source language.
struct Original<'a> {
    row: RowId,
    text: &'a str,
}

impl TranslatedColumn<'_> {
    fn check(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut untranslated = Vec::new();
        let mut total = 0;
        for row in self.catalog.rows(self.table.id) {
            let Some(text) = TranslatedText::of(self.catalog, row, self.source).filled() else {
                continue;
            };
            let original = Original { row, text };
            total += 1;
            match TranslatedText::of(self.catalog, row, self.language) {
                TranslatedText::Invalid => {}
                TranslatedText::Empty => untranslated.push(original),
                TranslatedText::Filled(text) => findings.extend(self.compare(&original, text)),
            }
        }
        let missing = self.missing(&untranslated, total).into_iter();
        findings.extend(missing.map(|finding| self.note_if_inferred(finding)));
        findings
    }

    fn compare(&self, original: &Original<'_>, translation: &str) -> Option<Finding> {
        let difference = Difference::between(original.text, translation)?;
        let fact = TranslationFault::Placeholders {
            source: self.table.column(self.source.column).name.clone(),
            missing: difference.missing,
            extra: difference.extra,
        };
        let source_cell = self.catalog.locate_column(original.row, self.source.column);
        let finding = self
            .finding(fact, self.cell(original.row))
            .with_value(translation)
            .with_related(source_cell, Relation::SourceText);
        if difference.is_plain_fault {
            return Some(finding);
        }
        Some(self.note_if_inferred(finding))
    }

    fn missing(&self, untranslated: &[Original<'_>], total: usize) -> Vec<Finding> {
        let column = &self.table.column(self.language.column).name;
        let missing = untranslated.len();
        let is_mostly_missing = missing > MOST_ALWAYS_LISTED && missing > total / 2;
        if is_mostly_missing || missing > MOST_LISTED {
            let fact = TranslationFault::ManyMissing {
                column: column.clone(),
                missing,
                total,
            };
            return vec![self.finding(fact, self.header(untranslated[0].row))];
        }
        let mut findings = Vec::new();
        for original in untranslated {
            let fact = TranslationFault::Missing {
                column: column.clone(),
                original: original.text.to_owned(),
            };
            findings.push(self.finding(fact, self.cell(original.row)));
        }
        findings
    }

    fn cell(&self, row: RowId) -> Location {
        self.catalog.locate_column(row, self.language.column)
    }

    /// The column's header in a row's sheet, or else its declaration. Neither has a key, so a
    /// baseline goes on knowing the finding while rows are translated.
    fn header(&self, row: RowId) -> Location {
        let column = self.language.column;
        let header = self.catalog.locate_header(row, column);
        header.unwrap_or_else(|| self.table.column(column).at.clone())
    }

    fn finding(&self, fact: TranslationFault, at: Location) -> Finding {
        Finding::new(fact, at)
            .in_table(&self.table.path)
            .in_column(&self.table.column(self.language.column).name)
    }

    /// With no project file, nobody asked for this check.
    fn note_if_inferred(&self, finding: Finding) -> Finding {
        if self.catalog.schema.inferred {
            return finding.with_severity(Severity::Note);
        }
        finding
    }
}
