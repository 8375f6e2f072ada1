//! The row that a command is about, found by the name of its table and its key.

use super::catalogs::Catalogs;
use super::key::RowKey;
use crate::error::{Error, Failure, NameKind};
use crate::load::{LoadedCatalog, RowId};
use crate::schema::{Schema, Table, TableId, Type};
use crate::suggest::closest;

/// It goes by its key, since a row has another position under each overlay.
pub(crate) struct Target<'a> {
    pub(crate) table: &'a Table,
    pub(crate) key: RowKey,
}

impl<'a> Target<'a> {
    /// Fails if neither the base nor an overlay has such a row.
    pub(crate) fn find(catalogs: &Catalogs, table: &'a Table, typed: &str) -> Result<Self, Error> {
        let target = RowKey::parse(table, typed).map(|key| Self { table, key });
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
        let rows = catalog.rows(self.table.id);
        rows.filter(|row| RowKey::of_row(catalog, *row) == self.key)
            .collect()
    }

    pub(crate) fn row_in(&self, catalog: &LoadedCatalog) -> Option<RowId> {
        self.rows_in(catalog).first().copied()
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
        tables.iter().any(|id| self.table.members.contains(id))
    }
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
    Error::unknown(NameKind::Table, name, &Vec::from_iter(names))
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
