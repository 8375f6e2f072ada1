//! Headers that repeat in step, as in `item, count, item, count`, and so stand over a list.

use std::collections::HashMap;

use super::words::HeaderStem;
use crate::diagnostic::Col;
use crate::sheet::Row;
use crate::structure::{HeaderCell, Outline};

/// One header twice may well be a mistake. From this many times on, it is meant.
const FEWEST_SURE_REPEATS: usize = 3;
/// So many rows are enough to tell how two columns are filled.
const SAMPLED_ROWS: usize = 500;

/// The columns under each header that repeats in step, by its name. Any other repeat is a mistake.
pub(super) fn repeated_in_step(outline: &Outline) -> HashMap<&str, Vec<Col>> {
    let headers = &outline.headers.roots;
    let mut places: HashMap<&str, Vec<usize>> = HashMap::new();
    for (place, header) in headers.iter().enumerate() {
        places.entry(&header.name).or_default().push(place);
    }
    let mut repeated = HashMap::new();
    // A table's first column is its key, and never a part of a list.
    let mut start = 1;
    while start < headers.len() {
        let Some(group) = group_at(start, headers, &places) else {
            start += 1;
            continue;
        };
        let cols_of = |header: &HeaderCell| -> Vec<Col> {
            let own = places[header.name.as_str()].iter();
            own.map(|place| headers[*place].col()).collect()
        };
        let first_cols = cols_of(&group[0]);
        if group.len() > 1 || is_meant(&group[0], &first_cols, outline) {
            let names = group.iter().map(|header| header.name.as_str());
            repeated.extend(names.zip(group.iter().map(cols_of)));
        }
        start += group.len() * first_cols.len();
    }
    repeated
}

/// The headers from `start` on that come again right after themselves, and nowhere else.
fn group_at<'a>(
    start: usize,
    headers: &'a [HeaderCell],
    places: &HashMap<&str, Vec<usize>>,
) -> Option<&'a [HeaderCell]> {
    let own = &places[headers[start].name.as_str()];
    let width = own.get(1)?.checked_sub(start)?;
    let group = &headers[start..start + width];
    let is_in_step = |(offset, header): (usize, &HeaderCell)| {
        let expected = (0..own.len()).map(|round| start + offset + round * width);
        let found = &places[header.name.as_str()];
        expected.eq(found.iter().copied()) && found.iter().all(|at| is_plain(&headers[*at]))
    };
    (width > 0 && group.iter().enumerate().all(is_in_step)).then_some(group)
}

fn is_plain(header: &HeaderCell) -> bool {
    !header.is_band() && !header.spans_columns() && !header.name.contains('.')
}

/// Whether one header stands side by side on purpose.
fn is_meant(header: &HeaderCell, cols: &[Col], outline: &Outline) -> bool {
    let stem = HeaderStem::of(&header.name);
    let holds_ids = stem.is_id && !stem.words.is_empty();
    cols.len() >= FEWEST_SURE_REPEATS || holds_ids || is_filled_from_the_left(cols, outline)
}

/// Whether some rows fill both columns and some only the first, as lists of different lengths do.
fn is_filled_from_the_left(cols: &[Col], outline: &Outline) -> bool {
    let below = outline
        .grid
        .rows()
        .filter(|row| row.at > outline.headers.rows.last);
    let rows: Vec<Row<'_>> = below.take(SAMPLED_ROWS).collect();
    let has_row = |fills: [bool; 2]| {
        let fills_so = |row: &Row<'_>| {
            let filled = cols.iter().map(|col| !row.get(*col).is_blank());
            filled.eq(fills)
        };
        rows.iter().any(fills_so)
    };
    has_row([true, true]) && has_row([true, false]) && !has_row([false, true])
}
