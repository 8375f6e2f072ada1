//! A schema to empty workbooks, with headers, notes, formats and drop-down lists.

mod columns;

use std::collections::HashMap;

use indexmap::IndexMap;
use rust_xlsxwriter::{
    DataValidation, DataValidationErrorStyle, Format, FormatBorder, Formula, Note, Workbook,
    Worksheet, XlsxError, utility,
};
use unicode_width::UnicodeWidthStr;

use self::columns::{Choices, Column};
use crate::diagnostic::{FileName, Language};
use crate::load::Catalog;
use crate::schema::{SheetSource, Table};

/// The hidden sheet that holds the lists. A list typed into a validation stops at 255 characters.
const LISTS: &str = "_lists";
const LAST_ROW: u32 = 1_048_575;
const LONGEST_NOTE: usize = 2000;

/// A workbook for each file that the tables name.
pub(crate) fn workbooks(
    catalog: &Catalog,
    language: Language,
) -> Result<Vec<(FileName, Vec<u8>)>, XlsxError> {
    let mut books: IndexMap<FileName, Vec<(String, &Table)>> = IndexMap::new();
    for (table, source) in catalog
        .concrete()
        .flat_map(|table| table.sources.iter().map(move |source| (table, source)))
    {
        let own = crate::escape::file_name(&table.item.name);
        let (file, sheet) = (workbook_name(source, &own), sheet_name(source, &own));
        let sheets = books.entry(file).or_default();
        if sheets
            .iter()
            .all(|(known, _)| known.to_lowercase() != sheet.to_lowercase())
        {
            sheets.push((sheet, table));
        }
    }
    books
        .into_iter()
        .map(|(file, sheets)| Ok((file, Book::new(catalog, language, &sheets).save()?)))
        .collect()
}

/// An xlsx file that stays inside the output folder. The table's `own` name fills any wildcard.
fn workbook_name(source: &SheetSource, own: &str) -> FileName {
    let path = source
        .file
        .as_str()
        .replace("**/", "")
        .replace('*', own)
        .replace('?', "_");
    let steps: Vec<&str> = path
        .split('/')
        .filter(|step| !["..", ""].contains(step) && !step.ends_with(':'))
        .collect();
    let inside = steps.join("/");
    let stem = inside.rsplit_once('.').map_or(&*inside, |(stem, _)| stem);
    FileName::new(&format!("{stem}.xlsx"))
}

/// A name that Excel allows a sheet to have.
fn sheet_name(source: &SheetSource, own: &str) -> String {
    const LONGEST: usize = 31;
    let name = source.sheet.as_deref().unwrap_or("*").replace('*', own);
    name.replace(['?', '[', ']', ':', '/', '\\'], "_")
        .chars()
        .take(LONGEST)
        .collect()
}

struct Book<'a> {
    sheets: Vec<(&'a str, &'a Table, Vec<Column>)>,
    lists: Worksheet,
    /// The column of the hidden sheet that holds each list.
    placed: HashMap<Vec<String>, u16>,
}

