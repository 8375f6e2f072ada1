//! Why a pack is refused.

use core::fmt;

use super::schema::Table;
use crate::builtin::pack_header::{FORMAT, HeaderFault};

/// Why a pack was not loaded. The data is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes do not start as a pack does.
    NotAPack,
    /// A later sheetc wrote it.
    #[non_exhaustive]
    NewerFormat {
        /// The pack's format.
        format: u32,
    },
    /// Its end is missing.
    #[non_exhaustive]
    Truncated {
        /// The least length that it could have, in bytes.
        expected: u64,
        /// Its length.
        found: u64,
    },
    /// Other bytes follow its end.
    #[non_exhaustive]
    TooLong {
        /// The length that it states, in bytes.
        expected: u64,
        /// Its length.
        found: u64,
    },
    /// Its bytes are not those that were written.
    Checksum,
    /// It was made for another target, or for other tables, columns or types.
    #[non_exhaustive]
    OtherSchema {
        /// This crate's `SCHEMA_HASH`.
        expected: u64,
        /// The pack's.
        found: u64,
    },
    /// Its checksum holds, but it has something that sheetc never writes.
    #[non_exhaustive]
    Malformed {
        /// The table that has the fault, if one does.
        table: Option<&'static str>,
        /// The column that has it, if one does.
        column: Option<&'static str>,
        /// What is wrong.
        reason: &'static str,
    },
}

/// What is wrong with a malformed pack.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    TableCount,
    Singleton,
    TooShort,
    TooMany,
    LeftOver,
    Bool,
    Date,
    Bounds,
    Utf8,
    Variant,
    Option,
    Flags,
    Row,
    Group,
    Duplicate,
}

impl Fault {
    fn reason(self) -> &'static str {
        match self {
            Self::TableCount => "the number of tables is wrong",
            Self::Singleton => "a singleton does not have exactly one row",
            Self::TooShort => "the values run past the end of the pack",
            Self::TooMany => "there are too many values",
            Self::LeftOver => "bytes are left after the last table",
            Self::Bool => "a bool is neither 0 nor 1",
            Self::Date => "a date is outside the years 1 to 9999",
            Self::Bounds => "a text or a list ends before it starts",
            Self::Utf8 => "a text is not UTF-8",
            Self::Variant => "a variant does not exist",
            Self::Option => "an option holds several values",
            Self::Flags => "flags are repeated or out of order",
            Self::Row => "a reference names no row",
            Self::Group => "a reference names no group of rows",
            Self::Duplicate => "two rows have a value that must be unique",
        }
    }

    fn at(self, table: Option<&'static str>, column: Option<&'static str>) -> LoadError {
        LoadError::Malformed {
            table,
            column,
            reason: self.reason(),
        }
    }

    pub(super) fn in_pack(self) -> LoadError {
        self.at(None, None)
    }

    pub(super) fn in_table(self, table: &Table) -> LoadError {
        self.at(Some(table.name), None)
    }

    pub(super) fn in_column(self, table: &Table, column: usize) -> LoadError {
        self.at(Some(table.name), Some(table.columns[column].name))
    }
}

impl LoadError {
    pub(super) fn of_header(fault: HeaderFault) -> Self {
        match fault {
            HeaderFault::NotAPack => Self::NotAPack,
            HeaderFault::NewerFormat(format) => Self::NewerFormat { format },
            HeaderFault::Truncated { expected, found } => Self::Truncated { expected, found },
            HeaderFault::TooLong { expected, found } => Self::TooLong { expected, found },
            HeaderFault::Checksum => Self::Checksum,
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotAPack => f.write_str("this is not a sheetc pack"),
            Self::NewerFormat { format } => write!(
                f,
                "the pack has format {format}, and this program reads format {FORMAT}"
            ),
            Self::Truncated { expected, found } => write!(
                f,
                "the pack is cut short: it has {found} bytes of {expected}"
            ),
            Self::TooLong { expected, found } => write!(
                f,
                "the pack is too long: it has {found} bytes and not {expected}"
            ),
            Self::Checksum => f.write_str("the pack is damaged: its checksum does not match"),
            Self::OtherSchema { expected, found } => write!(
                f,
                "the pack was made for other types or another target: \
                 its schema hash is {found:016x}, and this program's is {expected:016x}"
            ),
            Self::Malformed {
                table,
                column,
                reason,
            } => {
                f.write_str("the pack is malformed")?;
                if let Some(table) = table {
                    write!(f, " in table `{table}`")?;
                }
                if let Some(column) = column {
                    write!(f, ", column `{column}`")?;
                }
                write!(f, ": {reason}")
            }
        }
    }
}

impl core::error::Error for LoadError {}
