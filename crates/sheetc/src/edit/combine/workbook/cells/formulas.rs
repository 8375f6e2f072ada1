//! What becomes of the formulas of a tab as their cells move.

use std::collections::HashMap;

use super::compare::{CellView, OwnCell};
use super::outcomes::{Outcome, Outcomes, Source};
use super::row_view::RowView;
use crate::diagnostic::Address;
use crate::edit::combine::axis::{Axes, address};
use crate::edit::combine::layout::Side;
use crate::edit::combine::workbook::formula::{Block, Formula};
use crate::edit::combine::workbook::read::FormulaKind;
use crate::edit::combine::workbook::sources::TabSources;

/// For each of our shared formulas, whether every copy stays as it is.
pub(super) struct SharedFormulas(HashMap<u32, bool>);

impl SharedFormulas {
    pub(super) fn new(tab: &TabSources<'_>, outcomes: &Outcomes<'_>) -> Self {
        Self(intact_shared_formulas(tab, outcomes))
    }

    /// Whether the element of our formula can stay as it is written.
    pub(super) fn keeps_element(&self, view: &CellView<'_>, outcome: &Outcome<'_>) -> bool {
        let Some(own) = view.cells.ours.filter(|own| keeps_formula(own, outcome)) else {
            return false;
        };
        match own.formula().map(|own| own.kind) {
            Some(FormulaKind::Shared(number)) => self.0.get(&number) == Some(&true),
            _ => true,
        }
    }
}

/// Whether the result has formulas in other cells than we have.
pub(super) fn has_moved_formulas(tab: &TabSources<'_>, outcomes: &Outcomes<'_>) -> bool {
    let own_count = tab.sheets.ours.map_or(0, |sheet| sheet.formulas().len());
    let mut formulas = outcomes.all().filter(|own| own.formula.is_some());
    outcomes.all().filter(|own| own.formula.is_some()).count() != own_count
        || !formulas.all(|own| has_own_formula_in_place(tab, own))
}

fn our_cell<'a>(tab: &'a TabSources<'a>, cell: Address) -> Option<OwnCell<'a>> {
    RowView::new(tab, cell.row)
        .cell(cell.col.0.into())
        .cells
        .ours
}

fn has_own_formula_in_place(tab: &TabSources<'_>, outcome: &Outcome<'_>) -> bool {
    outcome.formula.is_some()
        && our_cell(tab, outcome.address)
            .is_some_and(|own| own.address == outcome.address && own.formula().is_some())
}

/// Whether the result has our formula, in its place and with its text.
fn keeps_formula(own: &OwnCell<'_>, outcome: &Outcome<'_>) -> bool {
    let both = own.formula().zip(outcome.formula.as_ref());
    outcome.source == Source::Side(Side::Ours)
        && own.address == outcome.address
        && both.is_some_and(|(old, new)| old.formula == new.formula)
}

fn intact_shared_formulas(tab: &TabSources<'_>, outcomes: &Outcomes<'_>) -> HashMap<u32, bool> {
    let mut lost_copies: HashMap<u32, usize> = HashMap::new();
    for formula in tab.sheets.ours.iter().flat_map(|sheet| sheet.formulas()) {
        if let FormulaKind::Shared(number) = formula.kind {
            *lost_copies.entry(number).or_default() += 1;
        }
    }
    for outcome in outcomes.all().filter(|own| own.formula.is_some()) {
        if let Some(own) = our_cell(tab, outcome.address)
            && let Some(FormulaKind::Shared(number)) = own.formula().map(|own| own.kind)
            && keeps_formula(&own, outcome)
        {
            lost_copies.entry(number).and_modify(|lost| *lost -= 1);
        }
    }
    lost_copies
        .into_iter()
        .map(|(number, lost)| (number, lost == 0))
        .collect()
}

/// Whether the other side's changes break a cell's formula.
pub(super) fn is_broken(tab: &TabSources<'_>, view: &CellView<'_>, outcome: &Outcome<'_>) -> bool {
    let (Source::Side(side), Some(new)) = (outcome.source, &outcome.formula) else {
        return false;
    };
    let formulas = view.cells.map(|own| own.and_then(|own| own.formula()));
    let Some((own, axes)) = formulas[side].zip(tab.aligned.axes(side)) else {
        return false;
    };
    let is_sound = match own.kind {
        FormulaKind::DataTable(_) => axes.is_unmoved(),
        FormulaKind::Array(block) => stays_whole(axes, block),
        _ => true,
    };
    let broken = formulas.map(|own| own.map_or(0, |own| own.formula.broken_count()));
    !is_sound
        || new.formula.broken_count() > broken.ours.max(broken.theirs)
        || reads_other_cells(view, side, &new.formula)
}

/// Whether the other side moved apart the cells of a range, and has no such range here itself.
fn reads_other_cells(view: &CellView<'_>, side: Side, new: &Formula) -> bool {
    let mapping = &view.tab.mappings[side];
    let own = view.cells[side].and_then(|own| Some((own.formula()?, own.address)));
    if !own.is_some_and(|(own, cell)| mapping.scatters_range(&own.formula, cell)) {
        return false;
    }
    let contents = view.contents();
    let other = contents[side.opposite()].formula();
    other.is_none_or(|other| !other.formula.reads().eq(new.reads()))
}

fn stays_whole(axes: &Axes, block: Block) -> bool {
    let corners = [block.corner(), address(block.bottom, block.right)];
    let [Some(first), Some(last)] = corners.map(|corner| axes.position(corner)) else {
        return false;
    };
    last.row.checked_sub(first.row) == Some(block.bottom - block.top)
        && last.col.0.checked_sub(first.col.0).map(u32::from) == Some(block.right - block.left)
}
