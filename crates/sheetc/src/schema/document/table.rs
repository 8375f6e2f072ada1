//! A table, its layout and its rules, as they are written.

use schemars::JsonSchema;
use serde::Deserialize;

use super::column::{WrittenColumn, WrittenColumns, short_or_long_columns};
use super::shapes::{At, Either, Literal, Many, Named};
use super::words::{DateOrder, DecimalMark, Level, Merged, Storage};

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
            /// The first row of data, from 1; otherwise the row below the headers.
            pub(crate) data_row: Option<At<u32>>,
            /// A row whose first filled cell starts with one of these is skipped.
            pub(crate) comment: Option<At<Many<String>>>,
            /// Headers that are memos; `*` stands for anything.
            pub(crate) ignore: Option<Many<String>>,
            /// Spellings of "empty" besides the empty cell.
            pub(crate) nulls: Option<Many<Literal>>,
            /// What separates the elements of a list in one cell; several for lists in lists, outermost first.
            pub(crate) separator: Option<At<Many<String>>>,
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
    /// Lookups over one or several columns, which need not be unique.
    pub(crate) indexes: Option<Vec<At<Many<At<String>>>>>,
    /// Whether it has exactly one row.
    pub(crate) singleton: Option<At<bool>>,
    /// Tables, or `Table::column`s, one of which should refer to each row.
    pub(crate) referenced_by: Option<Many<At<String>>>,
    /// The only targets that get this table.
    pub(crate) targets: Option<At<Many<At<String>>>>,
    /// How it is stored; by default literal up to 2,000 rows, unless such tables hold over 250,000 values in all.
    pub(crate) storage: Option<Storage>,
    /// Whether each text key gets a named constant; it must be stated past 10,000 rows.
    pub(crate) constants: Option<bool>,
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
            data_row: self.data_row.clone(),
            comment: self.comment.clone(),
            ignore: self.ignore.clone(),
            nulls: self.nulls.clone(),
            separator: self.separator.clone(),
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
