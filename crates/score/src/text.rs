//! Plain readings of a cell's text: its words, its pieces and its kind.

use std::ops::Range;

/// What stands between the ids of a list, a map or a struct in one cell.
const PUNCTUATION: &str = "|;,&:=+*#$()[]{}\"'\n，；";

const EMPTY_MARKERS: [&str; 9] = ["", "-", "0", "-1", "null", "none", "nil", "n/a", "[]"];

const TYPE_NAMES: [&str; 19] = [
    "int", "uint", "integer", "long", "short", "byte", "float", "double", "number", "bool",
    "boolean", "string", "str", "enum", "list", "array", "map", "i", "u",
];

pub fn is_number(text: &str) -> bool {
    text.contains(|sign: char| sign.is_ascii_digit()) && text.parse::<f64>().is_ok()
}

pub fn is_empty_marker(text: &str) -> bool {
    let mut markers = EMPTY_MARKERS.iter();
    markers.any(|marker| text.eq_ignore_ascii_case(marker))
}

/// Whether the text is like `int`, `u32` or `List<int>`.
pub fn is_type_name(text: &str) -> bool {
    let mut parts = text.split(|sign: char| !sign.is_alphabetic() && sign != '_');
    let first = parts.find(|part| !part.is_empty()).unwrap_or_default();
    TYPE_NAMES.contains(&first.to_lowercase().as_str())
}

/// Whether the text could be a name in a program.
pub fn is_identifier(text: &str) -> bool {
    let is_allowed = |sign: char| sign.is_ascii_alphanumeric() || "_.-".contains(sign);
    text.starts_with(|sign: char| sign.is_ascii_alphabetic() || sign == '_')
        && text.chars().all(is_allowed)
}

/// The letters and digits of a name, in lower case.
pub fn folded(name: &str) -> String {
    let signs = name.chars().filter(|sign| sign.is_alphanumeric());
    signs.flat_map(char::to_lowercase).collect()
}

/// Where the words are: `maxHPRate_2` has `max`, `HP` and `Rate`.
pub fn words(name: &str) -> Vec<Range<usize>> {
    let signs: Vec<_> = name.char_indices().collect();
    let mut words: Vec<Range<usize>> = Vec::new();
    for (index, &(start, sign)) in signs.iter().enumerate() {
        if !sign.is_alphabetic() {
            continue;
        }
        let follows_lower = name[..start].ends_with(char::is_lowercase);
        let precedes_lower = signs
            .get(index + 1)
            .is_some_and(|(_, next)| next.is_lowercase());
        let starts_word = sign.is_uppercase() && (follows_lower || precedes_lower);
        let end = start + sign.len_utf8();
        match words.last_mut() {
            Some(word) if word.end == start && !starts_word => word.end = end,
            _ => words.push(start..end),
        }
    }
    words
}

pub fn lower_case_words(name: &str) -> impl Iterator<Item = String> {
    words(name)
        .into_iter()
        .map(|word| name[word].to_lowercase())
}

/// Where the pieces between punctuation are: `iron:2, wood:4` has four.
pub fn pieces(text: &str) -> Vec<Range<usize>> {
    let is_punctuation = |sign| PUNCTUATION.contains(sign);
    let mut pieces = Vec::new();
    let mut offset = 0;
    for part in text.split_inclusive(is_punctuation) {
        let piece = part.trim_end_matches(is_punctuation).trim_end();
        let indent = piece.len() - piece.trim_start().len();
        if !piece.is_empty() {
            pieces.push(offset + indent..offset + piece.len());
        }
        offset += part.len();
    }
    pieces
}

pub fn replaced(text: &str, part: Range<usize>, with: &str) -> String {
    format!("{}{with}{}", &text[..part.start], &text[part.end..])
}

/// Whether `part` is at least this share of a `whole` that is not empty.
pub fn reaches(part: usize, whole: usize, share: f64) -> bool {
    whole > 0 && part as f64 >= whole as f64 * share
}
