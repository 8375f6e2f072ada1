//! A table, its layout and its rules, as they are written.

use schemars::JsonSchema;
use serde::Deserialize;

use super::column::{WrittenColumn, WrittenColumns, WrittenSeparators, short_or_long_columns};
use super::shapes::{At, Either, Literal, Many, Named};
use super::words::{Blank, DateOrder, DecimalMark, Level, Merged, SkippedRows, Storage};

/// Declares a struct that has the layout keys after its own. `serde(flatten)` would lose both the
/// positions of values and the refusal of unknown keys.
macro_rules! with_layout_keys {
    ($name:ident, shown as $shown:literal, expecting $expecting:literal, { $($own:tt)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields, expecting = $expecting)]
        #[schemars(rename = $shown)]
        pub(crate) struct $name {
            $($own)*
            /// The row of the headers, from 1; otherwise it is found by their names.
            pub(crate) header_row: Option<At<u32>>,
            /// Whether the sheet has no headers. Its columns are then called `A`, `B` and so on.
            pub(crate) headerless: Option<bool>,
            /// How many rows the headers take. An upper cell covers its merge, or the blanks after it.
            pub(crate) header_rows: Option<At<u32>>,
            /// A row below the headers whose first cell is one of these is a further row of headers.
            pub(crate) header_marker: Option<At<Many<String>>>,
            /// A regular expression for a whole header. What its one group matches is the header's name.
            pub(crate) header_pattern: Option<At<String>>,
            /// The two signs, such as `[` and `]`, with which `[a` and `a]` make one header of the columns between.
            pub(crate) header_brackets: Option<At<Many<String>>>,
            /// The headers that name a union's `tag` and `values`, or a map's `key` and `value`, under a band.
            pub(crate) part_headers: Option<WrittenPartHeaders>,
            /// The first row of data, from 1; otherwise the row below the headers.
            pub(crate) data_row: Option<At<u32>>,
            /// A row whose first filled cell starts with one of these is skipped.
            pub(crate) comment: Option<At<Many<String>>>,
            /// The kinds of row among the records that are skipped.
            pub(crate) skip_rows: Option<Vec<SkippedRows>>,
            /// Headers that are memos; `*` stands for anything.
            pub(crate) ignore: Option<Many<String>>,
            /// Spellings of "empty" besides the empty cell.
            pub(crate) nulls: Option<Many<Literal>>,
            /// `zero` reads an empty cell as 0, false or an empty text where it would be a missing value.
            pub(crate) blank: Option<Blank>,
            /// What separates the elements of a list in one cell; several for lists in lists, outermost first.
            pub(crate) separator: Option<At<WrittenSeparators>>,
            /// Whether fields and elements take the next piece, whichever cell under the header it is in.
            pub(crate) flow: Option<bool>,
            /// A text file's encoding, such as `utf-8`, `cp949`, `gbk` or `shift-jis`; otherwise it is detected.
            pub(crate) encoding: Option<At<String>>,
            /// A text file's field separator; otherwise it is detected.
            pub(crate) delimiter: Option<At<String>>,
            /// The decimal mark of numbers that are typed as text; otherwise it is detected.
            pub(crate) decimal: Option<DecimalMark>,
            /// The order of a date such as 03/04/2026; otherwise it is detected.
            pub(crate) dates: Option<DateOrder>,
            /// Whether the headers run down a column, with one record in each column beside it.
            pub(crate) transposed: Option<bool>,
            /// `fill` gives a merged cell's value to every cell that it covers.
            pub(crate) merged: Option<Merged>,
        }
    };
}

with_layout_keys!(LayoutKeys, shown as "LayoutKeys", expecting "struct LayoutKeys", {});

