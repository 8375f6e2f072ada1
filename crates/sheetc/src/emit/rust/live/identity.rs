//! Which columns recognise a table's rows in another pack, and the order in which tables are matched.
//!
//! A reference can be compared with an older one only when the table that it names has been matched.
//! A row is recognised by its key. With no key, or one that leads back to its own table, it is
//! recognised by a unique column that is never empty, and failing that by all its values.

use std::collections::{HashMap, HashSet};

use super::numbers::position_of;
use crate::emit::model::{
    FieldModel, LookupKind, Model, TableId, TableKind, TableModel, TypeModel,
};

pub(super) struct Identities {
    pub(super) matching_order: Vec<TableId>,
    /// The positions of the columns, for each concrete table.
    pub(super) columns: HashMap<TableId, Vec<usize>>,
}

impl Identities {
    pub(super) fn new(model: &Model<'_>, tables: &[TableId]) -> Self {
        let mut identities = Self {
            matching_order: Vec::new(),
            columns: HashMap::new(),
        };
        let mut waiting: Vec<&TableModel> = tables.iter().map(|id| model.table(*id)).collect();
        while !waiting.is_empty() {
            let before = waiting.len();
            waiting.retain(|table| !identities.add_if_ready(model, table));
            if waiting.len() == before {
                let table = waiting.remove(first_to_give_way(model, &waiting));
                identities.add_without_waiting(model, table);
            }
        }
        identities
    }

    fn add_if_ready(&mut self, model: &Model<'_>, table: &TableModel) -> bool {
        let wanted = best_columns(table);
        let is_ready = wanted.iter().all(|it| self.can_compare(model, it));
        if is_ready {
            self.add(table, wanted);
        }
        is_ready
    }

    fn add_without_waiting(&mut self, model: &Model<'_>, table: &TableModel) {
        let unique = unique_columns(table).find(|it| self.can_compare(model, &it[0]));
        let fields = unique.unwrap_or(&table.fields).iter();
        let comparable: Vec<_> = fields.filter(|it| self.can_compare(model, it)).collect();
        self.add(table, comparable);
    }

    fn add<'m>(&mut self, table: &TableModel, fields: impl IntoIterator<Item = &'m FieldModel>) {
        let positions = fields.into_iter().map(|field| position_of(table, field));
        self.columns.insert(table.id, positions.collect());
        self.matching_order.push(table.id);
    }

    fn can_compare(&self, model: &Model<'_>, field: &FieldModel) -> bool {
        let referred = referred_members(model, &field.ty);
        referred.iter().all(|id| self.columns.contains_key(id))
    }
}

fn best_columns(table: &TableModel) -> &[FieldModel] {
    if matches!(table.kind, TableKind::Singleton) || !table.key.is_empty() {
        return &table.key;
    }
    unique_columns(table).next().unwrap_or(&table.fields)
}

/// The unique columns that are never empty.
fn unique_columns(table: &TableModel) -> impl Iterator<Item = &[FieldModel]> {
    let unique = table.lookups.iter();
    let unique = unique.filter(|lookup| lookup.kind == LookupKind::Unique);
    unique
        .map(|lookup| &lookup.fields[..])
        .filter(|fields| !matches!(fields[0].ty, TypeModel::Option(_)))
}

/// The concrete tables that a value of a type can refer to.
fn referred_members(model: &Model<'_>, ty: &TypeModel) -> Vec<TableId> {
    let tables = ty.referred_tables().iter().map(|id| model.table(*id));
    let mut members: Vec<TableId> = tables.flat_map(|it| &it.members).copied().collect();
    for part in ty.parts() {
        members.extend(referred_members(model, part));
    }
    members
}

/// The position of a table that waits for itself, through others or not. One with no key goes first.
fn first_to_give_way(model: &Model<'_>, waiting: &[&TableModel]) -> usize {
    let in_circle = (0..waiting.len()).filter(|at| waits_for_itself(model, waiting[*at]));
    let keyless_first = in_circle.min_by_key(|at| !waiting[*at].key.is_empty());
    keyless_first.expect("tables that all wait for each other make a circle")
}

fn waits_for_itself(model: &Model<'_>, table: &TableModel) -> bool {
    let mut seen = HashSet::new();
    let mut pending = vec![table.id];
    while let Some(id) = pending.pop() {
        for field in best_columns(model.table(id)) {
            let referred = referred_members(model, &field.ty).into_iter();
            pending.extend(referred.filter(|referred| seen.insert(*referred)));
        }
    }
    seen.contains(&table.id)
}
