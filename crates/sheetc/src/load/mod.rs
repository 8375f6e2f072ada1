//! Structure and a schema to typed columns, in which every value can name its cell.
//!
//! `sources` finds each table's sheets, and `part` finds the table in one of them. `bind` matches
//! its columns to the headers there, and `read` reads the records into the arrays of `store`. Last,
//! `catalog` indexes the tables and links every reference to its row. `enums` runs before all that,
//! because the schema cannot be resolved without it. `overlay` makes further catalogs of the first.

mod bind;
mod catalog;
mod divided_sheet;
mod enums;
#[cfg(feature = "cli")]
mod file_tables;
mod link;
mod marks;
mod overlay;
mod part;
mod read;
#[cfg(feature = "cli")]
mod reread;
mod row_filter;
mod sheet_readers;
mod sources;
mod store;
mod table;
mod translated_text;

use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use self::catalog::LoadedCatalog;
pub(crate) use self::enums::{EnumSheet, load_enums};
#[cfg(feature = "cli")]
pub(crate) use self::file_tables::{FileTables, TablePlace};
pub(crate) use self::overlay::apply_overlays;
pub(crate) use self::part::Part;
#[cfg(feature = "cli")]
pub(crate) use self::reread::{
    HeaderKey, OwnedValue, RecordColumn, StatedText, defaults, header_keys,
};
pub(crate) use self::sheet_readers::{SheetReader, SheetReaders, sheet_readers};
use self::sources::Sources;
#[cfg(feature = "cli")]
pub(crate) use self::store::RecordId;
pub(crate) use self::store::{
    ChoiceTag, Elements, Fields, Index, Key, Link, Origin, RowId, Slot, Value, ValueArrays, Values,
};
use self::table::TableData;
pub(crate) use self::translated_text::TranslatedText;
use crate::diagnostic::Finding;
use crate::files::Files;
use crate::schema::{OverlayId, Schema};
use crate::sheet::BookCache;

/// The overlays whose sheets a run needs.
pub(crate) struct OverlaySheets {
    /// These count as used.
    pub(crate) opened: Vec<OverlayId>,
    /// Those of them that can then be applied.
    pub(crate) read: Vec<OverlayId>,
}

/// Reads every table. Whatever cannot be read is reported once and marked invalid in the catalog.
pub(crate) fn load(
    schema: Schema,
    enum_sheets: Vec<EnumSheet>,
    overlays: &OverlaySheets,
    files: &dyn Files,
    cache: &mut BookCache,
) -> (LoadedCatalog, Vec<Finding>) {
    let opened = overlays.opened.iter();
    let of_overlays = Vec::from_iter(opened.flat_map(|id| overlay::overlay_tables(&schema, *id)));
    let sources = Sources::read(schema.tables.iter().chain(&of_overlays), files, cache);
    let (mut tables, findings): (Vec<TableData>, Vec<Vec<Finding>>) = schema
        .tables
        .par_iter()
        .map(|table| TableData::load(table, &sources))
        .unzip();
    let mut findings: Vec<Finding> = findings.into_iter().flatten().collect();
    divided_sheet::check_divided_sheets(&schema, &mut tables, &mut findings);
    findings.extend(read::check_defaults(&schema));
    for overlay in &overlays.read {
        findings.extend(overlay::attach(&schema, *overlay, &sources, &mut tables));
    }
    let catalog = LoadedCatalog::new(Arc::new(schema), tables, Arc::new(enum_sheets));
    (catalog, findings)
}
