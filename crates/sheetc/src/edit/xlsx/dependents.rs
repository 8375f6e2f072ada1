//! Which formulas may depend on a changed cell, directly or through others. In doubt, one does.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::area::CellArea;
use super::formulas::Formula;
use crate::diagnostic::{Address, Col};
use crate::edit::cell_edit::CellPlace;

/// A sweep follows any chain of formulas that runs its way, so only chains that turn round need
/// more. After this many, every formula is taken to depend.
const MOST_SWEEPS: usize = 64;
/// An array formula may claim billions of cells. Past this many, every formula is taken to depend.
const MOST_CHANGED_CELLS: usize = 4_000_000;

pub(super) struct SheetFormula<'a> {
    /// The name of its sheet.
    pub(super) sheet: &'a str,
    pub(super) formula: Formula,
}

/// Keeps the formulas whose results may change with the edited cells.
pub(super) fn dependents<'a>(
    edited: &[&CellPlace],
    formulas: Vec<SheetFormula<'a>>,
) -> Vec<SheetFormula<'a>> {
    let mut changed = ChangedCells::default();
    for place in edited {
        let sheet = place.sheet.as_deref().unwrap_or_default();
        changed.add(sheet, CellArea::single(place.address));
    }
    let mut found = Vec::new();
    let mut others = formulas;
    for _ in 0..MOST_SWEEPS {
        let found_before = found.len();
        found.extend(others.extract_if(.., |formula| changed.spread_through(formula)));
        if found.len() == found_before {
            return found;
        }
        others.reverse();
    }
    found.append(&mut others);
    found
}

#[derive(Default)]
struct ChangedCells {
    /// The rows in each column, by the name of the sheet in lower case.
    by_sheet: HashMap<String, BTreeMap<Col, BTreeSet<u32>>>,
    count: usize,
}

impl ChangedCells {
    /// Adds the cells that a formula fills, if it may read one of these. Returns whether it may.
    fn spread_through(&mut self, candidate: &SheetFormula<'_>) -> bool {
        let may_read = self.may_be_read_by(candidate);
        if may_read {
            for area in &candidate.formula.fills {
                self.add(candidate.sheet, *area);
            }
        }
        may_read
    }

    fn may_be_read_by(&self, candidate: &SheetFormula<'_>) -> bool {
        let Some(references) = &candidate.formula.reads else {
            return true;
        };
        let own_sheet = candidate.sheet.to_lowercase();
        self.count > MOST_CHANGED_CELLS
            || references.iter().any(|reference| {
                let sheet = reference.sheet.as_deref().unwrap_or(&own_sheet);
                self.any_in(sheet, reference.area)
            })
    }

    fn add(&mut self, sheet: &str, area: CellArea) {
        self.count = self.count.saturating_add(area.cell_count());
        if self.count > MOST_CHANGED_CELLS {
            return;
        }
        let columns = self.by_sheet.entry(sheet.to_lowercase()).or_default();
        for Address { row, col } in area.cells() {
            columns.entry(col).or_default().insert(row);
        }
    }

    fn any_in(&self, sheet: &str, area: CellArea) -> bool {
        self.by_sheet.get(sheet).is_some_and(|columns| {
            let mut crossed = columns.range(area.columns());
            crossed.any(|(_, rows)| rows.range(area.rows()).next().is_some())
        })
    }
}
