//! All the tables' data, with references linked to their rows.

use std::collections::HashMap;

use rayon::prelude::*;

use super::part::Part;
use super::{Index, Key, Link, Slot, Value, ValueArrays, Values};
use crate::diagnostic::{Col, Location};
use crate::schema::{FieldId, LookupColumns, Reference, Schema, Table, TableId, Type};
use crate::sheet::Row;

/// A row of a table that has a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RowId {
    pub(crate) table: TableId,
    pub(crate) at: u32,
}

pub(crate) struct TableData {
    pub(crate) parts: Vec<Part>,
    pub(crate) columns: Vec<Values>,
    pub(crate) len: u32,
    /// Whether all its rows were read, so that a key which is not here exists nowhere.
    pub(crate) complete: bool,
}

impl TableData {
    pub(crate) fn row(&self, at: u32) -> Option<(&Part, Row<'_>)> {
        let part = &self.parts[self
            .parts
            .partition_point(|part| part.first <= at)
            .checked_sub(1)?];
        Some((
            part,
            part.grid()
                .row(part.region.records().get((at - part.first) as usize)?.first),
        ))
    }
}

/// A schema with its data, which may still be wrong.
pub(crate) struct Catalog {
    pub(crate) schema: Schema,
    tables: Vec<TableData>,
    /// One for each lookup of each table.
    indexes: HashMap<LookupColumns, Index, foldhash::fast::RandomState>,
    nothing: Index,
}

impl Catalog {
    pub(super) fn link(schema: Schema, tables: Vec<TableData>) -> Self {
        let mut catalog = Self {
            schema,
            tables,
            indexes: HashMap::default(),
            nothing: Index::build([].into_iter(), |_, _| Ok(())),
        };
        let mut targets: Vec<LookupColumns> = catalog
            .schema
            .tables
            .iter()
            .flat_map(|table| {
                table
                    .lookups
                    .iter()
                    .map(|lookup| table.lookup_columns(&lookup.columns))
            })
            .collect();
        targets.dedup();
        let index = |target: &LookupColumns| {
            Index::build(catalog.rows(target.table), |row, key| {
                key.set(
                    target
                        .columns
                        .iter()
                        .map(|column| catalog.slot(row, *column)),
                )
            })
        };
        catalog.indexes = targets
            .into_par_iter()
            .map(|target| (target.clone(), index(&target)))
            .collect();
        let mut tables = std::mem::take(&mut catalog.tables);
        tables
            .par_iter_mut()
            .zip(&catalog.schema.tables)
            .for_each(|(data, table)| {
                data.columns
                    .par_iter_mut()
                    .zip(&table.columns)
                    .for_each(|(values, field)| catalog.link_values(&field.ty, values));
            });
        Self { tables, ..catalog }
    }

    fn link_values(&self, ty: &Type, values: &mut Values) {
        match (ty, &mut values.arrays) {
            (Type::Ref(reference), ValueArrays::Refs { keys, links }) => {
                let indexes: Vec<&Index> = reference
                    .destinations
                    .iter()
                    .map(|target| self.index(target))
                    .collect();
                let mut key = Key::default();
                links.extend((0..keys.len()).map(|at| {
                    let readable = key
                        .set([Slot {
                            ty: &reference.key,
                            values: keys,
                            at,
                        }])
                        .is_ok();
                    let mut found = indexes.iter().filter(|_| readable).filter_map(|index| {
                        index.find(&key).map(|group| (group, index.group(group)[0]))
                    });
                    match found.next() {
                        None => Link::Nothing,
                        Some((_, row)) if found.any(|(_, other)| other != row) => Link::Both,
                        Some((group, _)) if reference.many => Link::Group(group),
                        Some((_, row)) => Link::Row(row),
                    }
                }));
            }
            (Type::Choice(choice), ValueArrays::Choices { arms, .. }) => {
                choice
                    .arms
                    .iter()
                    .zip(arms)
                    .filter_map(|(ty, values)| Some((ty.as_ref()?, values)))
                    .for_each(|(ty, values)| self.link_values(ty, values));
            }
            _ => ty
                .parts()
                .into_iter()
                .zip(values.parts())
                .for_each(|(ty, values)| self.link_values(ty, values)),
        }
    }