with_layout_keys!(WrittenTable, shown as "Table", expecting "struct Table", {
    /// A file, `file#sheet`, a glob, or a list of them, relative to this file.
    pub(crate) source: Option<At<Many<At<String>>>>,
    /// The only cells that are read: `D:E`, `A1:B3`, `A5:B`, or the name of an Excel table.
    pub(crate) range: Option<At<String>>,
    /// The only rows that are read: those that have one of the given values under each given header.
    #[serde(rename = "where")]
    pub(crate) row_filter: Option<At<Named<Many<Literal>>>>,
    /// The column, or the columns, that identify a row.
    pub(crate) key: Option<At<Many<At<String>>>>,
    /// The abstract table whose columns, key and rules this one shares.
    pub(crate) extends: Option<At<String>>,
    /// Whether it has no sheet and stands for all the tables that extend it.
    #[serde(rename = "abstract")]
    pub(crate) is_abstract: Option<bool>,
    /// Its doc comment.
    pub(crate) doc: Option<String>,
    /// Keys that must never come back; `*` stands for anything.
    pub(crate) retired: Option<At<Many<Literal>>>,
    /// Text columns that hold one text in several languages; the first is the source.
    pub(crate) languages: Option<At<Many<At<String>>>>,
    /// Lookups over one or several columns, which need not be unique.
    pub(crate) indexes: Option<Vec<At<Many<At<String>>>>>,
    /// Whether it has exactly one row.
    pub(crate) singleton: Option<At<bool>>,
    /// Tables, or `Table::column`s, one of which should refer to each row.
    pub(crate) referenced_by: Option<Many<At<String>>>,
    /// The only targets that get this table.
    pub(crate) targets: Option<At<Many<At<String>>>>,
    /// How it is stored; by default literal up to 2,000 rows, unless such tables hold over 250,000 values in all.
    pub(crate) storage: Option<At<Storage>>,
    /// Whether each text key gets a named constant; it must be stated past 10,000 rows.
    pub(crate) constants: Option<bool>,
    /// The name of a Rust enum with a variant for each row, of which there may be 1,000.
    pub(crate) row_enum: Option<At<String>>,
    /// Rules to silence in this table.
    pub(crate) allow: Option<Many<At<String>>>,
    /// Conditions that its rows must meet.
    pub(crate) rules: Vec<At<WrittenRule>>,
    /// Its columns by name: a type, or a table of keys.
    #[serde(deserialize_with = "short_or_long_columns")]
    #[schemars(with = "Named<Either<String, WrittenColumn>>")]
    pub(crate) columns: WrittenColumns,
    /// Lines of comment to print above it.
    #[serde(skip)]
    pub(crate) comments_before: Vec<String>,
});

impl WrittenTable {
    pub(in crate::schema) fn is_abstract(&self) -> bool {
        self.is_abstract == Some(true)
    }

    pub(in crate::schema) fn is_singleton(&self) -> bool {
        self.singleton.as_deref() == Some(&true)
    }

    pub(in crate::schema) fn layout_keys(&self) -> LayoutKeys {
        LayoutKeys {
            header_row: self.header_row.clone(),
            headerless: self.headerless,
            header_rows: self.header_rows.clone(),
            header_marker: self.header_marker.clone(),
            header_pattern: self.header_pattern.clone(),
            header_brackets: self.header_brackets.clone(),
            part_headers: self.part_headers.clone(),
            data_row: self.data_row.clone(),
            comment: self.comment.clone(),
            skip_rows: self.skip_rows.clone(),
            ignore: self.ignore.clone(),
            nulls: self.nulls.clone(),
            blank: self.blank,
            separator: self.separator.clone(),
            flow: self.flow,
            encoding: self.encoding.clone(),
            delimiter: self.delimiter.clone(),
            decimal: self.decimal,
            dates: self.dates,
            transposed: self.transposed,
            merged: self.merged,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct PartHeaders")]
#[schemars(rename = "PartHeaders")]
pub(crate) struct WrittenPartHeaders {
    /// The header of a union's variant; `tag` by default.
    pub(crate) tag: Option<Many<String>>,
    /// The header of a variant's fields, given in order; `values` by default.
    pub(crate) values: Option<Many<String>>,
    /// The header of a map's key; `key` by default.
    pub(crate) key: Option<Many<String>>,
    /// The header of a map's value; `value` by default.
    pub(crate) value: Option<Many<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct Assertion")]
#[schemars(rename = "Assertion")]
pub(crate) struct WrittenRule {
    /// A condition in Rust's syntax.
    pub(crate) assert: Option<At<String>>,
    /// What to tell the designer when it fails.
    pub(crate) message: Option<String>,
    /// How serious a failure is.
    pub(crate) level: Option<Level>,
    /// The columns whose values group the rows. The condition then sees `rows`; `[]` is the whole table.
    pub(crate) group_by: Option<Many<At<String>>>,
}
