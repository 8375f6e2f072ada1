//! One table's data, gathered from all its sheets.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use super::part::Part;
use super::read::{Schedule, read_part};
use super::sources::Sources;
use super::store::{RecordId, Values};
use crate::diagnostic::facts::singleton::SingletonFault;
use crate::diagnostic::{Finding, Location, bounded};
use crate::schema::{OverlayId, Table};
use crate::sheet::Row;
use crate::structure::RowSpan;

#[derive(Clone)]
pub(crate) struct TableData {
    /// Its own sheets, and then those of the overlays that were read, be they applied or not.
    pub(crate) parts: Parts,
    pub(crate) columns: Vec<Values>,
    pub(crate) len: u32,
    /// Whether all its rows were read, so that a key which is not here exists nowhere.
    pub(crate) complete: bool,
    /// With none, its rows are the records of its own sheets.
    pub(super) overlaid: Option<Arc<OverlaidRows>>,
    /// The overlays of which a sheet for this table could not be read whole.
    pub(super) unread_overlays: Vec<OverlayId>,
}

/// A table's sheets, which its data shares under every overlay.
#[derive(Clone, Default)]
pub(crate) struct Parts(Arc<Vec<Part>>);

impl Parts {
    /// Sheets are added only while the table is loaded, when nothing shares them.
    fn push(&mut self, part: Part) {
        if let Some(parts) = Arc::get_mut(&mut self.0) {
            parts.push(part);
        }
    }
}

impl Deref for Parts {
    type Target = [Part];

    fn deref(&self) -> &[Part] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Parts {
    type Item = &'a Part;
    type IntoIter = std::slice::Iter<'a, Part>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// How the rows of a table and its records correspond, once overlays have been applied.
#[derive(Default)]
pub(super) struct OverlaidRows {
    /// The record that made each row.
    pub(super) made_by: Vec<RecordId>,
    /// The row that each record made or changed.
    pub(super) rows: HashMap<RecordId, u32>,
    pub(super) absent: Vec<AbsentRow>,
}

impl OverlaidRows {
    pub(super) fn push(&mut self, made_by: RecordId, changed_by: &[RecordId]) {
        let row = self.made_by.len() as u32;
        self.made_by.push(made_by);
        let records = changed_by.iter().chain([&made_by]);
        self.rows.extend(records.map(|record| (*record, row)));
    }
}

/// A row that an overlay names and the result does not have.
pub(crate) struct AbsentRow {
    pub(crate) key: String,
    /// With none, the overlay's record was refused, and that has been reported.
    pub(crate) removed_at: Option<Location>,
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
        self.sheet_record(self.made_by(at)?)
    }

    /// The record that made one of its rows.
    pub(super) fn made_by(&self, at: u32) -> Option<RecordId> {
        match &self.overlaid {
            Some(rows) => rows.made_by.get(at as usize).copied(),
            None => (at < self.len).then_some(RecordId(at)),
        }
    }

    /// The row that a record made or changed, unless it is removed or its overlay is not applied.
    pub(crate) fn row_of(&self, record: RecordId) -> Option<u32> {
        match &self.overlaid {
            Some(overlaid) => overlaid.rows.get(&record).copied(),
            None => (record.0 < self.len).then_some(record.0),
        }
    }

    /// The sheet that holds a record, and its rows there.
    pub(super) fn sheet_record(&self, id: RecordId) -> Option<(&Part, RowSpan)> {
        let part = self.parts.get(self.part_with(id))?;
        let record = part.region.records().get((id.0 - part.first) as usize)?;
        Some((part, *record))
    }

    /// The position of the part that holds a record.
    pub(super) fn part_with(&self, record: RecordId) -> usize {
        let started = self.parts.partition_point(|part| part.first <= record.0);
        started.saturating_sub(1)
    }

    /// The sheets of its `source`.
    pub(crate) fn own_parts(&self) -> &[Part] {
        &self.parts[..self.parts.partition_point(|part| !part.is_in_overlay())]
    }

    pub(crate) fn absent_rows(&self) -> &[AbsentRow] {
        self.overlaid.as_ref().map_or(&[], |rows| &rows.absent)
    }

    /// Keeps an overlay's sheet, whose records are not read until it is applied.
    pub(super) fn attach(&mut self, mut part: Part) {
        let last = self.parts.last();
        part.first = last.map_or(0, |last| last.first + last.len() as u32);
        self.parts.push(part);
    }

    fn empty(table: &Table) -> Self {
        let columns = table.columns.iter();
        Self {
            parts: Parts::default(),
            columns: columns.map(|field| Values::new(&field.ty)).collect(),
            len: 0,
            complete: !table.broken,
            overlaid: None,
            unread_overlays: Vec::new(),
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
