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
pub(crate) mod limits;
mod model;
pub(crate) mod naming;
mod parse;
mod print;
mod resolve;
mod source_text;

use self::document::Document;
pub(crate) use self::document::Storage;
#[cfg(feature = "cli")]
pub(crate) use self::json_schema::json_schema;
pub(crate) use self::model::*;
use self::parse::ParsedFile;
#[cfg(any(test, feature = "cli"))]
#[cfg(any(feature = "cli", test))]
pub(crate) use self::print::print;
pub(crate) use self::resolve::ResolvedSchema;
use self::source_text::SourceText;
use crate::diagnostic::FileName;
use crate::files::Files;

/// The name of the project file.
pub(crate) const PROJECT_FILE: &str = "sheetc.toml";

/// syn recurses, with large frames, as deep as the limits on types and rules let it.
const STACK_BYTES: usize = 32 << 20;

/// Reads the project whose main file holds `bytes`. Its includes are among `files`.
pub(crate) fn load(files: &dyn Files, file: &FileName, bytes: &[u8]) -> ResolvedSchema {
    on_large_stack(|| resolve_with_includes(files, &parse::parse_file(file, bytes)))
}

/// Resolves a document that was built in code, as if `file` held what [`print()`] gives for it.
/// Findings point into that text, and a report shows their lines of it.
pub(crate) fn resolve_document(
    files: &dyn Files,
    file: &FileName,
    mut document: Document,
) -> ResolvedSchema {
    let text = print::print_and_place(&mut document);
    let main = ParsedFile::sound(SourceText::new(file, &text), document);
    on_large_stack(|| resolve_with_includes(files, &main))
}

fn resolve_with_includes(files: &dyn Files, main: &ParsedFile) -> ResolvedSchema {
    resolve::resolve(main, &parse::parse_includes(files, main))
}

/// Runs on a thread with a large stack, or on this one if no thread can be started.
fn on_large_stack(run: impl Fn() -> ResolvedSchema + Sync) -> ResolvedSchema {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let Ok(thread) = builder.spawn_scoped(scope, &run) else {
            return run();
        };
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
