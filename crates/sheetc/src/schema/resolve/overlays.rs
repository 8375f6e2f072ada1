//! `[overlays]`, and the `overlays` of each output.

use std::sync::Arc;

use indexmap::IndexSet;

use super::declarations::{Declarations, path_steps};
use super::declaring_file::DeclaringFile;
use super::findings::SchemaFindings;
use super::sheet_source::{sheet_source, table_range};
use crate::diagnostic::facts::schema::NameList;
use crate::schema::document::{At, Many, WrittenOverlay};
use crate::schema::model::{Overlay, OverlayId, OverlaySource, Schema, SheetSource, TableId};
use crate::schema::source_text::SourceText;

/// Several files may each declare a share of one overlay. `files` starts with the main one.
pub(super) fn add_overlays(
    schema: &mut Schema,
    files: &[DeclaringFile<'_>],
    declarations: &Declarations<'_>,
    findings: &mut SchemaFindings,
) {
    let declared = files.iter().flat_map(|file| file.document.overlays.names());
    let names: IndexSet<&str> = declared.map(|name| name.as_str()).collect();
    let mut overlays = Vec::new();
    for name in &names {
        let mut overlay = Overlay {
            name: Arc::from(*name),
            requires: Vec::new(),
            sources: Vec::new(),
        };
        for file in files {
            let shares = file.document.overlays.0.iter();
            for (_, written) in shares.filter(|(own, _)| own.as_str() == *name) {
                let requires = written.requires.as_deref();
                let requires = overlays_named(requires, &names, file.source, findings);
                overlay.requires.extend(requires);
                let sources = sources_of(written, file, schema, declarations, findings);
                overlay.sources.extend(sources);
            }
        }
        overlay.sources = with_shared_sheets_settled(overlay.sources, schema);
        overlays.push(overlay);
    }
    schema.overlays = overlays;

    let main = &files[0];
    let targets = main.document.targets.values().map(Some);
    let outputs = std::iter::once(main.document.rust.as_deref()).chain(targets);
    for (output, written) in schema.outputs.iter_mut().zip(outputs) {
        let listed = written.and_then(|written| written.overlays.as_deref());
        output.overlays = overlays_named(listed, &names, main.source, findings);
    }
}

fn overlays_named(
    listed: Option<&Many<At<String>>>,
    known: &IndexSet<&str>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Vec<OverlayId> {
    let mut overlays = Vec::new();
    for name in listed.iter().flat_map(|list| &list.0) {
        let known = known.iter().copied();
        let position = findings.position_among(NameList::Overlays, known, name, source);
        overlays.extend(position.map(OverlayId));
    }
    overlays
}

fn sources_of(
    written: &WrittenOverlay,
    file: &DeclaringFile<'_>,
    schema: &Schema,
    declarations: &Declarations<'_>,
    findings: &mut SchemaFindings,
) -> Vec<OverlaySource> {
    for name in written.ranges.names() {
        let tables = written.sources.0.iter().map(|(table, _)| table.as_str());
        findings.position_among(NameList::TablesOfOverlay, tables, name, file.source);
    }
    let mut sources = Vec::new();
    for (name, sheets) in &written.sources.0 {
        // Findings and exports write `module.Table`, so that is understood too.
        let path = path_steps(&name.replace('.', "::"));
        let Some(named) = declarations.table_named(&path, file, &name.span, findings) else {
            continue;
        };
        let mut ranges = written.ranges.0.iter();
        let range = ranges.find(|(table, _)| table.value == name.value);
        let members = schema.table(named).members.iter().copied();
        let sheets = sheets.value.0.iter();
        sources.push(OverlaySource {
            named,
            tables: members.filter(|id| !schema.table(*id).broken).collect(),
            sheets: sheets.map(|text| sheet_source(text, file.source)).collect(),
            range: range.and_then(|(_, range)| table_range(range, file.source, findings)),
        });
    }
    sources
}

/// Tables that name the same sheets divide them as they do the base's: by `range`, or by `where`.
fn with_shared_sheets_settled(
    mut sources: Vec<OverlaySource>,
    schema: &Schema,
) -> Vec<OverlaySource> {
    for position in 0..sources.len() {
        let own = &sources[position];
        let sharers = sources.iter().filter(|other| has_same_sheets(own, other));
        if own.range.is_none() && sharers.count() > 1 {
            sources[position].range = schema.table(own.named).range.clone();
        }
    }
    let mut settled: Vec<OverlaySource> = Vec::new();
    for source in sources {
        let mut earlier = settled.iter_mut();
        match earlier.find(|other| divide_rows(other, &source, schema)) {
            Some(other) => other.tables.extend(source.tables),
            None => settled.push(source),
        }
    }
    settled
}

fn divide_rows(a: &OverlaySource, b: &OverlaySource, schema: &Schema) -> bool {
    let has_where = |id: &TableId| !schema.table(*id).conditions.is_empty();
    has_same_sheets(a, b)
        && a.range.is_none()
        && b.range.is_none()
        && a.tables.iter().chain(&b.tables).all(has_where)
        && !a.tables.iter().any(|table| b.tables.contains(table))
}

fn has_same_sheets(a: &OverlaySource, b: &OverlaySource) -> bool {
    let place = |source: &SheetSource| (source.file.clone(), source.sheet.clone());
    a.sheets.iter().map(place).eq(b.sheets.iter().map(place))
}
