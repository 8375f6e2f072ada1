//! Applies each record of one overlay to the plan of its table, or says why it cannot be.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::plan::{PlannedAt, RecordKey, TablePlan};
use super::record::{Action, OverlayRecord, fits_where, key_cell, refuse, taker_of};
use crate::diagnostic::facts::overlay::OverlayFault;
use crate::diagnostic::facts::singleton::SingletonFault;
use crate::diagnostic::{Finding, Location, MOST_FINDINGS, Relation};
use crate::load::part::OverlayPlace;
use crate::load::store::{Key, RecordId};
use crate::load::table::AbsentRow;
use crate::schema::{OverlayId, Schema, Table, TableId, Type};
use crate::sheet::Read;
use crate::suggest::Suggester;

pub(super) struct OverlayEditor<'e, 'a> {
    schema: &'a Schema,
    overlay: OverlayId,
    /// One for each table of the overlay, at least.
    plans: &'e mut IndexMap<TableId, TablePlan<'a>>,
    findings: &'e mut Vec<Finding>,
    /// The cell at which the overlay first names each row.
    named: HashMap<(TableId, Key), Location>,
    /// The findings about keys that no row has, which may yet get a suggestion.
    unknown_keys: Vec<Finding>,
}

impl<'e, 'a> OverlayEditor<'e, 'a> {
    pub(super) fn new(
        schema: &'a Schema,
        overlay: OverlayId,
        plans: &'e mut IndexMap<TableId, TablePlan<'a>>,
        findings: &'e mut Vec<Finding>,
    ) -> Self {
        Self {
            schema,
            overlay,
            plans,
            findings,
            named: HashMap::new(),
            unknown_keys: Vec::new(),
        }
    }

    pub(super) fn apply(mut self) {
        let sources = &self.schema.overlays[self.overlay.0].sources;
        for (position, source) in sources.iter().enumerate() {
            for readings in self.records(position, &source.tables) {
                if self.findings.len() + self.unknown_keys.len() > MOST_FINDINGS {
                    self.lose_row(&readings);
                } else if let Err(finding) = self.apply_record(&readings) {
                    self.findings.push(*finding);
                }
            }
            self.report_unknown_keys(&source.tables);
        }
    }

