//! Finds the tables of one version of a tab in another, by the texts of their headers.

use std::sync::Arc;

use foldhash::HashSet;

use super::columns::match_by_header;
use super::pairs::{Pairs, Two};
use super::sheet::Sheet;
use super::token::Token;
use crate::diagnostic::Col;
use crate::sheet::{Grid, Row};

/// How far from its old place a row is looked for that has kept only a few of its headers.
const NEARBY_ROWS: u32 = 5;

/// The other version with its tables and records, and which of the columns are the same.
pub(super) fn carry_tables(known: &Sheet, grid: &Arc<Grid>) -> (Sheet, Pairs) {
    let mut tables = known.tables.clone();
    let mut top_down: Vec<usize> = (0..tables.len()).collect();
    top_down.sort_by_key(|at| tables[*at].header_rows.first().copied());
    let mut last: Option<Two<u32>> = None;
    for at in top_down {
        let rows = &mut tables[at].header_rows;
        if let Some(found) = find_header_rows(&known.grid, rows, grid, last) {
            last = Some(found);
        }
    }
    let mut sheet = Sheet::new(grid.clone(), tables);
    let columns = match_by_header(Two {
        old: known,
        new: &sheet,
    });
    for table in &mut sheet.tables {
        let key_len = table.key.len();
        carry_cols(&mut table.cols, &columns);
        carry_cols(&mut table.key, &columns);
        if table.key.len() < key_len {
            table.key.clear();
        }
        for list in &mut table.lists {
            carry_cols(list, &columns);
        }
    }
    sheet.gather_records();
    (sheet, columns)
}

fn carry_cols(cols: &mut Vec<Col>, pairs: &Pairs) {
    let carried = cols.iter().filter_map(|col| pairs.new_of(col.0.into()));
    *cols = carried.map(|new| Col(new as u16)).collect();
}

/// Changes `rows` to their numbers in the new grid, and gives both numbers of the fullest of them.
/// `above` is the same for the table before.
fn find_header_rows(
    old: &Grid,
    rows: &mut [u32],
    new: &Grid,
    above: Option<Two<u32>>,
) -> Option<Two<u32>> {
    let filled = rows.iter().filter_map(|row| old.numbered(*row));
    let fullest = filled.max_by_key(|row| row.filled().count())?;
    let first = above.map_or(0, |it| it.new + u32::from(fullest.number() > it.old));
    let expected = above.map_or(fullest.number(), |it| moved_like(fullest.number(), it));
    let headers = Headers::of(fullest);
    let mut candidates = new.rows().skip_while(|row| row.number() < first);
    let found = match candidates.find(|row| headers.shared_with(*row) * 2 > headers.0.len()) {
        Some(row) => row.number(),
        None => headers.best_near(expected, new),
    };
    let anchor = Two {
        old: fullest.number(),
        new: found,
    };
    for row in rows {
        let expected = moved_like(*row, anchor);
        *row = match old.numbered(*row) {
            Some(level) if *row != anchor.old => Headers::of(level).best_near(expected, new),
            _ => expected,
        };
    }
    Some(anchor)
}

fn moved_like(row: u32, other: Two<u32>) -> u32 {
    (row + other.new).saturating_sub(other.old)
}

struct Headers(HashSet<Token>);

impl Headers {
    fn of(row: Row<'_>) -> Self {
        Self(row.filled().map(|(_, cell)| Token::of(cell)).collect())
    }

    fn shared_with(&self, row: Row<'_>) -> usize {
        Self::of(row).0.intersection(&self.0).count()
    }

    /// The row with the most of these headers, and of several the one nearest to where it is expected.
    fn best_near(&self, expected: u32, grid: &Grid) -> u32 {
        let shared = |number| grid.numbered(number).map_or(0, |row| self.shared_with(row));
        let nearby = expected.saturating_sub(NEARBY_ROWS)..=expected + NEARBY_ROWS;
        let best = nearby.max_by_key(|row| (shared(*row), u32::MAX - row.abs_diff(expected)));
        best.unwrap_or(expected)
    }
}
