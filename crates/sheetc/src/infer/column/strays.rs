//! The few texts in a column of numbers, which are likely to be typos.

use std::collections::HashMap;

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

/// So many texts of one kind in a column are typed on purpose.
const FEWEST_TEXTS_OF_A_HABIT: usize = 3;

/// A text in a column of numbers.
pub(super) struct Stray {
    pub(super) finding: Finding,
    text: String,
    kind: StrayKind,
    /// Whether the row of types asks for a number there.
    breaks_stated_type: bool,
}

/// The findings for all the strays of a table. Those that may well be meant are only notes.
pub(super) fn findings(by_column: Vec<Vec<Stray>>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for strays in by_column {
        let company = Company::of(&strays);
        for mut stray in strays {
            if !company.is_slip(&stray) {
                stray.finding.severity = Severity::Note;
            }
            findings.push(stray.finding);
        }
    }
    findings
}

/// The texts of one column, among which each is judged.
struct Company {
    /// How many texts have each form, such as the `s` of `10s` and `25s`.
    by_form: HashMap<String, usize>,
    /// How many are markers, words or in a notation.
    well_formed: usize,
}

impl Company {
    fn of(strays: &[Stray]) -> Self {
        let mut by_form = HashMap::new();
        let mut well_formed = 0;
        for stray in strays {
            *by_form.entry(without_digits(&stray.text)).or_default() += 1;
            if stray.kind == StrayKind::WellFormed {
                well_formed += 1;
            }
        }
        Self {
            by_form,
            well_formed,
        }
    }

    fn is_slip(&self, stray: &Stray) -> bool {
        match stray.kind {
            StrayKind::Mistake => true,
            StrayKind::NearlyANumber => {
                self.by_form[&without_digits(&stray.text)] < FEWEST_TEXTS_OF_A_HABIT
            }
            StrayKind::WellFormed => {
                stray.breaks_stated_type && self.well_formed < FEWEST_TEXTS_OF_A_HABIT
            }
        }
    }
}

fn without_digits(text: &str) -> String {
    text.replace(char::is_numeric, "")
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
