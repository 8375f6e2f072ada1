//! The few texts in a column of numbers, which are likely to be typos.

use std::collections::HashSet;

use super::evidence::ColumnEvidence;
use super::stray_kind::StrayKind;
use crate::diagnostic::facts::text_among_numbers::TextAmongNumbers;
use crate::diagnostic::{Col, Finding, Severity};
use crate::infer::hypothesis::{InferredScalar, is_vacant};
use crate::notation::number::{self, Mark, Reading};
use crate::sheet::{Cell, Row};
use crate::suggest::loose;

/// Fewer numbers than this do not show that a column is meant for numbers.
const FEWEST_NUMBERS: usize = 4;
/// Where more than one value in this many is text, the column is mixed on purpose.
const VALUES_TO_A_STRAY: usize = 5;
/// A column of any length may have this many typos.
const STRAYS_IN_ANY_COLUMN: usize = 3;
/// A long column may have one more for every so many values.
const VALUES_TO_A_FURTHER_STRAY: usize = 50;

/// The headers under which a list of settings mixes words and numbers on purpose.
const SETTING_HEADERS: &[&str] = &["value", "val", "값"];

/// So many words in one column, or in so many columns of a table, are typed on purpose.
const FEWEST_WORDS_OF_A_HABIT: usize = 3;

/// A text in a column of numbers.
pub(super) struct Stray {
    pub(super) finding: Finding,
    text: String,
    kind: StrayKind,
    col: Col,
    row: u32,
    /// Whether the row of types asks for a number there.
    breaks_stated_type: bool,
}

/// The findings for all the strays of a table. Those that are typed by habit are only notes.
pub(super) fn findings(by_column: Vec<Vec<Stray>>) -> Vec<Finding> {
    let has_labels = has_labels_among_numbers(&by_column);
    let mut findings = Vec::new();
    for strays in by_column {
        let is_habit = has_labels || mixes_by_habit(&strays);
        for mut stray in strays {
            let is_meant = match stray.kind {
                StrayKind::MistypedNumber => false,
                StrayKind::Marker => true,
                StrayKind::Other => is_habit,
            };
            if is_meant && !stray.breaks_stated_type {
                stray.finding.severity = Severity::Note;
            }
            findings.push(stray.finding);
        }
    }
    findings
}

/// Whether a column has several words, or one word twice.
fn mixes_by_habit(strays: &[Stray]) -> bool {
    let texts: HashSet<&str> = words(strays).map(|stray| stray.text.as_str()).collect();
    let count = words(strays).count();
    count >= FEWEST_WORDS_OF_A_HABIT || texts.len() < count
}

/// Whether words are strewn over a table, as the captions of a sheet of calculations are.
fn has_labels_among_numbers(by_column: &[Vec<Stray>]) -> bool {
    let all = || by_column.iter().flat_map(|strays| words(strays));
    let cols: HashSet<Col> = all().map(|stray| stray.col).collect();
    let rows: HashSet<u32> = all().map(|stray| stray.row).collect();
    cols.len() >= FEWEST_WORDS_OF_A_HABIT && rows.len() > 1
}

fn words(strays: &[Stray]) -> impl Iterator<Item = &Stray> {
    strays.iter().filter(|stray| stray.kind == StrayKind::Other)
}

/// The strays of a column, which has none if it is not meant for numbers.
pub(super) fn find(evidence: &ColumnEvidence<'_>) -> Vec<Stray> {
    let can_be_shown = evidence.column.role.lies_in_sheet();
    if !can_be_shown || !is_meant_for_numbers(evidence) || holds_settings(evidence) {
        return Vec::new();
    }
    // One column of a numbered group may simply hold text.
    let mut cols = evidence.cols.to_vec();
    cols.retain(|col| has_a_number(evidence, *col));

    let mut strays = Vec::new();
    for row in evidence.column.rows.iter() {
        for col in &cols {
            if is_stray(evidence, row.get(*col)) {
                strays.push(stray(evidence, row, *col));
            }
        }
    }
    strays
}

fn stray(evidence: &ColumnEvidence<'_>, row: Row<'_>, col: Col) -> Stray {
    let text = row.get(col).shown().into_owned();
    Stray {
        finding: finding(evidence.header, row, col),
        kind: StrayKind::of(&text),
        text,
        col,
        row: row.number(),
        breaks_stated_type: evidence.stated.scalar.is_some(),
    }
}

fn is_meant_for_numbers(evidence: &ColumnEvidence<'_>) -> bool {
    let profile = evidence.profile;
    let filled = profile.filled();
    let numbers = evidence.numbers();
    let strays = filled - numbers - profile.codes - profile.dates - profile.times;

    let are_few = numbers >= FEWEST_NUMBERS
        && strays * VALUES_TO_A_STRAY <= filled
        && strays <= STRAYS_IN_ANY_COLUMN + filled / VALUES_TO_A_FURTHER_STRAY;
    let has_stated_type = !matches!(evidence.stated.scalar, None | Some(InferredScalar::Bool));
    strays > 0 && (are_few || (has_stated_type && strays <= numbers))
}

fn holds_settings(evidence: &ColumnEvidence<'_>) -> bool {
    evidence.sheet.is_singleton || SETTING_HEADERS.contains(&loose(evidence.header).as_str())
}

fn has_a_number(evidence: &ColumnEvidence<'_>, col: Col) -> bool {
    let mut rows = evidence.column.rows.iter();
    rows.any(|row| number::parse(&row.get(col).shown()).is_some())
}

fn is_stray(evidence: &ColumnEvidence<'_>, cell: Cell<'_>) -> bool {
    match cell {
        Cell::Bool(_) => true,
        Cell::Text(text) => {
            !is_vacant(cell, &evidence.profile.nulls) && !is_number(text, evidence.habits.mark)
        }
        _ => false,
    }
}

fn is_number(text: &str, mark: Mark) -> bool {
    match number::parse(text) {
        Some(Reading::Shows(Mark::Comma, _)) => mark == Mark::Comma,
        reading => reading.is_some(),
    }
}

fn finding(header: &str, row: Row<'_>, col: Col) -> Finding {
    let value = row.get(col).shown();
    let fact = TextAmongNumbers {
        value: value.to_string(),
    };
    Finding::new(fact, row.locate(col))
        .suggesting(number::with_look_alikes_as_digits(&value))
        .with_value(value)
        .in_column(&header.into())
}
