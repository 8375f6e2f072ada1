//! The numbers by which the runtime knows tables, columns, families, lookups and back references.

use std::collections::HashMap;

use crate::emit::model::{
    BackrefModel, DefinitionModel, FieldModel, GroupType, LookupKind, Model, TableId, TableModel,
};
use crate::emit::pack::pack_tables;

/// A column by which the rows of a table refer to others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ReferringColumn {
    pub(super) table: TableId,
    pub(super) column: usize,
}

/// Things in the order in which they were first added.
struct Numbered<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T: Clone + Eq + std::hash::Hash> FromIterator<T> for Numbered<T> {
    fn from_iter<I: IntoIterator<Item = T>>(all: I) -> Self {
        let mut items = Vec::new();
        let mut numbers = HashMap::new();
        for item in all {
            if !numbers.contains_key(&item) {
                numbers.insert(item.clone(), items.len());
                items.push(item);
            }
        }
        Self { items, numbers }
    }
}

pub(crate) struct LiveNumbers {
    /// The concrete tables, in the order of a pack.
    tables: Numbered<TableId>,
    /// Each is a table, or the tables of a `Ref<A, B>`.
    families: Numbered<Vec<TableId>>,
    backrefs: Numbered<ReferringColumn>,
    first_columns: HashMap<TableId, usize>,
    /// Lookups are numbered in the order of [`Model::tables`].
    first_lookups: HashMap<TableId, usize>,
}

impl LiveNumbers {
    pub(crate) fn new(model: &Model<'_>) -> Self {
        let concrete = pack_tables(model);
        let backrefs = model.tables().flat_map(|table| &table.backrefs);
        Self {
            tables: concrete.iter().map(|table| table.id).collect(),
            families: model.definitions().filter_map(family_of).collect(),
            backrefs: backrefs.map(|it| referring_column(model, it)).collect(),
            first_columns: running_totals(concrete, |table| table.fields.len()),
            first_lookups: running_totals(model.tables(), |table| table.lookups.len()),
        }
    }

    pub(super) fn tables(&self) -> &[TableId] {
        &self.tables.items
    }

    pub(super) fn families(&self) -> &[Vec<TableId>] {
        &self.families.items
    }

    pub(super) fn backrefs(&self) -> &[ReferringColumn] {
        &self.backrefs.items
    }

    pub(super) fn table(&self, table: TableId) -> usize {
        self.tables.numbers[&table]
    }

    pub(super) fn family(&self, tables: &[TableId]) -> usize {
        self.families.numbers[tables]
    }

    pub(super) fn backref(&self, model: &Model<'_>, backref: &BackrefModel) -> usize {
        self.backrefs.numbers[&referring_column(model, backref)]
    }

    pub(super) fn column(&self, table: TableId, position: usize) -> usize {
        self.first_columns[&table] + position
    }

    pub(super) fn lookup(&self, table: TableId, position: usize) -> usize {
        self.first_lookups[&table] + position
    }

    /// The lookup that a `Rows` column leads to.
    pub(super) fn group(&self, model: &Model<'_>, group: &GroupType) -> usize {
        let mut lookups = model.table(group.table).lookups.iter();
        let position = lookups
            .position(|it| it.kind == LookupKind::Group && it.fields[0].code_name == group.column)
            .expect("the schema gives a table a lookup for each `Rows` that names it");
        self.lookup(group.table, position)
    }
}

/// Where a column is among those that a table has in this output, and each table that extends it.
pub(super) fn position_of(table: &TableModel, field: &FieldModel) -> usize {
    let position = table.fields.iter().position(|it| it.name == field.name);
    position.expect("a key, a lookup or a back reference has only columns that the output has")
}

fn referring_column(model: &Model<'_>, backref: &BackrefModel) -> ReferringColumn {
    let table = model.table(backref.referring_table);
    ReferringColumn {
        table: table.id,
        column: position_of(table, &backref.referring_field),
    }
}

fn family_of(definition: &DefinitionModel) -> Option<Vec<TableId>> {
    match definition {
        DefinitionModel::Table(table) => Some(vec![table.id]),
        DefinitionModel::RowUnion(union) => Some(union.tables.clone()),
        _ => None,
    }
}

/// For each table, the sum of `count` over those before it.
fn running_totals<'m>(
    tables: impl IntoIterator<Item = &'m TableModel>,
    count: impl Fn(&TableModel) -> usize,
) -> HashMap<TableId, usize> {
    let mut totals = HashMap::new();
    let mut total = 0;
    for table in tables {
        totals.insert(table.id, total);
        total += count(table);
    }
    totals
}
