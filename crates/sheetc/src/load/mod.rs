//! Structure and a schema to typed columns, in which every value can name its cell.
//!
//! `sources` finds each table's sheets, and `part` finds the table in one of them. `bind` matches
//! its columns to the headers there, and `read` reads the records into the arrays of `store`. Last,
//! `catalog` indexes the tables and links every reference to its row. `enums` runs before all that,
//! because the schema cannot be resolved without it.

mod bind;
mod catalog;
mod divided_sheet;
mod enums;
mod link;
mod part;
mod read;
mod row_filter;
mod sheet_readers;
mod sources;
mod store;
mod table;
mod translated_text;

use rayon::prelude::*;

pub(crate) use self::catalog::LoadedCatalog;
pub(crate) use self::enums::{EnumSheet, load_enums};
pub(crate) use self::part::Part;
pub(crate) use self::sheet_readers::{SheetReader, SheetReaders, sheet_readers};
use self::sources::Sources;
pub(crate) use self::store::{
    ChoiceTag, Elements, Fields, Index, Key, Link, Origin, RowId, Slot, Value, ValueArrays, Values,
};
use self::table::TableData;
pub(crate) use self::translated_text::TranslatedText;
use crate::diagnostic::Finding;
use crate::files::Files;
use crate::schema::Schema;
use crate::sheet::BookCache;

/// Reads every table. Whatever cannot be read is reported once and marked invalid in the catalog.
pub(crate) fn load(
    schema: Schema,
    enum_sheets: Vec<EnumSheet>,
    files: &dyn Files,
    cache: &mut BookCache,
) -> (LoadedCatalog, Vec<Finding>) {
    let sources = Sources::read(&schema.tables, files, cache);
    let (mut tables, findings): (Vec<TableData>, Vec<Vec<Finding>>) = schema
        .tables
        .par_iter()
        .map(|table| TableData::load(table, &sources))
        .unzip();
    let mut findings: Vec<Finding> = findings.into_iter().flatten().collect();
    divided_sheet::check_divided_sheets(&schema, &mut tables, &mut findings);
    findings.extend(read::check_defaults(&schema));
    (LoadedCatalog::new(schema, tables, enum_sheets), findings)
}
