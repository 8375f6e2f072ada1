//! Changes to the rows of a table that both sides have.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::pairing::Pairing;
use super::table::TableVersion;
use super::unread::UnreadComparison;
use super::values::{self, OneSidedFields};
use crate::diff::change::{ChangeKind, ProjectChange};
use crate::diff::model::NotCompared;
use crate::diff::sides::{Side, Sides};
use crate::schema::FieldId;

/// A column that both sides have, as its position on each.
type SharedColumn = Sides<FieldId>;

/// The removed rows, and then the added rows and changed values in the new side's order, and then
/// the changes to cells that are not read.
pub(super) fn row_changes(
    tables: Sides<TableVersion<'_>>,
    one_sided: &OneSidedFields,
    unread_cells: &UnreadComparison<'_>,
    not_compared: &mut Vec<NotCompared>,
) -> Vec<ProjectChange> {
    let Sides { old, new } = tables;
    let (columns, unread): (Vec<SharedColumn>, Vec<SharedColumn>) = shared_columns(tables)
        .partition(|column| old.has_read(column.old) && new.has_read(column.new));

    let key_is_unread = unread
        .iter()
        .any(|column| old.table.key.contains(&column.old) || new.table.key.contains(&column.new));
    if key_is_unread || !tables.both(|table| table.has_all_rows()) {
        not_compared.push(NotCompared::whole_table(&new.table.path));
        return Vec::new();
    }
    for column in unread {
        not_compared.push(NotCompared {
            table: new.table.path.clone(),
            column: Some(new.table.column(column.new).name.clone()),
        });
    }

    // Where the key has changed, the old one is what names the same rows on both sides.
    let key = shared_key(&old.table.key, Side::Old, &columns)
        .or_else(|| shared_key(&new.table.key, Side::New, &columns))
        .unwrap_or_default();
    let comparison = RowComparison {
        tables,
        one_sided,
        columns,
        key,
    };
    let pairing = comparison.pair_rows();
    let mut changes = comparison.removed(&pairing);
    changes.par_extend(comparison.added_and_changed(&pairing));
    changes.extend(unread_beside_records(new, &pairing, unread_cells));
    changes.extend(unread_cells.outside_records());
    changes
}

fn unread_beside_records(
    table: TableVersion<'_>,
    pairing: &Pairing,
    unread: &UnreadComparison<'_>,
) -> Vec<ProjectChange> {
    let mut changes = Vec::new();
    for new in 0..table.row_count() {
        let Some(old) = pairing.partner(Side::New, new) else {
            continue;
        };
        for mut change in unread.in_record(Sides { old, new }) {
            change.key = values::key_of(table.catalog, table.row(new));
            changes.push(change);
        }
    }
    changes
}

fn shared_columns(tables: Sides<TableVersion<'_>>) -> impl Iterator<Item = SharedColumn> {
    tables.new.table.fields().filter_map(move |(new, field)| {
        let old = tables.old.column_named(&field.name)?;
        Some(Sides { old, new })
    })
}

/// One side's key, if it has one and all of it is among `columns`.
fn shared_key(key: &[FieldId], side: Side, columns: &[SharedColumn]) -> Option<Vec<SharedColumn>> {
    if key.is_empty() {
        return None;
    }
    key.iter()
        .map(|id| columns.iter().find(|column| column[side] == *id).copied())
        .collect()
}

struct RowComparison<'a> {
    tables: Sides<TableVersion<'a>>,
    one_sided: &'a OneSidedFields,
    /// The columns that both sides could read.
    columns: Vec<SharedColumn>,
    /// Those of them by which rows are matched; none if there is no key.
    key: Vec<SharedColumn>,
}

