//! Whether a sheet's first row is headers, or a record in a sheet that has none.

use super::cell_kind::{is_id_header, is_word};
use crate::diagnostic::Col;
use crate::sheet::{Cell, Row};
use crate::structure::type_row::is_figure;

/// So many headers that count up, as in `name,1,2,3`, are no record by chance.
const FEWEST_COUNTING_HEADERS: usize = 3;

/// Fewer rows of words do not show that the first is like the others.
const FEWEST_ROWS_OF_WORDS: usize = 4;

/// Whether the first row is like the others, though it has no figure.
pub(super) fn is_record_of_words(top: &[Row<'_>]) -> bool {
    let [first, below @ ..] = top else {
        return false;
    };
    let has_id_header = first.filled().any(|(_, cell)| is_id_header(&cell.shown()));
    let is_repeated = below.iter().any(|row| row.filled().eq(first.filled()));
    if top.len() < FEWEST_ROWS_OF_WORDS || has_id_header || is_repeated {
        return false;
    }
    let is_a_value = |(col, cell): &(Col, Cell<'_>)| {
        let alike = below.iter().filter(|row| are_alike(*cell, row.get(*col)));
        alike.count() > 1
    };
    let is_over_figures =
        |(col, _): (Col, Cell<'_>)| below.iter().any(|row| is_figure(row.get(col)));
    first.filled().filter(is_a_value).count() * 2 > first.filled().count()
        && !first.filled().any(is_over_figures)
}

/// Whether two cells are the same but for their digits, as `sword_1` and `sword_2` are.
fn are_alike(own: Cell<'_>, other: Cell<'_>) -> bool {
    let (Cell::Text(own), Cell::Text(other)) = (own, other) else {
        return false;
    };
    let is_digit = |c: char| c.is_ascii_digit();
    own.contains(is_digit) == other.contains(is_digit)
        && own.replace(is_digit, "") == other.replace(is_digit, "")
}

/// What a first row is that has figures where the data has them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowWithFigures {
    /// As in `class,1,2,3`, over a value for each level.
    Headers,
    Record,
}

/// `None` if the rows are too unlike each other to be a table.
pub(super) fn judge_figures(top: &[Row<'_>]) -> Option<RowWithFigures> {
    let [first, second, ..] = top else {
        return None;
    };
    let below = &top[1..];
    let is_mostly = |col: Col, test: fn(Cell<'_>) -> bool| {
        below.iter().filter(|row| test(row.get(col))).count() * 2 > below.len()
    };
    let (key, corner) = first.filled().next()?;
    let is_title = first.filled().count() == 1 && second.filled().count() > 1;
    if is_title || second.filled().next()?.0 != key {
        return None;
    }
    let names_figures = is_word(corner) && is_mostly(key, is_figure);
    let is_counting = counts_up(*first) && !counts_up(*second);
    if is_word(corner) && (names_figures || is_counting || is_id_header(&corner.shown())) {
        return Some(RowWithFigures::Headers);
    }
    let fits_its_column = |(col, cell): (Col, Cell<'_>)| {
        if is_figure(cell) {
            !is_mostly(col, is_word)
        } else {
            !is_word(cell) || !is_mostly(col, is_figure)
        }
    };
    let is_block = is_mostly(key, |cell| !cell.is_blank());
    (is_block && first.filled().all(fits_its_column)).then_some(RowWithFigures::Record)
}

/// Whether a row's figures are 1, 2, 3 and so on, or start from 0.
fn counts_up(row: Row<'_>) -> bool {
    let figures = || row.filled().filter(|(_, cell)| is_figure(*cell));
    let counts_from = |start: usize| {
        let mut numbered = figures().zip(start..);
        numbered.all(|((_, cell), number)| cell.shown().trim() == number.to_string())
    };
    figures().count() >= FEWEST_COUNTING_HEADERS && (counts_from(0) || counts_from(1))
}
