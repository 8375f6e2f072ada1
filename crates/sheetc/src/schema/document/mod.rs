//! The project file as it is written, with no name looked up.
//!
//! A [`Document`] is parsed from a file, or built in code by a stage that makes up a schema. Such a
//! stage hands it to [`ParsedProject`](super::ParsedProject) to check sheets against it, and
//! to [`print`](super::print()) for the text of the file.
//!
//! Every part has a default in which no key is set, and `.into()` makes an [`At`] or a [`Many`] of
//! a plain value:
//!
//! ```text
//! let mut table = WrittenTable {
//!     source: Some(Many::one("items.csv").into()),
//!     key: Some(Many::one("id").into()),
//!     comments_before: vec!["Row 2 is taken to describe the columns.".to_owned()],
//!     ..WrittenTable::default()
//! };
//! table.columns.push("id", WrittenColumn::of(TypeSyntax::named("u32")));
//! let tags = WrittenColumn {
//!     separator: Some(Many(vec![Many::one("|")]).into()),
//!     comment_after: Some("guessed from the values".to_owned()),
//!     ..WrittenColumn::of(TypeSyntax::vec(TypeSyntax::named("String")))
//! };
//! table.columns.push("tags", tags);
//!
//! let mut document = Document::new();
//! document.tables.push("Item", table);
//! let text = schema::print(&document);
//! let project = ParsedProject::of_document(files, &FileName::new(PROJECT_FILE), document);
//! ```
//!
//! The doc comments of the keys are the descriptions in the JSON Schema for editors. A mistake in a
//! file is reported with the name in `expecting`, and with the keys in the order declared.

mod column;
mod dependency;
mod file;
mod shapes;
mod table;
mod type_syntax;
mod words;
mod written_type;

pub(crate) use self::column::{
    ColumnType, WrittenColumn, WrittenColumns, WrittenHeader, WrittenSeparators,
};
pub(crate) use self::dependency::{DependencyKeys, WrittenDependency};
pub(crate) use self::file::{
    Document, FORMAT, WrittenEnum, WrittenEnumColumns, WrittenOutput, WrittenOverlay,
    WrittenStruct, WrittenUnion, WrittenVariantFields, WrittenVariants,
};
pub(crate) use self::shapes::{At, Literal, Many, Named};
pub(crate) use self::table::{LayoutKeys, WrittenPartHeaders, WrittenRule, WrittenTable};
pub(crate) use self::type_syntax::TypeSyntax;
pub(crate) use self::words::{
    Blank, CodeLanguage, DateOrder, DecimalMark, Level, Merged, NameSource, SkippedRows, Storage,
};
pub(crate) use self::written_type::WrittenType;
pub(super) use self::written_type::{DEEPEST_TYPE, LONGEST_TYPE, bracket_depth};
