//! The tables that inference finds in the sheets which nothing reads, fitted to the project.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::adoption::Adoption;
use super::draft::ProjectDraft;
use crate::diagnostic::{FileName, Location, Rule};
use crate::files::Drafts;
use crate::load::{LoadedCatalog, Part};
use crate::pipeline::{Pipeline, SchemaOrigin};
use crate::schema::document::{Document, LayoutKeys, Many, WrittenTable};
use crate::schema::{self, PROJECT_FILE, Table, Type};
use crate::sheet;

pub(super) struct NewTables {
    /// What inference proposed, under its own names.
    pub(super) proposal: Document,
    /// The new tables and their types, under the project's names.
    pub(super) document: Document,
    /// Where each of those tables comes from.
    pub(super) origins: HashMap<String, TableOrigin>,
}

pub(super) struct TableOrigin {
    pub(super) first_sheet: Location,
    /// Its position in the proposal.
    pub(super) position: usize,
}

/// `None` if every sheet is read or skipped.
pub(super) fn new_tables(draft: &ProjectDraft<'_>) -> Option<NewTables> {
    let unread = unread_sheets(draft);
    if unread.is_empty() {
        return None;
    }
    let (proposal, inferred) = infer(draft, &unread);
    let declared = &*draft.analysis.catalog;
    let is_new = |part: &&Part| {
        let grid = part.grid();
        unread.contains(&grid.whole()) || unread.contains(&Location::file(&grid.file))
    };

    let mut adoption = Adoption::new(&proposal, &declared.schema);
    let mut named = Vec::new();
    for (position, table) in inferred.schema.tables.iter().enumerate() {
        let parts = &inferred.data(table.id).parts;
        let new_parts: Vec<&Part> = parts.iter().filter(is_new).collect();
        if new_parts.len() < parts.len() {
            identify_declared(table, parts, declared, &mut adoption);
        }
        let Some(first) = new_parts.first() else {
            continue;
        };
        let name = if new_parts.len() == parts.len() {
            name_whole(table, &mut adoption)
        } else {
            adoption.claim(&title(first), "")
        };
        named.push((name, position, new_parts));
    }

    let layout = draft.texts[&draft.main].layout();
    let mut tables = Vec::new();
    let mut origins = HashMap::new();
    for (name, position, parts) in named {
        let table = &inferred.schema.tables[position];
        let mut written = proposal.tables.0.get(position)?.1.clone();
        if parts.len() < inferred.data(table.id).parts.len() {
            written.source = Some(Many::of(parts.iter().map(|part| source(part))).into());
        }
        written.columns = adoption.columns(&written.columns, &name);
        overrule_layout(&mut written, table, parts[0], &layout);
        let origin = TableOrigin {
            first_sheet: parts[0].grid().whole(),
            position,
        };
        origins.insert(name.clone(), origin);
        tables.push((name.into(), written));
    }
    let mut document = adoption.take_types();
    document.tables.0 = tables;
    Some(NewTables {
        proposal,
        document,
        origins,
    })
}

/// The visible sheets, or whole files, that no table reads and `skip` does not cover.
fn unread_sheets(draft: &ProjectDraft<'_>) -> HashSet<Location> {
    let analysis = &draft.analysis;
    let schema = &analysis.catalog.schema;
    let mut unread = HashSet::new();
    if schema.lints.get(&Rule::UnusedSheet) == Some(&None) {
        let visible = analysis.unused_sheets.iter().filter(|sheet| !sheet.hidden);
        unread.extend(visible.map(|sheet| sheet.location()));
    }
    // These notes leave out a file that seems to be a missing source under another name.
    let notes = analysis
        .findings
        .iter()
        .filter(|it| it.rule == Rule::UnusedSheet);
    unread.extend(notes.map(|note| note.location.clone()));

    // A `.txt` gets no note, but is worth a look in a project that reads others.
    let inputs = analysis.inputs();
    if inputs.iter().any(|file| sheet::may_be_plain_text(file)) {
        for file in sheet::sheet_files(draft.files).files {
            let is_unread = !inputs.contains(&file) && !schema.skip.covers(&file, None);
            if is_unread && sheet::may_be_plain_text(&file) {
                unread.insert(Location::file(&file));
            }
        }
    }
    unread
}

