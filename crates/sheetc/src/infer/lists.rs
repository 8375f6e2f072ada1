//! Whether a column's cells hold lists or maps, and with which separator.

use super::column::{Column, Shape};
use super::profile::Profile;
use super::sheet_table::SheetTable;
use crate::notation::list::{self, Nesting};
use crate::notation::number::Mark;
use crate::sheet::Cell;
use crate::structure::EMPTY_MARKERS;

pub(super) fn pieces<'a>(text: &'a str, separator: &str) -> Option<Vec<&'a str>> {
    let text = text.trim();
    list::split(
        list::unwrapped(text)
            .filter(|_| text.starts_with('['))
            .unwrap_or(text),
        Some(separator),
        Nesting::Flat,
    )
    .ok()
}

/// Makes the column a list or a map if its cells plainly are.
pub(super) fn as_list(
    frame: &SheetTable,
    column: &mut Column,
    is_declared: bool,
    declared: Option<&'static str>,
) -> bool {
    let cells = || {
        frame
            .data()
            .flat_map(|row| column.cols.iter().map(move |col| row.get(*col)))
            .filter(|cell| !column.is_vacant(*cell))
    };
    let is_plural = ["s", "list", "목록"]
        .iter()
        .any(|end| column.header.to_lowercase().ends_with(end));
    let read = |separator: &'static str| {
        let (mut elements, mut values) = (Profile::default(), Profile::default());
        // How many cells have several elements, how many there are, and whether all hold `name:value`.
        let (mut several, mut count, mut pairs) = (0, 0, true);
        if !is_declared
            && !cells()
                .take(2000)
                .any(|cell| matches!(cell, Cell::Text(text) if text.contains(separator)))
        {
            return None;
        }
        // Names recur from cell to cell; the clauses of sentences do not.
        let (mut seen, mut repeats) = (std::collections::HashSet::new(), false);
        for cell in cells() {
            let Cell::Text(text) = cell else {
                (pairs, count) = (false, count + 1);
                elements.add(cell);
                continue;
            };
            let parts = pieces(text, separator)?;
            (several, count) = (several + usize::from(parts.len() > 1), count + 1);
            for part in parts {
                let pair = list::pair(part);
                let name = pair.map_or(part, |(name, _)| name);
                if name.is_empty()
                    || name.chars().count() > 40
                    || name.contains(['[', '{', '"'])
                    || (name.contains(' ') && !is_declared)
                    || EMPTY_MARKERS.contains(&name)
                {
                    return None;
                }
                pairs &= pair.is_some();
                repeats = repeats || name.contains('_') || !seen.insert(name);
                values.add(Cell::typed(pair.unwrap_or_default().1));
                elements.add(Cell::Text(part));
            }
        }
        let is_numeric = |profile: &Profile| {
            profile.numbers() == profile.filled()
                && profile.commas + profile.unsure_commas + profile.empty == 0
                && profile.nulls.is_empty()
        };
        let plain = several > 0
            && (is_numeric(&elements)
                || (several > 1 && several * 5 >= count && (separator != "," || repeats))
                || is_plural
                || pairs);
        match () {
            () if separator == ","
                && elements.padded > 0
                && elements.words == 0
                && !is_declared =>
            {
                None
            }
            () if !plain && !(is_declared && (several > 0 || separator == ",")) => None,
            () if pairs && count > 0 => (separator == "," && is_numeric(&values))
                .then(|| (Shape::Map(values.number_type(Mark::Point, None)), "String")),
            () if is_numeric(&elements) && declared != Some("String") => Some((
                Shape::List(separator),
                elements.number_type(Mark::Point, declared.filter(|ty| *ty != "bool")),
            )),
            () => Some((Shape::List(separator), "String")),
        }
    };
    let Some((shape, ty)) = ["|", ";", "&", ","].into_iter().find_map(read) else {
        return false;
    };
    (column.shape, column.ty, column.optional) = (shape, ty.to_owned(), false);
    true
}
