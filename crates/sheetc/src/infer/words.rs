//! Names as words that can be compared, so that `HeldItemIDs` is found to be about `items`.

use crate::schema::naming::{bare, snake};

/// Words that say that a column holds ids, and not of what.
const ID_WORDS: &[&str] = &[
    "id",
    "key",
    "code",
    "ref",
    "idx",
    "uid",
    "tid",
    "no",
    "아이디",
    "코드",
    "번호",
];

/// The word in the name of a column whose ids several rows share.
pub(super) const GROUP_WORD: &str = "group";

/// Shorter words, such as `is` and `as`, are not plurals.
const SHORTEST_PLURAL: usize = 3;
/// The endings of words that end in `s` and are singular, such as `class` and `status`.
const SINGULAR_ENDINGS: &[&str] = &["ss", "us", "is", "species", "series"];
/// The endings of plurals that add `es`, such as `boxes` and `heroes`.
const ES_PLURAL_ENDINGS: &[&str] = &["sses", "xes", "ches", "shes", "uses", "oes"];

/// A name's words, singular and in lower case, without its numbers.
pub(super) fn words(name: &str) -> Vec<String> {
    // `IDs` would otherwise be split as `I` and `Ds`.
    let separated = snake(&name.replace("IDs", "Ids"));
    bare(&separated)
        .split(|c: char| !c.is_alphabetic())
        .flat_map(split_at_change_of_script)
        .filter(|word| !word.is_empty())
        .map(singular)
        .collect()
}

/// Whether the last of some words is one of `known`.
pub(super) fn ends_with_any(words: &[String], known: &[&str]) -> bool {
    words
        .last()
        .is_some_and(|word| known.contains(&word.as_str()))
}

/// Splits `아이템id` in two. The second part is empty if there is only one script.
fn split_at_change_of_script(letters: &str) -> [&str; 2] {
    let starts_as_ascii = letters.starts_with(|c: char| c.is_ascii());
    let change = letters.find(|c: char| c.is_ascii() != starts_as_ascii);
    letters.split_at(change.unwrap_or(letters.len())).into()
}

fn singular(word: &str) -> String {
    let has_ending = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if word.len() < SHORTEST_PLURAL || has_ending(SINGULAR_ENDINGS) {
        return word.to_owned();
    }
    // `abilities` is a plural of this kind, and `pies` is not.
    if let Some(stem) = word.strip_suffix("ies")
        && stem.len() > 1
    {
        return format!("{stem}y");
    }
    let suffix = if has_ending(ES_PLURAL_ENDINGS) {
        "es"
    } else {
        "s"
    };
    word.strip_suffix(suffix).unwrap_or(word).to_owned()
}

/// What a column's header says that it holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct HeaderStem {
    /// Its words without the one for "id": `held` and `item` for `held_item_id`.
    pub(super) words: Vec<String>,
    /// Whether it says that it holds ids.
    pub(super) is_id: bool,
}

impl HeaderStem {
    pub(super) fn of(header: &str) -> Self {
        let mut words = words(header);
        if let Some(stem) = without_id_word(&words) {
            words = stem.to_vec();
            return Self { words, is_id: true };
        }
        let is_id = ends_with_any(&words, &[GROUP_WORD]);
        Self { words, is_id }
    }

    /// Whether it names the ids of the table with these words, as `id` and `item_id` do in `Items`.
    pub(super) fn is_own_id(&self, table_words: &[String]) -> bool {
        self.is_id && (self.words.is_empty() || self.words == table_words)
    }
}

/// The words that say whose ids a column holds, if it says that it holds any.
fn without_id_word(words: &[String]) -> Option<&[String]> {
    let at = words
        .iter()
        .rposition(|word| ID_WORDS.contains(&word.as_str()))?;
    // The other id words have further meanings, as in `key_color`, so they count only at the end.
    if words[at] != "id" && at + 1 < words.len() {
        return None;
    }
    if at == 0 {
        return Some(&words[1..]);
    }
    // `world_id_to_unlock` holds worlds: what follows the id word only says what for.
    Some(&words[..at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_singular_and_have_no_numbers() {
        for (name, expected) in [
            ("HeldItemIDs", "held item id"),
            ("abilities_2", "ability"),
            ("pies", "pie"),
            ("lootBoxes", "loot box"),
            ("status", "status"),
            ("type", "type"),
            ("아이템id", "아이템 id"),
        ] {
            assert_eq!(words(name).join(" "), expected);
        }
    }

    #[test]
    fn a_stem_says_whose_ids_a_column_holds() {
        for (header, expected, is_id) in [
            ("id", "", true),
            ("item_code", "item", true),
            ("id_monster", "monster", true),
            ("world_id_to_unlock", "world", true),
            ("drop_group", "drop group", true),
            ("key_color", "key color", false),
        ] {
            let stem = HeaderStem::of(header);
            assert_eq!(stem.words.join(" "), expected);
            assert_eq!(stem.is_id, is_id, "{header}");
        }
    }
}
