//! Parsed documents to a schema. This file runs the steps in order.
//!
//! Each step takes what earlier ones made, and reports to one [`SchemaFindings`]. What is wrong is
//! left out or marked as unknown, and later steps keep silent about it.

mod bounds;
mod column_keys;
mod declarations;
mod declaring_file;
mod derives;
mod enum_source;
mod enums;
mod fields;
mod findings;
mod header;
mod header_layout;
mod inheritance;
mod languages;
mod layout;
mod lints;
mod lookups;
mod name_column;
mod outline;
mod output_language;
mod outputs;
mod overlays;
mod referenced_by;
mod references;
mod row_enums;
mod rules;
mod settings;
mod sheet_source;
mod skip;
mod structs;
mod tables;
mod targets;
#[cfg(test)]
mod tests;
mod type_names;
mod type_site;
mod types;
mod unions;

use self::declarations::Declarations;
use self::findings::SchemaFindings;
use self::types::TypeResolver;
use super::model::{EnumSource, ListedEnums, Schema, TableIndex, Type};
use super::parse::{IncludedFiles, ParsedFile};
use crate::diagnostic::Finding;

/// A schema with what was wrong in its files. What was wrong is left out of it or marked
/// [`Type::Unknown`], so that the rest can still be checked.
pub(crate) struct ResolvedSchema {
    pub(crate) schema: Schema,
    pub(crate) findings: Vec<Finding>,
}

/// What has to be read for the enums. Mistakes in the files are left for [`resolve`] to report.
pub(super) fn enum_sources(main: &ParsedFile, included: &IncludedFiles) -> Vec<EnumSource> {
    let mut unreported = SchemaFindings::default();
    if !can_be_resolved(main, included, &mut unreported) {
        return Vec::new();
    }
    let files = declaring_file::declaring_files(main, &included.files, &mut unreported);
    Declarations::collect(&files, &ListedEnums::new(), &mut unreported).enum_sources
}

pub(super) fn resolve(
    main: &ParsedFile,
    included: &IncludedFiles,
    listed: &ListedEnums,
) -> ResolvedSchema {
    let files = all_files(main, included);
    let mut findings = SchemaFindings::default();
    let of_parsing = files.iter().flat_map(|file| &file.findings);
    for finding in of_parsing.chain(&included.failures) {
        findings.push(finding.clone());
    }

    let mut schema = Schema::default();
    if can_be_resolved(main, included, &mut findings) {
        settings::check_placement(main, &included.files, &mut findings);
        schema = resolve_documents(main, &included.files, listed, &mut findings);
    }
    schema.files = files.iter().map(|file| file.source.clone()).collect();
    schema.includes.clone_from(&included.globs);
    ResolvedSchema {
        schema,
        findings: findings.into_sorted(),
    }
}

fn all_files<'a>(main: &'a ParsedFile, included: &'a IncludedFiles) -> Vec<&'a ParsedFile> {
    std::iter::once(main).chain(&included.files).collect()
}

/// Whether every file could be parsed, and is in a format that is known.
fn can_be_resolved(
    main: &ParsedFile,
    included: &IncludedFiles,
    findings: &mut SchemaFindings,
) -> bool {
    let files = all_files(main, included);
    let is_whole = included.failures.is_empty() && files.iter().all(|file| !file.is_damaged);
    is_whole && settings::check_formats(&files, findings)
}

fn resolve_documents(
    main: &ParsedFile,
    included: &[ParsedFile],
    listed: &ListedEnums,
    findings: &mut SchemaFindings,
) -> Schema {
    let outputs = outputs::resolve_outputs(main, findings);
    let lints = lints::resolve_lints(main, findings);
    let files = declaring_file::declaring_files(main, included, findings);
    let declarations = Declarations::collect(&files, listed, findings);
    let outline = inheritance::outline_tables(&declarations, findings);

    let mut resolver = TypeResolver::new(&outline, &outputs);
    let enums = declarations.enums.iter().cloned().map(Type::Enum);
    let types = enums.chain(resolver.all_compounds(findings)).collect();
    let tables = tables::resolve_tables(&outline, &outputs, &mut resolver, findings);

    let mut schema = Schema {
        table_index: TableIndex::of(&tables),
        tables,
        types,
        outputs,
        lints: lints.levels,
        words: lints.words,
        skip: skip::resolve_skip(main, findings),
        ..Schema::default()
    };
    lookups::add_lookups(&mut schema, &outline, findings);
    referenced_by::add_referrers(&mut schema, &outline, findings);
    targets::check_targets(&schema, findings);
    languages::add_languages(&mut schema, &outline, findings);
    rules::add_rules(&mut schema, &outline, findings);
    overlays::add_overlays(&mut schema, &files, &declarations, findings);
    derives::add_derives(&mut schema, main, findings);
    schema
}
