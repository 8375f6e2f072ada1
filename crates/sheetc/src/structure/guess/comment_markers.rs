//! Which of the usual markers make comments in a sheet.

use super::cell_kind::is_identifier;
use crate::sheet::{Cell, Row};
use crate::structure::comments::marker_of;
use crate::structure::type_row::is_figure;

const USUAL_MARKERS: &[&str] = &["//", "##", "#", "_", "--", ";", "*", "※"];

/// No value starts with these.
const SURE_MARKERS: [&str; 2] = ["//", "##"];

/// These are markers however many rows they start, unless those cells are colours or mere dashes.
const LIKELY_MARKERS: [&str; 4] = ["#", "--", ";", "※"];

/// How many digits follow the `#` of a colour.
const COLOUR_LENGTHS: [usize; 3] = [3, 6, 8];

/// What Unreal writes over the names of a data table's rows.
const UNREAL_CORNER: &str = "---";

/// How many unmarked rows are compared with the marked ones.
const SAMPLED_ROWS: usize = 200;

/// The usual marker with which a row starts, whether or not it is a comment.
pub(super) fn usual_marker(row: Row<'_>) -> Option<&'static str> {
    let (_, Cell::Text(first)) = row.first_filled()? else {
        return None;
    };
    // Nearly every row starts with a letter or a digit, which no marker does.
    if first.starts_with(|c: char| c.is_ascii_alphanumeric()) || has_unreal_corner(row) {
        return None;
    }
    marker_of(row, USUAL_MARKERS)
}

/// Whether a row starts with a marker that needs no other row to bear it out.
pub(super) fn is_comment_line(row: Row<'_>) -> bool {
    let is_plain = |marker| SURE_MARKERS.contains(&marker) || LIKELY_MARKERS.contains(&marker);
    usual_marker(row).is_some_and(is_plain) && !starts_with_a_value(row)
}

/// Whether a row is Unreal's headers, which only seem to start with a marker.
pub(super) fn has_unreal_corner(row: Row<'_>) -> bool {
    let mut cells = row.filled().map(|(_, cell)| cell);
    cells.next() == Some(Cell::Text(UNREAL_CORNER)) && cells.next().is_some_and(is_identifier)
}

/// The markers that start rows which are unlike the others.
pub(super) fn guess<'a>(rows: impl Iterator<Item = Row<'a>> + Clone) -> Vec<&'static str> {
    let unmarked = rows.clone().filter(|row| usual_marker(*row).is_none());
    let unmarked: Vec<Row<'_>> = unmarked.take(SAMPLED_ROWS).collect();
    let marked: Vec<(&str, Row<'_>)> = rows
        .filter_map(|row| Some((usual_marker(row)?, row)))
        .collect();

    let mut markers = Vec::new();
    for &marker in USUAL_MARKERS {
        let own = marked.iter().filter(|(own, _)| *own == marker);
        let own: Vec<Row<'_>> = own.map(|(_, row)| *row).collect();
        let is_sure = SURE_MARKERS.contains(&marker);
        if own.is_empty() || (unmarked.is_empty() && !is_sure) {
            continue;
        }
        let is_likely =
            LIKELY_MARKERS.contains(&marker) && !own.iter().all(|row| starts_with_a_value(*row));
        if is_sure
            || is_likely
            || stands_among_figures(own[0], &unmarked)
            || are_shorter(&own, &unmarked)
        {
            markers.push(marker);
        }
    }
    markers
}

/// Whether a row's first cell is a colour such as `#ff8800`, or dashes that stand for nothing.
fn starts_with_a_value(row: Row<'_>) -> bool {
    let Some((_, cell)) = row.filled().next() else {
        return false;
    };
    let text = cell.shown();
    let is_colour = text.trim().strip_prefix('#').is_some_and(|digits| {
        COLOUR_LENGTHS.contains(&digits.len()) && digits.chars().all(|c| c.is_ascii_hexdigit())
    });
    is_colour || text.trim().chars().all(|c| c == '-')
}

/// Whether a row's marker is in a column in which most rows have a figure.
fn stands_among_figures(marked: Row<'_>, unmarked: &[Row<'_>]) -> bool {
    let Some((col, _)) = marked.filled().next() else {
        return false;
    };
    let figures = unmarked.iter().filter(|row| is_figure(row.get(col)));
    figures.count() * 2 > unmarked.len()
}

/// Whether every marked row has fewer cells than any other.
fn are_shorter(marked: &[Row<'_>], unmarked: &[Row<'_>]) -> bool {
    let width = |row: &Row<'_>| row.filled().count();
    marked.iter().map(width).max() < unmarked.iter().map(width).min()
}
