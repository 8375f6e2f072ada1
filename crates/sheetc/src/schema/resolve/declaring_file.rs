//! What a declaration takes from the file that it is in: its module and its default layout.

use std::sync::Arc;

use super::findings::SchemaFindings;
use super::layout::apply_layout_keys;
use crate::diagnostic::FileName;
use crate::schema::declared_names::ModuleName;
use crate::schema::document::Document;
use crate::schema::model::Layout;
use crate::schema::parse::ParsedFile;
use crate::schema::source_text::SourceText;

pub(super) struct DeclaringFile<'a> {
    pub(super) source: &'a SourceText,
    pub(super) document: &'a Document,
    pub(super) module: ModuleName,
    /// The file's own `[layout]` over the main file's.
    pub(super) layout: Layout,
}

/// The main file and then those that it includes.
pub(super) fn declaring_files<'a>(
    main: &'a ParsedFile,
    included: &'a [ParsedFile],
    findings: &mut SchemaFindings,
) -> Vec<DeclaringFile<'a>> {
    let main = DeclaringFile::new(main, None, Layout::default(), findings);
    let project_layout = main.layout.clone();
    let mut files = vec![main];
    for file in included {
        let module = module_of(&file.source.file);
        files.push(DeclaringFile::new(
            file,
            module,
            project_layout.clone(),
            findings,
        ));
    }
    files
}

impl<'a> DeclaringFile<'a> {
    fn new(
        file: &'a ParsedFile,
        module: ModuleName,
        mut layout: Layout,
        findings: &mut SchemaFindings,
    ) -> Self {
        if let Some(keys) = &file.document.layout {
            apply_layout_keys(&mut layout, keys, &file.source, findings);
        }
        Self {
            source: &file.source,
            document: &file.document,
            module,
            layout,
        }
    }
}

/// An included file is a module named after its folder, if its path names one.
fn module_of(file: &FileName) -> ModuleName {
    let folder = file.as_str().rsplit('/').nth(1)?;
    (folder != "..").then(|| Arc::from(folder))
}
