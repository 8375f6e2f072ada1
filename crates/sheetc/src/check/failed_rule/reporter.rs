//! Makes the finding for a failure: which cells to mark, and which values to show.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::check::blame::blame;
use crate::check::evaluate::TraceEntry;
use crate::check::row_value::RowValue;
use crate::diagnostic::facts::failed_rule::{FailedRule, RuleFailure, StatedRule, ValueInRule};
use crate::diagnostic::{Finding, Location, Relation};
use crate::load::{LoadedCatalog, RowId};
use crate::schema::{Assertion, Table, TableId};

/// A rule about a group may read thousands of cells, and more marks than this help nobody.
pub(super) const MOST_CELLS_MARKED: usize = 24;
/// The last results are the two sides of the comparison that failed.
pub(super) const RESULTS_SHOWN: usize = 2;

pub(super) struct FailureReporter<'a> {
    catalog: &'a LoadedCatalog,
    table: &'a Table,
    rule: &'a Assertion,
    stated: Arc<StatedRule>,
    /// The position of each of the table's members.
    member_positions: HashMap<TableId, usize>,
    /// The cells that have an error already.
    wrong_cells: &'a HashSet<&'a Location>,
}

/// A cell that the rule read.
struct MarkedCell<'a> {
    location: Location,
    value: RowValue<'a>,
    /// Whether it is in a row that is being checked, and not in one that was referred to.
    is_own: bool,
}

impl<'a> FailureReporter<'a> {
    pub(super) fn new(
        catalog: &'a LoadedCatalog,
        table: &'a Table,
        rule: &'a Assertion,
        wrong_cells: &'a HashSet<&'a Location>,
    ) -> Self {
        let stated = Arc::new(StatedRule {
            condition: rule.source.text.clone(),
            message: rule.message.clone(),
            is_about_groups: rule.group_by.is_some(),
        });
        Self {
            catalog,
            table,
            rule,
            stated,
            member_positions: table.members.iter().copied().zip(0..).collect(),
            wrong_cells,
        }
    }

