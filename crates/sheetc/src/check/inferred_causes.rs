//! With no project file, some causes would give a finding for each cell. This keeps one for each.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::diagnostic::facts::Fact;
use crate::diagnostic::{Finding, Location, Rule, Severity};

/// A sheet with more repeated headers than this repeats them on purpose, as spacers or in blocks.
const MOST_REPEATS_BY_MISTAKE: usize = 2;

/// The findings must be in order, so that the first of each cause is kept.
pub(super) fn one_for_each(findings: &mut Vec<Finding>) {
    keep_one_in_a_stray_row(findings);
    lower_habitual_repeats(findings);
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

/// An error is about the file itself, and so stays.
fn keep_one_in_a_stray_row(findings: &mut Vec<Finding>) {
    let says_stray = |finding: &Finding| matches!(finding.message.fact(), Fact::StrayRow(_));
    let strays = findings.iter().filter(|finding| says_stray(finding));
    let rows: HashSet<TableRow> = strays.filter_map(TableRow::of).collect();
    if rows.is_empty() {
        return;
    }
    findings.retain(|finding| {
        says_stray(finding)
            || finding.severity == Severity::Error
            || TableRow::of(finding).is_none_or(|row| !rows.contains(&row))
    });
}

fn lower_habitual_repeats(findings: &mut [Finding]) {
    let mut by_sheet: HashMap<Location, Vec<&mut Finding>> = HashMap::new();
    for finding in findings {
        if finding.rule == Rule::DuplicateColumn {
            by_sheet.entry(sheet_of(finding)).or_default().push(finding);
        }
    }
    by_sheet.retain(|_, repeats| repeats.len() > MOST_REPEATS_BY_MISTAKE);
    for repeat in by_sheet.into_values().flatten() {
        repeat.severity = Severity::Note;
    }
}
