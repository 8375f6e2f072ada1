//! `unread-cell`: tells `structure` what the schema says about each sheet, for it to account for
//! every cell.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use crate::diagnostic::{Address, Finding, Location, Rule};
use crate::load::{LoadedCatalog, SheetReader, SheetReaders, sheet_readers};
use crate::schema::{Selection, Type};
use crate::structure::{Accounting, CompoundColumn, LayoutOrigin, notes_outside_regions};

/// The rules that say that a row or a column is not read.
const ALREADY_ACCOUNTED: [Rule; 4] = [
    Rule::UnknownColumn,
    Rule::DuplicateColumn,
    Rule::SkippedRow,
    Rule::UnreadCell,
];

/// `earlier` are the findings of the stages before the checks.
pub(super) fn check(catalog: &LoadedCatalog, earlier: &[Finding]) -> Vec<Finding> {
    let reported = reported_cells(earlier);
    let none_reported = HashSet::new();
    // What lies outside the ranges may belong to a table that could not be read.
    let has_every_table = catalog
        .concrete()
        .all(|table| catalog.is_complete(table.id));
    let sheets = sheet_readers(catalog).into_par_iter();
    let notes = sheets.flat_map_iter(|shared| {
        let reported = reported.get(&shared.sheet.saved.whole());
        let mut notes = notes_in_regions(catalog, &shared, reported.unwrap_or(&none_reported));
        if has_every_table {
            let table = &shared.readers[0].table.path;
            let outside = notes_outside_regions(&shared.sheet).into_iter();
            notes.extend(outside.map(|note| note.in_table(table)));
        }
        notes
    });
    notes.collect()
}

fn reported_cells(findings: &[Finding]) -> HashMap<Location, HashSet<Address>> {
    let mut by_sheet: HashMap<Location, HashSet<Address>> = HashMap::new();
    for finding in findings {
        if ALREADY_ACCOUNTED.contains(&finding.rule) {
            let sheet = Location {
                sheet: finding.location.sheet.clone(),
                ..Location::file(&finding.location.file)
            };
            by_sheet.entry(sheet).or_default().extend(finding.cell());
        }
    }
    by_sheet
}

fn notes_in_regions(
    catalog: &LoadedCatalog,
    shared: &SheetReaders<'_>,
    reported: &HashSet<Address>,
) -> Vec<Finding> {
    let mut notes = Vec::new();
    for (position, reader) in shared.readers.iter().enumerate() {
        let origin = if catalog.schema.inferred {
            LayoutOrigin::Inferred
        } else if reader.table.layout.header_row.is_some() {
            LayoutOrigin::StatedRow
        } else {
            LayoutOrigin::StatedNames
        };
        let accounting = Accounting {
            region: &reader.part.region,
            origin,
            compounds: compound_columns(*reader),
            reported,
        };
        let own = accounting.notes(&shared.sheet.leftovers(position));
        let table = &reader.table.path;
        notes.extend(own.into_iter().map(|note| note.in_table(table)));
    }
    notes
}

fn compound_columns(reader: SheetReader<'_>) -> Vec<CompoundColumn> {
    let mut compounds = Vec::new();
    for (id, field) in reader.table.fields() {
        let cols = reader.part.cols(id);
        if let Some(last_col) = cols.iter().copied().max()
            && has_parts(field.ty.written())
        {
            compounds.push(CompoundColumn {
                name: field.name.clone(),
                last_col,
                can_span: cols.len() == 1,
            });
        }
    }
    compounds
}

fn has_parts(ty: &Type) -> bool {
    match ty {
        Type::List(..) | Type::Record(_) => true,
        Type::Choice(choice) => matches!(choice.selection, Selection::OwnTag),
        _ => false,
    }
}
