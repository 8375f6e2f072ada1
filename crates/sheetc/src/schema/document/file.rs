//! The top of the project file, with its outputs and types, as they are written.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::column::{WrittenColumn, WrittenColumns, short_or_long_columns};
use super::dependency::WrittenDependency;
use super::shapes::{At, Either, Many, Named, inline_schema};
use super::table::{LayoutKeys, WrittenTable};
use super::words::{CodeLanguage, Storage};

/// The only version of the project file's format so far.
pub(crate) const FORMAT: u32 = 1;

/// A sheetc project file, or a module that one includes.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "sheetc.toml")]
pub(crate) struct Document {
    /// The version of this file's format: 1.
    pub(crate) format: Option<At<u32>>,
    /// Further schema files, or globs of them. Each is a module named after its folder.
    pub(crate) include: Option<At<Many<At<String>>>>,
    /// Files and sheets that no table is meant to read, such as `drafts/*` or `*.xlsx#Guide`.
    pub(crate) skip: Option<At<Many<At<String>>>>,
    /// The output that holds everything.
    pub(crate) rust: Option<At<WrittenOutput>>,
    /// Further outputs, each without what `targets` keeps from it.
    pub(crate) targets: Named<WrittenOutput>,
    /// Overlays by name: sheets that change, add and remove rows.
    pub(crate) overlays: Named<WrittenOverlay>,
    /// How the sheets are laid out, unless a table says otherwise.
    pub(crate) layout: Option<LayoutKeys>,
    /// The level of each rule by its name, and `words`, a list of words that are spelt correctly.
    pub(crate) lints: Named<At<Many<At<String>>>>,
    /// Enums by name.
    pub(crate) enums: Named<WrittenEnum>,
    /// Structs by name.
    pub(crate) structs: Named<WrittenStruct>,
    /// Unions by name.
    pub(crate) unions: Named<WrittenUnion>,
    /// Tables by name.
    pub(crate) tables: Named<WrittenTable>,
    /// Lines of comment to print at the very top.
    #[serde(skip)]
    pub(crate) opening_comments: Vec<String>,
    /// Lines of comment to print as a paragraph between the settings and the first declaration.
    #[serde(skip)]
    pub(crate) comments_after_settings: Vec<String>,
}

impl Document {
    /// A main project file that states its format and nothing else.
    pub(crate) fn new() -> Self {
        Self {
            format: Some(FORMAT.into()),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct Output")]
#[schemars(rename = "Output")]
pub(crate) struct WrittenOutput {
    /// The crate's folder, relative to this file.
    pub(crate) out: Option<At<String>>,
    /// The language of its code; `rust` by default.
    pub(crate) language: Option<At<CodeLanguage>>,
    /// The namespace of C# code; `GameData` by default.
    pub(crate) namespace: Option<At<String>>,
    /// The crate's name; `catalog` by default.
    #[serde(rename = "crate")]
    pub(crate) name: Option<At<String>>,
    /// How tables are stored, unless a table says otherwise.
    pub(crate) storage: Option<Storage>,
    /// Further derives for `tables`, `enums`, `structs`, `unions`, or one type such as `items::Bonus`.
    pub(crate) derives: Option<Named<Many<At<String>>>>,
    /// The crates that those derives come from, as in a `Cargo.toml`.
    pub(crate) dependencies: Option<Named<WrittenDependency>>,
    /// The overlays that its data has, in order.
    pub(crate) overlays: Option<At<Many<At<String>>>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct Overlay")]
#[schemars(rename = "Overlay")]
pub(crate) struct WrittenOverlay {
    /// The overlays that it builds on, which are applied before it.
    pub(crate) requires: Option<At<Many<At<String>>>>,
    /// Its sheets for each table, written as a table's `source` is.
    pub(crate) sources: Named<At<Many<At<String>>>>,
    /// The only cells of those sheets that are read for a table.
    pub(crate) ranges: Named<At<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct Enum")]
#[schemars(rename = "Enum")]
pub(crate) struct WrittenEnum {
    /// Its doc comment.
    pub(crate) doc: Option<String>,
    /// A list of names, or a table of names with their numbers.
    pub(crate) values: Option<WrittenVariants>,
    /// Other spellings, each with the name that it stands for.
    pub(crate) aliases: Named<At<String>>,
    /// The sheets whose rows are its variants, in place of `values`.
    pub(crate) source: Option<At<Many<At<String>>>>,
    /// The headers in those sheets.
    pub(crate) columns: Option<At<WrittenEnumColumns>>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct EnumColumns")]
#[schemars(rename = "EnumColumns")]
pub(crate) struct WrittenEnumColumns {
    /// The header of the column that says whose a row is. An empty cell there repeats the one above.
    #[serde(rename = "enum")]
    pub(crate) owner: Option<At<String>>,
    /// The header of the variants' names.
    pub(crate) name: Option<At<String>>,
    /// The header of their numbers.
    pub(crate) number: Option<At<String>>,
    /// The header, or the headers, of their other spellings.
    pub(crate) alias: Option<Many<At<String>>>,
    /// The header of their doc comments.
    pub(crate) doc: Option<At<String>>,
}

/// The value of an enum's `values`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WrittenVariants {
    Names(Vec<At<String>>),
    Numbered(Named<At<i64>>),
}

impl<'de> Deserialize<'de> for WrittenVariants {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Either::deserialize(deserializer)? {
            Either::Short(names) => Self::Names(names),
            Either::Table(numbers) => Self::Numbered(numbers),
        })
    }
}

inline_schema!(WrittenVariants as Either<Vec<String>, Named<i64>>);

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct Struct")]
#[schemars(rename = "Struct")]
pub(crate) struct WrittenStruct {
    /// Its doc comment.
    pub(crate) doc: Option<String>,
    /// What separates its fields in one cell, wherever it is used. Any of several will do.
    pub(crate) separator: Option<At<Many<String>>>,
    /// Its fields by name: a type, or a table of keys.
    #[serde(deserialize_with = "short_or_long_columns")]
    #[schemars(with = "Named<Either<String, WrittenColumn>>")]
    pub(crate) fields: WrittenColumns,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "struct Union")]
#[schemars(rename = "Union")]
pub(crate) struct WrittenUnion {
    /// Its doc comment.
    pub(crate) doc: Option<String>,
    /// What separates its tag and fields in one cell, wherever it is used. Any of several will do.
    pub(crate) separator: Option<At<Many<String>>>,
    /// Other spellings of tags, each with the variant that it stands for.
    pub(crate) aliases: Named<At<String>>,
    /// Its variants by name, each with its fields.
    pub(crate) variants: Named<WrittenVariantFields>,
}

/// The fields of a union's variant by name: a type, or a table of keys.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub(crate) struct WrittenVariantFields(
    #[serde(deserialize_with = "short_or_long_columns")] pub(crate) WrittenColumns,
);

inline_schema!(WrittenVariantFields as Named<Either<String, WrittenColumn>>);
