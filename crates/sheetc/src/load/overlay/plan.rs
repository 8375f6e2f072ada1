//! The rows that a table has under some overlays, each as the records that it is made of.

use std::collections::HashMap;
use std::sync::Arc;

use super::records::{TableRecords, WantedValue};
use crate::diagnostic::{Finding, MOST_FINDINGS};
use crate::load::catalog::LoadedCatalog;
use crate::load::store::{Key, NoKey, RecordId, RowId, Slot, Values};
use crate::load::table::{AbsentRow, OverlaidRows, TableData};
use crate::schema::{FieldId, TableId};

/// The position of a row in a plan, in which removed rows keep their places.
#[derive(Clone, Copy)]
pub(super) struct PlannedAt(usize);

impl PlannedAt {
    pub(super) const FIRST: Self = Self(0);
}

struct PlannedRow {
    made_by: RecordId,
    changed_by: Vec<RecordId>,
    is_removed: bool,
}

/// The key that a record of an overlay names.
pub(super) struct RecordKey {
    pub(super) key: Key,
    pub(super) spelt: String,
}

pub(super) struct TablePlan<'a> {
    pub(super) records: TableRecords<'a>,
    rows: Vec<PlannedRow>,
    by_key: HashMap<Key, PlannedAt>,
    /// Whether no row can have been lost.
    pub(super) complete: bool,
    has_unreadable_key: bool,
    pub(super) absent: Vec<AbsentRow>,
}

impl<'a> TablePlan<'a> {
    pub(super) fn of_base(base: &'a LoadedCatalog, id: TableId) -> Self {
        let table = base.schema.table(id);
        let mut plan = Self {
            records: TableRecords::new(table, base.data(id)),
            rows: Vec::new(),
            by_key: HashMap::new(),
            complete: base.data(id).complete,
            has_unreadable_key: false,
            absent: Vec::new(),
        };
        for row in base.rows(id) {
            let key = base_key(base, row);
            plan.has_unreadable_key |= key.is_none() && !table.key.is_empty();
            plan.add(RecordId(row.at), key);
        }
        plan
    }

    /// Whether a key that no row has here is in no sheet either.
    pub(super) fn knows_every_key(&self) -> bool {
        self.complete && !self.has_unreadable_key
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn find(&self, key: &Key) -> Option<PlannedAt> {
        self.by_key.get(key).copied()
    }

    pub(super) fn made_by(&self, row: PlannedAt) -> RecordId {
        self.rows[row.0].made_by
    }

    /// The keys of its rows, as a cell would hold them.
    pub(super) fn spelt_keys(&self) -> Vec<String> {
        let rows = self.rows.iter().filter(|row| !row.is_removed);
        let keys = rows.filter_map(|row| self.key_of(row.made_by, &mut Vec::new()));
        keys.map(|key| key.spelt).collect()
    }

    /// Reads the key of a record. There is none if it cannot be read.
    pub(super) fn key_of(
        &self,
        record: RecordId,
        findings: &mut Vec<Finding>,
    ) -> Option<RecordKey> {
        let TableRecords { table, base, .. } = self.records;
        let mut parts = Vec::new();
        for &column in &table.key {
            let ty = &table.column(column).ty;
            let mut values = Values::new(ty);
            if record.0 < base.len {
                values.push_copy(&base.columns[column.0], record.0, &|origin| origin);
            } else {
                let wanted = WantedValue {
                    column,
                    records: &[record],
                    selected: None,
                };
                findings.extend(self.records.read(wanted, &mut values));
            }
            parts.push((ty, values));
        }
        let slots = parts.iter().map(|(ty, values)| Slot { ty, values, at: 0 });
        let mut key = Key::default();
        key.set(slots.clone()).or_else(NoKey::unless_empty).ok()?;
        let spelt: Vec<String> = match parts.len() {
            1 => slots.map(|slot| slot.to_string()).collect(),
            _ => slots.map(|slot| format!("{slot:#}")).collect(),
        };
        let spelt = spelt.join(", ");
        Some(RecordKey { key, spelt })
    }

    pub(super) fn add(&mut self, record: RecordId, key: Option<Key>) {
        if let Some(key) = key {
            self.by_key.entry(key).or_insert(PlannedAt(self.rows.len()));
        }
        self.rows.push(PlannedRow {
            made_by: record,
            changed_by: Vec::new(),
            is_removed: false,
        });
    }

    pub(super) fn change(&mut self, row: PlannedAt, record: RecordId) {
        self.rows[row.0].changed_by.push(record);
    }

    pub(super) fn remove(&mut self, key: &Key) {
        if let Some(row) = self.by_key.remove(key) {
            self.rows[row.0].is_removed = true;
        }
    }

    /// Reads the values that overlays give, and copies the others.
    pub(super) fn into_data(mut self, findings: &mut Vec<Finding>) -> TableData {
        self.rows.retain(|row| !row.is_removed);
        let TableRecords { table, base, .. } = self.records;
        let mut columns: Vec<Values> = table.columns.iter().map(|it| Values::new(&it.ty)).collect();
        // A column with `by` can be read only after the column that selects its type.
        let mut order: Vec<_> = table.fields().collect();
        order.sort_by_key(|(_, field)| field.ty.selecting_sibling().is_some());
        for (column, _) in order {
            columns[column.0] = self.column(column, &columns, findings);
        }

        let mut rows = OverlaidRows {
            absent: self.absent,
            ..OverlaidRows::default()
        };
        for row in &self.rows {
            rows.push(row.made_by, &row.changed_by);
        }
        TableData {
            parts: base.parts.clone(),
            columns,
            len: self.rows.len() as u32,
            complete: self.complete,
            overlaid: Some(Arc::new(rows)),
            unread_overlays: Vec::new(),
        }
    }

    fn column(&self, column: FieldId, finished: &[Values], findings: &mut Vec<Finding>) -> Values {
        let TableRecords { table, base, .. } = self.records;
        let ty = &table.column(column).ty;
        let selector = ty.selecting_sibling();
        let mut values = Values::new(ty);
        values.reserve(self.rows.len());
        for (row, at) in self.rows.iter().zip(0..) {
            let changes = self.changes(row, column);
            let is_retyped = selector.is_some_and(|it| !self.changes(row, it).is_empty());
            if row.made_by.0 < base.len && changes.is_empty() && !is_retyped {
                values.push_copy(&base.columns[column.0], row.made_by.0, &|origin| origin);
                continue;
            }
            let wanted = WantedValue {
                column,
                records: &[&[row.made_by], &changes[..]].concat(),
                selected: selector.and_then(|selector| finished[selector.0].variant(at)),
            };
            let found = self.records.read(wanted, &mut values);
            if findings.len() <= MOST_FINDINGS {
                findings.extend(found);
            }
        }
        values
    }

    /// The records that change a row's column. A key only says which row is meant.
    fn changes(&self, row: &PlannedRow, column: FieldId) -> Vec<RecordId> {
        let table = self.records.table;
        let names_the_row = table.key.contains(&column) && !table.singleton;
        let records = row.changed_by.iter().copied();
        records
            .filter(|record| !names_the_row && self.records.fills(*record, column))
            .collect()
    }
}

fn base_key(base: &LoadedCatalog, row: RowId) -> Option<Key> {
    let columns = &base.schema.table(row.table).key;
    let mut key = Key::default();
    let slots = columns.iter().map(|column| base.slot(row, *column));
    key.set(slots).or_else(NoKey::unless_empty).ok()?;
    (!columns.is_empty()).then_some(key)
}
