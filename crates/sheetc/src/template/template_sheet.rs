//! One sheet of a template, and the tables on it, before it is written.
//!
//! A line is a row and a position is a column, or the reverse in a transposed table. Both are
//! counted from 0.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::template_column::TemplateColumn;
use crate::diagnostic::CellRange;
use crate::schema::Layout;

/// The last row and the last column that Excel has, counted from 0.
pub(super) const LAST_ROW: u32 = 1_048_575;
pub(super) const LAST_COLUMN: u32 = 16_383;

pub(super) struct TemplateSheet<'a> {
    pub(super) name: String,
    pub(super) tables: Vec<TemplateTable<'a>>,
}

/// The headers of a table or an enum, or of several that share their rows.
pub(super) struct TemplateTable<'a> {
    pub(super) layout: &'a Layout,
    /// The cells that it may take.
    pub(super) area: CellBlock,
    /// The name of the Excel table that is to be made of it.
    pub(super) excel_table: Option<&'a str>,
    pub(super) columns: Vec<TemplateColumn>,
    /// Whether it has one record, in one line.
    pub(super) has_one_line: bool,
    /// Whether a column says whose each row is, so that others can list theirs among them.
    pub(super) shares_rows: bool,
    pub(super) filled_lines: Vec<FilledLine>,
}

/// The texts of a line that is filled in already, by their headers as the project file writes them.
pub(super) type FilledLine = HashMap<String, String>;

/// A rectangle of a sheet's cells.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct CellBlock {
    pub(super) rows: RangeInclusive<u32>,
    pub(super) cols: RangeInclusive<u32>,
}

impl CellBlock {
    pub(super) const WHOLE_SHEET: Self = Self {
        rows: 0..=LAST_ROW,
        cols: 0..=LAST_COLUMN,
    };

    pub(super) fn of(range: &CellRange) -> Self {
        let bottom = LAST_ROW.min(*range.rows.end());
        let right = LAST_COLUMN.min(range.cols.end().0.into());
        Self {
            rows: *range.rows.start()..=bottom,
            cols: range.cols.start().0.into()..=right,
        }
    }

    pub(super) fn top(&self) -> u32 {
        *self.rows.start()
    }

    pub(super) fn bottom(&self) -> u32 {
        *self.rows.end()
    }

    /// A column that Excel does not have stays one, so that writing to it is an error.
    pub(super) fn left(&self) -> u16 {
        u16::try_from(*self.cols.start()).unwrap_or(u16::MAX)
    }

    pub(super) fn right(&self) -> u16 {
        u16::try_from(*self.cols.end()).unwrap_or(u16::MAX)
    }

    pub(super) fn is_one_cell(&self) -> bool {
        self.top() == self.bottom() && self.left() == self.right()
    }

    fn overlaps(&self, other: &Self) -> bool {
        ranges_overlap(&self.rows, &other.rows) && ranges_overlap(&self.cols, &other.cols)
    }

    pub(super) fn lines(&self, layout: &Layout) -> &RangeInclusive<u32> {
        if layout.transposed {
            &self.cols
        } else {
            &self.rows
        }
    }

    fn positions(&self, layout: &Layout) -> &RangeInclusive<u32> {
        if layout.transposed {
            &self.rows
        } else {
            &self.cols
        }
    }
}

fn ranges_overlap(a: &RangeInclusive<u32>, b: &RangeInclusive<u32>) -> bool {
    a.start() <= b.end() && b.start() <= a.end()
}

impl TemplateTable<'_> {
    /// How many columns its area has room for, besides that of a `header_marker`.
    pub(super) fn room(&self) -> usize {
        let positions = self.area.positions(self.layout);
        let for_marker = u32::from(!self.layout.headers.markers.is_empty());
        (positions.end() + 1).saturating_sub(positions.start() + for_marker) as usize
    }

    /// Whether two tables want the same cells. An Excel table can lie anywhere.
    pub(super) fn is_in_way_of(&self, other: &Self) -> bool {
        match (self.excel_table, other.excel_table) {
            (None, None) => self.area.overlaps(&other.area),
            (own, others) => own == others,
        }
    }

    /// The last column of the sheet that it may take or, if it may take them all, that it has now.
    pub(super) fn last_column_taken(&self) -> u32 {
        match *self.area.cols.end() {
            LAST_COLUMN => *self.written_cells().cols.end(),
            last => last,
        }
    }

    pub(super) fn header_line(&self) -> u32 {
        let first = *self.area.lines(self.layout).start();
        first.max(self.layout.header_row.unwrap_or(0))
    }

    /// How many lines the headers take.
    pub(super) fn header_levels(&self) -> u32 {
        let needed = self.columns.iter().map(|column| column.headers.len());
        let stated = self.layout.headers.further_rows + 1;
        stated.max(needed.max().unwrap_or(1) as u32)
    }

    pub(super) fn first_data_line(&self) -> u32 {
        let stated = self.layout.data_row.unwrap_or(0);
        if self.layout.headerless {
            return stated.max(self.header_line());
        }
        stated.max(self.header_line() + self.header_levels())
    }

    pub(super) fn last_data_line(&self) -> u32 {
        let first = self.first_data_line();
        if self.has_one_line {
            return first;
        }
        first.max(*self.area.lines(self.layout).end())
    }

    /// The cells at some lines of the sheet, and at some positions among the table's columns.
    pub(super) fn cells(
        &self,
        lines: RangeInclusive<u32>,
        positions: RangeInclusive<u32>,
    ) -> CellBlock {
        let first = self.area.positions(self.layout).start();
        let positions = first + positions.start()..=first + positions.end();
        if self.layout.transposed {
            CellBlock {
                rows: positions,
                cols: lines,
            }
        } else {
            CellBlock {
                rows: lines,
                cols: positions,
            }
        }
    }

    /// The cells that are to be filled in for the column at a position.
    pub(super) fn entry_cells(&self, position: u32) -> CellBlock {
        self.cells(
            self.first_data_line()..=self.last_data_line(),
            position..=position,
        )
    }

    /// The headers and the first line under them, or all the lines that are filled in.
    pub(super) fn written_cells(&self) -> CellBlock {
        let last_line = self.first_data_line() + self.filled_lines.len().saturating_sub(1) as u32;
        let last_position = self.columns.len().saturating_sub(1) as u32;
        self.cells(self.header_line()..=last_line, 0..=last_position)
    }
}
