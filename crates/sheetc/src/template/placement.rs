//! Puts tables and enums on their sheets, where several may lie side by side or share their rows.

use indexmap::IndexMap;

use super::choices::Choices;
use super::columns::columns_of;
use super::enum_lines::variant_lines;
use super::header_cells::insert_under_band;
use super::laid_value::has_field_with_rows;
use super::names::{wanted_sheet_name, workbook_name};
use super::template_column::TemplateColumn;
use super::template_sheet::{CellBlock, LAST_COLUMN, LAST_ROW, TemplateSheet, TemplateTable};
use super::wording;
use crate::diagnostic::{FileName, Language, Text};
use crate::load::LoadedCatalog;
use crate::schema::{Header, SheetSource, Table, TableRange};

/// How many elements a list gets when no sheet shows how many it needs.
const SPARE_ELEMENTS: usize = 3;
/// The empty columns before an Excel table, so that it does not take in what is typed beside it.
const GAP_BEFORE_EXCEL_TABLE: u32 = 1;

#[derive(Default)]
pub(super) struct PlannedWorkbook<'a> {
    pub(super) sheets: Vec<TemplateSheet<'a>>,
    /// Where it falls short of the schema.
    pub(super) remarks: Vec<Text>,
}

/// A table, or an enum, as one of its sources is to hold it.
struct SheetRequest<'a> {
    source: &'a SheetSource,
    table: &'a Table,
    planned: TemplateTable<'a>,
}

impl SheetRequest<'_> {
    /// Whether it reads a part of whichever sheet its file has.
    fn reads_part_of_any_sheet(&self) -> bool {
        self.source.sheet.is_none() && (self.table.range.is_some() || self.planned.shares_rows)
    }
}

pub(super) fn plan_workbooks(
    catalog: &LoadedCatalog,
    language: Language,
) -> IndexMap<FileName, PlannedWorkbook<'_>> {
    let mut by_file: IndexMap<FileName, Vec<SheetRequest<'_>>> = IndexMap::new();
    for request in requests(catalog, language) {
        let file = workbook_name(request.source, request.table);
        by_file.entry(file).or_default().push(request);
    }
    let files = by_file.into_iter();
    files
        .map(|(file, requests)| (file, plan_workbook(requests)))
        .collect()
}

fn requests(catalog: &LoadedCatalog, language: Language) -> Vec<SheetRequest<'_>> {
    let mut requests = Vec::new();
    for table in catalog.concrete() {
        for source in &table.sources {
            let mut planned = fitted_table(table, catalog, language);
            planned.shares_rows = !table.conditions.is_empty();
            requests.push(SheetRequest {
                source,
                table,
                planned,
            });
        }
    }
    for sheet in catalog.enum_sheets.iter() {
        let table = sheet.table();
        let mut lines = variant_lines(sheet.source(), &catalog.schema);
        for source in &table.sources {
            let mut planned = fitted_table(table, catalog, language);
            planned.shares_rows = sheet.source().owner.is_some();
            // A variant may be listed only once, so the first sheet gets them all.
            planned.filled_lines = std::mem::take(&mut lines);
            requests.push(SheetRequest {
                source,
                table,
                planned,
            });
        }
    }
    requests
}

/// A source that names no sheet finds the only one, or else the one named like its table. So such
/// sources share a sheet only if the workbook needs no other.
fn plan_workbook(requests: Vec<SheetRequest<'_>>) -> PlannedWorkbook<'_> {
    let has_one_sheet = requests.iter().all(SheetRequest::reads_part_of_any_sheet);
    let mut workbook = PlannedWorkbook::default();
    for request in requests {
        let sheet = match workbook.sheets.first() {
            Some(only) if has_one_sheet => only.name.clone(),
            _ => wanted_sheet_name(request.source, request.table),
        };
        workbook.add(sheet, request.table, request.planned);
    }
    for sheet in &mut workbook.sheets {
        for table in &mut sheet.tables {
            add_marker_column(table);
        }
        place_excel_tables(&mut sheet.tables);
    }
    workbook
}

/// A table with as many spare columns as its range has room for.
fn fitted_table<'a>(
    table: &'a Table,
    catalog: &LoadedCatalog,
    language: Language,
) -> TemplateTable<'a> {
    let mut columns = table.columns.iter();
    let has_rows = columns.any(|column| column.has_rows || has_field_with_rows(&column.ty));
    let mut planned = TemplateTable {
        layout: &table.layout,
        area: CellBlock::WHOLE_SHEET,
        excel_table: None,
        columns: Vec::new(),
        has_one_line: table.singleton && !has_rows,
        shares_rows: false,
        filled_lines: Vec::new(),
    };
    match &table.range {
        Some(TableRange::Cells(range)) => planned.area = CellBlock::of(range),
        Some(TableRange::ExcelTable(name)) => planned.excel_table = Some(&name.text),
        None => {}
    }
    for spare in (1..=SPARE_ELEMENTS).rev() {
        planned.columns = columns_of(table, catalog, language, spare);
        if planned.columns.len() <= planned.room() {
            break;
        }
    }
    planned
}

