//! One table's data, gathered from all its sheets.

use super::part::Part;
use super::read::{Schedule, read_part};
use super::sources::Sources;
use super::store::Values;
use crate::diagnostic::facts::singleton::SingletonFault;
use crate::diagnostic::{Finding, bounded};
use crate::schema::Table;
use crate::sheet::Row;
use crate::structure::RowSpan;

pub(crate) struct TableData {
    pub(crate) parts: Vec<Part>,
    pub(crate) columns: Vec<Values>,
    pub(crate) len: u32,
    /// Whether all its rows were read, so that a key which is not here exists nowhere.
    pub(crate) complete: bool,
}

impl TableData {
    pub(super) fn load(table: &Table, sources: &Sources<'_>) -> (Self, Vec<Finding>) {
        let mut data = Self::empty(table);
        let mut findings = Vec::new();
        for sheet in sources.grids(table) {
            match sheet.and_then(|sheet| Part::find(table, &sheet, data.len, &mut findings)) {
                Ok(part) => findings.extend(data.append(table, part)),
                Err(finding) => {
                    findings.push(*finding);
                    data.complete = false;
                }
            }
        }
        if table.singleton {
            findings.extend(data.singleton_finding(table));
        }
        let findings = bounded(findings).into_iter();
        let findings = findings.map(|finding| finding.in_table(&table.path));
        (data, findings.collect())
    }

    /// The sheet that holds one of its rows, and the first row of that record there.
    pub(crate) fn row(&self, at: u32) -> Option<(&Part, Row<'_>)> {
        let (part, record) = self.record(at)?;
        Some((part, part.grid().row(record.first)))
    }

    /// The sheet that holds one of its rows, and all the rows of that record there.
    pub(crate) fn record(&self, at: u32) -> Option<(&Part, RowSpan)> {
        let started = self.parts.partition_point(|part| part.first <= at);
        let part = self.parts[..started].last()?;
        let record = part.region.records().get((at - part.first) as usize)?;
        Some((part, *record))
    }

    fn empty(table: &Table) -> Self {
        let columns = table.columns.iter();
        Self {
            parts: Vec::new(),
            columns: columns.map(|field| Values::new(&field.ty)).collect(),
            len: 0,
            complete: !table.broken,
        }
    }

    fn append(&mut self, table: &Table, part: Part) -> Vec<Finding> {
        let findings = read_part(table, &part, Schedule::for_part(&part), &mut self.columns);
        self.len += part.len() as u32;
        self.complete &= part.is_whole(table);
        self.parts.push(part);
        findings
    }

    /// The finding for a table that should have exactly one record, if it has not.
    fn singleton_finding(&self, table: &Table) -> Option<Finding> {
        let table = table.item.name.clone();
        if self.len == 0 && self.complete {
            let sheet = self.parts.first()?.grid().whole();
            return Some(Finding::new(SingletonFault::NoRecord { table }, sheet));
        }
        let (_, second) = self.row(1)?;
        let (col, _) = second.filled().next()?;
        let fact = SingletonFault::SecondRecord { table };
        Some(Finding::new(fact, second.locate(col)))
    }
}
