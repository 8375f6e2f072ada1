//! Where a schema's tables lie in one file, without reading their values.

use std::collections::HashSet;
use std::sync::Arc;

use super::overlay::overlay_tables;
use super::part::Part;
use super::sources::chosen_grids;
use crate::diagnostic::{Col, FileName};
use crate::files::{Files, expand_glob};
use crate::notation::text_options::TextOptions;
use crate::schema::{OverlayId, Schema, SheetSource, Table};
use crate::sheet::Book;

/// The tables that read a file, as their own source or as an overlay's.
pub(crate) struct FileTables<'a> {
    schema: &'a Schema,
    of_overlays: Vec<Table>,
    file: &'a FileName,
    /// The paths and globs of sources that lead to the file.
    patterns: HashSet<FileName>,
}

/// A table in one sheet. Rows and columns are swapped if it is transposed.
#[derive(Clone)]
pub(crate) struct TablePlace {
    pub(crate) name: Arc<str>,
    pub(crate) is_transposed: bool,
    pub(crate) is_inferred: bool,
    pub(crate) is_singleton: bool,
    pub(crate) record_count: usize,
    /// Counted from 0, top to bottom.
    pub(crate) header_rows: Vec<u32>,
    pub(crate) comment_markers: Vec<String>,
    /// Those that it reads, and those that only have a header.
    pub(crate) cols: Vec<Col>,
    pub(crate) key: Vec<Col>,
    /// The columns of each list that has an element to a row.
    pub(crate) lists: Vec<Vec<Col>>,
}

impl<'a> FileTables<'a> {
    pub(crate) fn new(schema: &'a Schema, files: &dyn Files, file: &'a FileName) -> Self {
        let overlays = (0..schema.overlays.len()).map(OverlayId);
        let of_overlays = Vec::from_iter(overlays.flat_map(|id| overlay_tables(schema, id)));
        let tables = schema.tables.iter().chain(&of_overlays);
        let sources = tables.flat_map(|table| &table.sources);
        let mut patterns = HashSet::from_iter(sources.map(|source| source.file.clone()));
        patterns.retain(|pattern| expand_glob(files, pattern).files.contains(file));
        Self {
            schema,
            of_overlays,
            file,
            patterns,
        }
    }

    /// How the file is read, if it is text.
    pub(crate) fn text_options(&self) -> TextOptions {
        let first = self.readers().next();
        first.map_or_else(TextOptions::default, |(table, _)| table.layout.text)
    }

    /// The tables that can be found in those tabs of a book that have cells.
    pub(crate) fn places_in(&self, book: &Book) -> Vec<TablePlace> {
        let mut places = Vec::new();
        for (table, source) in self.readers() {
            for grid in chosen_grids(self.file, book, table, source)
                .iter()
                .flatten()
            {
                if let Ok(part) = Part::find(table, grid, 0, &mut Vec::new()) {
                    places.push(self.place_of(table, &part));
                }
            }
        }
        places
    }

    fn readers(&self) -> impl Iterator<Item = (&Table, &SheetSource)> {
        let tables = self.schema.tables.iter().chain(&self.of_overlays);
        tables
            .filter(|table| !table.broken)
            .flat_map(|table| table.sources.iter().map(move |source| (table, source)))
            .filter(|(_, source)| self.patterns.contains(&source.file))
    }

    fn place_of(&self, table: &Table, part: &Part) -> TablePlace {
        let outline = &part.region.outline;
        let mut cols = Vec::from_iter(part.bindings.iter().flat_map(|binding| binding.cols()));
        cols.extend(outline.headers.leaves().iter().map(|header| header.col()));
        cols.sort_unstable();
        cols.dedup();
        let lists = part.bindings.iter().map(|binding| binding.row_wise_cols());
        TablePlace {
            name: table.path.clone(),
            is_transposed: table.layout.transposed,
            is_inferred: self.schema.inferred,
            is_singleton: table.singleton,
            record_count: part.len(),
            header_rows: outline.header_rows().map(|row| row.number()).collect(),
            comment_markers: outline.comment_markers.clone(),
            cols,
            key: table.key.iter().flat_map(|id| part.cols(*id)).collect(),
            lists: lists.filter(|cols| !cols.is_empty()).collect(),
        }
    }
}
