//! The checks that need whole tables. This stage knows no disk and no output.
//!
//! A check is a file or a folder named after its rule, with a function `check` that is listed in
//! [`CHECKS`]. `retired_key.rs` is a short one to copy. Its facts and their wording go in
//! `diagnostic/facts`. A new rule also needs its line in `diagnostic/rule.rs`, and its explanation
//! in `diagnostic/explanations`.

// The checks.
mod dangling_ref;
mod duplicate_key;
mod failed_rule;
mod merge_conflict;
mod missing_file;
mod name_collision;
mod open_question;
mod out_of_range;
mod retired_key;
mod spelling;
mod suspicious_value;
mod translation;
mod unread_cell;
mod unreferenced_row;

// What they share.
mod blame;
mod confidence;
mod constrained;
mod element_span;
mod evaluate;
mod inferred_causes;
mod input;
mod keys;
mod levels;
mod misread_sheets;
mod row_value;

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use rayon::prelude::*;

use self::input::CheckInput;
#[cfg(feature = "cli")]
pub(crate) use self::retired_key::retired_entry;
use crate::diagnostic::{Finding, Hint, Severity, bounded};
use crate::files::Files;
use crate::load::LoadedCatalog;
use crate::schema::{NameSource, Output, Table};

/// They run side by side. `unread_cell` and `failed_rule` are not listed, because they need the
/// findings that come before them.
const CHECKS: &[fn(CheckInput<'_>) -> Vec<Finding>] = &[
    dangling_ref::check,
    duplicate_key::check,
    missing_file::check,
    name_collision::check,
    open_question::check,
    out_of_range::check,
    retired_key::check,
    spelling::check,
    suspicious_value::check,
    translation::check,
    unreferenced_row::check,
];

/// A catalog in which no check found an error. Only this stage can make one.
#[derive(Clone)]
pub(crate) struct Checked {
    catalog: Arc<LoadedCatalog>,
    /// The data of the outputs that have overlays of their own, by the names of their targets.
    of_outputs: Vec<(Option<String>, Checked)>,
}

impl Checked {
    pub(crate) fn with_outputs(self, of_outputs: Vec<(Option<String>, Self)>) -> Self {
        Self { of_outputs, ..self }
    }

    /// The data with an output's overlays.
    pub(crate) fn for_output(&self, output: &Output) -> &Self {
        let mut own = self.of_outputs.iter();
        let found = own.find(|(target, _)| *target == output.target);
        found.map_or(self, |(_, checked)| checked)
    }
}

#[cfg(feature = "cli")]
impl Checked {
    /// Frees the sheets' cells, which no output needs, unless the catalog is shared.
    pub(crate) fn forget_sheets(&mut self) {
        if let Some(catalog) = Arc::get_mut(&mut self.catalog) {
            catalog.forget_sheets();
        }
    }
}

impl Deref for Checked {
    type Target = LoadedCatalog;

    fn deref(&self) -> &LoadedCatalog {
        &self.catalog
    }
}

/// Runs every check, and returns its findings with the `earlier` ones, levelled and in order.
pub(crate) fn run(
    catalog: &Arc<LoadedCatalog>,
    mut earlier: Vec<Finding>,
    files: &dyn Files,
) -> (Vec<Finding>, Option<Checked>) {
    merge_conflict::name_tables(catalog, &mut earlier);
    let input = CheckInput { catalog, files };
    let checks = CHECKS.par_iter().with_max_len(1);
    let (found, unread): (Vec<Vec<Finding>>, _) = rayon::join(
        || checks.map(|check| bounded(check(input))).collect(),
        || unread_cell::check(catalog, &earlier),
    );
    earlier.extend(found.into_iter().flatten());
    earlier.extend(unread);
    let mut findings = completed(catalog, earlier);

    // Rules come last, because a cell that is already wrong must not fail them too.
    let failed_rules = failed_rule::check(catalog, &findings);
    findings.extend(completed(catalog, failed_rules));

    merge_conflict::drop_consequences(&mut findings);
    findings.par_sort_by(|a, b| (&a.location, a.rule).cmp(&(&b.location, b.rule)));
    let mut findings = each_once(findings);
    if catalog.schema.inferred {
        suspicious_value::keep_the_surest(&mut findings);
        inferred_causes::one_for_each(&mut findings);
        misread_sheets::lower_warnings(catalog, &mut findings);
    }
    let passed = findings
        .iter()
        .all(|finding| finding.severity != Severity::Error);
    let checked = Checked {
        catalog: catalog.clone(),
        of_outputs: Vec::new(),
    };
    (findings, passed.then_some(checked))
}

/// The findings that the project does not silence, each with its final severity and its row's key.
fn completed(catalog: &LoadedCatalog, findings: Vec<Finding>) -> Vec<Finding> {
    let schema = &catalog.schema;
    let tables: HashMap<&str, &Table> = schema
        .tables
        .iter()
        .map(|table| (&*table.path, table))
        .collect();
    findings
        .into_par_iter()
        .filter_map(|mut finding| {
            let path = finding.table.as_deref();
            let table = path.and_then(|path| tables.get(path).copied());
            finding.severity = levels::severity(schema, table, &finding)?;
            if let Some(table) = table
                && finding.row_key.is_none()
            {
                finding.row_key = keys::key_at(catalog, table, &finding.location);
            }
            match table.and_then(|table| name_hint(table, &finding)) {
                Some(hint) => Some(finding.with_hint(hint)),
                None => Some(finding),
            }
        })
        .collect()
}

/// Says where the value is to be changed, if a finding is about one that is in no cell.
fn name_hint(table: &Table, finding: &Finding) -> Option<Hint> {
    let is_in_schema = finding.location.span.is_some();
    if finding.location.cell.is_some() || is_in_schema {
        return None;
    }
    let name = finding.column.as_ref()?;
    let column = table.columns.iter().find(|column| column.name == *name)?;
    Some(match column.from? {
        NameSource::File => Hint::ValueIsFileName,
        NameSource::Folder => Hint::ValueIsFolderName,
        NameSource::Sheet => Hint::ValueIsSheetName,
    })
}

/// Drops the repeats from sorted findings. Others of the same place and rule may stand between them.
fn each_once(sorted: Vec<Finding>) -> Vec<Finding> {
    /// A cell may hold a long list with a fault in each element, and all pairs of those are too many.
    const MOST_COMPARED: usize = 64;

    let mut kept: Vec<Finding> = Vec::with_capacity(sorted.len());
    for finding in sorted {
        let recent = kept.iter().rev().take(MOST_COMPARED);
        let mut at_same_place = recent.take_while(|other| other.location == finding.location);
        let is_repeat = at_same_place.any(|other| say_the_same(other, &finding));
        if !is_repeat {
            kept.push(finding);
        }
    }
    kept
}

/// Whether a reader could not tell two findings apart, as when two tables share a faulty file.
fn say_the_same(a: &Finding, b: &Finding) -> bool {
    a.location == b.location
        && a.span_in_cell == b.span_in_cell
        && a.rule == b.rule
        && a.message.text() == b.message.text()
}