impl RowComparison<'_> {
    fn pair_rows(&self) -> Pairing {
        let mut pairing = Pairing::new(self.tables.map(TableVersion::row_count));
        // Where the key does not tell rows apart, the unchanged ones find each other first.
        if !self.is_key_unique(Side::Old) || !self.is_key_unique(Side::New) {
            pairing.pair_equal(|side, row| self.comparable(side, row, &self.columns));
        }
        if self.tables.both(|version| version.table.singleton) {
            // A singleton is the same row whatever it holds.
            pairing.pair_equal(|_, _| ());
        } else if self.key.is_empty() {
            pairing.pair_similar(self.columns.len(), |side, row| self.hash_cells(side, row));
        } else {
            pairing.pair_equal(|side, row| self.comparable(side, row, &self.key));
        }
        pairing
    }

    fn is_key_unique(&self, side: Side) -> bool {
        let key: Vec<FieldId> = self.key.iter().map(|column| column[side]).collect();
        self.tables[side].is_unique(&key)
    }

    fn hash_cells(&self, side: Side, row: usize) -> Vec<u64> {
        let mut hashes = Vec::with_capacity(self.columns.len());
        for &column in &self.columns {
            let value = self.comparable(side, row, &[column]);
            hashes.push(FixedState::default().hash_one((column, value)));
        }
        hashes
    }

    /// Some of a row's values, as a text that is equal where they mean the same.
    fn comparable(&self, side: Side, row: usize, columns: &[SharedColumn]) -> String {
        const END_OF_VALUE: &str = "\0\0";
        let mut text = String::new();
        for &column in columns {
            self.write_comparable(&mut text, side, row, column);
            text.push_str(END_OF_VALUE);
        }
        text
    }

    fn write_comparable(&self, out: &mut String, side: Side, row: usize, column: SharedColumn) {
        let table = self.tables[side];
        values::write_comparable(
            out,
            table.catalog,
            table.row(row),
            column[side],
            self.one_sided,
        );
    }

    fn removed(&self, pairing: &Pairing) -> Vec<ProjectChange> {
        let removed = pairing.unpaired(Side::Old);
        if removed.is_empty() {
            return Vec::new();
        }
        let had_key = !self.tables.old.table.key.is_empty();
        let keys_left = self.new_keys();
        let changes = removed.into_par_iter().map(|row| {
            // Removing one of two rows with the same key leaves the key there.
            let key_is_left = keys_left.contains(&self.comparable(Side::Old, row, &self.key));
            ProjectChange {
                breaking: had_key && !key_is_left,
                ..self.whole_row(ChangeKind::RowRemoved, Side::Old, row)
            }
        });
        changes.collect()
    }

    fn new_keys(&self) -> HashSet<String> {
        if self.key.is_empty() {
            return HashSet::default();
        }
        let rows = 0..self.tables.new.row_count();
        rows.map(|row| self.comparable(Side::New, row, &self.key))
            .collect()
    }

    fn added_and_changed(&self, pairing: &Pairing) -> impl ParallelIterator<Item = ProjectChange> {
        let new_rows = (0..self.tables.new.row_count()).into_par_iter();
        new_rows.flat_map_iter(|new| match pairing.partner(Side::New, new) {
            Some(old) => self.changed_values(Sides { old, new }),
            None => vec![self.whole_row(ChangeKind::RowAdded, Side::New, new)],
        })
    }

    fn changed_values(&self, rows: Sides<usize>) -> Vec<ProjectChange> {
        let mut changes = Vec::new();
        let mut old_value = String::new();
        let mut new_value = String::new();
        for &column in &self.columns {
            old_value.clear();
            new_value.clear();
            self.write_comparable(&mut old_value, Side::Old, rows.old, column);
            self.write_comparable(&mut new_value, Side::New, rows.new, column);
            if old_value != new_value {
                changes.push(self.changed_value(rows, column));
            }
        }
        changes
    }

    fn changed_value(&self, rows: Sides<usize>, column: SharedColumn) -> ProjectChange {
        let Sides { old, new } = self.tables;
        let old_row = old.row(rows.old);
        let new_row = new.row(rows.new);
        let old_slot = old.catalog.slot(old_row, column.old);
        let new_slot = new.catalog.slot(new_row, column.new);
        ProjectChange {
            member: Some(new.table.column(column.new).name.clone()),
            key: values::key_of(new.catalog, new_row),
            old: Some(values::shown(old.catalog, old_row, column.old)),
            new: Some(values::shown(new.catalog, new_row, column.new)),
            percent: values::percent_change(old_slot, new_slot),
            row: Some(new_row),
            location: Some(new.catalog.locate_column(new_row, column.new)),
            ..ProjectChange::new(ChangeKind::ValueChanged, &new.table.path)
        }
    }

    fn whole_row(&self, kind: ChangeKind, side: Side, position: usize) -> ProjectChange {
        let TableVersion { catalog, table } = self.tables[side];
        let row = self.tables[side].row(position);
        ProjectChange {
            key: values::key_of(catalog, row),
            values: values::all_of(catalog, row),
            row: Some(row),
            location: Some(catalog.locate(row, None)),
            ..ProjectChange::new(kind, &table.path)
        }
    }
}
