//! A checked catalog to code or JSON, in memory. This stage knows neither sheets nor the disk.
//!
//! [`model`] says what an output receives, and [`packed`] and [`mod@pack`] how that is laid out as
//! bytes. They know no language. Each language is a folder that reads them, and [`code`] calls it.

mod csharp;
mod identifiers;
mod json;
mod keys;
mod model;
mod pack;
mod packed;
mod rust;
#[cfg(test)]
mod samples;
mod source_text;
mod typescript;

use std::{error::Error, fmt};

pub(crate) use self::json::JsonStyle;
use self::model::Model;
use crate::check::Checked;
use crate::generated_file::GeneratedFile;
use crate::schema::{CodeLanguage, Output};

/// An emitter made code that its language does not allow, which is a fault in sheetc.
#[derive(Debug)]
pub(crate) struct InvalidCode(Box<dyn Error>);

impl fmt::Display for InvalidCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Every file of an output's code, in the order of their paths.
pub(crate) fn code(catalog: &Checked, output: &Output) -> Result<Vec<GeneratedFile>, InvalidCode> {
    let model = Model::new(catalog, output);
    let mut files = match output.language {
        CodeLanguage::Rust => rust::files(&model).map_err(InvalidCode)?,
        CodeLanguage::CSharp => csharp::files(&model, output.namespace.as_deref()),
        CodeLanguage::TypeScript => typescript::files(&model),
    };
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

/// The file that keeps an output's code from compiling while it is half written.
pub(crate) fn code_guard(output: &Output) -> GeneratedFile {
    match output.language {
        CodeLanguage::Rust => rust::guard(),
        CodeLanguage::CSharp => csharp::guard(),
        CodeLanguage::TypeScript => typescript::guard(),
    }
}

/// The notice that lies among JSON files while they are half written.
pub(crate) fn json_guard() -> GeneratedFile {
    json::guard()
}

/// An output's data as a pack, which a running game can load.
pub(crate) fn pack(catalog: &Checked, output: &Output) -> Vec<u8> {
    pack::write_pack(&Model::new(catalog, output))
}

/// An output's data as one JSON object.
pub(crate) fn json_document(catalog: &Checked, output: &Output, style: JsonStyle) -> String {
    json::document(&Model::new(catalog, output), style)
}

/// The JSON Schema of that object.
pub(crate) fn json_document_schema(catalog: &Checked, output: &Output, style: JsonStyle) -> String {
    json::document_schema(&Model::new(catalog, output), style)
}

/// An output's data as a JSON file for each table.
pub(crate) fn json_files(
    catalog: &Checked,
    output: &Output,
    style: JsonStyle,
) -> Vec<GeneratedFile> {
    json::files(&Model::new(catalog, output), style)
}

/// The JSON Schema of each of those files.
pub(crate) fn json_schema_files(
    catalog: &Checked,
    output: &Output,
    style: JsonStyle,
) -> Vec<GeneratedFile> {
    json::schema_files(&Model::new(catalog, output), style)
}
