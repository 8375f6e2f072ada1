//! A block of a sheet's cells, such as `A1:B3`, which may be open on some sides.

use std::fmt;
use std::ops::RangeInclusive;

use super::location::{Address, Col};

const LAST_ROW: u32 = u32::MAX;
const LAST_COL: Col = Col(u16::MAX);

/// Rows and columns are those of the sheet as it is saved, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellRange {
    pub(crate) rows: RangeInclusive<u32>,
    pub(crate) cols: RangeInclusive<Col>,
}

/// One end of a range: a column, a row or both.
struct Corner {
    col: Option<Col>,
    row: Option<u32>,
}

impl CellRange {
    /// Reads `D:E`, `3:9`, `A1:B3`, `A5:B` or `B1:3`, in either case and with or without `$`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once(':')?;
        let first = Corner::parse(first)?;
        let last = Corner::parse(last)?;
        let bounds_cols = first.col.is_some() && last.col.is_some();
        let bounds_rows = first.row.is_some() && last.row.is_some();
        let range = Self {
            rows: first.row.unwrap_or(0)..=last.row.unwrap_or(LAST_ROW),
            cols: first.col.unwrap_or(Col(0))..=last.col.unwrap_or(LAST_COL),
        };
        let is_in_order = !range.rows.is_empty() && !range.cols.is_empty();
        ((bounds_cols || bounds_rows) && is_in_order).then_some(range)
    }

    pub(crate) fn contains(&self, cell: Address) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }
}

impl Corner {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().replace('$', "").to_ascii_uppercase();
        let letters = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &text[letters.len()..];
        if !letters.bytes().all(|letter| letter.is_ascii_uppercase()) {
            return None;
        }
        let mut corner = Self {
            col: None,
            row: None,
        };
        if !letters.is_empty() {
            corner.col = Some(Address::parse(&format!("{letters}1"))?.col);
        }
        if !digits.is_empty() {
            corner.row = Some(digits.parse::<u32>().ok()?.checked_sub(1)?);
        }
        Some(corner)
    }
}

impl fmt::Display for CellRange {
    /// Writes what [`CellRange::parse`] reads back.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends_below = *self.rows.end() != LAST_ROW;
        write!(f, "{}", self.cols.start())?;
        if ends_below || *self.rows.start() > 0 {
            write!(f, "{}", self.rows.start() + 1)?;
        }
        f.write_str(":")?;
        if *self.cols.end() != LAST_COL {
            write!(f, "{}", self.cols.end())?;
        }
        if ends_below {
            write!(f, "{}", self.rows.end() + 1)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_written_as_it_is_read() {
        for text in ["D:E", "A1:B3", "A5:B", "B1:3"] {
            assert_eq!(CellRange::parse(text).unwrap().to_string(), text);
        }
        assert_eq!(CellRange::parse("$a$1: $b$3"), CellRange::parse("A1:B3"));
        assert_eq!(CellRange::parse("3:9"), CellRange::parse("A3:9"));
    }

    #[test]
    fn corners_must_be_in_order_and_bound_something() {
        for text in [
            "", ":", "A1", "A:", "A:5", "E:D", "A3:B1", "A0:B", "1A:B", "가:나",
        ] {
            assert_eq!(CellRange::parse(text), None, "{text}");
        }
    }
}
