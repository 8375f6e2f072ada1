//! A project whose files are parsed, and whose names are not looked up yet.
//!
//! Defaults and rules name variants, and some enums have theirs in sheets. So the caller asks for
//! [`ParsedProject::enum_sources`], reads those, and hands the result to [`ParsedProject::resolve`].

use super::document::Document;
use super::model::{EnumSource, ListedEnums};
use super::parse::{IncludedFiles, ParsedFile, parse_file, parse_includes};
use super::print::print_and_place;
use super::resolve::{self, ResolvedSchema};
use super::source_text::SourceText;
use crate::diagnostic::FileName;
use crate::files::Files;

/// syn recurses, with large frames, as deep as the limits on types and rules let it.
const STACK_BYTES: usize = 32 << 20;

pub(crate) struct ParsedProject {
    main: ParsedFile,
    included: IncludedFiles,
}

impl ParsedProject {
    /// The project whose main file holds `bytes`. Its includes are among `files`.
    pub(crate) fn parse(files: &dyn Files, file: &FileName, bytes: &[u8]) -> Self {
        let main = on_large_stack(|| parse_file(file, bytes));
        Self::with_includes(files, main)
    }

    /// A document that was built in code, as if `file` held its printed text. Findings point into
    /// that text, and a report shows their lines of it.
    pub(crate) fn of_document(files: &dyn Files, file: &FileName, mut document: Document) -> Self {
        let text = print_and_place(&mut document);
        let main = ParsedFile::sound(SourceText::new(file, &text), document);
        Self::with_includes(files, main)
    }

    fn with_includes(files: &dyn Files, main: ParsedFile) -> Self {
        let included = on_large_stack(|| parse_includes(files, &main));
        Self { main, included }
    }

    pub(crate) fn enum_sources(&self) -> Vec<EnumSource> {
        resolve::enum_sources(&self.main, &self.included)
    }

    pub(crate) fn resolve(&self, listed: &ListedEnums) -> ResolvedSchema {
        on_large_stack(|| resolve::resolve(&self.main, &self.included, listed))
    }
}

/// Runs on a thread with a large stack, or on this one if no thread can be started.
fn on_large_stack<T: Send>(run: impl Fn() -> T + Sync) -> T {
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