impl<'a> PlannedWorkbook<'a> {
    /// Of two tables that name the same cells and cannot share them, the first gets them.
    fn add(&mut self, sheet: String, table: &Table, mut planned: TemplateTable<'a>) {
        self.remark_on_lost_headers(table);
        if planned.columns.len() > planned.room() {
            planned.columns.truncate(planned.room());
            self.remarks.push(wording::range_too_small(&table.path));
        }
        let sheet = self.sheet_called(sheet);
        let mut others = sheet.tables.iter_mut();
        match others.find(|other| other.is_in_way_of(&planned)) {
            Some(other) if other.shares_rows && planned.shares_rows => share_rows(other, planned),
            Some(_) => {}
            None => sheet.tables.push(planned),
        }
    }

    /// Which headers a column has depends on its type, which is unknown while an enum in it is.
    fn remark_on_lost_headers(&mut self, table: &Table) {
        for column in table.columns_in_cells() {
            if matches!(&column.header, Header::Fields(headers) if headers.is_empty()) {
                self.remarks
                    .push(wording::waits_for_enum(&table.path, &column.name));
            }
        }
    }

    /// Excel does not tell sheet names apart by case.
    fn sheet_called(&mut self, name: String) -> &mut TemplateSheet<'a> {
        let lower_case = name.to_lowercase();
        let mut sheets = self.sheets.iter();
        let known = sheets.position(|sheet| sheet.name.to_lowercase() == lower_case);
        let position = known.unwrap_or(self.sheets.len());
        if known.is_none() {
            let tables = Vec::new();
            self.sheets.push(TemplateSheet { name, tables });
        }
        &mut self.sheets[position]
    }
}

/// Adds the columns and the lines of a table whose rows lie among those of another.
fn share_rows(shared: &mut TemplateTable<'_>, added: TemplateTable<'_>) {
    for sharing in added.columns.chunk_by(|a, b| a.headers == b.headers) {
        let mut columns = shared.columns.iter_mut();
        if let Some(known) = columns.find(|known| known.headers == sharing[0].headers) {
            share_column(known, &sharing[0]);
            continue;
        }
        for column in sharing {
            insert_under_band(&mut shared.columns, column.clone());
        }
    }
    shared.columns.truncate(shared.room());
    shared.has_one_line = false;
    shared.filled_lines.extend(added.filled_lines);
}

fn share_column(shared: &mut TemplateColumn, added: &TemplateColumn) {
    shared.holds = None;
    shared.takes_more |= added.takes_more;
    match (&mut shared.choices, &added.choices) {
        (Choices::Variants(known), Choices::Variants(more)) => {
            for spelling in more {
                if !known.contains(spelling) {
                    known.push(spelling.clone());
                }
            }
        }
        (known, other) => shared.takes_more |= *known != *other,
    }
}

/// With `header_marker`, each row of headers starts with the marker.
fn add_marker_column(table: &mut TemplateTable<'_>) {
    if let Some(marker) = table.layout.headers.markers.first() {
        let markers = vec![marker.clone(); table.header_levels() as usize];
        table.columns.insert(0, TemplateColumn::plain(markers));
    }
}

/// An Excel table is found by its name, so each goes to the right of all that is on its sheet.
fn place_excel_tables(tables: &mut [TemplateTable<'_>]) {
    let fixed = tables.iter().filter(|table| table.excel_table.is_none());
    let mut last_taken = fixed.map(TemplateTable::last_column_taken).max();
    for table in tables
        .iter_mut()
        .filter(|table| table.excel_table.is_some())
    {
        let left = last_taken.map_or(0, |last| last + 1 + GAP_BEFORE_EXCEL_TABLE);
        table.area = CellBlock {
            rows: 0..=LAST_ROW,
            cols: left..=LAST_COLUMN,
        };
        last_taken = Some(table.last_column_taken());
    }
}
