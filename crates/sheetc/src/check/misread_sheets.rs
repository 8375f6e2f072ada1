//! With no project file, a sheet may be misread. Where signs show that, its warnings are only notes.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::facts::Fact;
use crate::diagnostic::facts::stray_row::StrayRow;
use crate::diagnostic::{Finding, Location, Rule, Severity};
use crate::load::LoadedCatalog;
use crate::notation::number;
use crate::structure::{Region, is_type_word};

/// One header such as `text` or `1` is a name, and so is one cell that equals its header.
const FEWEST_SIGNS: usize = 2;
/// Rows about the columns that were taken for records are among this many first ones.
const TOP_ROWS: usize = 3;
/// In a shorter table, real mistakes often lie in the first rows by chance.
const FEWEST_ROWS_OF_A_LONG_TABLE: usize = 12;
/// So many misfits of more than one kind are too many for the slips of a few rows.
const FEWEST_MISFITS_AT_THE_TOP: usize = 3;
/// The same odd row in so many sheets of a folder is the team's habit.
const FEWEST_SHEETS_OF_A_HABIT: usize = 3;

pub(super) fn lower_warnings(catalog: &LoadedCatalog, findings: &mut [Finding]) {
    lower_habits(findings);
    let mut by_table: HashMap<_, Vec<&mut Finding>> = HashMap::new();
    for finding in findings {
        if finding.severity == Severity::Warning
            && let Some(table) = finding.table.clone()
        {
            by_table.entry(table).or_default().push(finding);
        }
    }
    for (table, part) in catalog.all_parts() {
        let Some(warnings) = by_table.get_mut(&table.path) else {
            continue;
        };
        let Some(first) = part.region.record_rows().next() else {
            continue;
        };
        let Some(col) = first.cols().next() else {
            continue;
        };
        let place = first.locate(col);
        let own = warnings.iter_mut().map(|warning| &mut **warning);
        let own = own.filter(|warning| share_a_sheet(&warning.location, &place));
        lower_in_region(&part.region, own.collect());
    }
}

/// What a stray row may have in common with those of other sheets.
#[derive(PartialEq, Eq, Hash)]
enum Oddity {
    Text(String),
    NoteIn(u32),
    NoKeyIn(u32),
    HalfTypedIn(u32),
}

fn oddities(finding: &Finding) -> Vec<Oddity> {
    let (Fact::StrayRow(stray), Some(row)) = (finding.message.fact(), row_of(finding)) else {
        return Vec::new();
    };
    match stray {
        StrayRow::Note { text } => vec![Oddity::NoteIn(row), Oddity::Text(text.clone())],
        StrayRow::NoKey { .. } => vec![Oddity::NoKeyIn(row)],
        StrayRow::HalfTyped { .. } => vec![Oddity::HalfTypedIn(row)],
    }
}

/// Makes notes of the stray rows that several sheets of a folder have in one place or with one text.
fn lower_habits(findings: &mut [Finding]) {
    let mut alike: HashMap<(&str, Oddity), Vec<usize>> = HashMap::new();
    for (at, finding) in findings.iter().enumerate() {
        for oddity in oddities(finding) {
            let file = &finding.location.file;
            let folder = file.as_str().strip_suffix(file.base()).unwrap_or_default();
            alike.entry((folder, oddity)).or_default().push(at);
        }
    }
    let is_habit = |positions: &Vec<usize>| {
        let places = positions.iter().map(|at| &findings[*at].location);
        let sheets: HashSet<_> = places.map(|place| (&place.file, &place.sheet)).collect();
        sheets.len() >= FEWEST_SHEETS_OF_A_HABIT
    };
    let habits: Vec<usize> = alike.into_values().filter(is_habit).flatten().collect();
    for at in habits {
        if findings[at].severity == Severity::Warning {
            findings[at].severity = Severity::Note;
        }
    }
}

fn share_a_sheet(a: &Location, b: &Location) -> bool {
    a.file == b.file && a.sheet == b.sheet
}

fn lower_in_region(region: &Region, warnings: Vec<&mut Finding>) {
    if warnings.is_empty() {
        return;
    }
    let lacks_names = has_no_names_for_headers(region);
    let mut false_records = misfit_top_rows(region, &warnings);
    let rows: HashSet<u32> = warnings.iter().filter_map(|it| row_of(it)).collect();
    false_records.extend(rows.into_iter().filter(|row| repeats_headers(region, *row)));
    for warning in warnings {
        let is_in_no_record = row_of(warning).is_some_and(|row| false_records.contains(&row));
        // Whatever the headers are, a record's value that is not exported must be warned of.
        if is_in_no_record || (lacks_names && !loses_value(warning)) {
            warning.severity = Severity::Note;
        }
    }
}

fn row_of(finding: &Finding) -> Option<u32> {
    Some(finding.location.cell?.row)
}

pub(super) fn loses_value(finding: &Finding) -> bool {
    matches!(finding.rule, Rule::InvalidValue | Rule::UnknownVariant)
}

/// Whether most headers are types, or the first and most others are numbers, as a record's cells are.
fn has_no_names_for_headers(region: &Region) -> bool {
    let headers = region.outline.headers.leaves();
    let are_most = |test: fn(&str) -> bool| {
        let count = headers.iter().filter(|header| test(&header.name)).count();
        let starts_so = headers.first().is_some_and(|header| test(&header.name));
        starts_so && count >= FEWEST_SIGNS && count * 2 > headers.len()
    };
    are_most(is_type_word) || are_most(|name| number::parse(name).is_some())
}

/// Whether a row is a copy of the headers, or of some of them.
fn repeats_headers(region: &Region, number: u32) -> bool {
    let Some(row) = region.grid().numbered(number) else {
        return false;
    };
    if region.record_at(row.at).is_none() || region.outline.headers.are_letters() {
        return false;
    }
    let repeats = row.filled().filter(|(col, cell)| {
        let text = cell.shown();
        let mut headers = region.outline.headers.over(*col);
        number::parse(&text).is_none() && headers.any(|header| header.name == text.trim())
    });
    repeats.count() >= FEWEST_SIGNS
}

/// The numbers of a long table's first rows, if they fit their columns in too few ways to be records.
fn misfit_top_rows(region: &Region, warnings: &[&mut Finding]) -> HashSet<u32> {
    if region.records().len() < FEWEST_ROWS_OF_A_LONG_TABLE {
        return HashSet::new();
    }
    let top = region.record_rows().take(TOP_ROWS);
    let top: HashSet<u32> = top.map(|row| row.number()).collect();
    let misfits: Vec<Rule> = warnings
        .iter()
        .filter(|it| is_misfit(it) && row_of(it).is_some_and(|row| top.contains(&row)))
        .map(|it| it.rule)
        .collect();
    let has_several_kinds = misfits.iter().any(|rule| *rule != misfits[0]);
    if misfits.len() >= FEWEST_MISFITS_AT_THE_TOP && has_several_kinds {
        top
    } else {
        HashSet::new()
    }
}

/// Whether a row of descriptions or settings would raise this, if it were taken for a record.
fn is_misfit(finding: &Finding) -> bool {
    loses_value(finding)
        || finding.rule == Rule::MissingValue
        || matches!(finding.message.fact(), Fact::TextAmongNumbers(_))
}
