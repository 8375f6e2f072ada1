//! What can be told only from all the tables that divide a sheet's rows with `where`: which headers
//! are unknown, and which rows and cells none of them reads.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::part::Part;
use super::row_filter::CellTest;
use super::table::TableData;
use crate::diagnostic::facts::shared_row::{CellOfOtherTable, UntakenRow, WherePurpose};
use crate::diagnostic::{Address, CellRange, Col, Finding, Location, MOST_FINDINGS, Rule, bounded};
use crate::schema::{Schema, Table, TableId};
use crate::sheet::Row;
use crate::structure::RowSpan;
use crate::suggest::closest;

/// The tables that read under the same headers. At least one has a `where`.
struct DividedSheet<'a> {
    takers: Vec<RowTaker<'a>>,
}

#[derive(Clone, Copy)]
struct RowTaker<'a> {
    table: &'a Table,
    part: &'a Part,
}

/// Tables read under the same headers if they agree in this.
#[derive(PartialEq, Eq, Hash)]
struct HeadersPlace {
    sheet: Location,
    range: Option<CellRange>,
    is_transposed: bool,
    row: u32,
}

/// Adds to the `findings` of the tables, and takes out those about headers that another one reads.
pub(super) fn check_divided_sheets(
    schema: &Schema,
    tables: &mut [TableData],
    findings: &mut Vec<Finding>,
) {
    let sheets = divided_sheets(schema, tables);
    // What is left over may be meant for a table that the project file got wrong.
    let knows_every_table = schema.tables.iter().all(|table| !table.broken);
    let mut unknown_headers = HashSet::new();
    findings.retain(|finding| {
        if finding.rule != Rule::UnknownColumn {
            return true;
        }
        let header = &finding.location;
        let Some(sheet) = sheets.iter().find(|sheet| sheet.is_origin_of(finding)) else {
            return true;
        };
        knows_every_table && !sheet.reads_under(header) && unknown_headers.insert(header.clone())
    });
    if !knows_every_table {
        return;
    }
    let mut may_lack_rows: Vec<TableId> = Vec::new();
    for sheet in &sheets {
        let untaken = sheet.untaken_rows();
        if !untaken.is_empty() && sheet.purpose() == WherePurpose::Divides {
            may_lack_rows.extend(sheet.takers.iter().map(|taker| taker.table.id));
        }
        findings.extend(bounded(untaken));
        findings.extend(bounded(sheet.cells_of_other_tables()));
    }
    for table in may_lack_rows {
        tables[table.index()].complete = false;
    }
}

fn divided_sheets<'a>(schema: &'a Schema, tables: &'a [TableData]) -> Vec<DividedSheet<'a>> {
    let mut by_place: IndexMap<HeadersPlace, Vec<RowTaker<'a>>> = IndexMap::new();
    for (table, data) in schema.tables.iter().zip(tables) {
        for part in &data.parts {
            let place = HeadersPlace {
                sheet: part.grid().whole(),
                range: part.grid().range().cloned(),
                is_transposed: part.grid().is_transposed(),
                row: part.headers().number(),
            };
            by_place
                .entry(place)
                .or_default()
                .push(RowTaker { table, part });
        }
    }
    let sheets = by_place.into_values().map(|takers| DividedSheet { takers });
    sheets
        .filter(|sheet| sheet.with_where().next().is_some())
        .collect()
}

