//! The values that rows have in some columns, as bytes that are equal only if the values are.

use std::sync::Arc;

use super::schema::Type;
use super::values::Values;

/// A key for each row, laid end to end.
#[derive(Default)]
pub(super) struct RowKeys {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl RowKeys {
    /// Adds a value to the key of the row that is being written.
    pub(super) fn write(&mut self, ty: &Type, values: &Values<'_>, at: u32) {
        values.walk(ty, at, &mut |ty, values, at| self.write_one(ty, values, at));
    }

    /// Writes what a value has besides its parts.
    fn write_one(&mut self, ty: &Type, values: &Values<'_>, at: u32) {
        match ty {
            Type::Text => {
                let text = values.text(at);
                self.write_number(text.len());
                self.bytes.extend_from_slice(text.as_bytes());
            }
            Type::Option(_) | Type::List(_) | Type::Flags(_) => {
                self.write_number(values.span(at).len());
            }
            Type::Union(_) => self.write_number(values.variant(at).0),
            Type::Group(_) => self.write_number(Arc::as_ptr(&values.groups[at as usize].0).addr()),
            _ => self.bytes.extend(values.numbers_of(at..at + 1, ty.width())),
        }
    }

    fn write_number(&mut self, number: usize) {
        self.bytes.extend(number.to_le_bytes());
    }

    pub(super) fn end_row(&mut self) {
        self.ends.push(self.bytes.len());
    }

    pub(super) fn get(&self, row: usize) -> &[u8] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start..self.ends[row]]
    }
}
