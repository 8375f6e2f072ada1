//! One cell of an ods sheet: what its element says, and the value that this makes.

use quick_xml::events::BytesStart;

use crate::sheet::cell::{Cell, NumberLook};
use crate::sheet::grid::Merge;
use crate::sheet::limits;
use crate::sheet::workbook::dates::{iso_cell, iso_duration};
use crate::sheet::workbook::xml::attribute;

/// The letters that leave a number's meaning as it is: the `E` of an exponent, and units of seconds.
const HARMLESS_LETTERS: &str = "Esec초秒";

pub(super) struct CellElement {
    pub(super) col: u32,
    /// How many equal cells it stands for, side by side.
    pub(super) repeats: u32,
    rows_spanned: u32,
    cols_spanned: u32,
    value_type: ValueType,
    value: Option<String>,
    has_formula: bool,
    /// LibreOffice gives an error the type of a text, and says what it is in an attribute of its own.
    is_error: bool,
    /// What it displays, once it has a paragraph.
    text: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ValueType {
    Float,
    Currency,
    Percentage,
    Boolean,
    Date,
    Time,
    Text,
}

impl ValueType {
    fn named(name: &str) -> Self {
        match name {
            "float" => Self::Float,
            "currency" => Self::Currency,
            "percentage" => Self::Percentage,
            "boolean" => Self::Boolean,
            "date" => Self::Date,
            "time" => Self::Time,
            _ => Self::Text,
        }
    }
}

/// A count of repeats. One that cannot be read is taken for huge, so that the limits refuse it.
pub(super) fn parse_count(text: &str) -> u32 {
    text.parse().unwrap_or(u32::MAX).max(1)
}

impl CellElement {
    pub(super) fn open(element: &BytesStart<'_>, col: u32) -> Self {
        let mut cell = Self {
            col,
            repeats: 1,
            rows_spanned: 1,
            cols_spanned: 1,
            value_type: ValueType::Text,
            value: None,
            has_formula: false,
            is_error: false,
            text: None,
        };
        for found in element.attributes().with_checks(false).flatten() {
            match found.key.local_name().as_ref() {
                "number-columns-repeated" => cell.repeats = parse_count(&found.value),
                "number-rows-spanned" => cell.rows_spanned = parse_count(&found.value),
                "number-columns-spanned" => cell.cols_spanned = parse_count(&found.value),
                "formula" => cell.has_formula = true,
                "value-type" if found.value == "error" => cell.is_error = true,
                "value-type" => cell.value_type = ValueType::named(&found.value),
                name @ ("value" | "date-value" | "time-value" | "boolean-value"
                | "string-value") => cell.value = attribute(element, name),
                _ => {}
            }
        }
        cell
    }

    /// The merge that starts at this cell, if it spans others.
    pub(super) fn merge(&self, row: u32) -> Option<Merge> {
        if self.rows_spanned == 1 && self.cols_spanned == 1 {
            return None;
        }
        let last_row = row.saturating_add(self.rows_spanned - 1);
        let last_col = self.col.saturating_add(self.cols_spanned - 1);
        Merge::clipped(row..=last_row, self.col..=last_col)
    }

    pub(super) fn start_paragraph(&mut self) {
        match &mut self.text {
            Some(text) => text.push('\n'),
            None => self.text = Some(String::new()),
        }
    }

    pub(super) fn write(&mut self, more: &str) {
        // Text that is past the limit is enough for the grid to refuse it, so no more is kept.
        if let Some(text) = &mut self.text
            && text.len() <= limits::CELL_BYTES
        {
            text.push_str(more);
        }
    }

    pub(super) fn content(&self) -> Cell<'_> {
        let shown = self.shown();
        let shows_error = self.has_formula && matches!(Cell::typed(shown), Cell::Error(_));
        if self.is_error || shows_error {
            return Cell::Error(if shown.is_empty() { "#ERROR!" } else { shown });
        }
        match self.value.as_deref() {
            Some(value) => self.content_of(value),
            None if self.has_formula && self.text.is_none() => Cell::Uncalculated,
            None => Cell::typed(shown),
        }
    }

    fn shown(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    fn content_of<'a>(&'a self, value: &'a str) -> Cell<'a> {
        match self.value_type {
            ValueType::Float | ValueType::Currency | ValueType::Percentage => {
                match value.parse::<f64>() {
                    Ok(number) if number.is_finite() => Cell::Number(number, self.look(number)),
                    _ => Cell::Error("#NUM!"),
                }
            }
            ValueType::Boolean => Cell::Bool(value.eq_ignore_ascii_case("true") || value == "1"),
            ValueType::Date => iso_cell(value),
            ValueType::Time => iso_duration(value).map_or(Cell::Text(self.shown()), Cell::Time),
            ValueType::Text if value.is_empty() => Cell::typed(self.shown()),
            ValueType::Text => Cell::typed(value),
        }
    }

    /// The number's format, going by how it is displayed.
    fn look(&self, number: f64) -> NumberLook {
        let shown = self.shown();
        if self.value_type == ValueType::Percentage {
            NumberLook::Percent
        } else if has_leading_zeros(shown) {
            NumberLook::padded_to(shown.len())
        } else if has_thousands_separator(number, shown) {
            NumberLook::Grouped
        } else if self.value_type == ValueType::Float && shown.contains(changes_meaning) {
            NumberLook::Lettered
        } else {
            NumberLook::Plain
        }
    }
}

fn has_leading_zeros(shown: &str) -> bool {
    shown.len() > 1 && shown.starts_with('0') && shown.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number of four digits or more that shows at most three in a row has a separator after them,
/// unless it has an exponent.
fn has_thousands_separator(number: f64, shown: &str) -> bool {
    let first_digits = shown
        .chars()
        .skip_while(|c| !c.is_ascii_digit())
        .take_while(char::is_ascii_digit);
    number.abs() >= 1000.0 && (1..=3).contains(&first_digits.count()) && !shown.contains('E')
}

fn changes_meaning(c: char) -> bool {
    c.is_alphabetic() && !HARMLESS_LETTERS.contains(c)
}
