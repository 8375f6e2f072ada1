//! Decides which of the tabs, rows and columns that one side removed can go: those that the other left alone.

use std::ops::Range;

use super::cells::{ComparedTab, Position};
use super::conflict::{Conflict, ConflictKind, Line, Remark, RemarkKind};
use super::matching::MatchedTab;
use crate::edit::combine::{Origin, Side, Version};

/// What becomes of one tab and its lines.
pub(super) struct Removals {
    pub(super) keeps_tab: bool,
    keeps_row: Vec<bool>,
    keeps_column: Vec<bool>,
    /// Each with its cell, as it is before anything is dropped.
    conflicts: Vec<(Conflict, Option<Position>)>,
    pub(super) remarks: Vec<Remark>,
}

/// The side that removed something which the other still has.
fn remover<T>(origin: &Origin<T>) -> Option<Side> {
    let lacks = |side: &Side| origin.base.is_some() && origin[*side].is_none();
    Side::BOTH.into_iter().find(lacks)
}

impl Removals {
    pub(super) fn decide(compared: ComparedTab<'_>, winner: Option<Side>) -> Self {
        let tab = compared.tab;
        let mut decision = Decision {
            compared,
            winner,
            is_filled_in: Vec::from_iter((0..tab.columns.len()).map(|col| is_filled_in(tab, col))),
            removals: Self {
                keeps_tab: true,
                keeps_row: vec![true; tab.rows.len()],
                keeps_column: vec![true; tab.columns.len()],
                conflicts: Vec::new(),
                remarks: Vec::new(),
            },
        };
        if let Some(by) = remover(&tab.origin) {
            decision.decide_tab(by);
        } else {
            decision.decide_columns();
            decision.decide_rows();
        }
        for by in Side::BOTH {
            decision.remark_on_lost_formats(by);
        }
        decision.removals
    }

    /// Drops the lines that go, and gives the conflicts with the cells that they then have.
    pub(super) fn apply(self, tab: &mut MatchedTab) -> Vec<Conflict> {
        let rows = new_positions(&self.keeps_row);
        let columns = new_positions(&self.keeps_column);
        retain(&mut tab.rows, &self.keeps_row);
        retain(&mut tab.columns, &self.keeps_column);
        let moved = |at: Position| {
            Some(Position {
                row: rows[at.row]?,
                col: columns[at.col]?,
            })
        };
        let mut conflicts = Vec::new();
        for (mut conflict, at) in self.conflicts {
            conflict.place.cell = at.and_then(moved).map(|at| tab.address(at));
            conflicts.push(conflict);
        }
        conflicts
    }
}

fn new_positions(keeps: &[bool]) -> Vec<Option<usize>> {
    let mut positions = 0..;
    keeps
        .iter()
        .map(|stays| stays.then(|| positions.next()).flatten())
        .collect()
}

fn retain<T>(items: &mut Vec<T>, keeps: &[bool]) {
    let mut keeps = keeps.iter();
    items.retain(|_| keeps.next() == Some(&true));
}

/// Whether a column is new and has a value in most rows. Those are then no edits of single rows.
fn is_filled_in(tab: &MatchedTab, col: usize) -> bool {
    let column = tab.columns[col];
    let is_mostly_filled = |side: Side| {
        let rows = tab.sheets[side].grid.rows();
        let filled = |col| rows.clone().filter(|row| !row.get(col).is_blank()).count();
        column[side].is_some_and(|col| filled(col) * 2 > rows.len() + 1)
    };
    column.base.is_none() && Side::BOTH.into_iter().any(is_mostly_filled)
}

struct Decision<'a> {
    compared: ComparedTab<'a>,
    winner: Option<Side>,
    /// For each column, what [`is_filled_in`] says.
    is_filled_in: Vec<bool>,
    removals: Removals,
}

