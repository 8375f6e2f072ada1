//! `failed-rule`: a row or a group of rows does not meet one of its table's `rules`.

use std::{collections::HashSet, sync::Arc};

use rayon::prelude::*;

use super::evaluate::{Machine, Source, Step, Stop, Val};
use super::shortcut::Shortcut;
use crate::diagnostic::{Finding, Location, Relation, Rule, Severity, Text, quoted, text};
use crate::load::{Catalog, Index, Link, RowId, Slot, Value};
use crate::notation::exact::ArithmeticFault;
use crate::schema::{Assertion, Table};

/// How many list elements one rule may visit, over all its rows.
const FUEL: u64 = 500_000_000;
const ROWS_AT_ONCE: usize = 4096;
const MOST_SHOWN: usize = 8;
const MOST_MARKED: usize = 24;

pub(super) fn check(catalog: &Catalog, earlier: &[Finding]) -> Vec<Finding> {
    let has_rules = catalog
        .schema
        .tables
        .iter()
        .any(|table| !table.assertions.is_empty());
    if !has_rules {
        return Vec::new();
    }
    let errors = earlier
        .iter()
        .filter(|finding| finding.severity == Severity::Error && finding.rule != Rule::MissingFile);
    let wrong: HashSet<&Location> = errors.map(|finding| &finding.location).collect();
    let rules: Vec<Run<'_>> = catalog
        .schema
        .tables
        .iter()
        .flat_map(|table| {
            table
                .assertions
                .iter()
                .map(|rule| Run::new(catalog, table, rule, &wrong))
        })
        .collect();
    rules.par_iter().flat_map(Run::findings).collect()
}

/// One rule on one table.
struct Run<'a> {
    catalog: &'a Catalog,
    table: &'a Table,
    rule: &'a Assertion,
    /// The cells that have an error already.
    wrong: &'a HashSet<&'a Location>,
    cause: Arc<Text>,
}

impl<'a> Run<'a> {
    fn new(
        catalog: &'a Catalog,
        table: &'a Table,
        rule: &'a Assertion,
        wrong: &'a HashSet<&'a Location>,
    ) -> Self {
        let source = &rule.source.text;
        let cause = rule.message.as_ref().map_or_else(
            || {
                text!(
                    "the rule `{source}` does not hold",
                    "`{source}` 규칙을 만족하지 않습니다"
                )
            },
            Text::verbatim,
        );
        Self {
            catalog,
            table,
            rule,
            wrong,
            cause: Arc::new(cause),
        }
    }

    fn findings(&self) -> Vec<Finding> {
        let (catalog, id) = (self.catalog, self.table.id);
        let (rows, index): (Vec<RowId>, Index);
        let subjects: Vec<&[RowId]> = match &self.rule.group_by {
            None => {
                rows = catalog.rows(id).collect();
                rows.chunks(1).collect()
            }
            Some(columns) => {
                index = Index::build(catalog.rows(id), |row, key| {
                    key.set(columns.iter().map(|column| catalog.slot(row, *column)))
                        .or_else(|why| why.unless_empty())
                });
                // A row that could not be placed may belong to any group.
                let dangles = |row: RowId, column| {
                    let mut dangles = false;
                    catalog.slot(row, column).walk(None, &mut |_, slot| {
                        dangles |=
                            matches!(slot.get(), Value::Ref(_, Link::Nothing | Link::Both, _))
                    });
                    dangles
                };
                let is_misplaced =
                    |rows: &[RowId]| columns.iter().any(|column| dangles(rows[0], *column));
                if !catalog.is_complete(id)
                    || !index.unreadable.is_empty()
                    || index.groups().any(is_misplaced)
                {
                    return Vec::new();
                }
                index
                    .groups()
                    .chain((columns.is_empty() && index.groups().len() == 0).then_some(&[][..]))
                    .collect()
            }
        };
        let share = |chunk: &[&[RowId]]| FUEL / subjects.len() as u64 * chunk.len() as u64;
        let chunks: Option<Vec<Vec<Finding>>> = subjects
            .par_chunks(ROWS_AT_ONCE)
            .map(|chunk| self.run(chunk, share(chunk)))
            .collect();
        chunks.map(|chunks| chunks.concat()).unwrap_or_else(|| {
            let message = text!("this rule visits more than {FUEL} values; use `group_by`, `unique` or a reference in place of searching a whole table for each row", "이 규칙이 살펴보는 값이 {FUEL}개를 넘습니다. 행마다 테이블 전체를 찾는 대신 `group_by`, `unique` 또는 참조를 쓰세요");
            vec![Finding::legacy(Rule::LimitExceeded, self.rule.source.at.clone(), message).in_table(&self.table.path)]
        })
    }

