//! Rows that name each column's type, as many teams put under their headers.

use crate::diagnostic::Col;
use crate::notation::number;
use crate::sheet::{Cell, Row};

const TYPE_WORDS: &[&str] = &[
    "int", "uint", "i", "u", "f", "long", "ulong", "short", "ushort", "byte", "sbyte", "float",
    "double", "decimal", "number", "integer", "string", "str", "text", "bool", "boolean", "enum",
    "list", "array", "vec", "map", "set", "dict", "option", "ref", "date", "datetime", "duration",
    "json", "vector",
];

/// A unit may follow these, as in `float (%)`. `duration (s)` is more often a header.
const TYPES_WITH_UNITS: [&str; 5] = ["int", "uint", "long", "float", "double"];

const BIT_WIDTHS: [&str; 4] = ["8", "16", "32", "64"];

/// Headers such as `text` and `date` are type words too, but one that starts like these rarely is.
const NUMERIC_TYPE_STARTS: &[&str] = &[
    "int", "uint", "float", "bool", "long", "double", "i32", "u32", "f32", "number",
];

/// Whether a text is a type as teams write them, such as `int32`, `string[]` or `list<int>`.
pub(crate) fn is_type_word(text: &str) -> bool {
    let text = text.trim().to_lowercase();
    let mut words = text
        .trim_start_matches(['[', '('])
        .split(|c: char| !c.is_alphanumeric());
    let word = words.next().unwrap_or_default();
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &word[stem.len()..];

    // A lone `i` is no type, and `vector` takes any number.
    let has_fitting_size =
        BIT_WIDTHS.contains(&digits) || (digits.is_empty() && stem.len() > 1) || stem == "vector";
    let rest = text.get(word.len()..).unwrap_or_default();
    let has_unit = rest.starts_with(" (") && TYPES_WITH_UNITS.contains(&stem);
    let starts_a_name = rest.starts_with([' ', '_']) && !has_unit;
    TYPE_WORDS.contains(&stem) && has_fitting_size && !starts_a_name
}

pub(super) fn is_numeric_type(cell: Cell<'_>) -> bool {
    let text = cell.shown().to_lowercase();
    is_type_word(&text)
        && NUMERIC_TYPE_STARTS
            .iter()
            .any(|start| text.starts_with(start))
}

/// Whether a cell holds a number, a date, a time or a truth value.
pub(crate) fn is_figure(cell: Cell<'_>) -> bool {
    match cell {
        Cell::Number(..) | Cell::Date(_) | Cell::Time(_) | Cell::Bool(_) => true,
        Cell::Text(text) => number::parse(text).is_some(),
        _ => false,
    }
}

/// Whether a row names types, judged before it is known where the headers are. It has to be told
/// from a row of headers, which may well be `text`, `date` and `list`.
pub(super) fn is_plainly_types(row: Row<'_>) -> bool {
    let cells = || row.filled().map(|(_, cell)| cell);
    let types = cells().filter(|cell| is_type_word(&cell.shown())).count();
    let is_mostly_types = types >= 2 && types * 2 >= cells().count();
    is_mostly_types
        && (cells().any(is_numeric_type)
            || cells().all(|cell| cell.shown().to_lowercase().starts_with("str")))
        && !cells().take(2).any(is_figure)
}

/// Whether a row below the headers names a type for every `numeric` column, and for two in three of
/// those that are `read`. It has to be told from a record.
pub(super) fn names_types_of(row: Row<'_>, read: &[Col], numeric: &[Col]) -> bool {
    let is_type = |col: &Col| has_text(row, *col, is_type_word);
    let is_string =
        |col: &Col| has_text(row, *col, |text| text.trim().eq_ignore_ascii_case("string"));
    let has_digit = |col: &Col| {
        has_text(row, *col, |text| {
            text.starts_with(|c: char| c.is_ascii_digit())
        })
    };

    // Where any text would do as a value, `int` and `str` may be records: a table of stats, say.
    let cannot_be_a_record = !numeric.is_empty() || read.iter().any(is_string);
    let types = read.iter().filter(|col| is_type(col)).count();
    cannot_be_a_record
        && read.len() > 1
        && !read.iter().any(has_digit)
        && numeric.iter().all(is_type)
        && types * 3 >= read.len() * 2
}

pub(super) fn has_text(row: Row<'_>, col: Col, test: fn(&str) -> bool) -> bool {
    matches!(row.get(col), Cell::Text(text) if test(text))
}
