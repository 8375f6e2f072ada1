//! Why a guess is worth a look. Each doubt becomes a comment in the project file.

use crate::diagnostic::Address;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::infer) enum TableDoubt {
    /// The row with this number, from 1, is not read as data.
    DescriptionRow {
        number: u32,
    },
    /// The row with this number, from 1, is unlike the records, and did not count in any guess.
    StrayRow {
        number: u32,
    },
    NoHeaders,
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
    /// The texts are kept as typed, though each could be a number.
    AmbiguousNumbers(NumberAmbiguity),
    /// The row of types asks for text, and the cells are lists of numbers or maps.
    TakenApartDespiteType,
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
    /// Of its distinct `values`, so many are `found` in the tables, and yet it keeps its plain type.
    UnstatedReference {
        tables: Vec<String>,
        found: usize,
        values: usize,
        obstacle: ReferenceObstacle,
    },
    /// The column with the header `by` says which table each value is of.
    TargetDependsOn {
        by: String,
        targets: Vec<TagTarget>,
    },
    /// The header points at this table, and the values do not.
    NoValueIsAKey {
        table: String,
    },
}

/// The two things that some texts may mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) enum NumberAmbiguity {
    /// `100,200`.
    ThousandsOrLists,
    /// `3,5`.
    DecimalsOrLists,
    /// `1.200`.
    DecimalsOrThousands,
    /// `1.10` beside `1.9`.
    DecimalsOrVersions,
}

/// Why a likely reference is not written as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::infer) enum ReferenceObstacle {
    MayBeChance,
    IdsFromElsewhere,
    IgnoresCase,
    /// A marker for "no row" is a part of a key or of a cell.
    MarkerInAPart,
    TablesOverlap,
    ValueOfAnotherType,
    /// Other columns refer to it.
    IsATarget,
    /// The ids that it refers to are a field of a struct.
    TargetIsNested,
}

/// The tables that a column refers to where another holds `tag`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::infer) struct TagTarget {
    pub(in crate::infer) tag: String,
    pub(in crate::infer) tables: Vec<String>,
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
