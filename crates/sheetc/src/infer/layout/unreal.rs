//! Lists and structs as Unreal's data tables spell them: `("a","b")`, `(X=1,Y=2)` and their nestings.

use std::borrow::Cow;
use std::collections::HashSet;

use indexmap::IndexMap;

use super::columns::PlainColumns;
use super::kind::{ValueKind, may_be_tag};
use crate::diagnostic::Col;
use crate::infer::hypothesis::{CellRows, FieldHeader, InferredField, InferredValue};
use crate::notation::list::{self, Nesting};
use crate::sheet::Cell;
use crate::suggest::loose;

/// Cells that nest more deeply than this stay text.
const DEEPEST_NESTING: usize = 6;
/// With more names than this, the cells are maps and not structs.
const MOST_FIELDS: usize = 64;

/// `(5)` alone may be a negative amount or a footnote, so some cell must have one of these.
const TELLING_SIGNS: [char; 3] = [',', '=', '"'];

/// `None` unless every filled cell is such a list, or every one such a struct.
pub(super) fn value(
    header: &str,
    col: Col,
    rows: &CellRows,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredValue> {
    let mut texts = Vec::new();
    for row in rows.iter() {
        texts.push(match row.get(col) {
            cell if cell.is_blank() => "",
            Cell::Text(text) if text.starts_with('(') => text.trim(),
            _ => return None,
        });
    }
    if !texts.iter().any(|text| text.contains(TELLING_SIGNS)) {
        return None;
    }
    value_of(header, &texts, 0, columns)
}

/// The value that some texts all spell. An empty text is one that is left out.
fn value_of(
    label: &str,
    texts: &[&str],
    depth: usize,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredValue> {
    if !texts.iter().any(|text| text.starts_with('(')) {
        return single_values(label, texts, columns);
    }
    if depth == DEEPEST_NESTING {
        return None;
    }
    let filled = texts.iter().filter(|text| !text.is_empty());
    let groups: Vec<Vec<&str>> = filled.map(|text| elements(text)).collect::<Option<_>>()?;
    let all: Vec<&str> = groups.concat();
    if all.iter().any(|element| named(element).is_some()) {
        let fields = struct_fields(&groups, depth, columns)?;
        return Some(InferredValue::Struct(fields).optional_if(groups.len() < texts.len()));
    }
    if !all.iter().copied().all(may_be_element) {
        return None;
    }
    Some(InferredValue::InCell {
        element: Box::new(value_of(label, &all, depth + 1, columns)?),
        separator: None,
    })
}

fn single_values(
    label: &str,
    texts: &[&str],
    columns: &mut PlainColumns<'_>,
) -> Option<InferredValue> {
    // A macro such as `NSLOCTEXT("a", "b", "c")` is not taken apart.
    let is_plain = |text: &&str| text.starts_with('"') || !text.contains(['(', '[', '{']);
    if !texts.iter().all(is_plain) {
        return None;
    }
    // `"1"`, `""` and `"-"` are texts, which only their quotes show to the later steps.
    let needs_quotes = |text: &&str| {
        let inside = list::unquoted(text);
        inside.is_some_and(|inside| ValueKind::of(Cell::typed(&inside)) != Some(ValueKind::Text))
    };
    if texts.iter().any(needs_quotes) {
        let cells = columns.pieces(texts)?;
        return Some(columns.add_positional(label, label, cells).value);
    }
    let unquoted = texts
        .iter()
        .map(|text| list::unquoted(text).unwrap_or(Cow::Borrowed(text)));
    let cells = columns.pieces(&unquoted.collect::<Vec<_>>())?;
    Some(columns.add_positional(label, label, cells).value)
}

fn struct_fields(
    structs: &[Vec<&str>],
    depth: usize,
    columns: &mut PlainColumns<'_>,
) -> Option<Vec<InferredField>> {
    let mut by_name: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for (at, entries) in structs.iter().enumerate() {
        for entry in entries {
            let (name, text) = named(entry)?;
            let texts = by_name
                .entry(name)
                .or_insert_with(|| vec![""; structs.len()]);
            let is_repeat = !std::mem::replace(&mut texts[at], text).is_empty();
            if is_repeat || by_name.len() > MOST_FIELDS {
                return None;
            }
        }
    }
    let distinct: HashSet<String> = by_name.keys().map(|name| loose(name)).collect();
    if distinct.len() < by_name.len() {
        return None;
    }
    let mut fields = Vec::new();
    for (name, texts) in by_name {
        let value = value_of(name, &texts, depth + 1, columns)?;
        fields.push(InferredField::new(name, FieldHeader::Positional, value));
    }
    Some(fields)
}

/// What stands between the parentheses that enclose a text.
fn elements(text: &str) -> Option<Vec<&str>> {
    if !text.starts_with('(') {
        return None;
    }
    list::split(list::unwrapped(text)?, Some(","), Nesting::Nested).ok()
}

/// The two sides of `X=1`.
fn named(element: &str) -> Option<(&str, &str)> {
    let (name, text) = element.split_once('=')?;
    may_be_tag(name.trim()).then(|| (name.trim(), text.trim()))
}

/// Parentheses around bare words, as in `(sighs)`, are a part of the text.
fn may_be_element(element: &str) -> bool {
    let kind = ValueKind::of(Cell::typed(element));
    let is_bare_value = matches!(kind, Some(ValueKind::Number | ValueKind::Truth));
    is_bare_value || element.starts_with('(') || list::unquoted(element).is_some()
}
