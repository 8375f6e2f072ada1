//! Decides which stored results of formulas can be trusted, however the sheet is read.

use super::outline::Calculation;
use crate::sheet::cell::Cell;
use crate::sheet::grid::GridBuilder;
use crate::sheet::result::Read;
use crate::sheet::workbook::calamine_values::CellPosition;

/// What a workbook holds as the result of a formula.
#[derive(Clone, Copy)]
pub(super) enum StoredResult {
    Missing,
    Zero,
    Other,
}

enum Trust {
    Trusted,
    /// Trusted only if another formula of the sheet has a result that is.
    Doubtful,
    /// The cell is to hold this in place of the result.
    Replaced(Cell<'static>),
}

/// Some writers cannot calculate. They ask for a calculation, and store nothing or 0 for each result.
fn trust(result: StoredResult, calculation: Calculation) -> Trust {
    match result {
        StoredResult::Missing => Trust::Replaced(Cell::Uncalculated),
        StoredResult::Zero if calculation.is_pending() => Trust::Doubtful,
        StoredResult::Zero | StoredResult::Other => Trust::Trusted,
    }
}

/// The formulas of one sheet.
pub(super) struct FormulaResults {
    calculation: Calculation,
    doubtful: Vec<CellPosition>,
    has_trusted: bool,
}

impl FormulaResults {
    pub(super) fn new(calculation: Calculation) -> Self {
        Self {
            calculation,
            doubtful: Vec::new(),
            has_trusted: false,
        }
    }

    /// Takes note of a formula. Gives what its cell is to hold, if that is not the stored result.
    pub(super) fn add(
        &mut self,
        position: CellPosition,
        result: StoredResult,
    ) -> Option<Cell<'static>> {
        match trust(result, self.calculation) {
            Trust::Trusted => self.has_trusted = true,
            Trust::Doubtful => self.doubtful.push(position),
            Trust::Replaced(cell) => return Some(cell),
        }
        None
    }

    /// Marks the doubtful results, if the whole sheet had no better one.
    pub(super) fn finish(self, grid: &mut GridBuilder) -> Read<()> {
        if !self.has_trusted {
            for (row, col) in self.doubtful {
                grid.push(row, col, Cell::Uncalculated)?;
            }
        }
        Ok(())
    }
}
