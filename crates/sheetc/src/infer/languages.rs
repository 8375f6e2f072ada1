//! A table of texts: columns whose headers name languages, such as `KR, EN` or `text_en, text_ko`.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::hypothesis::{ColumnPosition, InferredShape, InferredTable, InferredValue};
use super::names::column_name;
use crate::schema::LanguageName;

/// One header such as `en` may be chance.
const FEWEST_LANGUAGES: usize = 2;
/// Among so many that can only be languages, `it` and `id` are languages too.
const FEWEST_AROUND_AN_AMBIGUOUS_ONE: usize = 3;
/// A first language with fewer texts than this share of the fullest one's is not the source.
const LEAST_SHARE_OF_A_SOURCE: f64 = 0.9;
/// What differs by language without being a translation.
const ASSET_WORDS: &[&str] = &[
    "audio", "file", "font", "icon", "id", "image", "img", "key", "link", "path", "price", "sound",
    "sprite", "url", "voice",
];

struct Candidate {
    position: ColumnPosition,
    name: LanguageName,
}

/// The columns for `languages`, with the source first. There are none in most tables.
pub(super) fn infer(table: &InferredTable) -> Vec<ColumnPosition> {
    let mut by_subject: IndexMap<Vec<String>, Vec<Candidate>> = IndexMap::new();
    for candidate in candidates(table) {
        let subject = candidate.name.subject.clone();
        by_subject.entry(subject).or_default().push(candidate);
    }
    let groups = by_subject
        .values()
        .map(|group| languages_among(table, group));
    let mut groups = groups.filter(|group| group.len() >= FEWEST_LANGUAGES);
    // `languages` is one text. With both `name_en` and `desc_en`, the choice is the programmer's.
    match (groups.next(), groups.next()) {
        (Some(only), None) => with_source_first(table, only),
        _ => Vec::new(),
    }
}

fn candidates(table: &InferredTable) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for field in &table.fields {
        let InferredValue::Cell(position) = field.value else {
            continue;
        };
        let column = table.column(position);
        if column.holds_text()
            && column.shape == InferredShape::Single
            && let Some(name) = LanguageName::parse(&column_name(&field.label))
            && !name
                .subject
                .iter()
                .any(|word| ASSET_WORDS.contains(&word.as_str()))
        {
            candidates.push(Candidate { position, name });
        }
    }
    candidates
}

/// Of some columns with one subject, the first for each language.
fn languages_among(table: &InferredTable, group: &[Candidate]) -> Vec<ColumnPosition> {
    let sure = group.iter().filter(|it| !it.name.is_ambiguous).count();
    let mut codes = HashSet::new();
    let mut positions = Vec::new();
    for Candidate { position, name } in group {
        let is_among_languages = sure >= FEWEST_AROUND_AN_AMBIGUOUS_ONE
            && !positions.is_empty()
            && !table.key_columns().contains(position);
        if (!name.is_ambiguous || is_among_languages) && codes.insert(&name.code) {
            positions.push(*position);
        }
    }
    positions
}

fn with_source_first(
    table: &InferredTable,
    mut columns: Vec<ColumnPosition>,
) -> Vec<ColumnPosition> {
    let counts: Vec<usize> = columns.iter().map(|at| table.ids(*at).count()).collect();
    let fullest = counts.iter().copied().max().unwrap_or(0);
    let least = fullest as f64 * LEAST_SHARE_OF_A_SOURCE;
    let is_full_enough = |count: &usize| *count > 0 && *count as f64 >= least;
    let Some(source) = counts.iter().position(is_full_enough) else {
        return Vec::new();
    };
    columns[..=source].rotate_right(1);
    columns
}
