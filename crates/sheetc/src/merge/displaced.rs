//! Finds the edits that would land on the wrong record or under the wrong header.
//!
//! Rows are matched whole, and so are columns. But a side may move some cells and not the rest: those
//! of one table among several, or the elements of a list. The other side's edit of such a cell was
//! meant for what used to be there.

use std::cell::OnceCell;
use std::ops::Range;

use foldhash::HashMap;

use super::cells::{ComparedTab, Position};
use super::matching::{MatchedTab, Sheet, Token};
use crate::diagnostic::{Address, Col};
use crate::edit::combine::{Side, Version};
use crate::load::TablePlace;
use crate::sheet::Cell;

/// An inferred key may be a mere row number. One cell that equals another row's does not show that,
/// unless it is a name.
const FEWEST_SIGNS_OF_RENUMBERING: usize = 2;

/// A cell that one side changed, and the other moved away.
pub(super) struct Displaced {
    pub(super) at: Position,
    pub(super) by: Side,
}

/// Some columns of a table whose cells move up and down together.
struct Block {
    /// Its table's position.
    table: usize,
    /// Positions among the result's columns.
    cols: Vec<usize>,
    /// Those of them by which a row of it is known.
    identity: Vec<usize>,
    /// How many cells of the identity must change before it may have moved.
    fewest_changes: usize,
    /// Whether its cells move only within a record.
    is_list: bool,
}

pub(super) fn find(compared: ComparedTab<'_>) -> Vec<Displaced> {
    let tab = compared.tab;
    let mut found = Vec::new();
    if tab.origin.ours.is_none() || tab.origin.theirs.is_none() {
        return found;
    }
    for by in Side::BOTH {
        let mut cells = Vec::new();
        for block in blocks(tab) {
            cells.extend(in_moved_rows(compared, &block, by));
        }
        for table in 1..tab.sheets.base.tables.len() {
            cells.extend(in_moved_columns(compared, table, by));
        }
        cells.sort_by_key(|at| (at.row, at.col));
        cells.dedup();
        cells.retain(|at| {
            compared.typed(Version::Ours, *at) != compared.typed(Version::Theirs, *at)
        });
        found.extend(cells.into_iter().map(|at| Displaced { at, by }));
    }
    found
}

fn blocks(tab: &MatchedTab) -> Vec<Block> {
    let base = &tab.sheets.base;
    let row_keys = base.key_cols();
    let mut blocks = Vec::new();
    for (at, table) in base.tables.iter().enumerate() {
        let block = |cols: &[usize], identity: &[usize]| Block {
            table: at,
            cols: cols.to_vec(),
            identity: identity.to_vec(),
            fewest_changes: 1,
            is_list: false,
        };
        let cols = columns_under(tab, table);
        let key = positions(tab, &table.key);
        if at > 0 && (key.is_empty() || !table.key.iter().all(|col| row_keys.contains(col))) {
            blocks.push(block(&cols, if key.is_empty() { &cols } else { &key }));
        } else if table.is_inferred && !key.is_empty() {
            let others = Vec::from_iter(cols.iter().copied().filter(|col| !key.contains(col)));
            blocks.push(Block {
                fewest_changes: FEWEST_SIGNS_OF_RENUMBERING,
                ..block(&others, &others)
            });
        }
        for list in &table.lists {
            let cols = positions(tab, list);
            for identity in [&cols[..], &cols[..cols.len().min(1)]] {
                blocks.push(Block {
                    is_list: true,
                    ..block(&cols, identity)
                });
            }
        }
    }
    blocks
}

/// Where some columns of the base are in the result.
fn positions(tab: &MatchedTab, in_base: &[Col]) -> Vec<usize> {
    let is_among = |col: &usize| {
        tab.columns[*col]
            .base
            .is_some_and(|it| in_base.contains(&it))
    };
    (0..tab.columns.len()).filter(is_among).collect()
}

/// The columns of a table in the result, with those that were added among them or right after them.
fn columns_under(tab: &MatchedTab, table: &TablePlace) -> Vec<usize> {
    let mut is_inside = false;
    let mut cols = Vec::new();
    for (at, column) in tab.columns.iter().enumerate() {
        if let Some(col) = column.base {
            is_inside = table.cols.contains(&col);
        }
        if is_inside {
            cols.push(at);
        }
    }
    cols
}

/// What a block's rows are known by, in one version.
struct Identities<'a> {
    sheet: &'a Sheet,
    cols: Vec<Col>,
    block: &'a Block,
    of_whole_table: OnceCell<HashMap<Token, usize>>,
}

impl<'a> Identities<'a> {
    fn new(tab: &'a MatchedTab, block: &'a Block, version: Version, by: Side) -> Self {
        let columns = block.identity.iter().map(|col| tab.columns[*col]);
        let shared = columns.filter(|it| it.base.is_some() && it[by].is_some());
        Self {
            sheet: &tab.sheets[version],
            cols: shared.filter_map(|it| it[version]).collect(),
            block,
            of_whole_table: OnceCell::new(),
        }
    }

