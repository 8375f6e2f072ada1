//! Names for the project file that do not collide once they are Rust.

use std::collections::HashSet;

use super::headers::{NUMBER_PLACEHOLDER, ROWS_SIGN};
use super::words::{NUMBER_WORD, is_number_sign};
use crate::schema::naming::{camel, snake};

/// The names of tables, enums and structs. Two that differ only in letter case count as one.
#[derive(Default)]
pub(super) struct TakenTypeNames(HashSet<String>);

impl TakenTypeNames {
    pub(super) fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().map(str::to_lowercase).collect())
    }

    /// Takes a name, and says whether it was free.
    pub(super) fn claim(&mut self, name: &str) -> bool {
        self.0.insert(name.to_lowercase())
    }

    /// Takes the first free choice as a type's name, or else the last with a number.
    pub(super) fn claim_first_free(&mut self, choices: &[&str]) -> String {
        let last = choices.last().copied().unwrap_or_default();
        let numbered = (2..).map(|number| format!("{}{number}", type_name(last)));
        let plain = choices.iter().copied().map(type_name);
        let free = plain.chain(numbered).find(|name| self.claim(name));
        free.unwrap_or_default()
    }
}

fn type_name(text: &str) -> String {
    camel(text.trim_matches(|c: char| !c.is_alphanumeric()))
}

/// The names of one table's columns or one struct's fields, as Rust spells them.
#[derive(Default)]
pub(super) struct TakenFieldNames(HashSet<String>);

impl TakenFieldNames {
    pub(super) fn of(names: &[&str]) -> Self {
        Self(names.iter().copied().map(snake).collect())
    }

    /// Takes the wanted name, with a number if it is not free.
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        let mut choices = std::iter::once(wanted.to_owned()).chain(numbered);
        let free = choices.find(|name| self.0.insert(snake(name)));
        free.unwrap_or_default()
    }
}

/// A header without its number, a leading `*` and any attributes after `#`.
pub(super) fn column_name(header: &str) -> String {
    if is_number_sign(header) {
        return NUMBER_WORD.to_owned();
    }
    let mut parts = header.trim_start_matches(ROWS_SIGN).split('#');
    let name = parts.find(|part| !part.is_empty()).unwrap_or(header);
    let name = without_number(name);
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn without_number(name: &str) -> String {
    let Some((before, after)) = name.split_once(NUMBER_PLACEHOLDER) else {
        return name.to_owned();
    };
    let before = before.trim_end_matches(['_', ' ', '[', '.']);
    let after = after.trim_start_matches(['_', ' ', ']', '.']);
    format!("{before}_{after}").trim_matches('_').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_named_without_its_number_and_attributes() {
        assert_eq!(column_name("reward_{}_count"), "reward_count");
        assert_eq!(column_name("frames[{}]"), "frames");
        assert_eq!(column_name("tags#sep=|"), "tags");
        assert_eq!(column_name("drop\nrate"), "drop rate");
    }

    #[test]
    fn a_taken_name_gives_way_to_the_next_choice_and_then_to_a_number() {
        let mut types = TakenTypeNames::of(["GRADE"]);
        let choices = ["grade", "item grade"];
        assert_eq!(types.claim_first_free(&choices), "ItemGrade");
        assert_eq!(types.claim_first_free(&choices), "ItemGrade2");

        let mut fields = TakenFieldNames::of(&["max_hp"]);
        assert_eq!(fields.claim("maxHp"), "maxHp_2");
    }
}
