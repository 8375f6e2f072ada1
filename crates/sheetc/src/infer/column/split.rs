//! What comes of splitting a column's cells at one separator.

use std::collections::HashSet;

use super::evidence::ColumnEvidence;
use super::profile::ValueProfile;
use super::prose::is_sentence;
use super::separators::is_weak;
use super::slips::slips_allowed;
use super::stray_kind::is_range;
use crate::infer::hypothesis::{DEFAULT_SEPARATOR, split_list};
use crate::notation::{list, number};
use crate::sheet::Cell;
use crate::structure::EMPTY_MARKERS;

/// An element with one of these is a part of JSON, of a nested list or of markup.
const NESTING_SIGNS: [char; 5] = ['[', '{', '"', '<', '>'];
/// The names of this many cells are enough to tell whether they recur.
const CELLS_WITH_NAMES_KEPT: usize = 500;
/// Two numbers of the same length, with at least this many digits, are ids and not one decimal.
const SHORTEST_ID: usize = 4;

#[derive(Default)]
pub(super) struct SplitEvidence<'a> {
    pub(super) separator: &'static str,
    pub(super) cells: usize,
    /// How many cells no list would be written as.
    pub(super) misfits: usize,
    /// How many cells have more than one element.
    pub(super) long_lists: usize,
    /// How many of those could also be one number, as `3,5` could.
    pub(super) like_numbers: usize,
    pub(super) most_elements: usize,
    /// How many cells are in square brackets or braces.
    pub(super) bracketed: usize,
    /// Whether some cell is in braces or parentheses, which only numbers and maps can stand in.
    pub(super) has_other_brackets: bool,
    /// Whether some element is a range, which is a notation and no slip in a number.
    pub(super) has_range: bool,
    /// How many cells end in the separator.
    pub(super) trailing_separators: usize,
    pub(super) elements: ValueProfile,
    /// How many cells have an element that is not of the form `name:amount`.
    pub(super) unpaired: usize,
    /// What stands before and after the colon, in the elements that have one.
    pub(super) keys: ValueProfile,
    pub(super) amounts: ValueProfile,
    pub(super) has_repeated_key: bool,
    /// How many cells have a name of several words.
    pub(super) spaced: usize,
    /// How many elements are names with neither an underscore nor a digit.
    bare_words: usize,
    /// Whether some element starts with a letter.
    pub(super) has_names: bool,
    /// Whether a name recurs or has an underscore, as the clauses of sentences do not.
    pub(super) has_identifiers: bool,
    first_names: HashSet<&'a str>,
    later_names: HashSet<&'a str>,
}

impl<'a> SplitEvidence<'a> {
    /// `None` as soon as too many cells show that this is not the separator.
    pub(super) fn gather(column: &ColumnEvidence<'a>, separator: &'static str) -> Option<Self> {
        let mut evidence = Self {
            separator,
            ..Self::default()
        };
        let allowed = slips_allowed(column.profile.filled());
        for cell in column.filled_cells() {
            evidence.add_cell(cell);
            if evidence.misfits > allowed || evidence.shows_no_list_early(column) {
                return None;
            }
        }
        Some(evidence)
    }

    /// Whether a name is first in one cell and later in another, which the steps of a path are not.
    fn has_names_in_any_place(&self) -> bool {
        self.first_names.intersection(&self.later_names).count() > 1
    }

    pub(super) fn has_trailing_separator(&self) -> bool {
        self.trailing_separators > 0
    }

    pub(super) fn splits_at_commas(&self) -> bool {
        self.separator == DEFAULT_SEPARATOR
    }

    /// `Fire/Ice` is a list and `icons/fire` a path. `iron_ore oak_log` is a list and `Iron Ore` a
    /// name. Once the kept names are in, no later cell can make this true.
    pub(super) fn has_names_despite_weak_sign(&self, column: &ColumnEvidence<'_>) -> bool {
        let is_named = column.stated.is_list || column.hint.is_plural();
        let has_shown_names = match self.separator {
            "/" => self.has_names_in_any_place() && self.spaced == 0,
            " " => is_named && (self.bare_words == 0 || self.has_names_in_any_place()),
            _ => false,
        };
        let is_all_names = self.elements.numbers() + self.elements.codes == 0;
        has_shown_names && is_all_names && !column.hint.names_prose()
    }

