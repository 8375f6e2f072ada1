//! The project file as it is written. The doc comments here are the JSON Schema's descriptions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::shapes::{At, Either, Literal, Many, Named};

/// A sheetc project file, or a module that one includes.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "sheetc.toml")]
pub(super) struct Document {
    /// The version of this file's format: 1.
    pub(super) format: Option<At<u32>>,
    /// Further schema files, or globs of them. Each is a module named after its folder.
    pub(super) include: Option<At<Many<At<String>>>>,
    /// The crate that holds everything.
    pub(super) rust: Option<At<Output>>,
    /// Further crates, each without what `targets` keeps from it.
    pub(super) targets: Named<Output>,
    /// How the sheets are laid out, unless a table says otherwise.
    pub(super) layout: Option<LayoutKeys>,
    /// The level of each rule by its name, and `words`, a list of words that are spelt correctly.
    pub(super) lints: Named<At<Many<At<String>>>>,
    /// Enums by name.
    pub(super) enums: Named<Enum>,
    /// Structs by name.
    pub(super) structs: Named<Struct>,
    /// Tables by name.
    pub(super) tables: Named<Table>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Output {
    /// The crate's folder, relative to this file.
    pub(super) out: Option<At<String>>,
    /// The crate's name; `catalog` by default.
    #[serde(rename = "crate")]
    pub(super) name: Option<At<String>>,
    /// How tables are stored, unless a table says otherwise.
    pub(super) storage: Option<super::Storage>,
}

/// Declares a struct that has the layout keys after its own. `serde(flatten)` would lose both the
/// positions of values and the refusal of unknown keys.
macro_rules! with_layout_keys {
    ($name:ident { $($own:tt)* }) => {
        #[derive(Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct $name {
            $($own)*
            /// The row of the headers, from 1; otherwise it is found by their names.
            pub(super) header_row: Option<At<u32>>,
            /// The first row of data, from 1; otherwise the row below the headers.
            pub(super) data_row: Option<At<u32>>,
            /// A row whose first filled cell starts with one of these is skipped.
            pub(super) comment: Option<At<Many<String>>>,
            /// Headers that are memos; `*` stands for anything.
            pub(super) ignore: Option<Many<String>>,
            /// Spellings of "empty" besides the empty cell.
            pub(super) nulls: Option<Many<Literal>>,
            /// What separates the elements of a list in one cell; several for lists in lists, outermost first.
            pub(super) separator: Option<At<Many<String>>>,
            /// A text file's encoding, such as `utf-8`, `cp949`, `gbk` or `shift-jis`; otherwise it is detected.
            pub(super) encoding: Option<At<String>>,
            /// A text file's field separator; otherwise it is detected.
            pub(super) delimiter: Option<At<String>>,
            /// The decimal mark of numbers that are typed as text; otherwise it is detected.
            pub(super) decimal: Option<DecimalMark>,
            /// The order of a date such as 03/04/2026; otherwise it is detected.
            pub(super) dates: Option<DateOrder>,
            /// Whether the headers run down a column, with one record in each column beside it.
            pub(super) transposed: Option<bool>,
            /// `fill` gives a merged cell's value to every cell that it covers.
            pub(super) merged: Option<Merged>,
        }

        impl $name {
            pub(super) fn layout_keys(&self) -> LayoutKeys {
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
    };
}

with_layout_keys!(LayoutKeys {});

with_layout_keys!(Table {
    /// A file, `file#sheet`, a glob, or a list of them, relative to this file.
    pub(super) source: Option<At<Many<At<String>>>>,
    /// The column, or the columns, that identify a row.
    pub(super) key: Option<At<Many<At<String>>>>,
    /// The abstract table whose columns, key and rules this one shares.
    pub(super) extends: Option<At<String>>,
    /// Whether it has no sheet and stands for all the tables that extend it.
    #[serde(rename = "abstract")]
    pub(super) is_abstract: Option<bool>,
    /// Its doc comment.
    pub(super) doc: Option<String>,
    /// Keys that must never come back; `*` stands for anything.
    pub(super) retired: Option<At<Many<Literal>>>,
    /// Lookups over one or several columns, which need not be unique.
    pub(super) indexes: Option<Vec<At<Many<At<String>>>>>,
    /// Whether it has exactly one row.
    pub(super) singleton: Option<At<bool>>,
    /// Tables, or `Table::column`s, one of which should refer to each row.
    pub(super) referenced_by: Option<Many<At<String>>>,
    /// The only targets that get this table.
    pub(super) targets: Option<At<Many<At<String>>>>,
    /// How it is stored; by default literal up to 2,000 rows.
    pub(super) storage: Option<super::Storage>,
    /// Whether each text key gets a named constant; it must be stated past 10,000 rows.
    pub(super) constants: Option<bool>,
    /// Rules to silence in this table.
    pub(super) allow: Option<Many<At<String>>>,
    /// Conditions that its rows must meet.
    pub(super) rules: Vec<At<Assertion>>,
    /// Its columns by name: a type, or a table of keys.
    pub(super) columns: Named<WrittenColumn>,
});

#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(super) enum DecimalMark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum DateOrder {
    Dmy,
    Mdy,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Merged {
    Fill,
    Empty,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Error,
    Warning,
    Note,
    Off,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Enum {
    /// Its doc comment.
    pub(super) doc: Option<String>,
    /// A list of names, or a table of names with their numbers.
    pub(super) values: Option<Variants>,
    /// Other spellings, each with the name that it stands for.
    pub(super) aliases: Named<At<String>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Struct {
    /// Its doc comment.
    pub(super) doc: Option<String>,
    /// Its fields by name: a type, or a table of keys.
    pub(super) fields: Named<WrittenColumn>,
}

pub(super) type Variants = Either<Vec<At<String>>, Named<At<i64>>>;
pub(super) type WrittenColumn = At<Either<String, Box<ColumnKeys>>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ColumnKeys {
    /// A type in Rust's syntax or, with `by`, a table of types by variant.
    #[serde(rename = "type")]
    pub(super) ty: Option<At<Either<String, Named<At<String>>>>>,
    /// The enum column on which the type depends.
    pub(super) by: Option<At<String>>,
    /// Its doc comment.
    pub(super) doc: Option<String>,
    /// Its header, or a header for each field of a struct; `{}` stands for a number or a map's key.
    pub(super) header: Option<At<Either<String, Named<At<String>>>>>,
    /// Other headers that are read, with a warning.
    pub(super) aliases: Option<At<Many<String>>>,
    /// Its name in Rust.
    pub(super) rename: Option<String>,
    /// The name of the accessor that leads back from the target to these rows.
    pub(super) backref: Option<At<String>>,
    /// The value of an empty cell.
    pub(super) default: Option<At<Literal>>,
    /// Spellings of "empty" in this column, in place of the layout's.
    pub(super) nulls: Option<Many<Literal>>,
    /// What separates the elements of a list in one cell; several for lists in lists, outermost first.
    pub(super) separator: Option<At<Many<String>>>,
    /// The least value allowed.
    pub(super) min: Option<At<Literal>>,
    /// The greatest value allowed.
    pub(super) max: Option<At<Literal>>,
    /// A regular expression that the whole text must match.
    pub(super) pattern: Option<At<String>>,
    /// Whether no two rows may share a value. It adds a lookup.
    pub(super) unique: Option<At<bool>>,
    /// Whether to add a lookup of all rows with a value.
    pub(super) index: Option<At<bool>>,
    /// A path such as `icons/{}.png`, relative to this file, that must exist.
    pub(super) file: Option<At<String>>,
    /// The only targets that get this column.
    pub(super) targets: Option<At<Many<At<String>>>>,
    /// An open design question, shown as a note.
    pub(super) question: Option<At<String>>,
    /// Rules to silence in this column.
    pub(super) allow: Option<Many<At<String>>>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Assertion {
    /// A condition in Rust's syntax.
    pub(super) assert: Option<At<String>>,
    /// What to tell the designer when it fails.
    pub(super) message: Option<String>,
    /// How serious a failure is.
    pub(super) level: Option<Level>,
    /// The columns whose values group the rows. The condition then sees `rows`; `[]` is the whole table.
    pub(super) group_by: Option<Many<At<String>>>,
}
