//! Finds the sheets of an overlay, and keeps them beside those of their tables.

use std::collections::HashMap;
use std::sync::Arc;

use super::layout::{as_in_overlay, find_part, is_about_key};
use crate::diagnostic::{Finding, Location, Rule};
use crate::load::marks::{ADD, REMOVE};
use crate::load::part::OverlayPlace;
use crate::load::sources::Sources;
use crate::load::table::TableData;
use crate::schema::{OverlayId, OverlaySource, Schema, Table};
use crate::sheet::Grid;
use crate::suggest::closest;

/// For each source of an overlay, a table by which its sheets are found.
pub(in crate::load) fn overlay_tables(schema: &Schema, overlay: OverlayId) -> Vec<Table> {
    let sources = schema.overlays[overlay.0].sources.iter();
    sources.map(|source| table_of(schema, source)).collect()
}

fn table_of(schema: &Schema, source: &OverlaySource) -> Table {
    let named = schema.table(source.named);
    Table {
        path: named.path.clone(),
        sources: source.sheets.clone(),
        range: source.range.clone(),
        ..as_in_overlay(named, named.layout.clone())
    }
}

/// Adds an overlay's sheets to its tables' data, and returns what is wrong with their headers.
pub(in crate::load) fn attach(
    schema: &Schema,
    overlay: OverlayId,
    files: &Sources<'_>,
    tables: &mut [TableData],
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (position, source) in schema.overlays[overlay.0].sources.iter().enumerate() {
        let table = table_of(schema, source);
        let place = OverlayPlace {
            overlay,
            source: position,
        };
        for sheet in files.grids(&table) {
            match sheet {
                Ok(sheet) => findings.extend(attach_sheet(schema, source, place, &sheet, tables)),
                Err(finding) => {
                    findings.push(finding.in_table(&table.path));
                    for id in &source.tables {
                        tables[id.index()].unread_overlays.push(overlay);
                    }
                }
            }
        }
    }
    findings
}

fn attach_sheet(
    schema: &Schema,
    source: &OverlaySource,
    place: OverlayPlace,
    sheet: &Arc<Grid>,
    tables: &mut [TableData],
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in source.tables.iter().map(|id| schema.table(*id)) {
        let data = &mut tables[table.id.index()];
        let base = data.own_parts().first();
        let (part, own) = match find_part(table, base, sheet, place) {
            Ok((part, own)) => (Some(part), own),
            Err(finding) => (None, vec![*finding]),
        };
        let lacks_key = own
            .iter()
            .any(|it| it.rule == Rule::MissingColumn && is_about_key(it, table));
        if lacks_key || part.as_ref().is_none_or(|part| part.grid().partial) {
            data.unread_overlays.push(place.overlay);
        }
        if let Some(part) = part {
            data.attach(part);
        }
        findings.extend(own.into_iter().map(|it| it.in_table(&table.path)));
    }
    without_headers_of_others(findings, source.tables.len())
}

/// A header is unknown only if it is so to all the tables that read the sheet.
fn without_headers_of_others(findings: Vec<Finding>, table_count: usize) -> Vec<Finding> {
    let mut counts: HashMap<Location, usize> = HashMap::new();
    let mut kept = Vec::new();
    for finding in findings {
        if finding.rule != Rule::UnknownColumn {
            kept.push(finding);
            continue;
        }
        let count = counts.entry(finding.location.clone()).or_default();
        *count += 1;
        if *count == table_count {
            let mark = finding.value().and_then(mark_meant);
            kept.push(finding.suggesting(mark));
        }
    }
    kept
}

/// The mark that an unknown header may be, with or without its parentheses.
fn mark_meant(header: &str) -> Option<&'static str> {
    let word = header.trim().trim_matches(['(', ')', '[', ']']);
    closest(&format!("({word})"), [ADD, REMOVE])
}
