//! How C# spells one name.

use crate::emit::identifiers::{Scope, capitalised, lower_camel};
use crate::schema::naming::camel;

/// What a parameter or a variable can be called only after `@`.
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "as", "await", "base", "bool", "break", "byte", "case", "catch", "char", "checked",
    "class", "const", "continue", "decimal", "default", "delegate", "do", "double", "else", "enum",
    "event", "explicit", "extern", "false", "finally", "fixed", "float", "for", "foreach", "goto",
    "if", "implicit", "in", "int", "interface", "internal", "is", "lock", "long", "namespace",
    "new", "null", "object", "operator", "out", "override", "params", "private", "protected",
    "public", "readonly", "ref", "return", "sbyte", "sealed", "short", "sizeof", "stackalloc",
    "static", "string", "struct", "switch", "this", "throw", "true", "try", "typeof", "uint",
    "ulong", "unchecked", "unsafe", "ushort", "using", "virtual", "void", "volatile", "while",
];

/// The keywords that have no first letter to make a capital of.
const UNDERSCORED_KEYWORDS: &[&str] = &["__arglist", "__makeref", "__reftype", "__refvalue"];

/// What every class inherits.
const OBJECT_MEMBERS: &[&str] = &[
    "Equals",
    "Finalize",
    "GetHashCode",
    "GetType",
    "MemberwiseClone",
    "ReferenceEquals",
    "ToString",
];

/// What the compiler adds to a record, or forbids in one.
pub(super) const RECORD_MEMBERS: &[&str] = &["Clone", "EqualityContract", "PrintMembers"];

/// The scope of a class's members, in which `others` are taken too.
pub(super) fn class_scope(others: &[&str]) -> Scope {
    Scope::reserving(OBJECT_MEMBERS.iter().chain(others))
}

/// The name of a type or a variant. Its capitals stay.
pub(super) fn type_name(name: &str) -> String {
    match camel(name).as_str() {
        // Only Rust has this keyword.
        "Self_" if name.ends_with(char::is_alphabetic) => "Self".to_owned(),
        other => legal(other),
    }
}

/// The name of a property, a constant or a namespace. It has the words that it has in Rust.
pub(super) fn member_name(name: &str) -> String {
    legal(&capitalised(&lower_camel(name)))
}

/// A new name in `scope` for a parameter or a variable.
pub(super) fn claim_variable(scope: &mut Scope, name: &str) -> String {
    let name = scope.claim(legal(&lower_camel(name)));
    if KEYWORDS.contains(&name.as_str()) {
        format!("@{name}")
    } else {
        name
    }
}

/// A new name in `scope` for a member, which C# does not let have the name of its class.
pub(super) fn claim_member(scope: &mut Scope, class: &str, wanted: String) -> String {
    let mut name = wanted;
    loop {
        if name != class {
            name = scope.claim(name);
        }
        if name != class {
            return name;
        }
        name.push('_');
    }
}

/// Makes a C# identifier of a Rust one.
fn legal(name: &str) -> String {
    let mut out = String::new();
    for c in name.chars() {
        if is_refused(c) {
            out += &format!("U{:X}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    if UNDERSCORED_KEYWORDS.contains(&name) {
        out.push('_');
    }
    out
}

/// Whether Rust takes a character in a name and C# does not. Its compiler reads 16 bits at a time.
fn is_refused(c: char) -> bool {
    let is_neither_letter_nor_digit = matches!(
        c,
        '\u{1369}'..='\u{1371}' | '\u{1885}' | '\u{1886}' | '\u{19DA}'
    );
    is_neither_letter_nor_digit || c.len_utf16() > 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_follow_the_naming_table() {
        for (name, member) in [
            ("groupID", "GroupId"),
            ("iron_axe", "IronAxe"),
            ("self", "Self"),
            ("2ndHit", "_2ndHit"),
            ("공격력", "공격력"),
            ("𠮷田", "U20BB7田"),
            ("__arglist", "__arglist_"),
        ] {
            assert_eq!(member_name(name), member);
        }
    }

    #[test]
    fn a_member_never_has_the_name_of_its_class() {
        let mut scope = class_scope(&[]);
        let mut claim = |class, name: &str| claim_member(&mut scope, class, name.to_owned());
        assert_eq!(claim("Level", "Level"), "Level_");
        assert_eq!(claim("Equals_", "Equals"), "Equals__");
        // A class that extends the first may have the name.
        assert_eq!(claim("Boss", "Level"), "Level");
    }
}
