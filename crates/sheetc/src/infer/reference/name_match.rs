//! How plainly a column's header points at a table.

use super::referring::ReferringColumns;
use super::target::ReferenceTarget;
use crate::infer::words::{HeaderStem, ends_with_any};

/// Words for another row of the same table, as in `parent_id`.
const OWN_TABLE_WORDS: &[&str] = &["parent", "next", "prev", "previous"];

/// Words in the name of a table of translated texts.
const TEXT_TABLE_WORDS: &[&str] = &[
    "string",
    "text",
    "locale",
    "localization",
    "localisation",
    "translation",
    "lang",
    "loc",
];
/// Words for a column that may hold the keys of such a table.
const TEXT_COLUMN_WORDS: &[&str] = &[
    "name",
    "desc",
    "description",
    "title",
    "text",
    "string",
    "tooltip",
    "message",
    "label",
];

/// From the weakest to the plainest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameMatch {
    None,
    /// `material_id` and `MaterialItem`.
    Word,
    /// `category_id` and `item_categories`.
    LastWord,
    /// `held_item_id` and `items`.
    Whole,
}

impl NameMatch {
    pub(super) fn between(referring: &ReferringColumns<'_>, target: &ReferenceTarget<'_>) -> Self {
        let Some(last) = referring.stem.words.last() else {
            return Self::None;
        };
        if ends_with_name(referring.stem, &target.words) {
            Self::Whole
        } else if target.words.last() == Some(last)
            || points_at_own_table(referring, target)
            || (may_hold_text_keys(referring.stem) && holds_texts(target))
        {
            Self::LastWord
        } else if target.words.contains(last) {
            Self::Word
        } else {
            Self::None
        }
    }

    /// How many steps it is above no match.
    pub(super) fn steps(self) -> u8 {
        self as u8
    }
}

fn ends_with_name(stem: &HeaderStem, name: &[String]) -> bool {
    !name.is_empty() && (stem.words.ends_with(name) || is_glued_to_id(stem, name))
}

/// Whether the header is like `itemid`, in which nothing shows where the words part.
fn is_glued_to_id(stem: &HeaderStem, name: &[String]) -> bool {
    let [only] = stem.words.as_slice() else {
        return false;
    };
    let before_id = only.strip_suffix("id");
    !stem.is_id && before_id.is_some_and(|glued| glued == name.concat())
}

fn points_at_own_table(referring: &ReferringColumns<'_>, target: &ReferenceTarget<'_>) -> bool {
    target.place.table == referring.table_position
        && referring.stem.is_id
        && ends_with_any(&referring.stem.words, OWN_TABLE_WORDS)
}

pub(super) fn may_hold_text_keys(stem: &HeaderStem) -> bool {
    ends_with_any(&stem.words, TEXT_COLUMN_WORDS)
}

pub(super) fn holds_texts(target: &ReferenceTarget<'_>) -> bool {
    let is_text_word = |word: &String| TEXT_TABLE_WORDS.contains(&word.as_str());
    target.words.iter().any(is_text_word)
}
