//! The hash of an output's types, and the hash of the data that every output receives.
//!
//! Games compare both across builds, so a change to what goes into either needs a new pack format.

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::columns::{column_bytes, pack_tables};
use super::fingerprint::Fingerprint;
use crate::emit::model::{
    DefinitionModel, FieldModel, LookupKind, LookupModel, Model, TableKind, TableModel,
};

/// A column, with its position in the pack.
pub(super) struct ColumnPlace<'m> {
    pub(super) table_at: usize,
    pub(super) field_at: usize,
    table: &'m TableModel,
    field: &'m FieldModel,
}

/// The hash of an output's tables and types. Rows, constants, docs and storage do not count.
pub(crate) fn schema_hash(model: &Model<'_>) -> u64 {
    let mut print = Fingerprint::new(model);
    for definition in model.definitions() {
        match definition {
            DefinitionModel::Table(table) => describe_table(&mut print, model, table),
            DefinitionModel::Enum(enumeration) => print.enumeration(enumeration),
            DefinitionModel::Struct(structure) => print.structure(structure),
            DefinitionModel::Union(union) => print.union(union),
            DefinitionModel::Choice(choice) => print.choice(choice),
            DefinitionModel::RowUnion(union) => print.row_union(union),
        }
    }
    print.finish()
}

fn describe_table(print: &mut Fingerprint<'_>, model: &Model<'_>, table: &TableModel) {
    print.text(match table.kind {
        TableKind::Concrete => "table",
        TableKind::Singleton => "singleton",
        TableKind::Abstract { .. } => "abstract",
    });
    print.tables(&[table.id]);
    print.tables(table.parent.as_slice());
    print.fields(&table.fields);
    print.texts(table.key.iter().map(|field| &*field.name));
    // Only the code tells lookups or back references apart, and it does so by name.
    print.unordered(table.lookups.iter().map(|it| lookup_hash(model, it)));
    print.unordered(table.backrefs.iter().map(|backref| {
        let mut print = Fingerprint::new(model);
        print.text(&backref.name);
        print.tables(&[backref.referring_table]);
        print.text(&backref.referring_field.name);
        print.finish()
    }));
}

fn lookup_hash(model: &Model<'_>, lookup: &LookupModel) -> u64 {
    let mut print = Fingerprint::new(model);
    print.text(match lookup.kind {
        LookupKind::Key => "key",
        LookupKind::Unique => "unique",
        LookupKind::Index => "index",
        LookupKind::Group => "group",
    });
    print.texts(lookup.fields.iter().map(|field| &*field.name));
    print.finish()
}

/// The hash of the tables and columns that every output receives, whichever output is asked.
pub(crate) fn shared_hash(model: &Model<'_>) -> u64 {
    shared_hash_with(model, |place| {
        column_hash(&column_bytes(model, place.table, place.field))
    })
}

pub(super) fn column_hash(bytes: &[u8]) -> u64 {
    xxh3_64(bytes)
}

/// A shared column has the same bytes in every pack. An enum is never received in part, and the
/// schema lets no output have a reference without all the tables that can hold its row.
pub(super) fn shared_hash_with(
    model: &Model<'_>,
    hash_of: impl Fn(&ColumnPlace<'_>) -> u64 + Sync,
) -> u64 {
    let tables = pack_tables(model).into_par_iter().enumerate();
    let by_table: Vec<u64> = tables
        .filter(|(_, table)| model.is_shared_table(table))
        .map(|(table_at, table)| table_hash(model, table_at, table, &hash_of))
        .collect();
    let mut print = Fingerprint::new(model);
    for hash in by_table {
        print.number(hash);
    }
    print.finish()
}

fn table_hash(
    model: &Model<'_>,
    table_at: usize,
    table: &TableModel,
    hash_of: &(impl Fn(&ColumnPlace<'_>) -> u64 + Sync),
) -> u64 {
    let places: Vec<ColumnPlace<'_>> = (table.fields.iter().enumerate())
        .filter(|(_, field)| model.is_shared_column(table, field))
        .map(|(field_at, field)| ColumnPlace {
            table_at,
            field_at,
            table,
            field,
        })
        .collect();
    let hashes: Vec<u64> = places.par_iter().map(hash_of).collect();

    let mut print = Fingerprint::new(model);
    print.text(&table.path);
    print.number(table.row_count.into());
    for (place, hash) in places.iter().zip(hashes) {
        // The bytes hold positions and ordinals, to which only the type gives a meaning.
        print.field(place.field);
        print.number(hash);
    }
    print.finish()
}
