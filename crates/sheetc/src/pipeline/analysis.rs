//! What one run of the stages gives, and which files it depends on.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::check::Checked;
use crate::diagnostic::{FileName, Finding, Rule, Severity};
use crate::load::{EnumSheet, LoadedCatalog};
use crate::schema::{Field, Schema, Type};
use crate::sheet::UnwantedSheet;

/// What makes a part of a path vary: a glob's wildcards, and the `{}` of a `file` column.
const PLACEHOLDERS: [char; 4] = ['*', '?', '[', '{'];

#[derive(Clone)]
pub(crate) struct Analysis {
    /// All that could be read, which may be wrong.
    pub(crate) catalog: Arc<LoadedCatalog>,
    /// Sorted by file, sheet, row and column.
    pub(crate) findings: Vec<Finding>,
    /// The same catalog as proof that the checks passed, if they did.
    pub(crate) checked: Option<Checked>,
    /// The sheets that nothing reads and the project does not skip, hidden ones included.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `diff` reads it")
    )]
    pub(crate) unused_sheets: Vec<UnwantedSheet>,
}

impl Analysis {
    /// The files that were read, or looked for: the project's own and its sheets.
    pub(crate) fn inputs(&self) -> BTreeSet<&FileName> {
        let schema = &self.catalog.schema;
        let mut inputs = BTreeSet::new();
        if !schema.inferred {
            inputs.extend(schema.files.iter().map(|source| &source.file));
            let includes = schema.includes.iter();
            inputs.extend(includes.filter(|include| fixed_folder(include).is_none()));
        }
        let parts = self.catalog.all_parts();
        inputs.extend(parts.map(|(_, part)| &part.grid().file));
        // A sheet that could not be read is known only from its finding.
        for finding in &self.findings {
            let is_in_schema = finding.location.span.is_some();
            // Saving a draft must not rebuild the game.
            let is_unused = finding.rule == Rule::UnusedSheet && finding.severity == Severity::Note;
            if !is_in_schema && !is_unused {
                inputs.insert(&finding.location.file);
            }
        }
        inputs
    }

    /// The folders in which a new or deleted file can change the result.
    pub(crate) fn searched_folders(&self) -> Vec<&str> {
        let schema = &self.catalog.schema;
        let of_enums = self.catalog.enum_sheets.iter().map(EnumSheet::table);
        let tables = schema.tables.iter().chain(of_enums);
        let of_overlays = schema.overlays.iter().flat_map(|overlay| &overlay.sources);
        let sources = tables
            .flat_map(|table| &table.sources)
            .chain(of_overlays.flat_map(|source| &source.sheets));
        let patterns = sources
            .map(|source| &source.file)
            .chain(&schema.includes)
            .chain(self.asset_patterns());
        let mut folders: Vec<&str> = patterns.filter_map(fixed_folder).collect();
        if schema.inferred {
            folders.push("");
        }
        folders
    }

    /// The paths of the `file` columns and struct fields, such as `icons/{}.png`.
    pub(crate) fn asset_patterns(&self) -> impl Iterator<Item = &FileName> {
        asset_patterns(&self.catalog.schema)
    }
}

pub(super) fn asset_patterns(schema: &Schema) -> impl Iterator<Item = &FileName> {
    let columns = schema.tables.iter().flat_map(|table| &table.columns);
    let fields = columns.flat_map(with_struct_fields);
    fields.filter_map(|field| field.file.as_ref())
}

/// A column, and the fields of every struct in its type.
fn with_struct_fields(column: &Field) -> Vec<&Field> {
    let mut fields = vec![column];
    for ty in column.ty.all() {
        if let Type::Record(record) = ty {
            fields.extend(record.fields.iter());
        }
    }
    fields
}

/// The folder above the first part of a pattern that varies, if any part does.
fn fixed_folder(pattern: &FileName) -> Option<&str> {
    let (root, steps) = pattern.split_root();
    let (fixed, _) = steps.split_once(PLACEHOLDERS)?;
    Some(&pattern.as_str()[..root.len() + fixed.rfind('/').unwrap_or(0)])
}
