//! Rows that stand among a table's records and are none: headings, totals, end markers and filler.
//!
//! Each kind is told from the row itself and its neighbours, with no statistics, so that `skip_rows`
//! in a project file keeps its meaning as the sheet grows.

use super::type_row::is_figure;
use crate::diagnostic::Col;
use crate::diagnostic::facts::non_record_rows::NonRecord;
use crate::sheet::{Cell, Row};

const TOTAL_LABELS: &[&str] = &[
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "average",
    "avg",
    "mean",
    "합계",
    "총합",
    "총계",
    "소계",
    "평균",
    "合计",
    "总计",
    "小计",
    "平均",
    "平均值",
    "合計",
    "総計",
    "總計",
    "小計",
];

const END_MARKERS: &[&str] = &["end", "eof", "끝", "结束", "結束", "終了", "終わり"];

/// What a row is, if it looks like no record. `read` are the table's columns, in order.
pub(super) fn kind_of(row: Row<'_>, read: &[Col]) -> Option<NonRecord> {
    let (first, others) = read.split_first()?;
    // In a list of one column, every record stands alone in its row.
    if others.is_empty() {
        return None;
    }
    match row.get(*first) {
        cell if cell.is_blank() => kind_of_keyless(row, others),
        Cell::Text(text) => kind_of_labelled(text, row, others),
        _ => None,
    }
}

fn kind_of_labelled(label: &str, row: Row<'_>, others: &[Col]) -> Option<NonRecord> {
    let mut rest = filled_in(row, others);
    if is_one_of(label, END_MARKERS) && rest.clone().all(|cell| cell == Cell::Text(label)) {
        return Some(NonRecord::End);
    }
    if rest.clone().next().is_none() {
        return (!is_figure(Cell::Text(label))).then_some(NonRecord::Heading);
    }
    (is_one_of(label, TOTAL_LABELS) && rest.all(is_result)).then_some(NonRecord::Total)
}

fn kind_of_keyless(row: Row<'_>, others: &[Col]) -> Option<NonRecord> {
    let mut cells = filled_in(row, others);
    let first = cells.next()?;
    let is_rest_results = cells.clone().all(is_result);
    if is_total_label(first) && is_rest_results {
        return Some(NonRecord::Total);
    }
    if (is_void(first) && cells.all(is_void)) || is_like_a_neighbour(row) {
        return Some(NonRecord::Filler);
    }
    let is_last = row.grid.rows().next_back()?.at == row.at;
    (is_last && is_result(first) && is_rest_results).then_some(NonRecord::Total)
}

pub(super) fn filled_in<'a>(
    row: Row<'a>,
    cols: &'a [Col],
) -> impl Iterator<Item = Cell<'a>> + Clone {
    let cells = cols.iter().map(move |col| row.get(*col));
    cells.filter(|cell| !cell.is_blank())
}

pub(super) fn is_total_label(cell: Cell<'_>) -> bool {
    matches!(cell, Cell::Text(text) if is_one_of(text, TOTAL_LABELS))
}

/// Signs around the word, as in `Total:` and `<END>`, do not count.
fn is_one_of(text: &str, words: &[&str]) -> bool {
    // This is asked of every key, and most keys are numbers.
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let word = text.trim_matches(|c: char| !c.is_alphanumeric());
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether a sum or an average may have given a cell its value.
fn is_result(cell: Cell<'_>) -> bool {
    is_figure(cell) || is_void(cell)
}

/// Whether a cell shows what a formula makes of empty cells, such as `0`, `|0` or `#N/A`.
fn is_void(cell: Cell<'_>) -> bool {
    match cell {
        Cell::Error(_) | Cell::Uncalculated | Cell::Bool(false) => true,
        Cell::Number(number, _) => number == 0.0,
        Cell::Text(text) => {
            text == "FALSE" || text.chars().all(|c| c == '0' || !c.is_alphanumeric())
        }
        _ => false,
    }
}

fn is_like_a_neighbour(row: Row<'_>) -> bool {
    let numbers = [row.number().checked_sub(1), row.number().checked_add(1)];
    let mut neighbours = numbers
        .into_iter()
        .filter_map(|number| row.grid.numbered(number?));
    neighbours.any(|neighbour| neighbour.filled().eq(row.filled()))
}
