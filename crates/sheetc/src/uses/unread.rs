//! The places that may name a row, and could not be read.

use super::catalogs::Catalogs;
use super::leaves::leaves;
use super::places::{referring_columns, typed_in};
use super::target::Target;
use crate::diagnostic::{Location, Rule, Severity};
use crate::load::{LoadedCatalog, RecordColumn};
use crate::pipeline::Analysis;
use crate::schema::{FieldId, Table};
use crate::sheet::Cell;

/// After one of these, a table may lack rows.
const RULES_THAT_LOSE_ROWS: [Rule; 5] = [
    Rule::UnreadableFile,
    Rule::MalformedCsv,
    Rule::LimitExceeded,
    Rule::MissingSheet,
    Rule::MissingColumn,
];

pub(crate) fn unread_places(
    analysis: &Analysis,
    catalogs: &Catalogs,
    target: &Target<'_>,
) -> Vec<Location> {
    let mut places = Vec::new();
    for catalog in catalogs.iter() {
        let columns = referring_columns(catalog, target);
        for &(table, column) in &columns {
            places.extend(unread_cells(catalog, table, column, target));
        }
        let referring = columns.iter().map(|(table, _)| table.id);
        for table in referring.chain(target.tables()) {
            if !catalog.data(table).complete {
                places.extend(unread_sheets(analysis, catalog.schema.table(table)));
            }
        }
    }
    places.sort();
    places.dedup();
    places
}

fn unread_sheets(analysis: &Analysis, table: &Table) -> Vec<Location> {
    let lineage = Vec::from_iter(analysis.catalog.schema.lineage(table.id));
    let findings = analysis.findings.iter().filter(|finding| {
        finding.severity == Severity::Error
            && RULES_THAT_LOSE_ROWS.contains(&finding.rule)
            && (lineage.iter()).any(|it| finding.table.as_ref() == Some(&it.path))
    });
    findings.map(|finding| finding.location.clone()).collect()
}

fn unread_cells(
    catalog: &LoadedCatalog,
    table: &Table,
    column: FieldId,
    target: &Target<'_>,
) -> Vec<Location> {
    let mut cells = Vec::new();
    for row in catalog.rows(table.id) {
        let leaves = leaves(catalog.slot(row, column));
        if let Some(invalid) = leaves.iter().find(|leaf| !leaf.is_valid())
            && let Some(place) = typed_in(catalog, row, column, *invalid)
            && !leaves.iter().any(|leaf| is_part(&leaf.to_string(), target))
        {
            cells.extend(cells_with_key(place, target));
        }
    }
    cells
}

fn is_part(text: &str, target: &Target<'_>) -> bool {
    target.key.parts().iter().any(|part| part == text)
}

fn cells_with_key(place: RecordColumn<'_>, target: &Target<'_>) -> Vec<Location> {
    let region = &place.part.region;
    let cols = place.part.cols(place.column);
    // In a shifted row, the column's value is under another header.
    let is_shifted = region.is_shifted(place.record);
    let mut found = Vec::new();
    for row in region.rows_in(place.record) {
        for (col, cell) in row.filled() {
            if (is_shifted || cols.contains(&col)) && may_hold_key(cell, target) {
                found.push(row.locate(col));
            }
        }
    }
    found
}

fn may_hold_key(cell: Cell<'_>, target: &Target<'_>) -> bool {
    let text = cell.shown();
    let mut parts = target.key.parts().iter();
    cell == Cell::Uncalculated || parts.any(|part| has_word(&text, part))
}

/// Whether `word` stands in `text` other than as a part of a longer word.
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_in_word) && !text[at + word.len()..].starts_with(is_in_word)
    })
}
