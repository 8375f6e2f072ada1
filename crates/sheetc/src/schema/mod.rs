//! The project file to resolved types, tables and rules. This stage knows no sheet's format.

mod bounds;
mod column;
pub(crate) mod document;
mod enums;
pub(crate) mod expr;
mod header;
mod layout;
mod model;
pub(crate) mod naming;
mod parse;
mod print;
mod references;
mod relations;
mod resolve;
mod scope;
mod settings;
mod source_text;
mod table;
mod type_lookup;
mod types;

pub(crate) use self::document::Storage;
pub(crate) use self::header::{Header, HeaderPattern, spread_type};
pub(crate) use self::layout::Layout;
pub(crate) use self::model::*;
#[allow(unused_imports, reason = "it is for the stages that build a document")]
pub(crate) use self::print::print;
pub(crate) use self::source_text::SourceText;
pub(crate) use self::types::*;
use crate::diagnostic::{FileName, Finding};
use crate::files::Files;

/// The name of the project file.
pub(crate) const PROJECT_FILE: &str = "sheetc.toml";

/// A schema with what was wrong in its files. What was wrong is left out of it or marked
/// [`Type::Unknown`], so that the rest can still be checked.
pub(crate) struct Loaded {
    pub(crate) schema: Schema,
    pub(crate) findings: Vec<Finding>,
}

/// Reads the project whose main file holds `bytes`. Its includes are among `files`.
pub(crate) fn load(files: &dyn Files, file: &FileName, bytes: &[u8]) -> Loaded {
    on_large_stack(|| resolve::resolve(parse::project(files, file, bytes)))
}

/// Resolves a document that was built in code, as if `file` held what [`print()`] gives for it.
/// Findings point into that text, and a report shows their lines of it.
#[allow(dead_code, reason = "it is for the stages that build a document")]
pub(crate) fn resolve_document(
    files: &dyn Files,
    file: &FileName,
    mut document: document::Document,
) -> Loaded {
    let text = print::print_and_place(&mut document);
    let source = SourceText::new(file, &text);
    on_large_stack(|| {
        resolve::resolve(parse::built_project(
            files,
            source.clone(),
            document.clone(),
        ))
    })
}

fn on_large_stack(run: impl Fn() -> Loaded + Sync) -> Loaded {
    // syn recurses, with large frames, as deep as the limits on types and rules let it.
    std::thread::scope(|scope| {
        match std::thread::Builder::new()
            .stack_size(32 << 20)
            .spawn_scoped(scope, &run)
        {
            Ok(thread) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => run(),
        }
    })
}

/// The JSON Schema of the project file, for editors.
#[cfg(feature = "cli")]
pub(crate) fn json_schema() -> String {
    let settings = schemars::generate::SchemaSettings::draft07();
    // TOML has no null, so an absent key is not one.
    let drop_null = |schema: &mut schemars::Schema| {
        _ = schema
            .get("default")
            .is_some_and(serde_json::Value::is_null)
            .then(|| schema.remove("default"))
    };
    let generator = settings
        .with_transform(schemars::transform::RecursiveTransform(drop_null))
        .into_generator();
    format!(
        "{:#}\n",
        generator
            .into_root_schema_for::<document::Document>()
            .as_value()
    )
}
