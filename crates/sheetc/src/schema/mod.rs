//! The project file to resolved types, tables and rules. This stage knows nothing of sheets.
//!
//! `parse` turns text into a [`document::Document`], and `print` turns one into text. `resolve`
//! turns documents into the [`Schema`] of `model`, with `expr` for the conditions of rules. A stage
//! that makes up a schema builds a document in code: [`document`] shows how.

mod declared_names;
pub(crate) mod document;
mod expr;
#[cfg(feature = "cli")]
mod json_schema;
pub(crate) mod key_names;
mod language_name;
pub(crate) mod limits;
mod model;
pub(crate) mod naming;
mod parse;
mod parsed_project;
#[cfg(feature = "cli")]
mod place;
mod print;
mod resolve;
mod source_text;
#[cfg(feature = "cli")]
mod toml_text;

pub(crate) use self::document::{Blank, CodeLanguage, NameSource, Storage};
#[cfg(feature = "cli")]
pub(crate) use self::json_schema::json_schema;
pub(crate) use self::language_name::{LanguageCode, LanguageName};
pub(crate) use self::model::*;
pub(crate) use self::parsed_project::ParsedProject;
#[cfg(feature = "cli")]
pub(crate) use self::place::PlaceInProjectFile;
#[cfg(any(test, feature = "cli"))]
pub(crate) use self::print::print;
pub(crate) use self::print::{column_line, variant_entry};
pub(crate) use self::resolve::ResolvedSchema;
#[cfg(feature = "cli")]
pub(crate) use self::toml_text::TomlText;
#[cfg(test)]
use crate::{diagnostic::FileName, files::Files};

/// The name of the project file.
pub(crate) const PROJECT_FILE: &str = "sheetc.toml";

/// Reads a project that has no enum in a sheet.
#[cfg(test)]
pub(crate) fn load(files: &dyn Files, file: &FileName, bytes: &[u8]) -> ResolvedSchema {
    ParsedProject::parse(files, file, bytes).resolve(&ListedEnums::new())
}
