//! A table's `where`, with its headers found in one sheet.

use std::sync::Arc;

use super::bind::{bind_table, spellings};
use crate::diagnostic::{Col, Finding, Rule};
use crate::schema::{Field, Table};
use crate::sheet::{Cell, Read};
use crate::structure::{Outline, RecordCells};
use crate::suggest::loose;

/// It takes every record if it has no tests.
#[derive(Default)]
pub(super) struct RowFilter {
    pub(super) tests: Vec<CellTest>,
}

/// A record must have one of some values in a column.
pub(super) struct CellTest {
    pub(super) header: Arc<str>,
    pub(super) col: Col,
    pub(super) values: Vec<String>,
    loose_values: Vec<String>,
}

impl RowFilter {
    /// Fails if a header is missing, since no record can then be told to be the table's.
    pub(super) fn find(
        table: &Table,
        outline: &Outline,
        findings: &mut Vec<Finding>,
    ) -> Read<Self> {
        let Some(tested) = tested_columns(table) else {
            return Ok(Self::default());
        };
        let mut found = Vec::new();
        let bindings = bind_table(&tested, outline, &mut found).bindings;
        for finding in found {
            match finding.rule {
                Rule::MissingColumn => return Err(Box::new(finding)),
                // These are the table's own columns.
                Rule::UnknownColumn => {}
                _ => findings.push(finding),
            }
        }
        let mut tests = Vec::new();
        for (condition, binding) in table.conditions.iter().zip(&bindings) {
            tests.extend(binding.first_col().map(|col| CellTest {
                header: condition.column.name.clone(),
                col,
                values: condition.values.clone(),
                loose_values: condition.values.iter().map(|value| loose(value)).collect(),
            }));
        }
        Ok(Self { tests })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tests.is_empty()
    }

    pub(super) fn cols(&self) -> impl Iterator<Item = Col> {
        self.tests.iter().map(|test| test.col)
    }

    pub(super) fn takes(&self, record: &RecordCells<'_>) -> bool {
        let mut tests = self.tests.iter();
        tests.all(|test| test.passes(record.get(test.col)))
    }
}

impl CellTest {
    /// A value is matched as the name of a variant is, whatever its case and its spaces.
    pub(super) fn passes(&self, cell: Cell<'_>) -> bool {
        let shown = cell.shown();
        self.values.iter().any(|value| *value == shown)
            || self.loose_values.contains(&loose(&shown))
    }
}

/// A table with a column for each header in a `where`, if there is one.
pub(super) fn tested_columns(table: &Table) -> Option<Table> {
    if table.conditions.is_empty() {
        return None;
    }
    let conditions = table.conditions.iter();
    let columns = conditions.map(|condition| with_aliases(&condition.column, table));
    let layout = table.layout.clone();
    Some(Table::unlisted(
        table.item.clone(),
        layout,
        columns.collect(),
    ))
}

/// A header that is also a column's may be spelt as that column's aliases are.
fn with_aliases(tested: &Field, table: &Table) -> Field {
    let mut tested = tested.clone();
    let header = spellings(&tested.header);
    let mut columns = table.columns.iter();
    if let Some(column) = columns.find(|column| spellings(&column.header) == header) {
        tested.aliases.clone_from(&column.aliases);
    }
    tested
}