impl<'a> Book<'a> {
    fn new(catalog: &Catalog, language: Language, sheets: &'a [(String, &'a Table)]) -> Self {
        let sheets = sheets
            .iter()
            .map(|(name, table)| (name.as_str(), *table, columns::of(catalog, table, language)))
            .collect();
        Self {
            sheets,
            lists: Worksheet::new(),
            placed: HashMap::new(),
        }
    }

    fn save(mut self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        for at in 0..self.sheets.len() {
            workbook.push_worksheet(self.sheet(at)?);
        }
        if !self.placed.is_empty() {
            self.lists.set_name(LISTS)?.set_hidden(true);
            workbook.push_worksheet(self.lists);
        }
        workbook.save_to_buffer()
    }

    fn sheet(&mut self, at: usize) -> Result<Worksheet, XlsxError> {
        let (name, table, columns) = self.sheets[at].clone();
        let (mut sheet, layout) = (Worksheet::new(), &table.layout);
        let (header, first) = rows(table);
        let bold = Format::new()
            .set_bold()
            .set_background_color("#DDE5F4")
            .set_border_bottom(FormatBorder::Thin)
            .set_num_format("@");
        sheet.set_name(name)?;
        for (column, position) in columns.iter().zip(0_u16..) {
            let format = Format::new().set_num_format(column.format);
            let (row, col, entries) = if layout.transposed {
                let last = if table.singleton {
                    first as u16
                } else {
                    255.max(first as u16)
                };
                sheet
                    .set_row_format(position.into(), &format)?
                    .set_column_range_width(header as u16, first as u16, 28)?;
                (
                    position.into(),
                    header as u16,
                    (position.into(), first as u16, position.into(), last),
                )
            } else {
                sheet
                    .set_column_format(position, &format)?
                    .set_column_width(
                        position,
                        (column.header.width() + 4)
                            .clamp(if column.format == "General" { 10 } else { 20 }, 60)
                            as f64,
                    )?;
                (header, position, (first, position, LAST_ROW, position))
            };
            let note = Note::new(column.note.chars().take(LONGEST_NOTE).collect::<String>())
                .add_author_prefix(false)
                .set_width(280)
                .set_height(110);
            sheet
                .write_string_with_format(row, col, &column.header, &bold)?
                .insert_note(row, col, &note)?;
            if let Some(validation) = self.validation(column)? {
                sheet.add_data_validation(
                    entries.0,
                    entries.1,
                    entries.2,
                    entries.3,
                    &validation,
                )?;
            }
        }
        if layout.transposed {
            sheet.set_freeze_panes(0, first as u16)?
        } else {
            sheet.set_freeze_panes(first, 0)?
        };
        Ok(sheet)
    }

    fn validation(&mut self, column: &Column) -> Result<Option<DataValidation>, XlsxError> {
        let (values, is_open) = match &column.choices {
            Choices::Free => return Ok(None),
            Choices::Fixed(values) => (values, false),
            Choices::Keys { live, today } => {
                let beside = self.sheets.iter().find_map(|(name, table, columns)| {
                    let at = columns.iter().position(|other| {
                        Some((table.id, other.field)) == *live && !table.layout.transposed
                    })?;
                    Some((name, at as u16, rows(table).1))
                });
                // A table in the same workbook is listed live, so that its new rows can be chosen.
                if let Some((name, col, first)) = beside {
                    return Ok(Some(list(name, col, first..=LAST_ROW, column.takes_more)));
                }
                (today, true)
            }
        };
        let (next, values) = (
            self.placed.len() as u16,
            &values[..values.len().min(LAST_ROW as usize)],
        );
        let Some(last) = (values.len() as u32).checked_sub(1) else {
            return Ok(None);
        };
        let col = *self.placed.entry(values.to_vec()).or_insert(next);
        if col == next {
            self.lists.write_column(0, col, values)?;
        }
        Ok(Some(list(
            LISTS,
            col,
            0..=last,
            is_open || column.takes_more,
        )))
    }
}

/// The row of a table's headers, and its first row of data.
fn rows(table: &Table) -> (u32, u32) {
    let header = table.layout.header_row.unwrap_or(0);
    (header, table.layout.data_row.unwrap_or(0).max(header + 1))
}

/// A drop-down list. An open one only remarks on other values, which may be right too.
fn list(
    sheet: &str,
    col: u16,
    rows: std::ops::RangeInclusive<u32>,
    is_open: bool,
) -> DataValidation {
    let range = utility::cell_range_absolute(*rows.start(), col, *rows.end(), col);
    let validation = DataValidation::new().allow_list_formula(Formula::new(format!(
        "='{}'!{range}",
        sheet.replace('\'', "''")
    )));
    validation.set_error_style(if is_open {
        DataValidationErrorStyle::Information
    } else {
        DataValidationErrorStyle::Stop
    })
}
