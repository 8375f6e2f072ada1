//! What a cell looks like, with no type to go by.

use crate::sheet::Cell;
use crate::structure::type_row::is_figure;

/// What teams type in a cell to say that it holds nothing.
pub(crate) const EMPTY_MARKERS: &[&str] = &[
    "-", "null", "NULL", "Null", "None", "none", "NONE", "nil", "N/A", "n/a", "NA", "없음",
];

/// The keys and names of a record that stands for nothing, and so has no values.
const PLACEHOLDERS: &[&str] = &[
    "0",
    "-1",
    "default",
    "empty",
    "invalid",
    "unknown",
    "dummy",
    "unused",
    "not used",
    "reserved",
    "미사용",
    "未使用",
];

/// Whether a key or a name is that of a record which stands for nothing.
pub(crate) fn is_placeholder(key: &str) -> bool {
    let mut known = PLACEHOLDERS.iter().chain(EMPTY_MARKERS);
    known.any(|word| key.trim().eq_ignore_ascii_case(word))
}

/// Whether a cell holds letters that are neither a figure nor a marker for nothing.
pub(super) fn is_word(cell: Cell<'_>) -> bool {
    let Cell::Text(text) = cell else {
        return false;
    };
    !is_figure(cell) && !EMPTY_MARKERS.contains(&text.trim()) && text.contains(char::is_alphabetic)
}

/// Whether a cell holds a name as a programmer writes them, such as `hp_max` or `frames[6]`.
pub(super) fn is_identifier(cell: Cell<'_>) -> bool {
    let Cell::Text(text) = cell else {
        return false;
    };
    let text = text.trim();
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_.[]".contains(c))
}

/// Whether a header is `id`, or ends in that word as `skill_id` and `SkillID` do.
pub(super) fn is_id_header(header: &str) -> bool {
    let header = header.trim();
    ["id", "key", "아이디"]
        .iter()
        .any(|word| header.eq_ignore_ascii_case(word))
        || ["_id", " id", "Id", "ID"]
            .iter()
            .any(|ending| header.ends_with(ending))
}
