//! Spares the references that may be right, because a key of their table could not be read.
//!
//! That key has a finding of its own. Each such key can account for the references that look like
//! its cell, or for one that has no better explanation. With no project file, a row with no key may be
//! only noted, so it accounts for no number but one that would fit between its neighbours.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::clues::{Clues, DistinctKeys};
use crate::load::{LoadedCatalog, RowId};
use crate::schema::{FieldId, LookupColumns};
use crate::suggest::closest;

/// Every missing key is compared with these cells, so their number must be small.
const MOST_CELLS_COMPARED: usize = 100;

pub(super) struct UnreadableKeys<'a> {
    /// What the cells of those keys show.
    cells: Vec<Cow<'a, str>>,
    /// Whether a key has no cell, because its column is missing. It may then be anything.
    lacks_column: bool,
    /// The numbers that some of those keys may be. The others may be any.
    gaps: Vec<RangeInclusive<i64>>,
}

impl<'a> UnreadableKeys<'a> {
    pub(super) fn of(catalog: &'a LoadedCatalog, destinations: &[LookupColumns]) -> Self {
        let mut keys = Self {
            cells: Vec::new(),
            lacks_column: false,
            gaps: Vec::new(),
        };
        for lookup in destinations {
            for row in &catalog.index(lookup).unreadable {
                if catalog.schema.inferred && keys.gaps.len() < MOST_CELLS_COMPARED {
                    keys.gaps.extend(gap_at(catalog, *row, lookup.columns[0]));
                }
                match first_cell(catalog, *row, lookup.columns[0]) {
                    Some(cell) => keys.cells.push(cell),
                    None => keys.lacks_column = true,
                }
            }
        }
        keys
    }

    /// For each missing key, which comes with its clues, whether it may be one of these.
    pub(super) fn may_be(&self, missing: &DistinctKeys<'_>, clues: &[Clues]) -> Vec<bool> {
        let unexplained = clues.iter().filter(|clues| clues.is_empty()).count();
        let explains_the_rest = unexplained <= self.cells.len();
        missing
            .keys()
            .zip(clues)
            .map(|(key, clues)| {
                self.lacks_column
                    || (explains_the_rest && clues.is_empty() && self.have_room_for(key))
                    || self.look_like(key)
            })
            .collect()
    }

    fn have_room_for(&self, key: &str) -> bool {
        let Ok(number) = key.parse() else {
            return true;
        };
        self.gaps.len() < self.cells.len() || self.gaps.iter().any(|gap| gap.contains(&number))
    }

    fn look_like(&self, key: &str) -> bool {
        let cells = self.cells.iter().take(MOST_CELLS_COMPARED);
        !self.cells.is_empty() && closest(key, cells.map(|cell| &**cell)).is_some()
    }
}

/// The numbers that would fit a row whose key is blank, by the keys above and below it.
fn gap_at(catalog: &LoadedCatalog, row: RowId, column: FieldId) -> Option<RangeInclusive<i64>> {
    if !first_cell(catalog, row, column)?.trim().is_empty() {
        return None;
    }
    let key_at = |offset| -> Option<i64> {
        let at = row.at.checked_add_signed(offset)?;
        let cell = first_cell(catalog, RowId { at, ..row }, column)?;
        cell.trim().parse().ok()
    };
    let neighbours = [key_at(-1), key_at(1)].into_iter().flatten();
    let least = neighbours.clone().min()?;
    let greatest = neighbours.max()?;
    Some(least.saturating_sub(1)..=greatest.saturating_add(1))
}

fn first_cell(catalog: &LoadedCatalog, row: RowId, column: FieldId) -> Option<Cow<'_, str>> {
    let (part, cells) = catalog.data(row.table).row(row.at)?;
    Some(cells.get(*part.cols(column).first()?).shown())
}
