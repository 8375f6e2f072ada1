//! The rough kind of a value, which is enough to tell whether two columns are alike.

use crate::notation::number;
use crate::sheet::Cell;
use crate::structure::EMPTY_MARKERS;

/// A name with more characters than this is no variant's.
const LONGEST_TAG: usize = 40;

/// With more tags than this, a column holds names of things and not kinds of them.
pub(super) const MOST_TAGS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueKind {
    Number,
    Truth,
    Moment,
    Text,
}

impl ValueKind {
    /// `None` if the cell holds no value.
    pub(super) fn of(cell: Cell<'_>) -> Option<Self> {
        match cell {
            Cell::Number(..) => Some(Self::Number),
            Cell::Bool(_) => Some(Self::Truth),
            Cell::Date(_) | Cell::Time(_) => Some(Self::Moment),
            Cell::Text(text) if !cell.is_blank() => Self::of_text(text.trim()),
            _ => None,
        }
    }

    fn of_text(text: &str) -> Option<Self> {
        if EMPTY_MARKERS.contains(&text) {
            None
        } else if number::parse(text).is_some() {
            Some(Self::Number)
        } else if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") {
            Some(Self::Truth)
        } else {
            Some(Self::Text)
        }
    }

    /// The kind that more than half of the values have, so that a typo does not decide it.
    pub(super) fn of_most<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Option<Self> {
        let kinds: Vec<Self> = cells.filter_map(Self::of).collect();
        let is_most =
            |kind: &Self| kinds.iter().filter(|own| *own == kind).count() * 2 > kinds.len();
        let most = [Self::Number, Self::Truth, Self::Moment]
            .into_iter()
            .find(is_most);
        (!kinds.is_empty()).then(|| most.unwrap_or(Self::Text))
    }
}

/// Whether a text could be the name of a union's variant.
pub(super) fn may_be_tag(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().count() <= LONGEST_TAG
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}
