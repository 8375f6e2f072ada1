//! The names that TypeScript keeps for itself, and those of lookups.

use crate::emit::identifiers::capitalised;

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

/// The name of the method that looks rows up by some properties.
pub(super) fn finder_name<'a>(properties: impl Iterator<Item = &'a str>) -> String {
    let words = Vec::from_iter(properties.map(|it| capitalised(it.trim_matches('_'))));
    format!("by{}", words.join("And"))
}
