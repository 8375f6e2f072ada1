//! A hash of some cells, by which rows and columns are matched.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::sheet::Cell;
use crate::suggest::clean_key;

/// Every whole number below this is exact as a float.
const EXACT_INTEGERS: f64 = 9e15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::merge) struct Token(u64);

impl Token {
    /// That of a blank cell, and of any run of them.
    pub(in crate::merge) const BLANK: Self = Self(0);

    /// A whole number is the same as its digits typed as text, and stray spaces do not count.
    pub(in crate::merge) fn of(cell: Cell<'_>) -> Self {
        match cell {
            _ if cell.is_blank() => Self::BLANK,
            Cell::Text(text) => Self::of_text(&clean_key(text)),
            Cell::Number(number, _) if number.fract() == 0.0 && number.abs() < EXACT_INTEGERS => {
                Self::of_text(itoa::Buffer::new().format(number as i64))
            }
            Cell::Number(number, _) => Self(xxh3_64(&number.to_le_bytes())),
            _ => Self::of_text(&cell.shown()),
        }
    }

    pub(super) fn of_text(text: &str) -> Self {
        Self(xxh3_64(text.as_bytes()))
    }

    pub(super) fn of_position(position: usize) -> Self {
        Self(xxh3_64(&position.to_le_bytes()))
    }

    /// That of some tokens in their order.
    pub(super) fn of_all(tokens: impl IntoIterator<Item = Self>) -> Self {
        let mut hash = 0;
        let mut is_blank = true;
        for token in tokens {
            hash = xxh3_64_with_seed(&token.0.to_le_bytes(), hash);
            is_blank &= token == Self::BLANK;
        }
        if is_blank { Self::BLANK } else { Self(hash) }
    }

    pub(in crate::merge) fn unless_blank(self) -> Option<Self> {
        (self != Self::BLANK).then_some(self)
    }
}
