//! What becomes of each cell of a tab, unless both sides have the same plain value in it.

use rayon::prelude::*;

use super::compare::{CellFormula, CellView, Content};
use super::row_view::RowView;
use crate::diagnostic::Address;
use crate::edit::combine::axis::address;
use crate::edit::combine::layout::{CellChoice, Choices, ResultCell, Side, Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::formula::LAST_ROW;
use crate::edit::combine::workbook::read::Value;
use crate::edit::combine::workbook::sources::TabSources;

pub(crate) struct Outcomes<'c> {
    /// Each row of the result that a side lists, in order.
    pub(super) rows: Vec<RowOutcomes<'c>>,
}

pub(super) struct RowOutcomes<'c> {
    pub(super) number: u32,
    /// From left to right.
    pub(super) cells: Vec<Outcome<'c>>,
    /// Whether any cell gets some of their look, or is in dispute about it.
    pub(super) has_new_looks: bool,
}

pub(crate) struct Outcome<'c> {
    pub(crate) address: Address,
    pub(crate) source: Source<'c>,
    pub(crate) is_disputed: bool,
    pub(crate) is_empty: bool,
    pub(super) is_spilled: bool,
    pub(super) formula: Option<Box<CellFormula>>,
    /// Whether a version has what the result has. For a formula, it must also have been calculated
    /// from the same values, once [`check_results`](super::check_results) has run.
    pub(super) agrees: Three<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source<'c> {
    Side(Side),
    Text(&'c str),
}

impl Outcome<'_> {
    /// Whether it is a plain value that only one side has.
    pub(crate) fn is_edit(&self) -> bool {
        !self.is_calculated() && self.agrees.ours != self.agrees.theirs
    }

    pub(crate) fn is_calculated(&self) -> bool {
        self.is_spilled || self.formula.is_some()
    }
}

impl<'c> Outcomes<'c> {
    pub(crate) fn of(tab: &TabSources<'_>, choices: &'c Choices) -> Self {
        let mut numbers = Vec::new();
        for side in Side::BOTH {
            if let Some((sheet, axes)) = tab.sheets[side].zip(tab.aligned.axes(side)) {
                numbers.extend(
                    sheet
                        .rows
                        .iter()
                        .filter_map(|row| axes.rows.position(row.number)),
                );
            }
        }
        let chosen = choices.cells.keys();
        let chosen = chosen.filter(|cell| cell.tab == tab.aligned.index);
        numbers.extend(chosen.map(|cell| cell.address.row));
        numbers.retain(|number| *number <= LAST_ROW);
        numbers.sort();
        numbers.dedup();
        let rows = numbers.into_par_iter();
        let rows = rows.map(|number| RowOutcomes::of(&RowView::new(tab, number), choices));
        Self {
            rows: rows.collect(),
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Outcome<'c>> {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    /// Those in some rows.
    pub(crate) fn between(&self, top: u32, bottom: u32) -> impl Iterator<Item = &Outcome<'c>> {
        let rows = &self.rows[self.rows.partition_point(|row| row.number < top)..];
        let rows = rows.iter().take_while(move |row| row.number <= bottom);
        rows.flat_map(|row| &row.cells)
    }

    pub(crate) fn at(&self, cell: Address) -> Option<&Outcome<'c>> {
        self.between(cell.row, cell.row)
            .find(|outcome| outcome.address == cell)
    }
}

impl<'c> RowOutcomes<'c> {
    fn of(row: &RowView<'_>, choices: &'c Choices) -> Self {
        let cell_at = |col| ResultCell {
            tab: row.tab.aligned.index,
            address: address(row.number, col),
        };
        let chosen = choices.cells.range(cell_at(0)..=cell_at(u32::MAX));
        let has_choices = chosen.clone().next().is_some();
        let mut columns = Vec::new();
        if has_choices || !row.is_plainly_agreed() {
            columns = row.listed_columns();
        }
        if has_choices {
            columns.extend(chosen.map(|(cell, _)| u32::from(cell.address.col.0)));
            columns.sort_unstable();
            columns.dedup();
        }
        let mut outcomes = Self {
            number: row.number,
            cells: Vec::new(),
            has_new_looks: false,
        };
        for col in columns {
            let view = row.cell(col);
            let choice = has_choices
                .then(|| choices.cells.get(&cell_at(col)))
                .flatten();
            if choice.is_some() || !view.is_plainly_agreed() {
                outcomes
                    .cells
                    .extend(outcome(&view, choice, choices.winner));
            }
            let (taken, is_disputed) = view.taken_aspects();
            outcomes.has_new_looks |= is_disputed || !taken.is_empty();
        }
        outcomes
    }

    pub(super) fn at(&self, col: u32) -> Option<&Outcome<'c>> {
        let found = self
            .cells
            .binary_search_by_key(&col, |own| own.address.col.0.into());
        Some(&self.cells[found.ok()?])
    }
}

/// There is none if both sides have the same plain value, though they may spell it differently.
fn outcome<'c>(
    view: &CellView<'_>,
    choice: Option<&'c CellChoice>,
    winner: Option<Side>,
) -> Option<Outcome<'c>> {
    let contents = view.contents();
    let verdict = view.verdict(&contents);
    let mut outcome = Outcome {
        address: view.address,
        source: Source::Side(Side::Ours),
        is_disputed: verdict.pick == Pick::Disputed,
        is_empty: false,
        is_spilled: false,
        formula: None,
        agrees: Three::default(),
    };
    let side = match choice {
        Some(CellChoice::Text(text)) => {
            outcome.source = Source::Text(text);
            outcome.is_empty = text.is_empty();
            return Some(outcome);
        }
        Some(CellChoice::Side(side)) => *side,
        None => verdict.pick.side(winner),
    };
    let reconciled = verdict.reconciled.filter(|_| choice.is_none());
    let reconciled = reconciled.map(|formula| Content::Formula(formula.into()));
    let content = reconciled.as_ref().unwrap_or(&contents[side]);
    outcome.source = Source::Side(side);
    outcome.is_empty = matches!(content, Content::Value(Value::Empty));
    outcome.is_spilled = matches!(content, Content::Spilled);
    outcome.formula = content.formula().cloned().map(Box::new);
    outcome.agrees = Three::from_fn(|version| {
        version != Version::Base
            && view.is_same((version, &contents[version]), (side.into(), content))
    });
    let is_agreed = outcome.agrees.ours && outcome.agrees.theirs && side == Side::Ours;
    (!is_agreed || outcome.is_calculated()).then_some(outcome)
}