    fn of(&self, row: u32) -> Token {
        self.sheet.token(row, &self.cols)
    }

    fn table_rows(&self) -> Range<u32> {
        let table = self.sheet.tables.get(self.block.table);
        table.map_or(0..0, |table| self.sheet.rows_of(table))
    }

    /// Whether an identity is among those that a row's cells may have changed places with.
    fn has_near(&self, row: u32, identity: Token) -> bool {
        if identity == Token::BLANK {
            return false;
        }
        if self.block.is_list {
            return self
                .sheet
                .record_at(row)
                .any(|row| self.of(row) == identity);
        }
        self.rows_with(identity) > 0
    }

    /// How many rows of the table have an identity.
    fn rows_with(&self, identity: Token) -> usize {
        let counts = self.of_whole_table.get_or_init(|| {
            let mut counts = HashMap::default();
            for row in self.table_rows() {
                *counts.entry(self.of(row)).or_default() += 1;
            }
            counts
        });
        counts.get(&identity).copied().unwrap_or(0)
    }
}

fn in_moved_rows(compared: ComparedTab<'_>, block: &Block, by: Side) -> Vec<Position> {
    let tab = compared.tab;
    let before = Identities::new(tab, block, Version::Base, by);
    let after = Identities::new(tab, block, by.into(), by);
    let table_rows = before.table_rows();
    let mut cells = Vec::new();
    for (row, origin) in tab.rows.iter().enumerate() {
        let (Some(old), Some(new)) = (origin.base, origin[by]) else {
            continue;
        };
        if !table_rows.contains(&old) {
            continue;
        }
        if changes(&before, old, &after, new).count() < block.fewest_changes
            && !has_moved_name(&before, old, &after, new)
        {
            continue;
        }
        if before.has_near(old, after.of(new)) || after.has_near(new, before.of(old)) {
            let own = block.cols.iter().map(|col| Position { row, col: *col });
            cells.extend(own.filter(|at| compared.has_changed(by.opposite(), *at)));
        }
    }
    cells
}

/// The cells of a row's identity that differ, each as it was and as it is.
fn changes<'a>(
    before: &'a Identities<'_>,
    old: u32,
    after: &'a Identities<'_>,
    new: u32,
) -> impl Iterator<Item = [Cell<'a>; 2]> {
    let old = before.sheet.grid.numbered(old);
    let new = after.sheet.grid.numbered(new);
    let cols = before.cols.iter().zip(&after.cols);
    let cells = cols.map(move |(a, b)| {
        [(old, a), (new, b)].map(|(row, col)| row.map_or(Cell::Empty, |row| row.get(*col)))
    });
    cells.filter(|[old, new]| old != new)
}

/// Whether a row's text changed, and what it was or is belongs to just one row in each version.
fn has_moved_name(before: &Identities<'_>, old: u32, after: &Identities<'_>, new: u32) -> bool {
    let is_unique = |identity| before.rows_with(identity) == 1 && after.rows_with(identity) == 1;
    changes(before, old, after, new).any(|it| matches!(it, [Cell::Text(_), Cell::Text(_)]))
        && (is_unique(before.of(old)) || is_unique(after.of(new)))
}

/// Columns are matched by the first table's headers, so those of another may have moved across.
fn in_moved_columns(compared: ComparedTab<'_>, table: usize, by: Side) -> Vec<Position> {
    let tab = compared.tab;
    let header_row = |it: Version| {
        tab.sheets[it]
            .tables
            .get(table)?
            .header_rows
            .last()
            .copied()
    };
    let (Some(old), Some(new)) = (header_row(Version::Base), header_row(by.into())) else {
        return Vec::new();
    };
    let editor = &tab.sheets[by.opposite()];
    let edited_rows = editor
        .tables
        .get(table)
        .map_or(0..0, |it| editor.rows_of(it));
    let mut cells = Vec::new();
    for col in positions(tab, &tab.sheets.base.tables[table].cols) {
        let (Some(old_col), Some(new_col)) = (tab.columns[col].base, tab.columns[col][by]) else {
            continue;
        };
        let header = Token::of(tab.sheets.base.cell(old, old_col));
        if !has_moved(
            &tab.sheets[by],
            Address {
                row: new,
                col: new_col,
            },
            header,
        ) {
            continue;
        }
        let is_in_table =
            |row: &usize| tab.rows[*row][by.opposite()].is_some_and(|it| edited_rows.contains(&it));
        let own = (0..tab.rows.len())
            .filter(is_in_table)
            .map(|row| Position { row, col });
        cells.extend(own.filter(|at| compared.has_changed(by.opposite(), *at)));
    }
    cells
}

/// Whether a header is no longer in its cell, but elsewhere in that row.
fn has_moved(sheet: &Sheet, cell: Address, header: Token) -> bool {
    let mut others = sheet
        .grid
        .numbered(cell.row)
        .into_iter()
        .flat_map(|row| row.filled());
    Token::of(sheet.cell(cell.row, cell.col)) != header
        && others.any(|(_, it)| Token::of(it) == header)
}
