//! Whether a column's cells hold lists or maps, and with which separator.

use std::collections::HashSet;

use super::evidence::ColumnEvidence;
use super::profile::ValueProfile;
use super::scalar::number_type;
use crate::infer::hypothesis::{DEFAULT_SEPARATOR, InferredScalar, InferredShape, split_list};
use crate::notation::list;
use crate::notation::number::Mark;
use crate::sheet::Cell;
use crate::structure::EMPTY_MARKERS;

/// In the order in which they are tried. The comma is last, because it has the most other uses.
const SEPARATORS: [&str; 4] = ["|", ";", "&", DEFAULT_SEPARATOR];

/// The endings of a header that speaks of several things.
const PLURAL_ENDINGS: [&str; 3] = ["s", "list", "목록"];

/// A separator is tried only if it is in one of this many first cells. That spares splitting every
/// column of text four times, and knowingly misses a column whose first list comes later.
const CELLS_SEARCHED_FOR_A_SEPARATOR: usize = 2000;

/// An element with more characters than this is a part of a sentence.
const LONGEST_ELEMENT: usize = 40;
/// An element with one of these is a part of JSON or of a nested list.
const NESTING_SIGNS: [char; 3] = ['[', '{', '"'];

/// With nothing else to go by, at least one cell in this many must have several elements.
const CELLS_TO_A_LONG_LIST: usize = 5;

pub(super) struct InferredCollection {
    pub(super) shape: InferredShape,
    /// The type of a list's elements or of a map's keys.
    pub(super) element: InferredScalar,
}

/// `None` unless the cells plainly are lists or maps.
pub(super) fn infer(column: &ColumnEvidence<'_>) -> Option<InferredCollection> {
    let profile = column.profile;
    let is_all_numbers = column.numbers() == profile.filled();
    if (is_all_numbers && !column.stated.is_list) || profile.dates + profile.times > 0 {
        return None;
    }
    SEPARATORS
        .into_iter()
        .filter(|separator| column.stated.is_list || occurs_early(column, separator))
        .find_map(|separator| SplitEvidence::gather(column, separator)?.collection(column))
}

fn occurs_early(column: &ColumnEvidence<'_>, separator: &str) -> bool {
    column
        .filled_cells()
        .take(CELLS_SEARCHED_FOR_A_SEPARATOR)
        .any(|cell| matches!(cell, Cell::Text(text) if text.contains(separator)))
}

/// What comes of splitting a column's cells at one separator.
#[derive(Default)]
struct SplitEvidence<'a> {
    separator: &'static str,
    cells: usize,
    /// How many of the cells have more than one element.
    long_lists: usize,
    elements: ValueProfile,
    /// Whether some element is not of the form `name:amount`.
    has_unpaired: bool,
    /// What follows the colon in each element.
    amounts: ValueProfile,
    /// Whether a name recurs or has an underscore, as the clauses of sentences do not.
    has_identifiers: bool,
    /// The names that were seen until that was known.
    names: HashSet<&'a str>,
}

impl<'a> SplitEvidence<'a> {
    /// `None` as soon as a cell shows that this is not the separator.
    fn gather(column: &ColumnEvidence<'a>, separator: &'static str) -> Option<Self> {
        let mut evidence = Self {
            separator,
            ..Self::default()
        };
        for cell in column.filled_cells() {
            evidence.cells += 1;
            let Cell::Text(text) = cell else {
                evidence.has_unpaired = true;
                evidence.elements.add(cell);
                continue;
            };
            let elements = split_list(text, separator)?;
            evidence.long_lists += usize::from(elements.len() > 1);
            for element in elements {
                evidence.add_element(column, element)?;
            }
        }
        Some(evidence)
    }

    /// `None` if no list would have such an element.
    fn add_element(&mut self, column: &ColumnEvidence<'_>, element: &'a str) -> Option<()> {
        let pair = list::pair(element);
        let (name, amount) = pair.unwrap_or((element, ""));
        if !may_be_element(column, name) {
            return None;
        }
        self.has_unpaired |= pair.is_none();
        if !self.has_identifiers {
            self.has_identifiers = name.contains('_') || !self.names.insert(name);
        }
        self.amounts.add(Cell::typed(amount));
        self.elements.add(Cell::Text(element));
        Some(())
    }

    fn collection(&self, column: &ColumnEvidence<'_>) -> Option<InferredCollection> {
        if !self.is_convincing(column) {
            return None;
        }
        if self.cells > 0 && !self.has_unpaired {
            return self.map();
        }
        let stated = column.stated.scalar;
        let element = if is_numeric(&self.elements) && stated != Some(InferredScalar::Text) {
            number_type(&self.elements, Mark::Point, stated)
        } else {
            InferredScalar::Text
        };
        let separator = self.separator;
        let shape = InferredShape::List { separator };
        Some(InferredCollection { shape, element })
    }

    fn map(&self) -> Option<InferredCollection> {
        if !self.splits_at_commas() || !is_numeric(&self.amounts) {
            return None;
        }
        let amount = number_type(&self.amounts, Mark::Point, None);
        Some(InferredCollection {
            shape: InferredShape::Map { amount },
            element: InferredScalar::Text,
        })
    }

    fn is_convincing(&self, column: &ColumnEvidence<'_>) -> bool {
        if column.stated.is_list {
            // Where no cell has several elements, any separator will do, so the default is taken.
            return self.long_lists > 0 || self.splits_at_commas();
        }
        if self.long_lists == 0 || self.splits_numbers_apart() {
            return false;
        }
        is_numeric(&self.elements)
            || self.is_a_habit()
            || is_plural(column.header)
            || !self.has_unpaired
    }

    /// Whether the elements are pieces of numbers, as the `000` of `1,000` is.
    fn splits_numbers_apart(&self) -> bool {
        self.splits_at_commas() && self.elements.codes > 0 && self.elements.words == 0
    }

    /// Whether many cells are lists. Sentences have commas too, so those need names between them.
    fn is_a_habit(&self) -> bool {
        self.long_lists > 1
            && self.long_lists * CELLS_TO_A_LONG_LIST >= self.cells
            && (self.has_identifiers || !self.splits_at_commas())
    }

    fn splits_at_commas(&self) -> bool {
        self.separator == DEFAULT_SEPARATOR
    }
}

fn may_be_element(column: &ColumnEvidence<'_>, name: &str) -> bool {
    !name.is_empty()
        && name.chars().count() <= LONGEST_ELEMENT
        && !name.contains(NESTING_SIGNS)
        && (column.stated.is_list || !name.contains(' '))
        && !EMPTY_MARKERS.contains(&name)
}

/// Whether every value is a number with no comma in it.
fn is_numeric(profile: &ValueProfile) -> bool {
    profile.numbers() == profile.filled()
        && profile.commas + profile.unsure_commas + profile.empty == 0
        && profile.nulls.is_empty()
}

fn is_plural(header: &str) -> bool {
    let header = header.to_lowercase();
    PLURAL_ENDINGS.iter().any(|ending| header.ends_with(ending))
}
