//! Finds the cells that the headers of a schema name.

use std::cmp::Reverse;

use crate::set::Sheet;
use crate::text::{folded, is_identifier, is_type_name};

/// How far down a sheet its headers are looked for.
const SEARCHED_ROWS: usize = 20;

/// The row that holds most of these headers. A row of descriptions may repeat some, so of two such
/// rows it is the one with more names.
pub fn row_of(sheet: &Sheet, headers: &[&str]) -> Option<usize> {
    let best = (0..SEARCHED_ROWS).max_by_key(|&row| {
        let is_name = |text: &&str| is_identifier(text) && !is_type_name(text);
        let names = sheet.texts(row).filter(is_name).count();
        (count_in(sheet, row, headers), names, Reverse(row))
    })?;
    (count_in(sheet, best, headers) > 0).then_some(best)
}

fn count_in(sheet: &Sheet, row: usize, headers: &[&str]) -> usize {
    let is_there = |header: &&&str| !columns_of(sheet, row, header).is_empty();
    headers.iter().filter(is_there).count()
}

/// The one column with this header, or all of them if it has a `{}`.
pub fn columns_of(sheet: &Sheet, row: usize, header: &str) -> Vec<usize> {
    if let Some((before, after)) = header.split_once("{}") {
        let cells = sheet.texts(row).enumerate();
        let spread = cells.filter(|(_, text)| is_spread(text, before, after));
        return spread.map(|(column, _)| column).collect();
    }
    let exact = sheet.texts(row).position(|text| text == header);
    let loose = || sheet.texts(row).position(|text| is_alike(text, header));
    exact.or_else(loose).into_iter().collect()
}

fn is_alike(text: &str, header: &str) -> bool {
    // Luban writes options after a name, as in `items#sep=,`.
    let name = folded(text.split(['#', '&']).next().unwrap_or(text));
    !name.is_empty() && name == folded(header)
}

fn is_spread(text: &str, before: &str, after: &str) -> bool {
    let rest = text.strip_prefix(before);
    let middle = rest.and_then(|rest| rest.strip_suffix(after));
    middle.is_some_and(|middle| middle.parse::<u32>().is_ok())
}
