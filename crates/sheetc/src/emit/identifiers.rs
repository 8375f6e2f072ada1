//! Names as C# and TypeScript spell them, and how those that would be the same are kept apart.

use std::collections::HashSet;

use crate::schema::naming::{bare, field_name};

/// The names that are taken in one scope.
#[derive(Clone)]
pub(super) struct Scope(HashSet<String>);

impl Scope {
    pub(super) fn reserving<'a>(names: impl IntoIterator<Item = &'a &'a str>) -> Self {
        Self(names.into_iter().map(|name| (*name).to_owned()).collect())
    }

    pub(super) fn reserve(&mut self, name: &str) {
        self.0.insert(name.to_owned());
    }

    /// The name, with as many underscores after it as make it new.
    pub(super) fn claim(&mut self, mut name: String) -> String {
        while !self.0.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}

/// The name of a property or a module. It has the words that it has in Rust.
pub(super) fn lower_camel(name: &str) -> String {
    let snake = field_name(name);
    let words = match bare(&snake) {
        escaped @ ("self_" | "super_" | "crate_") if name.ends_with(char::is_alphabetic) => {
            escaped.trim_end_matches('_')
        }
        words => words,
    };
    let mut out = String::new();
    for c in words.chars() {
        let before_gap = out.strip_suffix('_');
        if c.is_lowercase() && before_gap.is_some_and(|it| it.ends_with(char::is_alphanumeric)) {
            out.pop();
            out.extend(c.to_uppercase());
        } else {
            out.push(c);
        }
    }
    out
}

pub(super) fn capitalised(word: &str) -> String {
    let mut chars = word.chars();
    let first = chars.next().into_iter().flat_map(char::to_uppercase);
    first.chain(chars).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn properties_follow_the_naming_table() {
        for (name, property) in [
            ("groupID", "groupId"),
            ("NPCType", "npcType"),
            ("drop rate%", "dropRate_"),
            ("slot_2", "slot_2"),
            ("type", "type"),
            ("self", "self"),
            ("2ndHit", "_2ndHit"),
            ("공격력", "공격력"),
            ("__proto__", "__proto__"),
        ] {
            assert_eq!(lower_camel(name), property);
        }
    }
}
