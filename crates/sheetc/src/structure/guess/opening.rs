//! What opens a sheet before its table: comment lines, one of which may name the columns, or titles
//! and counts.

use std::collections::HashSet;

use super::cell_kind::{is_id_header, is_word};
use super::comment_markers::is_comment_line;
use super::decoration::{is_column_name, name_in_comment};
use super::preamble::Preamble;
use super::untagged;
use crate::diagnostic::Col;
use crate::sheet::{Cell, Row};
use crate::structure::type_row::{is_figure, is_plainly_types};

/// No program reads a comment, so its names may lag behind the records by one column in so many.
const COLUMNS_TO_A_STALE_ONE: usize = 4;

/// Column numbers and counts take no more rows than this. More rows of figures are records.
const MOST_ROWS_OF_COUNTS: usize = 2;

/// A word that stands so often in the column below it is a value, and no header.
const FEWEST_RECURRENCES_OF_A_VALUE: usize = 2;

/// The preamble of a sheet with no tags, or `None` if no row of words heads it.
pub(super) fn preamble<'a>(top: &'a [Row<'a>]) -> Option<Preamble<'a>> {
    let (comments, live) = top.split_at(count_comments(top));
    if let Some(names) = commented_names(comments, live) {
        if starts_with_a_record(live) {
            let types = comments.iter().rposition(|row| is_plainly_types(*row));
            let last = names.max(types.unwrap_or(names));
            return Some(Preamble::new(&top[..=last], names));
        }
    } else if are_only_remarks(comments, live) {
        return Some(below_titles(live)?.lowered(top, comments.len()));
    }
    below_titles(top)
}

/// How many comment lines open a sheet that has other rows too.
pub(super) fn count_comments(top: &[Row<'_>]) -> usize {
    let first_live = top.iter().position(|row| !is_comment_line(*row));
    first_live.unwrap_or(0)
}

/// The position of the comment that best names the columns of the `live` rows.
fn commented_names(comments: &[Row<'_>], live: &[Row<'_>]) -> Option<usize> {
    let width = usual_width(live);
    let misfit = |at: &usize| width_of(comments[*at]).abs_diff(width);
    let has_descriptions = |at: &usize| {
        let mut cells = comments[*at].filled().skip(1);
        cells.any(|(_, cell)| !is_column_name(cell))
    };
    (0..comments.len())
        .filter(|at| is_list_of_names(comments[*at]))
        .filter(|at| misfit(at) * COLUMNS_TO_A_STALE_ONE <= width)
        .min_by_key(|at| (has_descriptions(at), misfit(at)))
}

/// Whether a comment is like `# name,hp`, and not like `# size: small,large` or a sentence.
fn is_list_of_names(comment: Row<'_>) -> bool {
    let is_name = |cell: Cell<'_>| is_word(cell) && cell.shown().split_whitespace().count() == 1;
    let mut cells = comment.filled().map(|(_, cell)| cell);
    let starts_with_a_name = cells
        .next()
        .is_some_and(|first| name_in_comment(&first.shown()).is_some());
    starts_with_a_name
        && comment.filled().count() > 1
        && cells.all(is_name)
        && !is_plainly_types(comment)
}

fn starts_with_a_record(live: &[Row<'_>]) -> bool {
    let [first, below @ ..] = live else {
        return false;
    };
    let recurs = |col: Col| {
        let same = below.iter().filter(|row| row.get(col) == first.get(col));
        same.count() >= FEWEST_RECURRENCES_OF_A_VALUE
    };
    let has_values = first
        .filled()
        .any(|(col, cell)| is_figure(cell) || recurs(col));
    let has_id_header = first.filled().any(|(_, cell)| is_id_header(&cell.shown()));
    let is_above_types = below.first().is_some_and(|row| is_plainly_types(*row));
    has_values && !has_id_header && !is_above_types && !is_plainly_types(*first)
}

/// Whether there are comments, and none of them can be the headers or the types.
fn are_only_remarks(comments: &[Row<'_>], live: &[Row<'_>]) -> bool {
    let width = usual_width(live);
    let has_own_names = live
        .first()
        .is_some_and(|row| are_names(*row) && !starts_with_a_record(live));
    let is_remark = |row: &Row<'_>| {
        let is_named = row.filled().skip(1).all(|(_, cell)| is_column_name(cell));
        let is_short = row.filled().count() * 2 <= width;
        !is_plainly_types(*row) && (is_short || (has_own_names && !is_named))
    };
    !comments.is_empty() && comments.iter().all(is_remark)
}

/// The preamble of some rows, even if it has very many titles, or figures among them.
fn below_titles<'a>(rows: &'a [Row<'a>]) -> Option<Preamble<'a>> {
    let plain = untagged::preamble(rows);
    let Some(names) = names_below_titles(rows) else {
        return plain;
    };
    // Short rows under headers of their own are another table, which is stacked on this one.
    let is_sound = |it: &Preamble<'_>| it.rows().len() > names || it.headers().filled().count() > 1;
    if plain.as_ref().is_some_and(is_sound) {
        return plain;
    }
    Some(untagged::preamble(&rows[names..])?.lowered(rows, names))
}

/// The position of a row of names that has only short rows and rows of counts above it.
fn names_below_titles(rows: &[Row<'_>]) -> Option<usize> {
    let last = *rows.last()?;
    // The titles may outnumber the records.
    let width = usual_width(rows).max(width_of(last));
    let is_counts = |row: Row<'_>| row.filled().all(|(_, cell)| is_figure(cell));
    let is_title = |row: Row<'_>| row.filled().count() * 2 <= width;
    let at = rows
        .iter()
        .position(|row| !is_counts(*row) && !is_title(*row))?;
    let counts = rows[..at].iter().filter(|row| is_counts(**row)).count();
    let names = rows[at];
    let is_over_figures = names.filled().any(|(col, _)| is_figure(last.get(col)));
    (at > 0 && counts <= MOST_ROWS_OF_COUNTS && are_names(names) && is_over_figures).then_some(at)
}

/// Whether a row holds programmer's names, each once, that are not types.
fn are_names(row: Row<'_>) -> bool {
    let mut seen = HashSet::new();
    let mut cells = row.filled().map(|(_, cell)| cell);
    cells.all(|cell| is_column_name(cell) && seen.insert(cell.shown())) && !is_plainly_types(row)
}

/// How many columns a row spans, up to its last filled one.
fn width_of(row: Row<'_>) -> usize {
    let last = row.filled().next_back();
    last.map_or(0, |(col, _)| usize::from(col.0) + 1)
}

/// The median width of the rows that are no comments.
fn usual_width(rows: &[Row<'_>]) -> usize {
    let live = rows.iter().filter(|row| !is_comment_line(**row));
    let mut widths: Vec<usize> = live.map(|row| width_of(*row)).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}