    /// `None` if the fuel runs out.
    fn run<'r>(&'r self, subjects: &[&'r [RowId]], fuel: u64) -> Option<Vec<Finding>> {
        let mut machine = Machine {
            catalog: self.catalog,
            this: RowId {
                table: self.table.id,
                at: 0,
            },
            locals: Vec::new(),
            trace: None,
            fuel,
        };
        let mut findings = Vec::new();
        for rows in subjects {
            if let [this] = **rows
                && (Shortcut {
                    catalog: self.catalog,
                    this,
                })
                .truth(&self.rule.condition)
                    == Some(true)
            {
                continue;
            }
            machine.this = rows.first().copied().unwrap_or(machine.this);
            machine.locals.clear();
            machine
                .locals
                .extend(self.rule.group_by.as_ref().map(|_| Val::Rows(rows)));
            let stop = match machine.truth(&self.rule.condition) {
                Ok(true) | Err(Stop::Unknown) => continue,
                Err(Stop::TooSlow) => return None,
                outcome => outcome.err(),
            };
            let mut again = Machine {
                trace: Some(Vec::new()),
                locals: machine.locals.clone(),
                fuel: FUEL,
                ..machine
            };
            debug_assert_eq!(
                again.locals.len(),
                usize::from(self.rule.group_by.is_some())
            );
            again.truth(&self.rule.condition).ok();
            findings.extend(self.failure(rows, stop, &again.trace.unwrap_or_default()));
        }
        Some(findings)
    }

