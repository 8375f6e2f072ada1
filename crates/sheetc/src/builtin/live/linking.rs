//! Links a pack's columns: references become slots, and `Rows` values become lists of slots.

use std::sync::Arc;

use super::error::Fault;
use super::fast_hash::{FastMap, FastSet};
use super::parse::Pack;
use super::row_keys::RowKeys;
use super::schema::{Lookup, LookupKind, Schema, Type};
use super::values::{Group, RowId, Values};

/// One of each group that any version holds, so that an unchanged group costs nothing.
#[derive(Default)]
pub(super) struct KnownGroups(FastSet<Arc<[RowId]>>);

impl KnownGroups {
    fn share(&mut self, rows: &[RowId]) -> Group {
        if let Some(known) = self.0.get(rows) {
            return Group(known.clone());
        }
        let rows: Arc<[RowId]> = rows.into();
        self.0.insert(rows.clone());
        Group(rows)
    }

    /// Frees those that only a refused pack had.
    pub(super) fn forget_unused(&mut self) {
        self.0.retain(|rows| Arc::strong_count(rows) > 1);
    }
}

/// A group of a pack.
enum PackGroup {
    Positions(Vec<RowId>),
    Linked(Group),
}

pub(super) struct Linker<'a> {
    /// For each table that is matched so far, the slot of each row of the pack.
    pub(super) slots: Vec<Vec<u32>>,
    /// For each lookup, its groups by their first rows.
    groups: Vec<FastMap<RowId, PackGroup>>,
    known: &'a mut KnownGroups,
}

impl<'a> Linker<'a> {
    /// No column of the pack may be linked yet.
    pub(super) fn new(schema: &Schema, pack: &Pack<'_>, known: &'a mut KnownGroups) -> Self {
        let lookups = schema.lookups.iter();
        Self {
            slots: vec![Vec::new(); schema.tables.len()],
            groups: lookups.map(|it| groups_of(schema, it, pack)).collect(),
            known,
        }
    }

    /// The tables that `ty` refers to must be matched.
    pub(super) fn link(&mut self, ty: &Type, values: &mut Values<'_>) -> Result<(), Fault> {
        match *ty {
            Type::Row(_) => {
                for at in 0..values.count {
                    let row = slot_of(&self.slots, values.row(at));
                    let start = at as usize * ty.width();
                    let place = &mut values.numbers.to_mut()[start..start + ty.width()];
                    place.copy_from_slice(&row.bits().to_le_bytes());
                }
            }
            Type::Group(lookup) => {
                for at in 0..values.count {
                    let group = self.group(lookup, values.row(at))?;
                    values.groups.push(group);
                }
            }
            _ => {
                for (ty, values) in ty.parts().iter().zip(&mut values.parts) {
                    self.link(ty, values)?;
                }
            }
        }
        Ok(())
    }

    fn group(&mut self, lookup: usize, first: RowId) -> Result<Group, Fault> {
        let group = self.groups[lookup].get_mut(&first).ok_or(Fault::Group)?;
        let rows: Vec<RowId> = match group {
            PackGroup::Linked(linked) => return Ok(linked.clone()),
            PackGroup::Positions(rows) => rows.iter().map(|it| slot_of(&self.slots, *it)).collect(),
        };
        let linked = self.known.share(&rows);
        *group = PackGroup::Linked(linked.clone());
        Ok(linked)
    }
}

#[inline]
fn slot_of(slots: &[Vec<u32>], row: RowId) -> RowId {
    RowId::new(row.table, slots[row.table as usize][row.slot as usize])
}

fn groups_of(schema: &Schema, lookup: &Lookup, pack: &Pack<'_>) -> FastMap<RowId, PackGroup> {
    let mut groups = FastMap::default();
    if lookup.kind != LookupKind::Group {
        return groups;
    }
    let column = lookup.columns[0];
    let mut rows = Vec::new();
    let mut keys = RowKeys::default();
    for &table in schema.families[lookup.family] {
        let values = &pack.tables[table].columns[column];
        for position in 0..values.count {
            rows.push(RowId::new(table as u32, position));
            keys.write(&schema.tables[table].columns[column].ty, values, position);
            keys.end_row();
        }
    }
    let mut by_key: FastMap<&[u8], Vec<RowId>> = FastMap::default();
    for (ordinal, row) in rows.into_iter().enumerate() {
        by_key.entry(keys.get(ordinal)).or_default().push(row);
    }
    for rows in by_key.into_values() {
        groups.insert(rows[0], PackGroup::Positions(rows));
    }
    groups.insert(RowId::NONE, PackGroup::Positions(Vec::new()));
    groups
}