impl Decision<'_> {
    fn decide_tab(&mut self, by: Side) {
        self.removals.keeps_tab = false;
        if self.has_changed_tab(by.opposite()) {
            self.removals.keeps_tab = self.winner != Some(by);
            let conflict = Conflict {
                place: self.compared.tab.whole(),
                kind: ConflictKind::TabRemoved { by },
                winner: self.winner,
            };
            self.removals.conflicts.push((conflict, None));
        }
    }

    fn has_changed_tab(&self, side: Side) -> bool {
        let tab = self.compared.tab;
        let sheet = &tab.sheets[side];
        let has_moved_lines = sheet.height() != tab.sheets.base.height()
            || sheet.width != tab.sheets.base.width
            || tab.rows.iter().any(|row| row.base != row[side])
            || tab.columns.iter().any(|col| col.base != col[side]);
        has_moved_lines
            || sheet.grid.sheet != tab.sheets.base.grid.sheet
            || !self.changes_in(side, 0..tab.rows.len()).is_empty()
            || self
                .compared
                .aligned
                .has_changed_settings(side, self.compared.index)
    }

    fn decide_columns(&mut self) {
        let tab = self.compared.tab;
        let mut filled_rows = None;
        for (col, origin) in tab.columns.iter().enumerate() {
            let Some(by) = remover(origin) else {
                continue;
            };
            let rows: &Vec<usize> = filled_rows.get_or_insert_with(|| {
                (0..tab.rows.len())
                    .filter(|row| self.is_filled(*row))
                    .collect()
            });
            let cells = rows.iter().map(|row| Position { row: *row, col });
            let changed = cells.filter(|at| self.compared.has_changed(by.opposite(), *at));
            let (edited, added) = changed.partition(|at| tab.rows[at.row].base.is_some());
            self.removals.keeps_column[col] = self.decide_line(Line::Column, by, edited, added);
        }
    }

    /// A record goes or stays whole. Of one that both sides keep, each row is decided alone.
    fn decide_rows(&mut self) {
        let tab = self.compared.tab;
        for record in &tab.records {
            if let Some(by) = remover(&record.origin) {
                self.decide_run(record.rows.clone(), by);
                continue;
            }
            for row in record.rows.clone() {
                if let Some(by) = remover(&tab.rows[row]) {
                    self.decide_run(row..row + 1, by);
                }
            }
        }
    }

    fn decide_run(&mut self, rows: Range<usize>, by: Side) {
        let changed = self.changes_in(by.opposite(), rows.clone()).into_iter();
        let (added, edited) = changed.partition(|at| self.is_filled_in[at.col]);
        let stays = self.decide_line(Line::Row, by, edited, added);
        self.removals.keeps_row[rows].fill(stays);
    }

    /// Says whether a line stays. `added` are its cells in the new lines that cross it.
    fn decide_line(
        &mut self,
        line: Line,
        by: Side,
        edited: Vec<Position>,
        added: Vec<Position>,
    ) -> bool {
        let tab = self.compared.tab;
        let line = tab.as_saved(line);
        let Some(at) = edited.first().copied() else {
            for at in added {
                let value = self.compared.edit(by.opposite(), at).after;
                let mut place = tab.place(at);
                place.cell = None;
                let kind = RemarkKind::ValueLost { line, by, value };
                self.removals.remarks.push(Remark { place, kind });
            }
            return false;
        };
        let edit = self.compared.edit(by.opposite(), at);
        let conflict = Conflict {
            place: tab.place(at),
            kind: ConflictKind::Removed { line, by, edit },
            winner: self.winner,
        };
        self.removals.conflicts.push((conflict, Some(at)));
        self.winner != Some(by)
    }

    /// Says once for the tab that cells go with a new format, since one format often covers many.
    fn remark_on_lost_formats(&mut self, by: Side) {
        let is_reformatted = |at: &Position| self.compared.has_reformatted(by.opposite(), *at);
        let Some(at) = self.cells_removed_by(by).find(is_reformatted) else {
            return;
        };
        let mut place = self.compared.tab.place(at);
        place.cell = None;
        let kind = RemarkKind::FormattedCellsRemoved { by };
        self.removals.remarks.push(Remark { place, kind });
    }

    /// The cells of filled rows that a side removed, and that do not stay.
    fn cells_removed_by(&self, by: Side) -> impl Iterator<Item = Position> {
        let tab = self.compared.tab;
        let removals = &self.removals;
        let tab_goes = !removals.keeps_tab && remover(&tab.origin) == Some(by);
        let all_columns = Vec::from_iter(0..tab.columns.len());
        let mut removed_columns = all_columns.clone();
        removed_columns
            .retain(|col| !removals.keeps_column[*col] && remover(&tab.columns[*col]) == Some(by));
        let rows = (0..tab.rows.len()).filter(|row| self.is_filled(*row));
        rows.flat_map(move |row| {
            let row_goes = !removals.keeps_row[row] && remover(&tab.rows[row]) == Some(by);
            let columns = if tab_goes || row_goes {
                all_columns.clone()
            } else {
                removed_columns.clone()
            };
            columns.into_iter().map(move |col| Position { row, col })
        })
    }

    /// The cells that a side changed in some rows, in the columns that stay.
    fn changes_in(&self, side: Side, rows: Range<usize>) -> Vec<Position> {
        let keeps = &self.removals.keeps_column;
        let cols = (0..keeps.len()).filter(|col| keeps[*col]);
        rows.filter(|row| self.is_filled(*row))
            .flat_map(|row| cols.clone().map(move |col| Position { row, col }))
            .filter(|at| self.compared.has_changed(side, *at))
            .collect()
    }

    fn is_filled(&self, row: usize) -> bool {
        let tab = self.compared.tab;
        let filled = |it: Version| tab.sheets[it].grid.numbered(tab.rows[row][it]?);
        [Version::Base, Version::Ours, Version::Theirs]
            .into_iter()
            .any(|version| filled(version).is_some())
    }
}