/// A proposal for the unread sheets and those that they may refer to, and the tables that it reads.
fn infer(draft: &ProjectDraft<'_>, unread: &HashSet<Location>) -> (Document, Arc<LoadedCatalog>) {
    let read = draft
        .analysis
        .catalog
        .all_parts()
        .filter(|(_, part)| !part.is_in_overlay())
        .map(|(_, part)| &part.grid().file);
    let names: BTreeSet<&FileName> = read.chain(unread.iter().map(|it| &it.file)).collect();
    let mut sheets = Drafts::alone();
    for name in names {
        if let Ok(bytes) = draft.files.read(name) {
            sheets.set(name, bytes.into());
        }
    }
    let pipeline = Pipeline::new(SchemaOrigin::AllSheets);
    let proposal = pipeline.propose(&sheets).document;
    let text = schema::print(&proposal);
    let analysis = pipeline.run_declared(&sheets, &FileName::new(PROJECT_FILE), text.as_bytes());
    (proposal, analysis.catalog)
}

/// Names a table all of whose sheets are new.
fn name_whole(table: &Table, adoption: &mut Adoption<'_>) -> String {
    let proposed = table.item.name.to_string();
    let name = adoption.claim(&proposed, "");
    for column in &table.columns {
        let path = |table: &str| vec![table.to_owned(), column.name.to_string()];
        adoption.identify(path(&proposed), path(&name));
    }
    adoption.identify(vec![proposed], vec![name.clone()]);
    name
}

/// Matches an inferred table and its columns with the declared ones that read the same cells.
fn identify_declared(
    inferred: &Table,
    parts: &[Part],
    declared: &LoadedCatalog,
    adoption: &mut Adoption<'_>,
) {
    let mut readers = Vec::new();
    for table in declared.concrete() {
        for own in declared.data(table.id).own_parts() {
            let same = parts
                .iter()
                .filter(|it| it.grid().whole() == own.grid().whole());
            let overlapping = same.filter(|it| {
                inferred
                    .fields()
                    .any(|(id, _)| it.cols(id).iter().any(|col| own.region.reads(*col)))
            });
            readers.extend(overlapping.map(|part| (table, own, part)));
        }
    }
    let Some(&(first, own, part)) = readers.first() else {
        return;
    };
    let schema = &declared.schema;
    let mut lineage = schema.lineage(first.id);
    let has_all = |it: &&Table| {
        readers
            .iter()
            .all(|(table, ..)| schema.descends_from(table.id, it.id))
    };
    let Some(table) = lineage.find(has_all) else {
        return;
    };
    let name = inferred.item.name.to_string();
    let path = adoption.path_to(&table.item);
    for (id, column) in inferred.fields() {
        let Some((own_id, own_column)) = table
            .fields()
            .find(|(it, _)| own.cols(*it) == part.cols(id))
        else {
            continue;
        };
        if inferred.key == [id] && table.key == [own_id] {
            adoption.identify(vec![name.clone()], path.clone());
        }
        let own_path = path.iter().cloned().chain([own_column.name.to_string()]);
        adoption.identify(
            vec![name.clone(), column.name.to_string()],
            own_path.collect(),
        );
    }
}

/// A table's name made of its sheet's, or else of its file's.
fn title(part: &Part) -> String {
    let grid = part.grid();
    let file = grid.file.base();
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    schema::naming::camel(grid.sheet.as_deref().unwrap_or(stem))
}

fn source(part: &Part) -> String {
    let grid = part.grid();
    match &grid.sheet {
        Some(sheet) => format!("{}#{sheet}", grid.file),
        None => grid.file.to_string(),
    }
}

/// Inference knows nothing of `[layout]`. Where that would move the headers or the data, or split
/// lists otherwise, the table states what was inferred.
fn overrule_layout(written: &mut WrittenTable, table: &Table, part: &Part, project: &LayoutKeys) {
    if project.transposed == Some(true) {
        written.transposed.get_or_insert(false);
    }
    if project.headerless == Some(true) {
        written.headerless.get_or_insert(false);
    }
    let mut header_rows = part.region.outline.header_rows();
    let header_row = header_rows.next().map(|row| row.number() + 1);
    if project.header_row.is_some() && project.header_row.as_deref() != header_row.as_ref() {
        written.header_row = header_row.map(Into::into);
    }
    if project.header_rows.is_some() {
        written.header_rows.get_or_insert(1.into());
    }
    if let Some(stated) = &project.data_row {
        let first_record = part.region.record_rows().next().map(|row| row.number() + 1);
        if first_record.is_some_and(|row| row != stated.value) {
            written.data_row = first_record.map(Into::into);
        }
    }
    if project.separator.is_some() {
        for ((_, column), field) in written.columns.0.iter_mut().zip(&table.columns) {
            if matches!(field.ty.required(), Type::List(..)) && column.header.is_none() {
                column
                    .value
                    .separator
                    .get_or_insert(Many(vec![Many::one(",")]).into());
            }
        }
    }
}
