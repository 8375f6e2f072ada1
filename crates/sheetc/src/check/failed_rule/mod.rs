//! `failed-rule`: a row or a group of rows does not meet one of its table's `rules`.

mod groups;
mod reporter;
#[cfg(test)]
mod tests;
mod tracer;

use std::collections::HashSet;

use rayon::prelude::*;

use self::groups::group_rows;
use self::reporter::FailureReporter;
use self::tracer::Tracer;
use super::evaluate::{Evaluator, NoValue, Shortcut};
use crate::diagnostic::facts::failed_rule::{RuleFailure, SlowRule};
use crate::diagnostic::{Finding, Location, Rule, Severity};
use crate::load::{LoadedCatalog, RowId};
use crate::notation::exact::ArithmeticFault;
use crate::schema::{Assertion, Table};

/// How many list elements one rule may visit, over all its rows. They take some seconds. A count,
/// unlike a timer, gives the same findings on every machine.
const FUEL: u64 = 500_000_000;
/// One subject in this many is tried first, with its share of the fuel, which lasts under a
/// second. So a rule that is too costly is refused long before all the fuel is spent.
const SUBJECTS_PER_TRIAL: usize = 100;
/// So many rows or groups are worth handing to another thread.
const SUBJECTS_PER_TASK: usize = 4096;

/// Runs every rule. One that reads a cell with an error among the `earlier` findings stays silent.
pub(super) fn check(catalog: &LoadedCatalog, earlier: &[Finding]) -> Vec<Finding> {
    let tables = catalog.schema.tables.iter();
    let rules: Vec<(&Table, &Assertion)> = tables
        .flat_map(|table| table.assertions.iter().map(move |rule| (table, rule)))
        .collect();
    if rules.is_empty() {
        return Vec::new();
    }
    let wrong_cells = wrong_cells(earlier);
    rules
        .into_par_iter()
        .flat_map(|(table, rule)| {
            let reporter = FailureReporter::new(catalog, table, rule, &wrong_cells);
            let run = RuleRun {
                catalog,
                table,
                rule,
                reporter,
            };
            run.findings()
        })
        .collect()
}

/// A cell that names a missing file still holds the value that its author meant.
fn wrong_cells(findings: &[Finding]) -> HashSet<&Location> {
    findings
        .iter()
        .filter(|finding| finding.severity == Severity::Error && finding.rule != Rule::MissingFile)
        .map(|finding| &finding.location)
        .collect()
}

/// One rule on one table. Its subjects are the table's rows, each alone, or groups of them.
struct RuleRun<'a> {
    catalog: &'a LoadedCatalog,
    table: &'a Table,
    rule: &'a Assertion,
    reporter: FailureReporter<'a>,
}

impl RuleRun<'_> {
    fn findings(&self) -> Vec<Finding> {
        let Some(columns) = &self.rule.group_by else {
            let rows: Vec<RowId> = self.catalog.rows(self.table.id).collect();
            let subjects: Vec<&[RowId]> = rows.chunks(1).collect();
            return self.check_subjects(&subjects);
        };
        let Some(index) = group_rows(self.catalog, self.table, columns) else {
            return Vec::new();
        };
        let mut subjects: Vec<&[RowId]> = index.groups().collect();
        // A rule about the whole table must hold for an empty table too.
        if columns.is_empty() && subjects.is_empty() {
            subjects.push(&[]);
        }
        self.check_subjects(&subjects)
    }

    fn check_subjects(&self, subjects: &[&[RowId]]) -> Vec<Finding> {
        let Some(findings) = self.check_with_fuel(subjects, FUEL) else {
            let fact = SlowRule { most_visits: FUEL };
            let at = self.rule.source.at.clone();
            return vec![Finding::new(fact, at).in_table(&self.table.path)];
        };
        findings
    }

    /// The findings, or `None` if the fuel runs out or is forecast to.
    fn check_with_fuel(&self, subjects: &[&[RowId]], fuel: u64) -> Option<Vec<Finding>> {
        let fuel_per_subject = fuel / subjects.len().max(1) as u64;
        let mut evaluator = Evaluator::new(self.catalog, fuel);
        if !self.passes_trial(&mut evaluator, subjects, fuel_per_subject) {
            return None;
        }
        // Each task would have to work out the invariants for itself.
        if self.rule.invariants > 0 {
            evaluator.refuel(fuel);
            return self.check_in_order(evaluator, subjects);
        }
        let by_task: Option<Vec<Vec<Finding>>> = subjects
            .par_chunks(SUBJECTS_PER_TASK)
            .map(|share| {
                let fuel = fuel_per_subject * share.len() as u64;
                self.check_in_order(Evaluator::new(self.catalog, fuel), share)
            })
            .collect();
        Some(by_task?.into_iter().flatten().collect())
    }

    /// Whether subjects from all over the table get by on their share of the fuel.
    fn passes_trial<'e>(
        &'e self,
        evaluator: &mut Evaluator<'e>,
        subjects: &[&'e [RowId]],
        fuel_per_subject: u64,
    ) -> bool {
        let runs = subjects.chunks_exact(SUBJECTS_PER_TRIAL);
        let mut tried = runs.map(|run| run[SUBJECTS_PER_TRIAL / 2]);
        evaluator.refuel(fuel_per_subject * tried.len() as u64);
        tried.all(|rows| evaluator.holds(self.rule, rows) != Err(NoValue::OutOfFuel))
    }

    /// The findings, or `None` if the evaluator's fuel runs out.
    fn check_in_order<'e>(
        &'e self,
        mut evaluator: Evaluator<'e>,
        subjects: &[&'e [RowId]],
    ) -> Option<Vec<Finding>> {
        let mut tracer = Tracer::new(self.catalog, &self.reporter, FUEL);
        let mut findings = Vec::new();
        for rows in subjects {
            if self.plainly_holds(rows) {
                continue;
            }
            let failure = match evaluator.holds(self.rule, rows) {
                Ok(true) | Err(NoValue::Unknown) => continue,
                Err(NoValue::OutOfFuel) => return None,
                Ok(false) => RuleFailure::IsFalse,
                Err(NoValue::NoSuchElement) => RuleFailure::LacksElement,
                Err(NoValue::Arithmetic(ArithmeticFault::Overflow)) => RuleFailure::Overflows,
                Err(NoValue::Arithmetic(ArithmeticFault::DivisionByZero)) => {
                    RuleFailure::DividesByZero
                }
            };
            // Tracing is slow, so only a failure is run again with it.
            let trace = tracer.trace(self.rule, rows);
            findings.extend(self.reporter.finding(rows, failure, &trace));
        }
        Some(findings)
    }

    #[inline]
    fn plainly_holds(&self, rows: &[RowId]) -> bool {
        let [row] = rows else {
            return false;
        };
        Shortcut::new(self.catalog, *row).truth(&self.rule.condition) == Some(true)
    }
}
