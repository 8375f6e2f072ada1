//! The drop-down lists of a workbook, and the hidden sheet that holds their values.
//!
//! The values are kept in cells, because a list that is typed into a validation stops at 255 characters.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rust_xlsxwriter::{
    DataValidation, DataValidationErrorStyle, Formula, Worksheet, XlsxError, utility,
};

use super::choices::{Choices, KeyColumn};
use super::template_column::TemplateColumn;
use super::template_sheet::{LAST_ROW, TemplateSheet};

const HIDDEN_SHEET: &str = "_lists";

pub(super) struct DropDowns<'a> {
    /// The workbook's visible sheets.
    sheets: &'a [TemplateSheet<'a>],
    hidden: Worksheet,
    /// The column of the hidden sheet that holds each list.
    placed: HashMap<Vec<String>, u16>,
}

/// The cells that hold the values of a list.
struct ListRange<'a> {
    sheet: &'a str,
    col: u16,
    rows: RangeInclusive<u32>,
}

impl<'a> DropDowns<'a> {
    pub(super) fn new(sheets: &'a [TemplateSheet<'a>]) -> Self {
        Self {
            sheets,
            hidden: Worksheet::new(),
            placed: HashMap::new(),
        }
    }

    /// A column's drop-down list, if it has anything to choose from.
    pub(super) fn list_for(
        &mut self,
        column: &TemplateColumn,
    ) -> Result<Option<DataValidation>, XlsxError> {
        // Where a value that is not listed may be right too, the list only remarks on it.
        let mut on_other_value = if column.takes_more {
            DataValidationErrorStyle::Information
        } else {
            DataValidationErrorStyle::Stop
        };
        let range = match &column.choices {
            Choices::Free => None,
            Choices::Variants(names) => self.place(names)?,
            Choices::Keys { column, present } => match column.and_then(|keys| self.find(keys)) {
                Some(live) => Some(live),
                None => {
                    // The other file will get rows that this copy of its keys lacks.
                    on_other_value = DataValidationErrorStyle::Information;
                    self.place(present)?
                }
            },
        };
        Ok(range.map(|range| range.drop_down().set_error_style(on_other_value)))
    }

    /// The key column of a table in this workbook, whose new rows can then be chosen at once.
    fn find(&self, keys: KeyColumn) -> Option<ListRange<'a>> {
        for sheet in self.sheets {
            for table in sheet.tables.iter().filter(|table| !table.layout.transposed) {
                let mut columns = table.columns.iter();
                if let Some(position) = columns.position(|column| column.holds == Some(keys)) {
                    let cells = table.entry_cells(position as u32);
                    return Some(ListRange {
                        sheet: &sheet.name,
                        col: cells.left(),
                        rows: cells.rows,
                    });
                }
            }
        }
        None
    }

    /// Puts some values on the hidden sheet, unless they are there already.
    fn place(&mut self, values: &[String]) -> Result<Option<ListRange<'a>>, XlsxError> {
        if values.is_empty() {
            return Ok(None);
        }
        let values = &values[..values.len().min(LAST_ROW as usize)];
        let free_col = self.placed.len() as u16;
        let col = *self.placed.entry(values.to_vec()).or_insert(free_col);
        if col == free_col {
            self.hidden.write_column(0, col, values)?;
        }
        Ok(Some(ListRange {
            sheet: HIDDEN_SHEET,
            col,
            rows: 0..=values.len() as u32 - 1,
        }))
    }

    /// The hidden sheet, if any list needs it.
    pub(super) fn into_hidden_sheet(mut self) -> Result<Option<Worksheet>, XlsxError> {
        if self.placed.is_empty() {
            return Ok(None);
        }
        self.hidden.set_name(HIDDEN_SHEET)?.set_hidden(true);
        Ok(Some(self.hidden))
    }
}

impl ListRange<'_> {
    fn drop_down(&self) -> DataValidation {
        let sheet = self.sheet.replace('\'', "''");
        let cells =
            utility::cell_range_absolute(*self.rows.start(), self.col, *self.rows.end(), self.col);
        DataValidation::new().allow_list_formula(Formula::new(format!("='{sheet}'!{cells}")))
    }
}
