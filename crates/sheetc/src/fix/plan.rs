//! The text that each cell of a file is to hold, once its replacements are made.

use std::cmp::Reverse;
use std::ops::Range;

use super::cell_parts::parts_to_replace;
use super::change::{CellFix, Declined};
use super::replacement::{FileReplacements, Replacement};
use crate::diagnostic::{FileName, Location};
use crate::edit::{CellEdits, NewContent, SheetFile};
use crate::sheet::Cell;

#[derive(Default)]
pub(super) struct FixPlan {
    pub(super) edits: CellEdits,
    /// The replacements whose place in their cell is in doubt.
    pub(super) declined: Vec<CellFix>,
}

/// A range of a cell's text, and what is to stand there.
struct PartEdit<'a> {
    range: Range<usize>,
    new: &'a str,
}

impl FixPlan {
    pub(super) fn new(
        file: &FileName,
        saved: &SheetFile<'_>,
        replacements: &FileReplacements<'_>,
    ) -> Self {
        let mut plan = Self::default();
        for (place, replacements) in &replacements.cells {
            let cell = saved.cell(place);
            // A cell under a merge only repeats the merge's first, which has its own finding.
            if cell == Cell::Empty {
                continue;
            }
            let old = cell.shown();
            let parts = plan.choose_parts(&old, replacements, &place.in_file(file));
            let new = with_parts_replaced(&old, parts);
            if new != old {
                plan.edits
                    .insert(place.clone(), content_for(cell, replacements, new));
            }
        }
        plan
    }

    fn choose_parts<'a>(
        &mut self,
        cell: &str,
        replacements: &[Replacement<'a>],
        location: &Location,
    ) -> Vec<PartEdit<'a>> {
        let mut chosen: Vec<PartEdit<'a>> = Vec::new();
        for (at, replacement) in replacements.iter().enumerate() {
            let earlier = &replacements[..at];
            if earlier.iter().any(|other| other.old == replacement.old) {
                continue;
            }
            let Some(ranges) = parts_to_replace(replacement, cell, replacements) else {
                self.decline(replacement, location);
                continue;
            };
            // A part that two findings blame gets its second fix in the next round.
            let is_taken = |range| chosen.iter().any(|part| overlap(&part.range, range));
            if !ranges.iter().any(is_taken) {
                let new = replacement.new;
                chosen.extend(ranges.into_iter().map(|range| PartEdit { range, new }));
            }
        }
        chosen
    }

    fn decline(&mut self, replacement: &Replacement<'_>, location: &Location) {
        self.declined.push(CellFix {
            at: location.clone(),
            old: replacement.old.to_owned(),
            new: replacement.new.to_owned(),
            declined: Some(Declined::UnclearPart),
        });
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

fn with_parts_replaced(cell: &str, mut parts: Vec<PartEdit<'_>>) -> String {
    // Going from the end leaves the ranges that are still to come where they were.
    parts.sort_by_key(|part| Reverse(part.range.start));
    let mut text = cell.to_owned();
    for part in parts {
        text.replace_range(part.range, part.new);
    }
    text
}

/// The new text is a number if the cell was one, or if every column that reads it holds numbers.
fn content_for(cell: Cell<'_>, replacements: &[Replacement<'_>], text: String) -> NewContent {
    let is_numeric = matches!(cell, Cell::Number(..)) || replacements.iter().all(is_for_number);
    if is_numeric {
        NewContent::number_if_exact(text)
    } else {
        NewContent::text(text)
    }
}

fn is_for_number(replacement: &Replacement<'_>) -> bool {
    let field = replacement.field();
    field.is_some_and(|field| field.ty.written().is_number())
}
