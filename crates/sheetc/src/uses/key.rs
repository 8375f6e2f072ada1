//! A row's key as a list of plain values, whatever its columns are.

use std::fmt;

use super::leaves::leaves;
use crate::error::KeyFault;
use crate::load::{LoadedCatalog, RowId, Slot, StatedText};
use crate::notation::list::{self, Nesting};
use crate::schema::{Table, Type};
use crate::suggest::clean_key;

/// Each part as it prints. A column that refers to a composite key gives several parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RowKey(Vec<String>);

impl RowKey {
    pub(crate) fn of_row(catalog: &LoadedCatalog, row: RowId) -> Self {
        let columns = catalog.schema.table(row.table).key.iter();
        Self::of_values(columns.map(|column| catalog.slot(row, *column)))
    }

    pub(crate) fn of_values<'a>(columns: impl Iterator<Item = Slot<'a>>) -> Self {
        let parts = columns.flat_map(leaves);
        Self(parts.map(|part| part.to_string()).collect())
    }

    /// Reads a key as a reference spells it, or says why the table cannot have it.
    pub(crate) fn parse(table: &Table, typed: &str) -> Result<Self, KeyFault> {
        let readers = part_readers(table);
        let pieces = match readers.len() {
            1 => vec![typed.to_owned()],
            _ => pieces_of(typed),
        };
        if pieces.len() != readers.len() {
            return Err(KeyFault::PartCount {
                wanted: readers.len(),
                columns: table.names(&table.key),
            });
        }
        let parts = readers.into_iter().zip(&pieces);
        let parts = parts.map(|(reader, piece)| read_part(reader, piece));
        Ok(Self(parts.collect::<Result<_, _>>()?))
    }

    pub(crate) fn parts(&self) -> &[String] {
        &self.0
    }
}

impl fmt::Display for RowKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(", "))
    }
}

fn part_readers(table: &Table) -> Vec<StatedText<'_>> {
    let layout = &table.layout;
    let mut readers = Vec::new();
    for field in table.key.iter().map(|column| table.column(*column)) {
        let types = part_types(field.ty.written()).into_iter();
        readers.extend(types.map(|ty| StatedText { field, ty, layout }));
    }
    readers
}

fn part_types(key: &Type) -> Vec<&Type> {
    match key {
        Type::Record(_) => key.parts().into_iter().flat_map(part_types).collect(),
        _ => vec![key],
    }
}

/// The parts of `north, 1`, `["north", 1]` or `(north, 1), 3`.
fn pieces_of(typed: &str) -> Vec<String> {
    let inside = list::unwrapped(typed.trim()).unwrap_or(typed);
    let mut pieces = Vec::new();
    for piece in list::split(inside, None, Nesting::Nested).unwrap_or_default() {
        if list::unwrapped(piece).is_some() {
            pieces.extend(pieces_of(piece));
        } else {
            pieces.push(list::unquoted(piece).unwrap_or(piece.into()).into_owned());
        }
    }
    pieces
}

fn read_part(reader: StatedText<'_>, piece: &str) -> Result<String, KeyFault> {
    let piece = clean_key(piece);
    if !piece.is_empty() {
        let value = reader.read(&piece).map_err(KeyFault::Unreadable)?;
        return Ok(value.slot().to_string());
    }
    match reader.field.ty {
        Type::Option(_) => Ok(String::new()),
        _ => Err(KeyFault::Empty),
    }
}