impl<'a> DividedSheet<'a> {
    fn with_where(&self) -> impl Iterator<Item = RowTaker<'a>> {
        let takers = self.takers.iter().copied();
        takers.filter(|taker| !taker.part.filter.is_empty())
    }

    fn purpose(&self) -> WherePurpose {
        let has_family = self.with_where().any(|taker| taker.table.parent.is_some());
        if has_family || self.with_where().count() > 1 {
            WherePurpose::Divides
        } else {
            WherePurpose::Picks
        }
    }

    /// Whether one of the tables with a `where` made a finding in this sheet.
    fn is_origin_of(&self, finding: &Finding) -> bool {
        self.with_where().any(|taker| {
            finding.table.as_ref() == Some(&taker.table.path)
                && taker.part.covers(&finding.location)
        })
    }

    fn reads_under(&self, header: &Location) -> bool {
        self.takers
            .iter()
            .any(|taker| taker.part.reads_under(header))
    }

    /// The tables that take the record which starts in a row.
    fn takers_of(&self, first_row: Row<'_>) -> impl Iterator<Item = RowTaker<'a>> + Clone {
        let number = first_row.number();
        self.takers.iter().copied().filter(move |taker| {
            let row = taker.part.grid().numbered(number);
            row.is_some_and(|row| taker.part.region.record_at(row.at).is_some())
        })
    }

    fn untaken_rows(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut seen = HashSet::new();
        let mut advice = HashMap::new();
        for taker in self.with_where() {
            for record in taker.records_left() {
                let row = taker.part.grid().row(record.first);
                let is_untaken = self.takers_of(row).next().is_none();
                if is_untaken
                    && findings.len() <= MOST_FINDINGS
                    && seen.insert(row.number())
                    && let Some(test) = self.test_to_blame(taker, row)
                {
                    let taken = advice.entry(test.col);
                    let taken = taken.or_insert_with(|| self.values_taken(test.col));
                    let finding = self.untaken_row(row, test, taken);
                    findings.push(finding.in_table(&taker.table.path));
                }
            }
        }
        findings
    }

    /// A test that a row fails. One whose cell no table would take comes first.
    fn test_to_blame(&self, taker: RowTaker<'a>, row: Row<'_>) -> Option<&'a CellTest> {
        let passes = |test: &CellTest| test.passes(row.get(test.col));
        let failed = taker.part.filter.tests.iter().filter(|test| !passes(test));
        failed.min_by_key(|test| self.tests_of(test.col).any(passes))
    }

    fn tests_of(&self, col: Col) -> impl Iterator<Item = &'a CellTest> {
        let tests = self.with_where().flat_map(|taker| &taker.part.filter.tests);
        tests.filter(move |test| test.col == col)
    }

    fn values_taken(&self, col: Col) -> Arc<[String]> {
        let values = self.tests_of(col).flat_map(|test| &test.values);
        let distinct: IndexSet<&String> = values.collect();
        distinct.into_iter().cloned().collect()
    }

    fn untaken_row(&self, row: Row<'_>, test: &CellTest, taken: &Arc<[String]>) -> Finding {
        let shown = row.get(test.col).shown();
        let value = shown.trim();
        let fact = UntakenRow {
            header: test.header.clone(),
            value: value.to_owned(),
            taken: taken.clone(),
            purpose: self.purpose(),
        };
        let others = taken
            .iter()
            .map(String::as_str)
            .filter(|other| *other != value);
        Finding::new(fact, row.locate(test.col))
            .with_value(value)
            .suggesting(closest(value, others))
    }

    /// A finding for each filled cell that a table would read if the row were its own, and that the
    /// tables whose row it is do not.
    fn cells_of_other_tables(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut seen: HashSet<Address> = HashSet::new();
        for other in self.with_where() {
            for record in other.records_left() {
                let takers = self.takers_of(other.part.grid().row(record.first));
                let Some(owner) = takers.clone().next() else {
                    continue;
                };
                for (row, col) in other.cells_read_in(record) {
                    let is_read = takers.clone().any(|taker| taker.part.region.reads(col));
                    if !is_read && findings.len() <= MOST_FINDINGS && seen.insert(row.address(col))
                    {
                        findings.extend(cell_of_other_table(row, col, owner.table, other.table));
                    }
                }
            }
        }
        findings
    }
}

impl<'a> RowTaker<'a> {
    /// The records that its `where` refuses. A shifted one has its own finding, and is left out.
    fn records_left(self) -> impl Iterator<Item = RowSpan> {
        let region = &self.part.region;
        let records = region.records_left_to_others().iter().copied();
        records.filter(|record| !region.is_shifted(*record))
    }

    /// The filled cells of a record in the columns that it reads.
    fn cells_read_in(self, record: RowSpan) -> impl Iterator<Item = (Row<'a>, Col)> {
        let region = &self.part.region;
        let rows = region.rows_left_in(record);
        let cells = rows.flat_map(|row| row.filled().map(move |(col, _)| (row, col)));
        cells.filter(|(_, col)| region.reads(*col))
    }
}

/// There is none if the cell holds a marker for "empty".
fn cell_of_other_table(row: Row<'_>, col: Col, own: &Table, other: &Table) -> Option<Finding> {
    let shown = row.get(col).shown();
    let value = shown.trim();
    if own.layout.nulls.iter().any(|null| null == value) {
        return None;
    }
    let fact = CellOfOtherTable {
        value: value.to_owned(),
        table_of_row: own.item.name.clone(),
        table_of_column: other.item.name.clone(),
    };
    let finding = Finding::new(fact, row.locate(col)).with_value(value);
    Some(finding.in_table(&own.path))
}
