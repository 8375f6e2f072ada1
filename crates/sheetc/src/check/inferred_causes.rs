//! With no project file, some causes would give a finding for each cell. This keeps one for each,
//! and makes notes of those that are a team's habit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::misread_sheets::loses_value;
use crate::diagnostic::facts::Fact;
use crate::diagnostic::{Finding, Location, Rule, Severity};

/// The findings must be in order, so that the first of each cause is kept.
pub(super) fn one_for_each(findings: &mut Vec<Finding>) {
    keep_one_in_a_stray_row(findings);
    lower_habits(findings);
    let mut seen = HashSet::new();
    findings.retain(|finding| match finding.rule {
        Rule::DuplicateColumn => {
            seen.insert((finding.rule, sheet_of(finding), finding.column.clone()))
        }
        Rule::UncalculatedFormula => seen.insert((finding.rule, sheet_of(finding), None)),
        _ => true,
    });
}

fn sheet_of(finding: &Finding) -> Location {
    Location {
        sheet: finding.location.sheet.clone(),
        ..Location::file(&finding.location.file)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct TableRow {
    sheet: Location,
    table: Option<Arc<str>>,
    number: u32,
}

impl TableRow {
    fn of(finding: &Finding) -> Option<Self> {
        Some(Self {
            sheet: sheet_of(finding),
            table: finding.table.clone(),
            number: finding.location.cell?.row,
        })
    }
}

fn says_stray(finding: &Finding) -> bool {
    matches!(finding.message.fact(), Fact::StrayRow(_))
}

/// An error is about the file itself, and so stays.
fn keep_one_in_a_stray_row(findings: &mut Vec<Finding>) {
    let strays = findings.iter().filter(|finding| says_stray(finding));
    let rows: HashSet<TableRow> = strays.filter_map(TableRow::of).collect();
    if rows.is_empty() {
        return;
    }
    warn_of_strays_that_lose_values(findings);
    findings.retain(|finding| {
        says_stray(finding)
            || finding.severity == Severity::Error
            || TableRow::of(finding).is_none_or(|row| !rows.contains(&row))
    });
}

/// A value that cannot be read is not exported, and a note is too quiet to stand for that.
fn warn_of_strays_that_lose_values(findings: &mut [Finding]) {
    let unread = findings.iter().filter(|finding| loses_value(finding));
    let rows: HashSet<TableRow> = unread.filter_map(TableRow::of).collect();
    for finding in findings {
        if says_stray(finding) && TableRow::of(finding).is_some_and(|row| rows.contains(&row)) {
            finding.severity = finding.severity.max(Severity::Warning);
        }
    }
}

/// What a finding shares with others, if it comes of a habit. A slip has no such company.
#[derive(PartialEq, Eq, Hash)]
enum Habit {
    /// A sheet repeats headers, as spacers or in blocks.
    RepeatsInSheet(Location),
    /// Several sheets repeat one header.
    RepeatsOfHeader(Arc<str>),
    /// Several rows leave out a value, which is then less needed than was inferred.
    Gaps { table: Arc<str>, column: Arc<str> },
}

fn possible_habits(finding: &Finding) -> Vec<Habit> {
    let mut habits = Vec::new();
    match (finding.rule, &finding.table, &finding.column) {
        (Rule::DuplicateColumn, _, column) => {
            habits.push(Habit::RepeatsInSheet(sheet_of(finding)));
            habits.extend(column.clone().map(Habit::RepeatsOfHeader));
        }
        (Rule::MissingValue, Some(table), Some(column)) if !says_stray(finding) => {
            habits.push(Habit::Gaps {
                table: table.clone(),
                column: column.clone(),
            });
        }
        _ => {}
    }
    habits
}

/// A space around a name is trimmed, and the likelier of two encodings is nearly always the right one.
fn is_seldom_a_fault(finding: &Finding) -> bool {
    finding.rule == Rule::StrayWhitespace
        || matches!(finding.message.fact(), Fact::GuessedEncoding(_))
}

fn lower_habits(findings: &mut [Finding]) {
    let mut counts: HashMap<Habit, usize> = HashMap::new();
    for habit in findings.iter().flat_map(possible_habits) {
        *counts.entry(habit).or_default() += 1;
    }
    for finding in findings {
        let is_habit = possible_habits(finding)
            .iter()
            .any(|habit| counts[habit] > 1);
        if is_habit || is_seldom_a_fault(finding) {
            finding.severity = Severity::Note;
        }
    }
}
