//! The names that the schema's names have in Rust.

use unicode_normalization::UnicodeNormalization;

const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

pub(crate) fn is_keyword(name: &str) -> bool {
    KEYWORDS.contains(&name)
}

/// The name with an underscore wherever a new word starts with a capital, and for every sign.
fn separated(name: &str) -> String {
    let chars: Vec<char> = if name.is_ascii() {
        name.trim().chars().collect()
    } else {
        name.trim().nfc().collect()
    };
    let mut out = String::with_capacity(name.len() + 4);
    for (at, &c) in chars.iter().enumerate() {
        if starts_word_with_capital(&chars, at) {
            out.push('_');
        }
        let is_kept = c.is_alphanumeric() && unicode_ident::is_xid_continue(c);
        out.push(if is_kept { c } else { '_' });
    }
    out
}

/// Whether the character at `at` is like the `I` of `groupID` or the `T` of `NPCType`.
fn starts_word_with_capital(chars: &[char], at: usize) -> bool {
    let Some(before) = chars[..at].last() else {
        return false;
    };
    let is_lowercase_next = chars.get(at + 1).is_some_and(|next| next.is_lowercase());
    chars[at].is_uppercase()
        && (before.is_lowercase() || (before.is_alphanumeric() && is_lowercase_next))
}

/// Makes a legal identifier of a name that has only letters, digits and underscores.
fn legal(mut name: String) -> String {
    if !name.is_ascii() {
        // A change of case can give characters that are not normalised, or that Rust refuses.
        let composed: String = name.nfc().collect();
        name = composed.replace(|c| !unicode_ident::is_xid_continue(c), "_");
    }
    match name.as_str() {
        "" | "_" => "__".to_owned(),
        "self" | "Self" | "super" | "crate" => name + "_",
        _ if is_keyword(&name) => format!("r#{name}"),
        _ if !name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) => {
            format!("_{name}")
        }
        _ => name,
    }
}

/// The name of an accessor, a field or a module.
pub(crate) fn snake(name: &str) -> String {
    legal(separated(name).to_lowercase())
}

/// The name of a row's constant.
pub(crate) fn screaming(name: &str) -> String {
    legal(separated(name).to_uppercase())
}

/// The name of a type or a variant. Capitals stay, so `HP` is not `Hp`.
pub(crate) fn camel(name: &str) -> String {
    let chars: Vec<char> = name.trim().nfc().collect();
    let mut out = String::new();
    let mut word_starts = true;
    for (at, &c) in chars.iter().enumerate() {
        if is_removable_gap(&chars, at) {
            word_starts = true;
            continue;
        }
        if !c.is_alphanumeric() {
            out.push('_');
        } else if word_starts {
            out.extend(c.to_uppercase());
        } else {
            out.push(c);
        }
        word_starts = !c.is_alphanumeric();
    }
    legal(out)
}

/// Whether the character at `at` is a gap for which a capital after it can stand. Other gaps stay,
/// so that `1_2` and `12` stay apart.
fn is_removable_gap(chars: &[char], at: usize) -> bool {
    let (Some(before), Some(next)) = (chars[..at].last(), chars.get(at + 1)) else {
        return false;
    };
    let shows_the_gap = next.is_lowercase() || (next.is_uppercase() && !before.is_uppercase());
    matches!(chars[at], '_' | ' ' | '-') && before.is_alphanumeric() && shows_the_gap
}

/// The name without `r#`, for use as a part of a longer one.
pub(crate) fn bare(name: &str) -> &str {
    name.strip_prefix("r#").unwrap_or(name)
}

/// The name of a column's accessor or of a struct's field, from its `rename` or else its name.
pub(crate) fn field_name(name: &str) -> String {
    snake(bare(name))
}

/// The name of the function that looks rows up by some columns, from their [`field_name`]s.
pub(crate) fn finder_name(fields: impl IntoIterator<Item = String>) -> String {
    let words: Vec<String> = fields
        .into_iter()
        .map(|field| bare(&field).trim_matches('_').to_owned())
        .collect();
    format!("by_{}", words.join("_and_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_the_naming_table() {
        for (name, rust) in [
            ("criticalDeviation", "critical_deviation"),
            ("groupID", "group_id"),
            ("NPCType", "npc_type"),
            ("weaponKinds0Value", "weapon_kinds0_value"),
            ("type", "r#type"),
            ("Self", "self_"),
            ("2ndHit", "_2nd_hit"),
            ("공격력", "공격력"),
            ("drop rate%", "drop_rate_"),
            ("%", "__"),
        ] {
            assert_eq!(snake(name), rust);
        }
        for (name, rust) in [
            ("item_flags", "ItemFlags"),
            ("HP", "HP"),
            ("FIRE_BALL", "FIRE_BALL"),
            ("main", "Main"),
            ("self", "Self_"),
            ("1_2", "_1_2"),
            ("*Tele", "_Tele"),
            ("농부", "농부"),
        ] {
            assert_eq!(camel(name), rust);
        }
        assert_eq!(screaming("eq_axe-2"), "EQ_AXE_2");
    }
}
