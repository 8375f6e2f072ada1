//! Makes the next version from a pack. Nothing is leaked until nothing can fail.

use super::error::{Fault, LoadError};
use super::fast_hash::FastSet;
use super::hash_table::LazyTable;
use super::indexes::KeyPart;
use super::linking::{KnownGroups, Linker};
use super::matching::Matcher;
use super::pages::{DraftColumn, PageLayout};
use super::parse::{PackTable, parse};
use super::row_list::RowList;
use super::schema::{Lookup, LookupKind, Schema, Table};
use super::values::RowId;
use super::version::{LookupIndex, TableSlots, Version};

/// The version that follows `old`, or `None` if the pack holds the same data.
pub(super) fn next_version(
    schema: &Schema,
    old: &Version,
    bytes: &[u8],
    known_groups: &mut KnownGroups,
) -> Result<Option<Version>, LoadError> {
    let mut pack = parse(schema, bytes)?;
    let mut linker = Linker::new(schema, &pack, known_groups);
    for &position in schema.matching_order {
        let table = &schema.tables[position];
        let rows = &mut pack.tables[position];
        link(&mut linker, table, rows, table.identity.iter().copied())?;
        let matcher = Matcher {
            table,
            rows,
            old,
            old_slots: old.slots(position),
        };
        linker.slots[position] = matcher.slots();
    }

    let mut tables = Vec::new();
    for (position, mut rows) in pack.tables.into_iter().enumerate() {
        let table = &schema.tables[position];
        let others = (0..table.columns.len()).filter(|column| !table.identity.contains(column));
        link(&mut linker, table, &mut rows, others)?;
        let slots = linker.slots[position].clone();
        tables.push(DraftTable::new(schema, position, &rows, slots, old));
    }

    let draft = Draft {
        schema,
        old,
        tables,
    };
    // The built-in pack was checked when the crate was generated.
    if !old.tables.is_empty() {
        draft.check_unique()?;
    }
    let is_same = draft.is_same() && pack.shared_hash == old.shared_hash;
    Ok((!is_same).then(|| draft.keep(pack.shared_hash)))
}

fn link(
    linker: &mut Linker<'_>,
    table: &Table,
    rows: &mut PackTable<'_>,
    columns: impl Iterator<Item = usize>,
) -> Result<(), LoadError> {
    for column in columns {
        let linked = linker.link(&table.columns[column].ty, &mut rows.columns[column]);
        linked.map_err(|fault| fault.in_column(table, column))?;
    }
    Ok(())
}

struct DraftTable {
    /// The slot of each row of the pack.
    slots: Vec<u32>,
    slot_count: u32,
    /// `None` if the table has the same rows as before, in the same order.
    new_order: Option<RowList>,
    /// Whether a row is new or has come back.
    gains_rows: bool,
    columns: Vec<DraftColumn>,
}

impl DraftTable {
    fn new(
        schema: &Schema,
        position: usize,
        rows: &PackTable<'_>,
        slots: Vec<u32>,
        old: &Version,
    ) -> Self {
        let table = &schema.tables[position];
        let old_slots = old.slots(position);
        let slots_needed = slots.iter().max().map_or(0, |last| last + 1);
        let slot_count = old_slots.count.max(slots_needed);
        let layout = PageLayout::new(&slots, slot_count);
        let mut columns = Vec::new();
        for (column, values) in rows.columns.iter().enumerate() {
            let ty = &table.columns[column].ty;
            let pages = old.pages(table, column);
            columns.push(DraftColumn::new(ty, values, &layout, pages));
        }
        let order = RowList::new(row_ids(position, &slots));
        let is_same = order == *old_slots.order;
        Self {
            gains_rows: !is_same && gains_rows(old_slots, &slots),
            slots,
            slot_count,
            new_order: (!is_same).then_some(order),
            columns,
        }
    }
}

fn gains_rows(old: TableSlots, slots: &[u32]) -> bool {
    let mut was_present = vec![false; old.count as usize];
    for row in old.order.iter() {
        was_present[row.slot as usize] = true;
    }
    let mut slots = slots.iter();
    slots.any(|slot| was_present.get(*slot as usize) != Some(&true))
}

fn row_ids(table: usize, slots: &[u32]) -> impl Iterator<Item = RowId> + Clone {
    slots.iter().map(move |it| RowId::new(table as u32, *it))
}

struct Draft<'a> {
    schema: &'a Schema,
    old: &'a Version,
    tables: Vec<DraftTable>,
}

