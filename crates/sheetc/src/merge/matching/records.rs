//! Matches the records of two versions of a tab: by key, and else by what they hold and where they are.

use super::pairs::{Group, Pairs, Two};
use super::sheet::{Record, Sheet};
use super::token::Token;
use crate::diagnostic::Col;
use crate::sheet::Cell;

/// A row is the same under another key, away from its old place, if so many other cells show it.
const FEWEST_TELLING_CELLS: usize = 2;

/// The records of one version, or the rows of one record.
pub(super) struct Records<'a> {
    sheet: &'a Sheet,
    pub(super) records: &'a [Record],
    /// The columns that both versions have, in the same order in both.
    cols: Vec<Col>,
    /// Those of them that are not of the key.
    other_cols: Vec<Col>,
}

impl<'a> Two<Records<'a>> {
    pub(super) fn of(sheets: Two<&'a Sheet>, records: Two<&'a [Record]>, columns: &Pairs) -> Self {
        let keys = sheets.old.key_cols();
        let shared = columns.iter();
        let others = columns
            .iter()
            .filter(|it| !keys.contains(&Col(it.old as u16)));
        Self {
            old: Records {
                sheet: sheets.old,
                records: records.old,
                cols: shared.clone().map(|it| Col(it.old as u16)).collect(),
                other_cols: others.clone().map(|it| Col(it.old as u16)).collect(),
            },
            new: Records {
                sheet: sheets.new,
                records: records.new,
                cols: shared.map(|it| Col(it.new as u16)).collect(),
                other_cols: others.map(|it| Col(it.new as u16)).collect(),
            },
        }
    }

    /// A program that saves formulas without their results has not changed every row.
    fn forget_uncalculated(&mut self, group: &Group) {
        for at in (0..self.old.cols.len()).rev() {
            if self.old.is_uncalculated(&group.old, at) || self.new.is_uncalculated(&group.new, at)
            {
                self.old.forget(at);
                self.new.forget(at);
            }
        }
    }

    fn have_two_keys(&self, old: usize, new: usize) -> bool {
        matches!((self.old.key(old), self.new.key(new)), (Some(a), Some(b)) if a != b)
    }

    /// Whether most cells are equal in their first rows, of those that either has filled.
    fn are_alike(&self, old: usize, new: usize) -> bool {
        let mut filled = 0;
        let mut equal = 0;
        for at in 0..self.old.cols.len() {
            let old = self.old.cell(old, at);
            let new = self.new.cell(new, at);
            filled += usize::from(old.is_some() || new.is_some());
            equal += usize::from(old.is_some() && old == new);
        }
        equal * 2 >= filled && !self.have_two_keys(old, new)
    }
}

impl Records<'_> {
    pub(super) fn key(&self, at: usize) -> Option<Token> {
        self.records[at].key
    }

    pub(super) fn content(&self, at: usize) -> Token {
        self.token(at, &self.cols)
    }

    fn token(&self, at: usize, cols: &[Col]) -> Token {
        let rows = self.records[at].rows.clone();
        Token::of_all(rows.map(|row| self.sheet.token(row, cols)))
    }

    /// Its content and its key, which may be in a column that the other version lacks.
    fn keyed_content(&self, at: usize) -> Option<Token> {
        let key = self.key(at).unwrap_or(Token::BLANK);
        Some(Token::of_all([key, self.content(at)]))
    }

    /// All but its key, if that is enough to know it by.
    pub(super) fn telling_content(&self, at: usize) -> Option<Token> {
        let first = self.records[at].rows.start;
        let is_filled = |col: &&Col| !self.sheet.cell(first, **col).is_blank();
        let filled = self.other_cols.iter().filter(is_filled).count();
        (filled >= FEWEST_TELLING_CELLS).then(|| self.token(at, &self.other_cols))
    }

    /// The cell of its first row in one of the shared columns.
    fn cell(&self, at: usize, shared: usize) -> Option<Token> {
        let first = self.records[at].rows.start;
        Token::of(self.sheet.cell(first, self.cols[shared])).unless_blank()
    }

    pub(super) fn is_blank(&self, at: usize) -> bool {
        let row = self.sheet.grid.numbered(self.records[at].rows.start);
        row.is_none_or(|row| row.first_filled().is_none())
    }

    fn is_uncalculated(&self, among: &[usize], shared: usize) -> bool {
        let mut rows = among.iter().map(|at| self.records[*at].rows.start);
        rows.any(|row| self.sheet.cell(row, self.cols[shared]) == Cell::Uncalculated)
    }

    fn forget(&mut self, shared: usize) {
        let col = self.cols.remove(shared);
        self.other_cols.retain(|other| *other != col);
    }
}