    /// The records in the sheets of one source, each as all the tables read it.
    fn records(&self, source: usize, tables: &[TableId]) -> Vec<Vec<OverlayRecord<'a>>> {
        let overlay = self.overlay;
        let place = OverlayPlace { overlay, source };
        let mut sheets: IndexMap<Location, IndexMap<u32, Vec<_>>> = IndexMap::new();
        for plan in tables.iter().map(|id| &self.plans[id]) {
            let table = plan.records.table;
            let parts = plan.records.base.parts.iter();
            for part in parts.filter(|part| part.overlay.is_some_and(|it| it.place == place)) {
                let sheet = sheets.entry(part.grid().whole()).or_default();
                for (id, &rows) in (part.first..).map(RecordId).zip(part.region.records()) {
                    let record = OverlayRecord {
                        table,
                        part,
                        id,
                        rows,
                    };
                    let readings = sheet.entry(record.first_row().number());
                    readings.or_default().push(record);
                }
                sheet.sort_keys();
            }
        }
        let sheets = sheets.into_values();
        sheets.flat_map(IndexMap::into_values).collect()
    }

    fn plan(&mut self, record: OverlayRecord<'_>) -> &mut TablePlan<'a> {
        &mut self.plans[&record.table.id]
    }

    /// A record that cannot be understood may have added a row, to which others then refer.
    fn lose_row(&mut self, readings: &[OverlayRecord<'_>]) {
        for record in readings {
            self.plan(*record).complete = false;
        }
    }

    fn apply_record(&mut self, readings: &[OverlayRecord<'a>]) -> Read<()> {
        let first = readings[0];
        if first.lacks_key_header() || first.part.region.is_shifted(first.rows) {
            self.lose_row(readings);
            return Ok(());
        }
        let action = first.action().inspect_err(|_| self.lose_row(readings))?;
        if action == Action::Change && readings.iter().all(|it| it.has_only_marks()) {
            return Ok(());
        }
        if first.table.singleton {
            return self.change_singleton(first, action);
        }
        if action == Action::Add {
            let taker = taker_of(readings).inspect_err(|_| self.lose_row(readings))?;
            self.findings.extend(taker.cells_of(readings));
            return self.add(taker);
        }
        self.change_or_remove(readings, action)
    }

    fn change_singleton(&mut self, record: OverlayRecord<'_>, action: Action) -> Read<()> {
        let table = record.table.item.name.clone();
        let at = record.mark_cell(action);
        if action != Action::Change {
            return refuse(record.finding(OverlayFault::MarkInSingleton { table }, at));
        }
        let name = (record.table.id, Key::default());
        if self.named.insert(name, at.clone()).is_some() {
            return refuse(record.finding(SingletonFault::SecondRecord { table }, at));
        }
        if !self.plan(record).is_empty() {
            self.plan(record).change(PlannedAt::FIRST, record.id);
        }
        Ok(())
    }

    fn add(&mut self, record: OverlayRecord<'a>) -> Read<()> {
        if record.table.key.is_empty() {
            self.plan(record).add(record.id, None);
            return Ok(());
        }
        let Some(key) = self.plans[&record.table.id].key_of(record.id, self.findings) else {
            self.lose_row(&[record]);
            return Ok(());
        };
        self.name_once(record, &key)?;
        let plan = self.plan(record);
        let Some(row) = plan.find(&key.key) else {
            plan.add(record.id, Some(key.key));
            return Ok(());
        };
        let fault = OverlayFault::RowExists {
            table: record.table.item.name.clone(),
            key: key.spelt.clone(),
        };
        let mut finding = record.about_key(fault, &key.spelt);
        if let Some((part, rows)) = plan.records.base.sheet_record(plan.made_by(row)) {
            let existing = key_cell(record.table, part, rows);
            finding = finding.with_related(existing, Relation::FirstUse);
        }
        refuse(finding)
    }

    fn change_or_remove(&mut self, readings: &[OverlayRecord<'a>], action: Action) -> Read<()> {
        let mut keyed = readings.iter().filter(|it| !it.table.key.is_empty());
        let owner = keyed.clone().find(|record| self.has_row_for(**record));
        let Some(&record) = owner.or(keyed.next()) else {
            let table = readings[0].table.item.name.clone();
            let at = readings[0].mark_cell(action);
            return refuse(readings[0].finding(OverlayFault::NoKey { table }, at));
        };
        let Some(key) = self.plans[&record.table.id].key_of(record.id, self.findings) else {
            return Ok(());
        };
        self.name_once(record, &key)?;
        let Some(row) = self.plan(record).find(&key.key) else {
            self.note_unknown_key(readings, record, key, action);
            return Ok(());
        };
        if action == Action::Remove {
            let plan = self.plan(record);
            plan.remove(&key.key);
            plan.absent.push(AbsentRow {
                key: key.spelt,
                removed_at: Some(record.mark_cell(action)),
            });
            return Ok(());
        }
        fits_where(record)?;
        self.findings.extend(record.cells_of(readings));
        self.plan(record).change(row, record.id);
        Ok(())
    }

    /// Whether its table has the row that it names, or had it until this overlay removed it.
    fn has_row_for(&self, record: OverlayRecord<'_>) -> bool {
        let plan = &self.plans[&record.table.id];
        let Some(RecordKey { key, .. }) = plan.key_of(record.id, &mut Vec::new()) else {
            return false;
        };
        plan.find(&key).is_some() || self.named.contains_key(&(record.table.id, key))
    }

    fn name_once(&mut self, record: OverlayRecord<'_>, key: &RecordKey) -> Read<()> {
        let name = (record.table.id, key.key.clone());
        let Some(first) = self.named.get(&name) else {
            self.named.insert(name, record.key_cell());
            return Ok(());
        };
        let fault = OverlayFault::KeyTwice {
            key: key.spelt.clone(),
        };
        let finding = record.about_key(fault, &key.spelt);
        refuse(finding.with_related(first.clone(), Relation::FirstUse))
    }

    fn note_unknown_key(
        &mut self,
        readings: &[OverlayRecord<'_>],
        record: OverlayRecord<'_>,
        key: RecordKey,
        action: Action,
    ) {
        let mut plans = readings.iter().map(|it| &self.plans[&it.table.id]);
        if !plans.all(TablePlan::knows_every_key) {
            return;
        }
        let table = self.common_table(readings).item.name.clone();
        let spelt = key.spelt.clone();
        let fault = match action {
            Action::Remove => OverlayFault::NoRowToRemove { table, key: spelt },
            _ => OverlayFault::NoRowToChange { table, key: spelt },
        };
        self.unknown_keys.push(record.about_key(fault, &key.spelt));
        for reading in readings.iter().filter(|_| action == Action::Change) {
            self.plan(*reading).absent.push(AbsentRow {
                key: key.spelt.clone(),
                removed_at: None,
            });
        }
    }

    /// The nearest table that stands for all that read a record or, with none, the first of them.
    fn common_table(&self, readings: &[OverlayRecord<'_>]) -> &'a Table {
        let first = readings[0].table.id;
        let mut lineage = self.schema.lineage(first);
        let common = lineage.find(|it| {
            readings
                .iter()
                .all(|record| it.members.contains(&record.table.id))
        });
        common.unwrap_or(self.schema.table(first))
    }

    fn report_unknown_keys(&mut self, tables: &[TableId]) {
        if self.unknown_keys.is_empty() {
            return;
        }
        // Nothing about one number says which other number was meant.
        let plans = tables.iter().map(|id| &self.plans[id]);
        let with_text = plans.filter(|plan| has_text_in_key(plan.records.table));
        let known = with_text.flat_map(TablePlan::spelt_keys).map(Cow::Owned);
        let suggester = Suggester::new(known, self.unknown_keys.len());
        for finding in self.unknown_keys.drain(..) {
            let meant = finding.value().and_then(|key| suggester.suggest(key));
            let meant = meant.map(str::to_owned);
            self.findings.push(finding.suggesting(meant));
        }
    }
}

fn has_text_in_key(table: &Table) -> bool {
    let mut types = table.key.iter().flat_map(|id| table.column(*id).ty.all());
    types.any(|ty| ty.is_text() || matches!(ty, Type::Ref(reference) if reference.key.is_text()))
}