impl Draft<'_> {
    fn is_same(&self) -> bool {
        let mut columns = self.tables.iter().flat_map(|table| &table.columns);
        self.old.families.len() == self.schema.families.len()
            && self.tables.iter().all(|table| table.new_order.is_none())
            && !columns.any(DraftColumn::is_changed)
    }

    /// Whether a family's rows differ from the old ones, or their values in some columns do.
    fn is_changed(&self, family: usize, columns: &[usize]) -> bool {
        let members = self.schema.families[family].iter();
        members.map(|member| &self.tables[*member]).any(|table| {
            table.new_order.is_some() || columns.iter().any(|at| table.columns[*at].is_changed())
        })
    }

    /// Rows that only move or leave cannot make a duplicate.
    fn may_have_duplicates(&self, lookup: &Lookup) -> bool {
        let members = self.schema.families[lookup.family].iter();
        members.map(|member| &self.tables[*member]).any(|table| {
            let mut columns = lookup.columns.iter();
            table.gains_rows || columns.any(|at| table.columns[*at].is_changed())
        })
    }

    fn rows(&self, family: usize) -> impl Iterator<Item = RowId> + Clone {
        let members = self.schema.families[family].iter();
        members.flat_map(|member| row_ids(*member, &self.tables[*member].slots))
    }

    fn check_unique(&self) -> Result<(), LoadError> {
        for lookup in self.schema.lookups {
            if lookup.kind != LookupKind::Unique || !self.may_have_duplicates(lookup) {
                continue;
            }
            if let Some(row) = self.first_duplicate(lookup) {
                let table = &self.schema.tables[row.table as usize];
                return Err(Fault::Duplicate.in_column(table, lookup.columns[0]));
            }
        }
        Ok(())
    }

    fn first_duplicate(&self, lookup: &Lookup) -> Option<RowId> {
        let mut parts = Vec::new();
        for row in self.rows(lookup.family) {
            parts.extend(lookup.columns.iter().map(|it| self.key_part(row, *it)));
        }
        let keys = parts.chunks(lookup.columns.len());
        let mut seen = FastSet::default();
        seen.reserve(keys.len());
        let mut rows = self.rows(lookup.family).zip(keys);
        let duplicate = rows.find(|(_, key)| !key.contains(&None) && !seen.insert(*key));
        duplicate.map(|(row, _)| row)
    }

    fn key_part(&self, row: RowId, column: usize) -> Option<KeyPart<'_>> {
        let table = row.table as usize;
        let (values, at) = self.tables[table].columns[column].cell(row.slot);
        KeyPart::of(&self.schema.tables[table].columns[column].ty, values, at)
    }

    fn keep(self, shared_hash: u64) -> Version {
        let schema = self.schema;
        let families = 0..schema.families.len();
        let lookups = 0..schema.lookups.len();
        let backrefs = schema.backrefs.iter().enumerate().map(|(at, backref)| {
            let is_changed = self.is_changed(backref.family, &[backref.column]);
            LazyTable::after(self.old.backrefs.get(at).copied(), is_changed)
        });
        let column_count = schema.tables.iter().map(|it| it.columns.len()).sum();
        let mut version = Version {
            shared_hash,
            columns: Vec::with_capacity(column_count),
            tables: Vec::with_capacity(schema.tables.len()),
            families: families.map(|family| self.keep_family(family)).collect(),
            lookups: lookups.map(|lookup| self.keep_lookup(lookup)).collect(),
            backrefs: backrefs.collect(),
        };
        for (position, table) in self.tables.into_iter().enumerate() {
            let columns = table.columns.into_iter();
            version.columns.extend(columns.map(DraftColumn::keep));
            version.tables.push(TableSlots {
                count: table.slot_count,
                order: match table.new_order {
                    Some(order) => Box::leak(Box::new(order)),
                    None => self.old.slots(position).order,
                },
            });
        }
        version
    }

    fn keep_family(&self, family: usize) -> &'static RowList {
        match self.old.families.get(family) {
            Some(old) if !self.is_changed(family, &[]) => old,
            _ => Box::leak(Box::new(RowList::new(self.rows(family)))),
        }
    }

    fn keep_lookup(&self, position: usize) -> LookupIndex {
        let lookup = &self.schema.lookups[position];
        let is_changed = self.is_changed(lookup.family, lookup.columns);
        match self.old.lookups.get(position) {
            Some(LookupIndex::Unique(old)) => {
                LookupIndex::Unique(LazyTable::after(Some(old), is_changed))
            }
            Some(LookupIndex::Shared(old)) => {
                LookupIndex::Shared(LazyTable::after(Some(old), is_changed))
            }
            None if lookup.kind == LookupKind::Unique => {
                LookupIndex::Unique(LazyTable::after(None, true))
            }
            None => LookupIndex::Shared(LazyTable::after(None, true)),
        }
    }
}