    /// The finding for some rows, unless the rule read a cell that is wrong already.
    pub(super) fn finding(
        &self,
        rows: &[RowId],
        failure: RuleFailure,
        trace: &[TraceEntry<'_>],
    ) -> Option<Finding> {
        if values_read(trace).any(|value| self.is_wrong_already(value)) {
            return None;
        }
        let cells = self.cells_to_mark(rows, trace);
        let mut values = self.group_values(rows);
        values.extend(last_results(trace));
        values.extend(cells.iter().map(|cell| self.cell_value(cell)));
        let fact = FailedRule {
            stated: self.stated.clone(),
            failure,
            values,
        };

        let mut cells = cells.into_iter().peekable();
        let mut finding = match cells.next_if(|cell| cell.is_own) {
            Some(cell) => {
                blame(self.catalog, cell.value, fact).with_value(cell.value.slot.to_string())
            }
            None => self.finding_with_no_cell(rows, fact),
        };
        for cell in cells {
            finding = finding.with_related(cell.location, Relation::ReadByRule);
        }
        finding.row_key = self.group_key(rows);
        Some(match self.rule.level {
            Some(level) => finding.with_severity(level),
            None => finding,
        })
    }

    pub(super) fn is_wrong_already(&self, value: RowValue<'_>) -> bool {
        !self.wrong_cells.is_empty() && self.wrong_cells.contains(&value.location(self.catalog))
    }

    /// The first cells that were read, each once. Those of the rows themselves come first.
    fn cells_to_mark<'t>(&self, rows: &[RowId], trace: &[TraceEntry<'t>]) -> Vec<MarkedCell<'t>> {
        let mut cells: Vec<MarkedCell<'t>> = Vec::new();
        for is_own in [true, false] {
            for value in values_read(trace) {
                if cells.len() == MOST_CELLS_MARKED {
                    return cells;
                }
                if self.is_among(rows, value.row) != is_own {
                    continue;
                }
                let location = value.location(self.catalog);
                if cells.iter().all(|cell| cell.location != location) {
                    cells.push(MarkedCell {
                        location,
                        value,
                        is_own,
                    });
                }
            }
        }
        // The name of a file does not tell which of its rows is meant, so a cell is blamed first.
        // If an overlay changed one of the cells, the fault was typed there.
        cells.sort_by_key(|cell| {
            let is_in_base = !self
                .catalog
                .is_from_overlay(cell.value.row, cell.value.slot);
            (!cell.is_own, cell.location.cell.is_none(), is_in_base)
        });
        cells
    }

    /// A group's rows are in the table's order, so they can be searched.
    fn is_among(&self, rows: &[RowId], row: RowId) -> bool {
        let wanted = self.order_in_table(row);
        let found = rows.binary_search_by_key(&wanted, |row| self.order_in_table(*row));
        found.is_ok()
    }

    fn order_in_table(&self, row: RowId) -> impl Ord + use<> {
        (self.member_positions.get(&row.table).copied(), row.at)
    }

    /// A finding at the first row or, in an empty table, at the rule.
    fn finding_with_no_cell(&self, rows: &[RowId], fact: FailedRule) -> Finding {
        match rows.first() {
            Some(row) => Finding::new(fact, self.catalog.locate(*row, None))
                .in_table(&self.catalog.schema.table(row.table).path),
            None => Finding::new(fact, self.rule.source.at.clone()).in_table(&self.table.path),
        }
    }

    /// Which row of a group comes first changes with sorting, so what the rows share names it.
    fn group_key(&self, rows: &[RowId]) -> Option<String> {
        let columns = self.rule.group_by.as_ref()?;
        let key = rows.first().map(|row| self.catalog.spell(*row, columns));
        Some(key.unwrap_or_default())
    }

    /// What the rows of a group have in the columns of `group_by`.
    fn group_values(&self, rows: &[RowId]) -> Vec<ValueInRule> {
        let (Some(columns), Some(row)) = (&self.rule.group_by, rows.first()) else {
            return Vec::new();
        };
        columns
            .iter()
            .map(|column| ValueInRule {
                table: None,
                name: self.table.column(*column).name.to_string(),
                value: self.catalog.slot(*row, *column).to_string(),
            })
            .collect()
    }

    /// A cell as the designer sees it: under its header, and as it was typed.
    fn cell_value(&self, cell: &MarkedCell<'_>) -> ValueInRule {
        let RowValue { row, column, slot } = cell.value;
        let table = self.catalog.schema.table(row.table);
        let name = match cell.value.header_text(self.catalog) {
            Some(header) if !cell.value.is_spread_list(self.catalog) => header.trim().to_owned(),
            _ => table.column(column).name.to_string(),
        };
        // An empty cell stands for a default, and a value with parts may lie in several cells.
        let value = match cell.value.cell_text(self.catalog) {
            Some(typed) if !typed.trim().is_empty() && !slot.ty.is_compound() => typed.into_owned(),
            _ => slot.to_string(),
        };
        ValueInRule {
            table: (!cell.is_own).then(|| table.item.name.clone()),
            name,
            value,
        }
    }
}

fn values_read<'t>(trace: &[TraceEntry<'t>]) -> impl Iterator<Item = RowValue<'t>> {
    trace.iter().filter_map(|entry| match entry {
        TraceEntry::Read(value) => Some(*value),
        TraceEntry::Result { .. } | TraceEntry::Invariant(_) => None,
    })
}

fn last_results(trace: &[TraceEntry<'_>]) -> Vec<ValueInRule> {
    let results = trace.iter().filter_map(|entry| match entry {
        TraceEntry::Result { expression, value } => Some(ValueInRule {
            table: None,
            name: (*expression).to_owned(),
            value: value.clone(),
        }),
        TraceEntry::Read(_) | TraceEntry::Invariant(_) => None,
    });
    let mut last: Vec<ValueInRule> = results.rev().take(RESULTS_SHOWN).collect();
    last.reverse();
    last
}