    /// Spares splitting the whole of a long column of names or paths.
    fn shows_no_list_early(&self, column: &ColumnEvidence<'_>) -> bool {
        self.cells == CELLS_WITH_NAMES_KEPT
            && is_weak(self.separator)
            && (self.is_like_phrases(column) || self.rules_out_every_shape(column))
    }

    fn is_like_phrases(&self, column: &ColumnEvidence<'_>) -> bool {
        self.bare_words > self.cells / 2
            && !(column.hint.is_plural() || self.has_names_in_any_place())
    }

    /// Whether the cells so far are no maps, no lists of numbers and no lists of names.
    fn rules_out_every_shape(&self, column: &ColumnEvidence<'_>) -> bool {
        let allowed = slips_allowed(self.cells);
        self.unpaired > allowed
            && self.elements.words > allowed
            && !self.has_names_despite_weak_sign(column)
    }

    fn add_cell(&mut self, cell: Cell<'a>) {
        self.cells += 1;
        let Cell::Text(text) = cell else {
            self.unpaired += 1;
            self.elements.add(cell);
            return;
        };
        let text = text.trim();
        let elements = split_list(text, self.separator);
        match elements {
            Some(elements) if elements.iter().all(|element| may_be_element(element)) => {
                self.add_list(text, &elements);
            }
            _ => self.misfits += 1,
        }
    }

    fn add_list(&mut self, text: &'a str, elements: &[&'a str]) {
        if list::unwrapped(text).is_some() {
            self.bracketed += usize::from(!text.starts_with('('));
            self.has_other_brackets |= !text.starts_with('[');
        }
        self.trailing_separators += usize::from(text.ends_with(self.separator));
        self.most_elements = self.most_elements.max(elements.len());
        if elements.len() > 1 {
            self.long_lists += 1;
            self.like_numbers += usize::from(is_like_one_number(text, elements));
        }
        let mut keys = Vec::new();
        let mut is_spaced = false;
        for (place, element) in elements.iter().enumerate() {
            self.elements.add(Cell::Text(element));
            self.has_range |= is_range(element);
            let mut name = *element;
            if let Some((key, amount)) = list::pair(element) {
                name = key.trim_matches('"');
                self.keys.add(Cell::typed(name));
                self.amounts.add(Cell::typed(amount));
                keys.push(name);
            }
            is_spaced |= name.contains(' ');
            self.add_name(name, place);
        }
        self.spaced += usize::from(is_spaced);
        self.unpaired += usize::from(keys.len() < elements.len());
        keys.sort_unstable();
        self.has_repeated_key |= keys.windows(2).any(|pair| pair[0] == pair[1]);
    }

    fn add_name(&mut self, name: &'a str, place: usize) {
        let is_bare = !name.contains(|c: char| c == '_' || c.is_ascii_digit());
        self.has_names |= name.starts_with(char::is_alphabetic);
        self.bare_words += usize::from(is_bare);
        if self.cells > CELLS_WITH_NAMES_KEPT {
            return;
        }
        let recurs = self.first_names.contains(name) || self.later_names.contains(name);
        self.has_identifiers |= recurs || name.contains('_');
        if place == 0 {
            self.first_names.insert(name);
        } else {
            self.later_names.insert(name);
        }
    }
}

fn may_be_element(element: &str) -> bool {
    let (name, amount) = match list::pair(element) {
        Some((key, amount)) => (key.trim_matches('"'), amount),
        None => (element, ""),
    };
    !name.is_empty()
        && !name.contains(NESTING_SIGNS)
        && !amount.contains(NESTING_SIGNS)
        && !is_sentence(name)
        && !is_sentence(amount)
        && !EMPTY_MARKERS.contains(&name)
}

fn is_like_one_number(text: &str, elements: &[&str]) -> bool {
    let length = elements[0].len();
    let are_ids = length >= SHORTEST_ID && elements.iter().all(|other| other.len() == length);
    !are_ids && number::parse(text).is_some()
}