    fn failure(&self, rows: &[RowId], stop: Option<Stop>, trace: &[Step<'_>]) -> Option<Finding> {
        let catalog = self.catalog;
        let reads = || {
            trace.iter().filter_map(|step| {
                if let Step::Read(source, slot) = step {
                    Some((*source, *slot))
                } else {
                    None
                }
            })
        };
        let place = |(source, slot): (Source, Slot<'_>)| catalog.locate(source.row, slot.origin());
        if !self.wrong.is_empty() && reads().any(|read| self.wrong.contains(&place(read))) {
            return None;
        }
        let (own, others): (Vec<_>, Vec<_>) = reads().partition(|(source, _)| {
            rows.binary_search_by_key(&self.order(source.row), |row| self.order(*row))
                .is_ok()
        });
        let mut seen = HashSet::new();
        let cells: Vec<(Location, Source, Slot<'_>)> = own
            .iter()
            .chain(&others)
            .map(|read| (place(*read), read.0, read.1))
            .filter(|(at, ..)| seen.insert(at.clone()))
            .take(MOST_MARKED)
            .collect();
        let group = self
            .rule
            .group_by
            .iter()
            .flatten()
            .zip(std::iter::repeat(rows.first()))
            .filter_map(|(id, row)| {
                Some((
                    self.table.column(*id).name.to_string(),
                    catalog.slot(*row?, *id).to_string(),
                ))
            });
        let results = trace.iter().filter_map(|step| {
            if let Step::Result(source, value) = step {
                Some(((*source).to_owned(), value.clone()))
            } else {
                None
            }
        });
        let values = group
            .chain(results.rev().take(2).collect::<Vec<_>>().into_iter().rev())
            .chain(
                cells
                    .iter()
                    .map(|(_, source, slot)| self.describe(*source, *slot, rows)),
            );
        let mut said: Vec<String> = Vec::new();
        for (name, value) in values {
            let value = if value.is_empty() {
                format!("{name} = ∅")
            } else {
                format!("{name} = {}", quoted(&value))
            };
            if !said.contains(&value) || self.rule.group_by.is_some() && said.len() > 1 {
                said.push(value);
            }
        }
        if said.len() > MOST_SHOWN {
            said.splice(MOST_SHOWN.., ["…".to_owned()]);
        }
        let (what, said) = (
            self.what(stop),
            if said.is_empty() {
                String::new()
            } else {
                format!(" ({})", said.join(", "))
            },
        );
        let message = text!("{what}{said}", "{what}{said}", what);
        let main = cells.first().filter(|_| !own.is_empty());
        let fallback = || {
            rows.first().map_or_else(
                || self.rule.source.at.clone(),
                |row| catalog.locate(*row, None),
            )
        };
        let mut finding = Finding::legacy(
            Rule::FailedRule,
            main.map_or_else(fallback, |(at, ..)| at.clone()),
            message,
        )
        .because(self.cause.clone());
        let row = main
            .map(|(_, source, _)| source.row)
            .or(rows.first().copied());
        let table = row.map_or(self.table, |row| catalog.schema.table(row.table));
        finding = finding.in_table(&table.path);
        if let Some((_, source, slot)) = main {
            finding = finding
                .in_column(
                    &catalog
                        .schema
                        .table(source.row.table)
                        .column(source.column)
                        .name,
                )
                .with_value(slot.to_string());
        }
        // Which row of a group comes first changes with sorting; what the rows share does not.
        finding.row_key = self.rule.group_by.as_ref().map(|columns| {
            rows.first()
                .map(|row| catalog.spell(*row, columns))
                .unwrap_or_default()
        });
        for (at, ..) in &cells[usize::from(main.is_some())..] {
            finding = finding.with_related(at.clone(), Relation::ReadByRule);
        }
        Some(
            self.rule
                .level
                .into_iter()
                .fold(finding, Finding::with_severity),
        )
    }

    /// A row's place among all the rows of the table.
    fn order(&self, row: RowId) -> (Option<usize>, u32) {
        (
            self.table
                .members
                .iter()
                .position(|member| *member == row.table),
            row.at,
        )
    }

    fn what(&self, stop: Option<Stop>) -> Text {
        let source = &self.rule.source.text;
        match stop {
            Some(Stop::Arithmetic(ArithmeticFault::DivisionByZero)) => {
                text!(
                    "the rule `{source}` divides by zero",
                    "`{source}` 규칙을 계산하다가 0으로 나누게 됩니다"
                )
            }
            Some(Stop::Arithmetic(ArithmeticFault::Overflow)) => text!(
                "the rule `{source}` overflows: a result is too large",
                "`{source}` 규칙의 계산 결과가 너무 큽니다"
            ),
            Some(_) => text!(
                "the rule `{source}` asks for an element that its list does not have",
                "`{source}` 규칙이 목록에 없는 항목을 찾습니다"
            ),
            None => (*self.cause).clone(),
        }
    }

    /// A cell's header, with its table if it is of another row, and what the cell holds.
    fn describe(&self, source: Source, slot: Slot<'_>, rows: &[RowId]) -> (String, String) {
        let table = self.catalog.schema.table(source.row.table);
        let cells = self
            .catalog
            .data(table.id)
            .row(source.row.at)
            .zip(slot.origin());
        let (header, value) = cells.map_or_else(
            || {
                (
                    table.column(source.column).name.to_string(),
                    slot.to_string(),
                )
            },
            |((part, row), col)| {
                let typed = row.get(col).shown();
                (
                    part.headers().get(col).shown().trim().to_owned(),
                    if typed.trim().is_empty() || slot.ty.is_compound() {
                        slot.to_string()
                    } else {
                        typed.into_owned()
                    },
                )
            },
        );
        (
            if rows.contains(&source.row) {
                header
            } else {
                format!("{}.{header}", table.item.name)
            },
            value,
        )
    }
}
