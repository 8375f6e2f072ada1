//! Slips in references, and in the keys that they refer to.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;

use super::fault::{Fault, FaultKind, Overwrite};
use super::slip::slip;
use crate::schema::Schema;
use crate::set::ColumnId;
use crate::table::{Table, Value};
use crate::text::{is_empty_marker, is_number, pieces, reaches, replaced};

/// The share of a column's ids that must be found, so that one that is not found stands out.
const FOUND_SHARE: f64 = 0.9;

/// The fewest ids that show a column to be a reference when one of them is broken.
const MIN_IDS: usize = 4;

/// An id in a cell that refers to a row.
struct Mention<'a> {
    cell: Value<'a>,
    range: Range<usize>,
}

impl Mention<'_> {
    fn id(&self) -> &str {
        &self.cell.text[self.range.clone()]
    }
}

/// A column of references that is sound enough to plant in.
pub struct Link<'a> {
    column: ColumnId,
    cells: Vec<Value<'a>>,
    mentions: Vec<Mention<'a>>,
    /// The cells that have each key, which is in lower case because some games ignore case.
    keys: BTreeMap<String, Vec<Key<'a>>>,
}

struct Key<'a> {
    column: ColumnId,
    cell: Value<'a>,
}

pub fn links<'a>(tables: &[Table<'a>], schema: &Schema) -> Vec<Link<'a>> {
    let references = schema.references.iter();
    let links = references.map(|(&column, targets)| Link::new(tables, column, targets));
    links.filter(Link::is_sound).collect()
}

fn values_of<'a>(tables: &[Table<'a>], column: ColumnId) -> Vec<Value<'a>> {
    let table = tables.iter().find(|table| table.id == column.sheet);
    table
        .map(|table| table.values(column.index))
        .unwrap_or_default()
}

impl<'a> Link<'a> {
    fn new(tables: &[Table<'a>], column: ColumnId, targets: &BTreeSet<ColumnId>) -> Self {
        let mut keys: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &column in targets {
            for cell in values_of(tables, column) {
                let key = Key { column, cell };
                keys.entry(cell.text.to_lowercase()).or_default().push(key);
            }
        }
        let mut link = Self {
            column,
            cells: values_of(tables, column),
            mentions: Vec::new(),
            keys,
        };
        link.mentions = link.first_pieces(usize::MAX);
        if !link
            .mentions
            .iter()
            .all(|mention| link.has_key(mention.id()))
        {
            // The other pieces may be amounts, as in `iron:2`.
            link.mentions = link.first_pieces(1);
        }
        link
    }

    fn first_pieces(&self, most: usize) -> Vec<Mention<'a>> {
        let mut mentions = Vec::new();
        for &cell in &self.cells {
            let ranges = self.pieces(cell.text).into_iter().take(most);
            mentions.extend(ranges.map(|range| Mention { cell, range }));
        }
        mentions.retain(|mention| !is_empty_marker(mention.id()));
        mentions
    }

    /// A key may itself have punctuation.
    fn pieces(&self, text: &str) -> Vec<Range<usize>> {
        if self.has_key(text) {
            return std::iter::once(0..text.len()).collect();
        }
        pieces(text)
    }

    fn has_key(&self, id: &str) -> bool {
        self.keys.contains_key(&id.to_lowercase())
    }

    fn is_sound(&self) -> bool {
        let found = self
            .mentions
            .iter()
            .filter(|mention| self.has_key(mention.id()))
            .count();
        found >= MIN_IDS && reaches(found, self.mentions.len(), FOUND_SHARE)
    }

    /// A slip of a key that makes no other key and no marker for empty.
    fn slip_of(&self, id: &str, random: &mut Rng) -> Option<String> {
        let slipped = slip(id, random)?;
        // `012` is still 12.
        let is_padded = is_number(id) && slipped.starts_with('0') && !id.starts_with('0');
        let is_broken = !self.has_key(&slipped) && !is_empty_marker(&slipped) && !is_padded;
        (self.has_key(id) && is_broken).then_some(slipped)
    }

    pub fn reference_slip(&self, random: &mut Rng) -> Option<Fault> {
        let mention = random.choice(&self.mentions)?;
        let slipped = self.slip_of(mention.id(), random)?;
        let overwrite = Overwrite {
            column: self.column.index,
            text: replaced(mention.cell.text, mention.range.clone(), &slipped),
        };
        let row = mention.cell.row;
        Some(Fault::in_cell(
            FaultKind::ReferenceSlip,
            self.column.sheet,
            row,
            overwrite,
        ))
    }

    /// A slip in a key that only one row has, and that this column refers to.
    pub fn key_slip(&self, all: &[Link], random: &mut Rng) -> Option<Fault> {
        let id = random.choice(&self.mentions)?.id();
        let [key] = self.keys.get(&id.to_lowercase())?.as_slice() else {
            return None;
        };
        // Other references must remain, or nothing would show what the column refers to.
        let others = self
            .mentions
            .iter()
            .filter(|mention| mention.id() != id)
            .count();
        if others + 1 < MIN_IDS {
            return None;
        }
        let overwrite = Overwrite {
            column: key.column.index,
            text: self.slip_of(key.cell.text, random)?,
        };
        let sheet = key.column.sheet;
        let mut fault = Fault::in_cell(FaultKind::KeySlip, sheet, key.cell.row, overwrite);
        for link in all {
            let places = link
                .rows_that_refer_to(key.column, key.cell.text)
                .into_iter();
            fault
                .witnesses
                .extend(places.map(|row| link.column.at(row)));
        }
        Some(fault)
    }

    pub fn rows_that_refer_to(&self, target: ColumnId, id: &str) -> Vec<usize> {
        let mut holders = self.keys.get(&id.to_lowercase()).into_iter().flatten();
        if !holders.any(|holder| holder.column == target) {
            return Vec::new();
        }
        let cells = self.cells.iter().filter(|cell| {
            let mut pieces = self.pieces(cell.text).into_iter();
            pieces.any(|piece| cell.text[piece].eq_ignore_ascii_case(id))
        });
        cells.map(|cell| cell.row).collect()
    }
}
