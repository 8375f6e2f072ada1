//! The edits that a rename needs in cells, in headers and in the project file.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{KeyChange, Leaf};
use super::respell::{PartEdit, edited, respell};
use crate::diagnostic::Location;
use crate::load::{self, HeaderKey, Origin, RecordColumn, RowId, StatedText};
use crate::notation::text_options::TextOptions;
use crate::schema::FieldId;
use crate::uses::{leaves, overlay_keys, referring_columns, typed_in};

#[derive(Default)]
pub(super) struct RenamePlan {
    pub(super) edits: BTreeMap<Location, TextEdit>,
    /// The files and sheets whose names give a value that has to change.
    pub(super) names: BTreeSet<Location>,
}

/// The changes to a cell or a default.
pub(crate) struct TextEdit {
    pub(super) old: String,
    pub(super) parts: Vec<PartEdit>,
    /// How its file is read, if that is a text sheet.
    pub(super) text_options: TextOptions,
}

impl TextEdit {
    pub(super) fn new_text(&self) -> String {
        edited(&self.old, &self.parts)
    }
}

impl RenamePlan {
    /// Adds what one state of the data needs. Most cells are in several, and are edited once.
    pub(super) fn add(&mut self, change: &KeyChange<'_>) {
        self.add_rows(change);
        self.add_overlay_keys(change);
        self.add_headers(change);
        self.add_defaults(change);
    }

    fn add_rows(&mut self, change: &KeyChange<'_>) {
        for own in &change.rows {
            for column in &change.catalog.schema.table(own.table).key {
                self.add_column(change, *own, *column);
            }
        }
        for (table, column) in referring_columns(change.catalog, change.target) {
            for row in change.catalog.rows(table.id) {
                self.add_column(change, row, column);
            }
        }
    }

    fn add_column(&mut self, change: &KeyChange<'_>, row: RowId, column: FieldId) {
        let leaves = change.of_column(row, column);
        for leaf in first_in_each_cell(&leaves) {
            if let Some(place) = typed_in(change.catalog, row, column, leaf.slot) {
                self.add_cell(place, leaf, &leaves);
            }
        }
    }

    fn add_overlay_keys(&mut self, change: &KeyChange<'_>) {
        for key in overlay_keys(change.catalog, change.target) {
            let values = key.columns.iter().map(|(_, value)| value.slot());
            let of_columns = match key.is_of_target {
                true => change.of_own_key(values),
                false => values.map(|value| change.of_value(value)).collect(),
            };
            for ((place, _), leaves) in key.columns.iter().zip(&of_columns) {
                for leaf in first_in_each_cell(leaves) {
                    self.add_cell(*place, leaf, leaves);
                }
            }
        }
    }

    /// Edits the cell of a `changed` leaf, which is one of `all` that the column has.
    fn add_cell(&mut self, place: RecordColumn<'_>, changed: Leaf<'_, '_>, all: &[Leaf<'_, '_>]) {
        let Some(origin) = changed.slot.origin() else {
            return;
        };
        let at = place.locate(origin);
        if origin.col.is_name() {
            self.names.insert(at);
            return;
        }
        let text = place.cell(origin).shown();
        // The value is a default, which is edited in the project file.
        if place.is_empty(origin) {
            return;
        }
        let mut in_cell = all.to_vec();
        in_cell.retain(|leaf| leaf.slot.origin() == Some(origin));
        let parts = respell(&text, &in_cell, |text| read_cell(place, origin, text));
        self.add_parts(at, &text, parts, place.table.layout.text);
    }

    fn add_headers(&mut self, change: &KeyChange<'_>) {
        for (table, part) in change.catalog.all_parts() {
            for header in load::header_keys(table, part) {
                let parts = header_edits(change, &header);
                self.add_parts(header.at, header.typed, parts, table.layout.text);
            }
        }
    }

    fn add_defaults(&mut self, change: &KeyChange<'_>) {
        for default in load::defaults(&change.catalog.schema) {
            let parts = stated_edits(change, default.reader, default.text);
            let options = default.reader.layout.text;
            self.add_parts(default.at.clone(), default.text, parts, options);
        }
    }

    fn add_parts(&mut self, at: Location, old: &str, parts: Vec<PartEdit>, options: TextOptions) {
        if parts.is_empty() {
            return;
        }
        let edit = self.edits.entry(at).or_insert_with(|| TextEdit {
            old: old.to_owned(),
            parts: Vec::new(),
            text_options: options,
        });
        for part in parts {
            if !edit.parts.contains(&part) {
                edit.parts.push(part);
            }
        }
    }
}

/// For each cell with a leaf that changes, the first of those.
fn first_in_each_cell<'v, 'k>(leaves: &[Leaf<'v, 'k>]) -> Vec<Leaf<'v, 'k>> {
    let mut firsts: Vec<Leaf<'v, 'k>> = Vec::new();
    for leaf in leaves.iter().filter(|leaf| leaf.new.is_some()) {
        let origin = leaf.slot.origin();
        if !firsts.iter().any(|first| first.slot.origin() == origin) {
            firsts.push(*leaf);
        }
    }
    firsts
}

fn read_cell(place: RecordColumn<'_>, cell: Origin, text: &str) -> Vec<String> {
    let value = place.read_with(cell, text);
    let mut leaves = leaves(value.slot());
    leaves.retain(|leaf| leaf.origin().is_some_and(|origin| origin.col == cell.col));
    leaves.iter().map(ToString::to_string).collect()
}

fn header_edits(change: &KeyChange<'_>, header: &HeaderKey<'_>) -> Vec<PartEdit> {
    let mut parts = stated_edits(change, header.reader, header.key);
    for part in &mut parts {
        part.range = header.start + part.range.start..header.start + part.range.end;
    }
    parts
}

fn stated_edits(change: &KeyChange<'_>, reader: StatedText<'_>, text: &str) -> Vec<PartEdit> {
    let Ok(value) = reader.read(text) else {
        return Vec::new();
    };
    let value = value.linked_in(change.catalog);
    let changes = change.of_value(value.slot());
    respell(text, &changes, |text| match reader.read(text) {
        Ok(value) => Vec::from_iter(leaves(value.slot()).iter().map(ToString::to_string)),
        Err(_) => Vec::new(),
    })
}
