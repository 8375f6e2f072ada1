//! The row that a command is about, found by the name of its table and its key.

use super::catalogs::Catalogs;
use super::key::RowKey;
use crate::diagnostic::Location;
use crate::error::{Error, Failure, NameKind};
use crate::load::{LoadedCatalog, RowId};
use crate::schema::{Schema, Table, TableId, Type};
use crate::suggest::{closest, loose};

/// It goes by its key, since a row has another position under each overlay.
pub(crate) struct Target<'a> {
    pub(crate) table: &'a Table,
    pub(crate) key: RowKey,
    /// Other tables that read the same cells as the key of a row, and so are renamed with it.
    pub(crate) twins: Vec<&'a Table>,
}

impl<'a> Target<'a> {
    pub(crate) fn new(table: &'a Table, key: RowKey) -> Self {
        let twins = Vec::new();
        Self { table, key, twins }
    }

    /// Fails if neither the base nor an overlay has such a row.
    pub(crate) fn find(catalogs: &Catalogs, table: &'a Table, typed: &str) -> Result<Self, Error> {
        let target = RowKey::parse(table, typed).map(|key| Self::new(table, key));
        match target {
            Ok(target) if catalogs.iter().any(|it| target.row_in(it).is_some()) => Ok(target),
            Ok(_) => Err(unknown_key(catalogs, table, typed)),
            Err(why) => Err(Failure::NotAKey {
                table: &table.path,
                key: typed,
                why,
            }
            .into()),
        }
    }

    /// There is more than one only if the key is repeated.
    pub(crate) fn rows_in(&self, catalog: &LoadedCatalog) -> Vec<RowId> {
        self.rows_of(self.table, catalog)
    }

    fn rows_of(&self, table: &Table, catalog: &LoadedCatalog) -> Vec<RowId> {
        let rows = catalog.rows(table.id);
        rows.filter(|row| RowKey::of_row(catalog, *row) == self.key)
            .collect()
    }

    pub(crate) fn row_in(&self, catalog: &LoadedCatalog) -> Option<RowId> {
        self.rows_in(catalog).first().copied()
    }

    /// The row in its own table, and then in each twin.
    pub(crate) fn rows_with_twins(&self, catalog: &LoadedCatalog) -> Vec<RowId> {
        let tables = [self.table].into_iter().chain(self.twins.iter().copied());
        let rows = tables.filter_map(|table| self.rows_of(table, catalog).first().copied());
        rows.collect()
    }

    pub(crate) fn with_twins(mut self, catalog: &'a LoadedCatalog) -> Self {
        let Some(own) = self.row_in(catalog) else {
            return self;
        };
        let cells = key_cells(catalog, own);
        for table in catalog.concrete().filter(|table| table.id != own.table) {
            let row = catalog.row_at(table.id, &cells[0]);
            if row.is_some_and(|row| key_cells(catalog, row) == cells) {
                self.twins.push(table);
            }
        }
        self
    }

    /// Whether a value of this type can refer to it, or to a row whose key does.
    pub(crate) fn may_be_named_by(&self, ty: &Type, schema: &Schema) -> bool {
        let references = ty.references().into_iter();
        let mut destinations = references.flat_map(|reference| &reference.destinations);
        destinations.any(|destination| {
            let table = schema.table(destination.table);
            let mut types = destination.columns.iter().map(|id| &table.column(*id).ty);
            self.may_be_in(&table.members) || types.any(|ty| self.may_be_named_by(ty, schema))
        })
    }

    pub(crate) fn may_be_in(&self, tables: &[TableId]) -> bool {
        let mut own = self.tables();
        own.any(|id| tables.contains(&id))
    }

    /// The tables with sheets that may have it.
    pub(super) fn tables(&self) -> impl Iterator<Item = TableId> {
        let twins = self.twins.iter().map(|table| table.id);
        self.table.members.iter().copied().chain(twins)
    }
}

fn key_cells(catalog: &LoadedCatalog, row: RowId) -> Vec<Location> {
    let key = catalog.schema.table(row.table).key.iter();
    key.map(|it| catalog.locate_column(row, *it)).collect()
}

/// The table with a key that is called `items.Weapon`, `items::Weapon` or, if no other is, `Weapon`.
pub(crate) fn find_table<'a>(schema: &'a Schema, name: &str) -> Result<&'a Table, Error> {
    let path = name.replace("::", ".");
    let namesakes = schema.tables.iter().filter(|it| *it.item.name == *name);
    let namesakes: Vec<&Table> = namesakes.collect();
    let by_path = schema.tables.iter().find(|table| *table.path == *path);
    let table = match (by_path, &namesakes[..]) {
        (Some(table), _) | (None, &[table]) => table,
        (None, []) => return Err(unknown_table(schema, name)),
        (None, _) => {
            let paths: Vec<&str> = namesakes.iter().map(|table| &*table.path).collect();
            let paths = &paths;
            return Err(Failure::SeveralTables { name, paths }.into());
        }
    };
    if table.key.is_empty() {
        return Err(Failure::TableWithoutKey(&table.path).into());
    }
    Ok(table)
}

fn unknown_table(schema: &Schema, name: &str) -> Error {
    let has_module = name.contains(['.', ':']);
    let names = schema.tables.iter().map(|table| match has_module {
        true => &*table.path,
        false => &*table.item.name,
    });
    let known = Vec::from_iter(names);
    let mut readers = schema.tables.iter().filter(|it| reads_sheet(it, name));
    let by_sheet = readers.next().map(|table| &*table.path);
    Error::from(Failure::UnknownName {
        kind: NameKind::Table,
        name,
        known: &known,
        meant: by_sheet.or_else(|| closest(name, known.iter().copied())),
    })
}

/// A designer knows a table by the name of its file or its tab.
fn reads_sheet(table: &Table, name: &str) -> bool {
    table.sources.iter().any(|source| {
        let file = source.file.base();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let mut names = [file, stem].into_iter().chain(source.sheet.as_deref());
        names.any(|known| loose(known) == loose(name))
    })
}

fn unknown_key(catalogs: &Catalogs, table: &Table, typed: &str) -> Error {
    let mut known = Vec::new();
    for catalog in catalogs.iter() {
        let rows = catalog.rows(table.id);
        known.extend(rows.map(|row| RowKey::of_row(catalog, row).to_string()));
    }
    known.sort();
    known.dedup();
    Error::from(Failure::UnknownKey {
        table: &table.path,
        key: typed,
        meant: closest(typed, known.iter().map(String::as_str)),
    })
}
