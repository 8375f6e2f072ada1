//! How TypeScript spells one name, and how names that would be the same are kept apart.

use std::collections::HashSet;

use crate::schema::naming::{bare, field_name};

/// What a parameter or a namespace cannot be called. A property can.
#[rustfmt::skip]
pub(super) const KEYWORDS: &[&str] = &[
    "abstract", "any", "arguments", "asserts", "await", "bigint", "boolean", "break", "case",
    "catch", "class", "const", "continue", "debugger", "default", "delete", "do", "else", "enum",
    "eval", "export", "exports", "extends", "false", "finally", "for", "function", "globalThis",
    "if", "implements", "import", "in", "infer", "instanceof", "interface", "intrinsic", "keyof",
    "let", "never", "new", "null", "number", "object", "package", "private", "protected", "public",
    "readonly", "require", "return", "static", "string", "super", "switch", "symbol", "this",
    "throw", "true", "try", "typeof", "undefined", "unique", "unknown", "var", "void", "while",
    "with", "yield",
];

/// Setting it would change an object's prototype.
pub(super) const PROTOTYPE: &str = "__proto__";

/// The names that are taken in one scope.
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

/// The name of the method that looks rows up by some properties.
pub(super) fn finder_name<'a>(properties: impl Iterator<Item = &'a str>) -> String {
    let words = Vec::from_iter(properties.map(|it| capitalised(it.trim_matches('_'))));
    format!("by{}", words.join("And"))
}

fn capitalised(word: &str) -> String {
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
