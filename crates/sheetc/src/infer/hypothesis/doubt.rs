//! Why a guess is worth a look. Each doubt becomes a comment in the project file.

use crate::diagnostic::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::infer) enum TableDoubt {
    /// The row with this number, from 1, is not read as data.
    DescriptionRow {
        number: u32,
    },
    UnnameableHeader {
        header: String,
    },
    /// The rows with these numbers, from 1, are all taken for headers.
    HeaderRows {
        first: u32,
        last: u32,
    },
    SharesItsSheet,
    /// So many sheets have the same headers, and are taken for one table.
    JoinedSheets {
        sheets: usize,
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

/// A guess at how a field lies in its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) enum LayoutDoubt {
    /// The headerless cells after a column are taken to be its own.
    Span,
    /// The cells under one header are a struct, and nothing says what its fields are called.
    UnnamedFields,
    OverRows,
    Union,
}
