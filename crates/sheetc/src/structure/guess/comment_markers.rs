//! Which of the usual markers make comments in a sheet.

use crate::sheet::Row;
use crate::structure::comments::marker_of;
use crate::structure::type_row::is_figure;

const USUAL_MARKERS: &[&str] = &["//", "##", "#", "_", "--", ";", "*", "※"];

/// No value starts with these.
const SURE_MARKERS: [&str; 2] = ["//", "##"];

/// `#` also starts colours and tags, so it is a marker only in fewer than one row in this many.
const ROWS_TO_A_HASH_COMMENT: usize = 5;

/// How many unmarked rows are compared with the marked ones.
const SAMPLED_ROWS: usize = 200;

/// The usual marker with which a row starts, whether or not it is a comment.
pub(super) fn usual_marker(row: Row<'_>) -> Option<&'static str> {
    marker_of(row, USUAL_MARKERS)
}

/// The markers that start rows which are unlike the others.
pub(super) fn guess(rows: &[Row<'_>]) -> Vec<&'static str> {
    let unmarked = rows
        .iter()
        .copied()
        .filter(|row| usual_marker(*row).is_none());
    let unmarked: Vec<Row<'_>> = unmarked.take(SAMPLED_ROWS).collect();
    let marked: Vec<(&str, Row<'_>)> = rows
        .iter()
        .filter_map(|row| Some((usual_marker(*row)?, *row)))
        .collect();

    let mut markers = Vec::new();
    for &marker in USUAL_MARKERS {
        let own = marked.iter().filter(|(own, _)| *own == marker);
        let own: Vec<Row<'_>> = own.map(|(_, row)| *row).collect();
        if own.is_empty() || unmarked.is_empty() {
            continue;
        }
        let is_rare_hash = marker == "#" && own.len() * ROWS_TO_A_HASH_COMMENT < rows.len();
        if SURE_MARKERS.contains(&marker)
            || is_rare_hash
            || stands_among_figures(own[0], &unmarked)
            || are_shorter(&own, &unmarked)
        {
            markers.push(marker);
        }
    }
    markers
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
