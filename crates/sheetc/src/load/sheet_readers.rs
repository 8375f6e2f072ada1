//! Each sheet that was read, with all the tables and enums that read it.

use indexmap::IndexMap;

use super::catalog::LoadedCatalog;
use super::part::Part;
use crate::schema::Table;
use crate::structure::SharedSheet;

pub(crate) struct SheetReaders<'a> {
    pub(crate) sheet: SharedSheet<'a>,
    /// One for each of the sheet's regions.
    pub(crate) readers: Vec<SheetReader<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct SheetReader<'a> {
    pub(crate) table: &'a Table,
    pub(crate) part: &'a Part,
    /// Whether the table only lists the variants of an enum, and so is none of the schema's.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only `diff` reads it")
    )]
    pub(crate) is_enum: bool,
}

/// The sheets, in the order in which the tables and then the enums first name them.
pub(crate) fn sheet_readers(catalog: &LoadedCatalog) -> Vec<SheetReaders<'_>> {
    let mut sheets = IndexMap::new();
    for reader in all_readers(catalog) {
        let saved = &reader.part.saved;
        let shared = sheets.entry(saved.whole()).or_insert_with(|| SheetReaders {
            sheet: SharedSheet {
                saved,
                regions: Vec::new(),
            },
            readers: Vec::new(),
        });
        shared.sheet.regions.push(&reader.part.region);
        shared.readers.push(reader);
    }
    sheets.into_values().collect()
}

fn all_readers(catalog: &LoadedCatalog) -> Vec<SheetReader<'_>> {
    let mut readers = Vec::new();
    for table in catalog.concrete() {
        let parts = catalog.data(table.id).parts.iter();
        readers.extend(parts.map(|part| SheetReader {
            table,
            part,
            is_enum: false,
        }));
    }
    for sheet in catalog.enum_sheets.iter() {
        let table = sheet.table();
        let parts = sheet.parts().iter();
        readers.extend(parts.map(|part| SheetReader {
            table,
            part,
            is_enum: true,
        }));
    }
    readers
}
