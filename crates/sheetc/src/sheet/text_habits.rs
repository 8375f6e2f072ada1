//! What the fields of a text file say about its rows, so that later stages need not know the format.

use super::grid::{Grid, Row};
use crate::diagnostic::facts::shifted_row::ShiftedRow;
use crate::diagnostic::{Col, FileName, Finding};

/// A `.txt` file is prose if more than one row in this many has a field too many or too few.
const ROWS_TO_A_RAGGED_ONE: usize = 10;

/// How likely a sheet's numbers are to be typed with a decimal comma.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecimalCommas {
    /// In a workbook, or where commas separate the fields.
    Unlikely,
    Possible,
    /// Semicolons separate the fields, as they do where the decimal mark is a comma.
    Likely,
}

/// Whether a file of this name is more often notes than a sheet.
pub(crate) fn may_be_plain_text(file: &FileName) -> bool {
    file.extension() == "txt"
}

impl Grid {
    pub(crate) fn decimal_commas(&self) -> DecimalCommas {
        match self.delimiter {
            Some(';') => DecimalCommas::Likely,
            Some('\t') => DecimalCommas::Possible,
            _ => DecimalCommas::Unlikely,
        }
    }
}

impl Row<'_> {
    /// The first filled cell past the end of the header row, which shows that this row has shifted.
    /// Only a text file's rows have an end.
    #[inline]
    pub(crate) fn overflow(self, headers: Row<'_>) -> Option<Col> {
        let end = headers.fields()?;
        if self.fields()? <= end {
            return None;
        }
        self.filled().map(|(col, _)| col).find(|col| col.0 >= end)
    }

    pub(crate) fn overflow_finding(self, headers: Row<'_>) -> Option<Finding> {
        let col = self.overflow(headers)?;
        let value = self.get(col).shown();
        let fact = ShiftedRow {
            value: value.to_string(),
            delimiter: self.grid.delimiter?,
        };
        Some(Finding::new(fact, self.locate(col)).with_value(value))
    }

    /// Whether this row has the fields of the `headers`. Programs that write tabs often pad a line
    /// with empty fields or drop those at its end, and prose seldom has a tab in each line.
    fn lines_up_with(self, headers: Row<'_>) -> bool {
        if self.grid.delimiter == Some('\t') {
            return self.fields() > Some(1) && self.overflow(headers).is_none();
        }
        self.fields() == headers.fields()
    }

    /// Whether this row and the `next` ones are lines of prose that happen to hold separators.
    pub(crate) fn starts_plain_text(self, next: &[Row<'_>]) -> bool {
        if !may_be_plain_text(&self.grid.file) {
            return false;
        }
        let ragged = next.iter().filter(|row| !row.lines_up_with(self)).count();
        // In a sentence, a space follows each comma.
        let is_sentence = self.grid.delimiter != Some('\t')
            && self.filled().any(|(_, cell)| cell.shown().starts_with(' '));
        self.filled().count() < 2
            || next.is_empty()
            || ragged * ROWS_TO_A_RAGGED_ONE > next.len()
            || is_sentence
    }
}
