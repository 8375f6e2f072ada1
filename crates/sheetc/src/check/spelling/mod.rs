//! `spelling`: a word in a header, or in a name in the project file, looks misspelt.
//!
//! A mistake is reported once: at its header if one has it, and otherwise in the project file.

mod names;
mod own_words;
mod series;
mod siblings;

use std::collections::HashSet;

use self::names::{JudgedName, NamePlace, declared_names, headers, member_names};
use self::series::odd_members;
use self::siblings::odd_siblings;
use super::confidence::with_confidence;
use super::input::CheckInput;
use crate::diagnostic::facts::spelling::MisspeltName;
use crate::diagnostic::{Finding, Location};
use crate::load::LoadedCatalog;
use crate::schema::{Field, TableId};
use crate::spell::{Confidence, Correction, Speller, lower_case_words};

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let schema = &catalog.schema;
    let headers = headers(catalog);
    // Inferred columns only repeat the headers, but a table's name still shows the project's words.
    let declared = if schema.inferred {
        Vec::new()
    } else {
        declared_names(schema)
    };
    let table_names = schema.tables.iter().map(|table| &*table.item.name);
    let names = headers.iter().chain(&declared).map(|name| &*name.text);
    let speller = Speller::new(names.chain(table_names), &schema.words);

    let mut reported = ReportedMistakes::default();
    let mut mistakes = Vec::new();
    let mut odd_members = odd_members(&headers, &schema.words);
    let mut odd_siblings = odd_siblings(&headers, &schema.words);
    for (at, header) in headers.iter().enumerate() {
        let corrections = [
            odd_siblings.remove(&at),
            speller.correct(&header.text),
            odd_members.remove(&at),
        ];
        let corrections = corrections.into_iter().flatten();
        if let Some(correction) = corrections.max_by_key(|correction| correction.confidence)
            && reported.add_header(header, &correction.misspelt)
        {
            mistakes.push((header, correction));
        }
    }
    if schema.inferred {
        doubt_own_words(catalog, &headers, &mut mistakes);
    }
    for name in &declared {
        if let Some(correction) = speller.correct(&name.text)
            && let NamePlace::ProjectFile(at) = name.place
            && reported.add_declaration(at, &correction.misspelt)
        {
            mistakes.push((name, correction));
        }
    }
    let mistakes = mistakes.into_iter();
    mistakes
        .map(|(name, correction)| finding(name, correction))
        .collect()
}

/// With no project file there is no list of the game's words, so its texts stand in for one.
fn doubt_own_words(
    catalog: &LoadedCatalog,
    headers: &[JudgedName<'_>],
    mistakes: &mut [(&JudgedName<'_>, Correction)],
) {
    let corrections = mistakes.iter().map(|(_, correction)| correction);
    let sure = corrections.filter(|correction| correction.confidence == Confidence::Sure);
    let misspelt: Vec<String> = sure.flat_map(|it| it.misspelt.clone()).collect();
    let suspects = misspelt.iter().map(String::as_str).collect();
    let headers: HashSet<&str> = headers.iter().map(|header| &*header.text).collect();
    let own = own_words::among(catalog, &suspects, &headers);
    if own.is_empty() {
        return;
    }
    let header_words: HashSet<String> = headers.into_iter().flat_map(lower_case_words).collect();
    for (_, correction) in mistakes {
        // Where other headers have the right spelling, the texts only share the mistake.
        let meant = lower_case_words(&correction.name);
        let has_precedent = meant.iter().all(|word| header_words.contains(word));
        if has_precedent || own_words::is_no_coinage(correction) {
            continue;
        }
        if correction
            .misspelt
            .iter()
            .all(|word| own.contains(word.as_str()))
        {
            correction.confidence = Confidence::Doubtful;
        }
    }
}

fn finding(name: &JudgedName<'_>, correction: Correction) -> Finding {
    let fact = MisspeltName {
        name: name.text.trim().to_owned(),
        words: correction.misspelt,
    };
    let mut finding = Finding::new(fact, name.place.locate())
        .with_value(&name.text)
        .suggesting(Some(correction.name));
    finding.table = name.table.map(|table| table.path.clone());
    finding.column = name.column.map(|column| column.name.clone());
    with_confidence(finding, correction.confidence)
}

/// The mistakes that have a finding. Each `add` says whether its mistake is new.
#[derive(Default)]
struct ReportedMistakes<'a> {
    in_headers: HashSet<HeaderMistake>,
    /// Each place in the project file, with the singular of a word that is misspelt there.
    in_project_file: HashSet<(&'a Location, String)>,
}

#[derive(PartialEq, Eq, Hash)]
struct HeaderMistake {
    table: Option<TableId>,
    /// What `rewrad1` and `rewrad2` share: their column or, if none reads them, their letters.
    group: String,
    words: Vec<String>,
}

impl<'a> ReportedMistakes<'a> {
    fn add_header(&mut self, header: &JudgedName<'a>, words: &[String]) -> bool {
        let group = match header.column {
            Some(column) => {
                self.add_column(column, words);
                column.name.to_string()
            }
            None => lower_case_words(&header.text).concat(),
        };
        self.in_headers.insert(HeaderMistake {
            table: header.table.map(|table| table.id),
            group,
            words: words.to_vec(),
        })
    }

    /// A header is spelt as its column is, or as a field or a variant of the column's type.
    fn add_column(&mut self, column: &'a Field, words: &[String]) {
        self.add_declaration(&column.at, words);
        for member in column.ty.all().into_iter().flat_map(member_names) {
            self.add_declaration(member.at, words);
        }
    }

    fn add_declaration(&mut self, at: &'a Location, words: &[String]) -> bool {
        let mut is_new = false;
        for word in words {
            // A list called `rewrads` shares its mistake with the headers `rewrad1` and `rewrad2`.
            let singular = word.trim_end_matches('s').to_owned();
            is_new |= self.in_project_file.insert((at, singular));
        }
        is_new
    }
}
