//! The texts of a column whose cells may each have parts.

use crate::diagnostic::Col;
use crate::infer::column::slips_allowed;
use crate::infer::hypothesis::CellRows;
use crate::sheet::Cell;
use crate::structure::EMPTY_MARKERS;

/// What teams type for "none" where a cell would have several parts, besides the usual markers.
const EMPTY_COMPOUNDS: [&str; 4] = ["0", "-1", "{}", "[]"];

/// The first cells decide whether the rest are worth reading. That knowingly misses a column that
/// is empty in so many rows.
const ROWS_SEARCHED: usize = 2000;
const SAMPLED_CELLS: usize = 40;

#[derive(Default)]
pub(super) struct CellTexts<'a> {
    /// Trimmed, and without the markers.
    pub(super) texts: Vec<&'a str>,
    /// The markers for "empty" that occur.
    pub(super) nulls: Vec<&'static str>,
    pub(super) has_blanks: bool,
    /// How many cells hold a number, a date or the like.
    others: usize,
}

impl<'a> CellTexts<'a> {
    /// `None` unless most of the first values are texts that pass a test.
    pub(super) fn gather(
        col: Col,
        rows: &'a CellRows,
        is_promising: fn(&str) -> bool,
    ) -> Option<Self> {
        let mut first = Self::default();
        for row in rows.iter().take(ROWS_SEARCHED) {
            first.add(row.get(col));
            if first.values() == SAMPLED_CELLS {
                break;
            }
        }
        let promising = first.texts.iter().filter(|text| is_promising(text));
        if promising.count() * 2 <= first.values() {
            return None;
        }
        let mut all = Self::default();
        for row in rows.iter() {
            all.add(row.get(col));
        }
        (all.others <= slips_allowed(all.values())).then_some(all)
    }

    /// How many of the texts may fail to fit a reading.
    pub(super) fn slips_allowed(&self) -> usize {
        slips_allowed(self.values()).saturating_sub(self.others)
    }

    pub(super) fn has_vacancies(&self) -> bool {
        self.has_blanks || !self.nulls.is_empty()
    }

    fn values(&self) -> usize {
        self.texts.len() + self.others
    }

    fn add(&mut self, cell: Cell<'a>) {
        match cell {
            Cell::Error(_) | Cell::Unusable(_) | Cell::Uncalculated => {}
            _ if cell.is_blank() => self.has_blanks = true,
            _ => self.add_filled(cell),
        }
    }

    fn add_filled(&mut self, cell: Cell<'a>) {
        let shown = cell.shown();
        let mut markers = EMPTY_MARKERS.iter().chain(&EMPTY_COMPOUNDS);
        match (markers.find(|marker| **marker == shown.trim()), cell) {
            (Some(marker), _) if self.nulls.contains(marker) => {}
            (Some(marker), _) => self.nulls.push(marker),
            (None, Cell::Text(text)) => self.texts.push(text.trim()),
            (None, _) => self.others += 1,
        }
    }
}
