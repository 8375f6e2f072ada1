//! Whether a row may take a key.

use super::obstacle::Obstacle;
use crate::check::retired_entry;
use crate::load::{LoadedCatalog, RowId};
use crate::uses::{Catalogs, RowKey, Target};

pub(super) fn new_key(
    catalogs: &Catalogs,
    target: &Target<'_>,
    typed: &str,
) -> Result<RowKey, Obstacle> {
    let key = RowKey::parse(target.table, typed).map_err(Obstacle::NotAKey)?;
    if key == target.key {
        return Err(Obstacle::SameKey);
    }
    for catalog in catalogs.iter() {
        check_in(catalog, target, &key)?;
    }
    Ok(key)
}

fn check_in(catalog: &LoadedCatalog, target: &Target<'_>, key: &RowKey) -> Result<(), Obstacle> {
    let schema = &catalog.schema;
    let key_cell = |row: RowId| catalog.locate_column(row, target.table.key[0]);
    // Keys are unique across all the children of the table that declares the key.
    let lineage = schema.lineage(target.table.id);
    let declaring = lineage.filter(|it| it.key == target.table.key).last();
    let rival = Target::new(declaring.unwrap_or(target.table), key.clone());
    if let Some(row) = rival.row_in(catalog) {
        return Err(Obstacle::Taken(key_cell(row)));
    }
    match target.rows_in(catalog)[..] {
        [] => Ok(()),
        [row] => match retired_entry(schema.table(row.table), &key.to_string()) {
            Some(entry) => Err(Obstacle::Retired(entry.to_owned())),
            None => Ok(()),
        },
        [_, second, ..] => Err(Obstacle::Repeated(key_cell(second))),
    }
}
