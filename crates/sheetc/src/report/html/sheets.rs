//! The sheets that the page shows, and where a cell of the catalog is among them.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use crate::diagnostic::{Address, Col, FileName, Location};
use crate::load::{LoadedCatalog, Origin, Part, RowId};
use crate::schema::{FieldId, Table, TableId};
use crate::sheet::{Grid, Row};

/// A sheet's position among those of the page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(super) struct SheetId(pub(super) usize);

/// A sheet of the page, and a row and a column of it as it was saved, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PageCell {
    pub(super) sheet: SheetId,
    pub(super) row: u32,
    pub(super) col: u16,
}

impl Serialize for PageCell {
    /// An array is shorter than an object, and a page may have a million of these.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.sheet, self.row, self.col).serialize(serializer)
    }
}

/// One table's part of a sheet, or a sheet of enums.
pub(super) struct PageSheet<'a> {
    pub(super) id: SheetId,
    /// `None` in a sheet of enums.
    pub(super) table: Option<TableId>,
    /// The table's name, or those of the enums.
    pub(super) owners: Vec<&'a str>,
    pub(super) part: &'a Part,
    /// The columns that name a record.
    key: &'a [FieldId],
}

impl<'a> PageSheet<'a> {
    /// The sheet as it was saved, even if its table is transposed.
    pub(super) fn grid(&self) -> &'a Grid {
        self.part.grid().upright()
    }

    pub(super) fn is_transposed(&self) -> bool {
        self.part.grid().is_transposed()
    }

    /// Its file, its tab and its range, which stay the same when other sheets come and go.
    pub(super) fn name(&self) -> String {
        let grid = self.grid();
        match grid.range() {
            Some(range) => format!("{}, {range}", grid.whole()),
            None => grid.whole().to_string(),
        }
    }

    /// The number of the header row, unless the headers run down a column or there are none.
    pub(super) fn header_row(&self) -> Option<u32> {
        if self.is_transposed() || self.part.region.outline.headers.are_letters() {
            return None;
        }
        Some(self.part.headers().number())
    }

    /// The columns that say which row is which: the key's, or else the table's first.
    pub(super) fn naming_cols(&self) -> Vec<u16> {
        if self.is_transposed() {
            return Vec::from_iter(u16::try_from(self.part.headers().number()));
        }
        let of_key = self.key.iter().flat_map(|column| self.part.cols(*column));
        let mut cols = Vec::from_iter(of_key.filter(|col| is_in_grid(*col)));
        if cols.is_empty() {
            let mut filled = self.part.headers().filled().map(|(col, _)| col);
            cols.extend(filled.find(|col| self.part.region.reads(*col)));
        }
        cols.sort();
        cols.into_iter().map(|col| col.0).collect()
    }

    /// How far a row is below the first of its record, if it is in one.
    pub(super) fn place_in_record(&self, row: Row<'_>) -> Option<u32> {
        if self.is_transposed() {
            return None;
        }
        let region = &self.part.region;
        let record = region.records()[region.record_at(row.at)?];
        let first = region.rows_in(record).next()?;
        row.number().checked_sub(first.number())
    }

    /// The header over a cell, as it was typed.
    pub(super) fn header_over(&self, cell: PageCell) -> Option<String> {
        let header = self.grid().cell_at(Address {
            row: self.header_row()?,
            col: Col(cell.col),
        });
        (!header.is_blank()).then(|| header.shown().into_owned())
    }
}

/// A value may also come from a name, or from a default.
fn is_in_grid(col: Col) -> bool {
    !col.is_name() && col != Col::NOWHERE
}

/// A file, and the tab in it if it is a workbook.
type SavedSheet = (FileName, Option<Arc<str>>);

pub(super) struct PageSheets<'a> {
    pub(super) catalog: &'a LoadedCatalog,
    sheets: Vec<PageSheet<'a>>,
    by_saved_sheet: HashMap<SavedSheet, Vec<SheetId>>,
}

impl<'a> PageSheets<'a> {
    pub(super) fn of(catalog: &'a LoadedCatalog) -> Self {
        let mut sheets = Self {
            catalog,
            sheets: Vec::new(),
            by_saved_sheet: HashMap::default(),
        };
        for table in catalog.concrete() {
            for part in &catalog.data(table.id).parts {
                sheets.add(Some(table.id), table, part);
            }
        }
        for sheet in catalog.enum_sheets.iter() {
            for part in sheet.parts() {
                sheets.add_enum(sheet.table(), part);
            }
        }
        sheets
    }

    fn add(&mut self, id: Option<TableId>, table: &'a Table, part: &'a Part) {
        let sheet = PageSheet {
            id: SheetId(self.sheets.len()),
            table: id,
            owners: vec![&table.path],
            part,
            key: &table.key,
        };
        let saved = (part.grid().file.clone(), part.grid().sheet.clone());
        self.by_saved_sheet.entry(saved).or_default().push(sheet.id);
        self.sheets.push(sheet);
    }

    /// Enums that share a sheet are shown as one.
    fn add_enum(&mut self, table: &'a Table, part: &'a Part) {
        let grid = part.grid().upright();
        let mut of_enums = self.sheets.iter_mut().filter(|it| it.table.is_none());
        let same = of_enums.find(|other| {
            other.grid().whole() == grid.whole() && other.grid().range() == grid.range()
        });
        match same {
            Some(sheet) => sheet.owners.push(&table.path),
            None => self.add(None, table, part),
        }
    }

    pub(super) fn all(&self) -> &[PageSheet<'a>] {
        &self.sheets
    }

    pub(super) fn get(&self, id: SheetId) -> &PageSheet<'a> {
        &self.sheets[id.0]
    }

    /// The sheet that shows a location. Of the tables that share a sheet, the named one is
    /// preferred, and then the one whose row it is.
    pub(super) fn sheet_at(&self, table: Option<&str>, location: &Location) -> Option<SheetId> {
        let saved = (location.file.clone(), location.sheet.clone());
        let sharing = self.by_saved_sheet.get(&saved)?;
        if let [only] = sharing[..] {
            return self.get(only).part.covers(location).then_some(only);
        }
        let sheets = sharing.iter().map(|id| self.get(*id));
        let covering = sheets.filter(|sheet| sheet.part.covers(location));
        let best = covering.min_by_key(|sheet| {
            let is_named = table.is_some_and(|name| sheet.owners.contains(&name));
            let has_the_row = sheet.part.record_at(location).is_some();
            (!is_named, !has_the_row)
        });
        best.map(|sheet| sheet.id)
    }

    pub(super) fn cell_at(&self, table: Option<&str>, location: &Location) -> Option<PageCell> {
        let cell = location.cell.filter(|cell| is_in_grid(cell.col))?;
        Some(PageCell {
            sheet: self.sheet_at(table, location)?,
            row: cell.row,
            col: cell.col.0,
        })
    }

    /// The cell from which a value of a record came, or its first cell.
    pub(super) fn cell_of(&self, record: RowId, origin: Option<Origin>) -> Option<PageCell> {
        if origin.is_some_and(|origin| !is_in_grid(origin.col)) {
            return None;
        }
        let table = self.catalog.schema.table(record.table);
        self.cell_at(Some(&table.path), &self.catalog.locate(record, origin))
    }

    /// The cell that stands for a record: its key's, or else its first.
    pub(super) fn key_cell(&self, record: RowId) -> Option<PageCell> {
        let key = self.catalog.schema.table(record.table).key.first();
        let origin = key.and_then(|column| self.catalog.slot(record, *column).origin());
        let of_key = self.cell_of(record, origin);
        of_key.or_else(|| self.cell_of(record, None))
    }
}
