//! Why a guess is worth a look. Each doubt becomes a comment in the project file.

use crate::diagnostic::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::infer) enum TableDoubt {
    /// The row with this number, from 1, is not read as data.
    DescriptionRow {
        number: u32,
    },
    SpanningHeader {
        header: String,
    },
    RepeatedKeys {
        repeats: usize,
        rows: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::infer) enum ColumnDoubt {
    AlwaysEmpty,
    /// Every value is like `100,200`.
    ThousandsOrLists,
    /// But for these cells, the column would hold numbers.
    TextAmongNumbers {
        cells: Vec<Address>,
    },
    /// The values would fit many tables.
    ReferenceByName,
    /// The header says nothing of the table.
    ReferenceByValues,
    /// Of a reference's distinct `values`, so many are not found.
    ValuesNameNoRow {
        misses: usize,
        values: usize,
    },
    /// The header points at this table, and the values do not.
    NoValueIsAKey {
        table: String,
    },
}
