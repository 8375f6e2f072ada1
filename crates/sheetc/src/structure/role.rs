//! What a row or a cell is to the region that it lies in.

use crate::diagnostic::facts::non_record_rows::NonRecord;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowRole {
    /// Above the headers.
    Title,
    Headers,
    /// It names each column's type.
    Types,
    /// Between the headers and the first row of data.
    Description,
    Comment,
    /// The headers once more, as long sheets have them.
    RepeatedHeaders,
    /// A heading, a row of totals or the like.
    Skipped(NonRecord),
    /// A row of a record.
    Record,
    /// A row of a record that the table leaves to others.
    LeftToOthers,
    /// It has nothing in any column that is read.
    Unread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellRole {
    /// The header of a column that is read.
    Header,
    UnreadHeader,
    /// A part of a record.
    Value,
    /// Beyond the first cell under the header of a single value, which has a warning of its own.
    Surplus,
    /// Under a header that is not read.
    UnreadValue,
    /// Among the data, under no header.
    Headerless,
    /// In a row that holds neither headers nor data.
    InRow(RowRole),
}