/// Pairs the rows of headers.
pub(super) fn join_headers(pairs: &mut Pairs, sheets: Two<&Sheet>) {
    for (old, new) in sheets.old.tables.iter().zip(&sheets.new.tables) {
        for (old, new) in old.header_rows.iter().zip(&new.header_rows) {
            pairs.join(sheets.old.position_of(*old), sheets.new.position_of(*new));
        }
    }
}

/// Pairs what is not paired yet, by the surest signs first.
pub(super) fn match_records(pairs: &mut Pairs, mut lists: Two<Records<'_>>) {
    pairs.join_unique(pairs.unpaired().tagged(&lists, Records::key), |_, _| true);
    let left = pairs.unpaired();
    if left.is_one_sided() {
        return;
    }
    lists.forget_uncalculated(&left);
    join_unchanged(pairs, &lists);
    // Of the rows that share a key, one may be left on each side.
    pairs.join_unique(pairs.unpaired().tagged(&lists, Records::key), |_, _| true);
    for gap in pairs.gaps() {
        join_alike(pairs, &gap, &lists);
    }
    // Unless rows were moved, one that is far from its like is another row.
    if pairs.is_reordered() {
        join_alike(pairs, &pairs.unpaired(), &lists);
        pairs.join_unique(
            pairs.unpaired().tagged(&lists, Records::telling_content),
            |_, _| true,
        );
    }
    for gap in pairs.gaps() {
        join_rekeyed(pairs, &gap, &lists);
    }
    for gap in pairs.gaps() {
        join_in_place(pairs, &gap, &lists);
    }
}

fn join_unchanged(pairs: &mut Pairs, lists: &Two<Records<'_>>) {
    let filled = |list: &Records<'_>, at| list.content(at).unless_blank();
    let same_key = |old, new| !lists.have_two_keys(old, new);
    pairs.join_unique(pairs.unpaired().tagged(lists, filled), same_key);
    let are_moved = pairs.is_reordered();
    for gap in pairs.gaps() {
        let gap = pairs.unpaired_in(&gap);
        pairs.join_common_sequence(gap.tagged(lists, Records::keyed_content));
    }
    if are_moved {
        let unless_blank = |list: &Records<'_>, at| list.keyed_content(at)?.unless_blank();
        pairs.join_in_turn(pairs.unpaired().tagged(lists, unless_blank));
    }
}

/// Pairs rows that are alike, and have a value in some column that no other row of the group has.
fn join_alike(pairs: &mut Pairs, group: &Group, lists: &Two<Records<'_>>) {
    for shared in 0..lists.old.cols.len() {
        let left = pairs.unpaired_in(group);
        if left.is_one_sided() {
            return;
        }
        let by_cell = left.tagged(lists, |list, at| list.cell(at, shared));
        pairs.join_unique(by_cell, |old, new| lists.are_alike(old, new));
    }
}

/// Pairs rows that differ in nothing but their keys.
fn join_rekeyed(pairs: &mut Pairs, gap: &Group, lists: &Two<Records<'_>>) {
    let rest =
        |list: &Records<'_>, at| (!list.is_blank(at)).then(|| list.token(at, &list.other_cols));
    pairs.join_unique(pairs.unpaired_in(gap).tagged(lists, rest), |_, _| true);
}

/// Where as many rows stand in the place of others, each was typed over, unless its key says otherwise.
fn join_in_place(pairs: &mut Pairs, gap: &Group, lists: &Two<Records<'_>>) {
    let gap = pairs.unpaired_in(gap);
    if gap.old.len() != gap.new.len() {
        return;
    }
    for (old, new) in gap.old.into_iter().zip(gap.new) {
        let are_both_filled = !lists.old.is_blank(old) && !lists.new.is_blank(new);
        if are_both_filled && !lists.have_two_keys(old, new) {
            pairs.join(old, new);
        }
    }
}