    pub(crate) fn data(&self, table: TableId) -> &TableData {
        &self.tables[table.0 as usize]
    }

    /// The tables that have sheets.
    pub(crate) fn concrete(&self) -> impl Iterator<Item = &Table> {
        self.schema.tables.iter().filter(|table| !table.is_abstract)
    }

    /// A table's rows or, if it is abstract, those of all its children.
    pub(crate) fn rows(&self, table: TableId) -> impl Iterator<Item = RowId> + Clone {
        self.schema
            .table(table)
            .members
            .iter()
            .flat_map(|table| (0..self.data(*table).len).map(|at| RowId { table: *table, at }))
    }

    /// Whether every row that a table stands for was read.
    pub(crate) fn is_complete(&self, table: TableId) -> bool {
        let table = self.schema.table(table);
        // A table that could not find its parent may have been meant as a child of this one.
        let orphans = table.is_abstract
            && self
                .schema
                .tables
                .iter()
                .any(|other| other.broken && other.parent.is_none());
        !table.broken
            && !orphans
            && table
                .members
                .iter()
                .all(|member| self.data(*member).complete)
    }

    pub(crate) fn index(&self, target: &LookupColumns) -> &Index {
        self.indexes.get(target).unwrap_or(&self.nothing)
    }

    pub(crate) fn has_index(&self, target: &LookupColumns) -> bool {
        self.indexes.contains_key(target)
    }

    #[inline]
    pub(crate) fn slot(&self, row: RowId, column: FieldId) -> Slot<'_> {
        Slot {
            ty: &self.schema.table(row.table).column(column).ty,
            values: &self.data(row.table).columns[column.0],
            at: row.at,
        }
    }

    /// The rows that a linked reference names.
    pub(crate) fn linked<'a>(&'a self, reference: &Reference, link: &'a Link) -> &'a [RowId] {
        match link {
            Link::Row(row) => std::slice::from_ref(row),
            Link::Group(group) => self.index(&reference.destinations[0]).group(*group),
            Link::Nothing | Link::Both => &[],
        }
    }

    /// Visits every row that a row's column refers to.
    pub(crate) fn each_target(&self, row: RowId, column: FieldId, mut visit: impl FnMut(RowId)) {
        self.slot(row, column).walk(None, &mut |_, slot| {
            if let Value::Ref(reference, link, _) = slot.get() {
                self.linked(reference, &link)
                    .iter()
                    .copied()
                    .for_each(&mut visit);
            }
        });
    }

    /// The values of some of a row's columns, as a cell that refers to it would hold them.
    pub(crate) fn spell(&self, row: RowId, columns: &[FieldId]) -> String {
        match columns {
            [only] => self.slot(row, *only).to_string(),
            _ => columns
                .iter()
                .map(|column| format!("{:#}", self.slot(row, *column)))
                .collect::<Vec<_>>()
                .join(", "),
        }
    }

    /// The cell of a row in a sheet column, or its first cell.
    pub(crate) fn locate(&self, row: RowId, col: Option<Col>) -> Location {
        match self.data(row.table).row(row.at) {
            Some((_, cells)) => cells.locate(
                col.or_else(|| Some(cells.filled().next()?.0))
                    .unwrap_or_default(),
            ),
            None => self.schema.table(row.table).item.at.clone(),
        }
    }

    /// The cell at which a row's column starts.
    pub(crate) fn locate_column(&self, row: RowId, column: FieldId) -> Location {
        let planned = || {
            self.data(row.table)
                .row(row.at)?
                .0
                .cols(column)
                .first()
                .copied()
        };
        self.locate(row, self.slot(row, column).origin().or_else(planned))
    }

    /// The row of a table that holds a cell.
    pub(crate) fn row_at(&self, table: TableId, location: &Location) -> Option<RowId> {
        let part = self.data(table).parts.iter().find(|part| {
            part.grid().file == location.file && part.grid().sheet == location.sheet
        })?;
        let number = location.cell.map(|cell| {
            if part.grid().is_transposed() {
                cell.col.0.into()
            } else {
                cell.row
            }
        })?;
        let at = part.region.record_at(part.grid().numbered(number)?.at)?;
        Some(RowId {
            table,
            at: part.first + at as u32,
        })
    }
}
