//! Which side's stored result of each formula still holds.
//!
//! A side's result holds if the formula is that side's, and so is all that it reads, however
//! indirectly. Most results thus outlive a merge, and the rest are calculated again.

use std::collections::{BTreeMap, BTreeSet};

use super::outcomes::{Outcome, Outcomes};
use super::row_view::RowView;
use crate::diagnostic::Address;
use crate::edit::combine::layout::{Side, TabIndex, Version};
use crate::edit::combine::workbook::formula::{Block, Formula};
use crate::edit::combine::workbook::sources::{Sources, TabSources};

/// Formulas that read later ones take a pass for each step. After so many, none is trusted.
const MOST_PASSES: usize = 32;

/// Makes each formula's outcome agree only with the sides whose result holds.
pub(crate) fn check_results(sources: Sources<'_>, tabs: &mut [Outcomes<'_>]) {
    for side in Side::BOTH {
        let mut changes = Changes::new(sources, side, tabs);
        let mut passes = 0;
        while changes.spread(tabs, passes >= MOST_PASSES) {
            passes += 1;
        }
    }
}

/// The cells in which the result differs from one side.
struct Changes<'a> {
    sources: Sources<'a>,
    side: Side,
    /// The rows of those cells, by tab and column.
    cells: BTreeMap<(TabIndex, u32), BTreeSet<u32>>,
    /// Whether cells have moved, or names may mean other cells.
    has_other_changes: bool,
}

impl<'a> Changes<'a> {
    fn new(sources: Sources<'a>, side: Side, tabs: &mut [Outcomes<'_>]) -> Self {
        let has_moved = sources
            .tabs
            .iter()
            .any(|tab| tab.axes(side).is_none_or(|own| !own.is_unmoved()));
        let mut changes = Self {
            sources,
            side,
            cells: BTreeMap::new(),
            has_other_changes: has_moved
                || sources.tabs.len() != sources.books[side].sheets.len()
                || has_other_names(sources, side),
        };
        if !tabs
            .iter()
            .flat_map(Outcomes::all)
            .any(|own| own.formula.is_some())
        {
            return changes;
        }
        for (aligned, outcomes) in sources.tabs.iter().zip(tabs) {
            let tab = sources.tab(aligned);
            for outcome in outcomes.rows.iter_mut().flat_map(|row| &mut row.cells) {
                if outcome.formula.is_some() && !keeps_ranges(&tab, side, outcome.address) {
                    disagree(outcome, side);
                }
                if !outcome.agrees[side] {
                    changes.add(aligned.index, outcome);
                }
            }
        }
        changes
    }

    fn add(&mut self, tab: TabIndex, outcome: &Outcome<'_>) {
        let array = outcome.formula.as_ref().and_then(|formula| formula.array);
        let block = array.unwrap_or(Block::single(outcome.address));
        for col in block.left..=block.right {
            let rows = self.cells.entry((tab, col)).or_default();
            rows.extend(block.top..=block.bottom);
        }
    }

    /// Adds the formulas that read a change, and tells whether there were any.
    fn spread(&mut self, tabs: &mut [Outcomes<'_>], takes_all: bool) -> bool {
        let mut has_spread = false;
        for (at, outcomes) in tabs.iter_mut().enumerate() {
            for outcome in outcomes.rows.iter_mut().flat_map(|row| &mut row.cells) {
                if let Some(own) = &outcome.formula
                    && outcome.agrees[self.side]
                    && (takes_all || self.are_read_by(&own.formula, TabIndex(at)))
                {
                    disagree(outcome, self.side);
                    self.add(TabIndex(at), outcome);
                    has_spread = true;
                }
            }
        }
        has_spread
    }

    fn are_read_by(&self, formula: &Formula, own_tab: TabIndex) -> bool {
        if formula.may_read_anything {
            return self.has_other_changes || !self.cells.is_empty();
        }
        formula.reads().any(|(name, block)| {
            let tab = name.map_or(Some(own_tab), |name| self.sources.names.in_result(name));
            tab.is_some_and(|tab| self.are_in(tab, block))
        })
    }

    fn are_in(&self, tab: TabIndex, block: Block) -> bool {
        let mut columns = self.cells.range((tab, block.left)..=(tab, block.right));
        columns.any(|(_, rows)| rows.range(block.top..=block.bottom).next().is_some())
    }
}

fn disagree(outcome: &mut Outcome<'_>, side: Side) {
    match side {
        Side::Ours => outcome.agrees.ours = false,
        Side::Theirs => outcome.agrees.theirs = false,
    }
}

fn keeps_ranges(tab: &TabSources<'_>, side: Side, cell: Address) -> bool {
    let view = RowView::new(tab, cell.row).cell(cell.col.0.into());
    let own = view.cells[side].and_then(|own| own.formula());
    own.is_none_or(|own| tab.mappings[side].keeps_ranges(&own.formula))
}

/// Whether the other side has given a name another meaning.
fn has_other_names(sources: Sources<'_>, side: Side) -> bool {
    let meanings = sources.books.map(|book| {
        let names = book.main.root.list("definedNames");
        let names = names.map(|name| (name.get("name"), Formula::parse(&name.text()).key()));
        // Excel's own names, as for a filter or a print area, are not for formulas.
        let names = names.filter(|(name, _)| name.is_some_and(|name| !name.starts_with("_xlnm.")));
        names.collect::<BTreeSet<_>>()
    });
    let other = &meanings[side.opposite()];
    *other != meanings[Version::Base] && *other != meanings[side]
}
