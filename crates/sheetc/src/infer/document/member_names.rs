//! Names for a list of structs and for its fields, where only the fields have headers.

use crate::infer::headers::NUMBER_PLACEHOLDER;
use crate::infer::names::column_name;
use crate::schema::naming::{bare, snake};

/// What a struct is called after if its first header has no word.
const NAMELESS_STRUCT: &str = "group";

/// The first word of a numbered header: `reward` for `rewardItem{}`.
pub(super) fn subject_of(header: &str) -> String {
    let before_number = header.split(NUMBER_PLACEHOLDER).next().unwrap_or_default();
    let name = snake(&column_name(before_number));
    let first_word = bare(&name).split('_').find(|word| !word.is_empty());
    first_word.unwrap_or(NAMELESS_STRUCT).to_owned()
}

/// A header without its struct's subject: `count` for `reward{}_count`.
pub(super) fn member_name(header: &str, subject: &str) -> String {
    let name = snake(&column_name(header));
    let name = bare(&name);
    match name.strip_prefix(&format!("{subject}_")) {
        Some(rest) if !rest.is_empty() => rest.to_owned(),
        _ => name.to_owned(),
    }
}

pub(super) fn plural(word: String) -> String {
    if word.ends_with('s') || !word.is_ascii() {
        word
    } else {
        word + "s"
    }
}
