//! Puts the header, the row counts and the columns together.

use rayon::prelude::*;

use super::columns::{column_bytes, pack_tables};
use super::hashes::{column_hash, schema_hash, shared_hash_with};
use crate::builtin::pack_header::{HEADER_LENGTH, Header};
use crate::emit::model::{Model, TableModel};

/// The whole pack of an output.
pub(crate) fn write_pack(model: &Model<'_>) -> Vec<u8> {
    let tables = pack_tables(model);
    let columns: Vec<Vec<Vec<u8>>> = tables
        .par_iter()
        .map(|table| table_columns(model, table))
        .collect();
    let header = Header {
        schema_hash: schema_hash(model),
        shared_hash: shared_hash_with(model, |place| {
            column_hash(&columns[place.table_at][place.field_at])
        }),
        table_count: tables.len() as u32,
    };

    let mut pack = vec![0; HEADER_LENGTH];
    for table in &tables {
        pack.extend(table.row_count.to_le_bytes());
    }
    pack.reserve_exact(columns.iter().flatten().map(Vec::len).sum());
    for column in columns.into_iter().flatten() {
        pack.extend_from_slice(&column);
    }
    header.write(&mut pack);
    pack
}

fn table_columns(model: &Model<'_>, table: &TableModel) -> Vec<Vec<u8>> {
    let fields = table.fields.par_iter();
    fields
        .map(|field| column_bytes(model, table, field))
        .collect()
}
