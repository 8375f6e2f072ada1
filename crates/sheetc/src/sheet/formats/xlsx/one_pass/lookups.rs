//! Turns a cell's written value into its content, with what the workbook holds for all its sheets.

use super::cell_tag::{CellTag, ValueType, leading_number};
use super::shared_text::SharedText;
use crate::sheet::cell::Cell;
use crate::sheet::formats::xlsx::formula_results::StoredResult;
use crate::sheet::formats::xlsx::outline::Calculation;
use crate::sheet::workbook::calamine_values::text_cell;
use crate::sheet::workbook::dates::{DateSystem, iso_cell};
use crate::sheet::workbook::number_format::NumberFormat;

pub(in crate::sheet::formats::xlsx) struct Lookups {
    pub(crate) shared_text: SharedText,
    /// The number format of each style.
    pub(crate) formats: Vec<NumberFormat>,
    pub(crate) date_system: DateSystem,
    pub(in crate::sheet::formats::xlsx) calculation: Calculation,
}

impl Lookups {
    /// The content of a cell whose `<v>` holds this value, which has no escapes left in it.
    #[inline(always)]
    pub(super) fn content<'a>(&'a self, tag: CellTag, value: &'a str) -> Cell<'a> {
        let content = match tag.value_type {
            ValueType::Unstated => {
                return self.number(tag, value).unwrap_or_else(|| text_cell(value));
            }
            ValueType::FormulaText | ValueType::InlineText => return text_cell(value),
            ValueType::IsoDate => return iso_cell(value),
            ValueType::Error => return Cell::Error(value),
            ValueType::Number => self.number(tag, value),
            ValueType::SharedText => self.shared(value),
            ValueType::Bool => truth_of(value).map(Cell::Bool),
            ValueType::Unknown => None,
        };
        match content {
            Some(content) => content,
            None if value.trim_ascii().is_empty() => Cell::Empty,
            None => Cell::DAMAGED,
        }
    }

    #[inline(always)]
    fn number(&self, tag: CellTag, value: &str) -> Option<Cell<'static>> {
        let format = self.formats.get(tag.style);
        let format = format.copied().unwrap_or(NumberFormat::GENERAL);
        Some(format.apply(number_of(value)?, self.date_system))
    }

    #[inline(always)]
    fn shared(&self, value: &str) -> Option<Cell<'_>> {
        let index = value.trim_ascii().parse().ok()?;
        self.shared_text.get(index).map(text_cell)
    }
}

/// What a formula's `<v>` holds. Only a text result may be empty.
pub(super) fn stored_result(value_type: ValueType, value: &str) -> StoredResult {
    match value_type {
        ValueType::FormulaText | ValueType::IsoDate | ValueType::Error => StoredResult::Other,
        _ if value.trim_ascii().is_empty() => StoredResult::Missing,
        ValueType::Unstated | ValueType::Number if number_of(value) == Some(0.0) => {
            StoredResult::Zero
        }
        _ => StoredResult::Other,
    }
}

#[inline(always)]
fn number_of(value: &str) -> Option<f64> {
    match leading_number(value.as_bytes()) {
        // Most numbers are small and whole, which is quicker to read.
        Some((whole, [])) if whole < u32::MAX => Some(whole.into()),
        _ => value.trim_ascii().parse().ok(),
    }
}

#[inline]
fn truth_of(value: &str) -> Option<bool> {
    let value = value.trim_ascii();
    if value == "1" || value.eq_ignore_ascii_case("true") {
        Some(true)
    } else if value == "0" || value.eq_ignore_ascii_case("false") {
        Some(false)
    } else {
        None
    }
}
