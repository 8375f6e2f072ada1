//! Lists and structs as Unreal's data tables spell them: `("a","b")`, `(X=1,Y=2)` and their nestings.

use super::columns::PlainColumns;
use super::kind::{ValueKind, may_be_tag};
use super::pieces::{NamedText, single_values, texts_by_name};
use crate::diagnostic::Col;
use crate::infer::hypothesis::{CellRows, FieldHeader, InferredField, InferredValue};
use crate::notation::list::{self, Nesting};
use crate::sheet::Cell;

/// Cells that nest more deeply than this stay text.
const DEEPEST_NESTING: usize = 6;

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
        return single_values(label, label, texts, columns);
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
    let element = value_of(label, &all, depth + 1, columns)?;
    Some(InferredValue::in_cell(element))
}

fn struct_fields(
    structs: &[Vec<&str>],
    depth: usize,
    columns: &mut PlainColumns<'_>,
) -> Option<Vec<InferredField>> {
    let entries = structs
        .iter()
        .map(|entries| entries.iter().copied().map(named).collect());
    let entries: Vec<Vec<NamedText<'_>>> = entries.collect::<Option<_>>()?;
    let mut fields = Vec::new();
    for (name, texts) in texts_by_name(&entries)? {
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
fn named(element: &str) -> Option<NamedText<'_>> {
    let (name, text) = element.split_once('=')?;
    let name = name.trim();
    let text = text.trim();
    may_be_tag(name).then_some(NamedText { name, text })
}

/// Parentheses around bare words, as in `(sighs)`, are a part of the text.
fn may_be_element(element: &str) -> bool {
    let kind = ValueKind::of(Cell::typed(element));
    let is_bare_value = matches!(kind, Some(ValueKind::Number | ValueKind::Truth));
    is_bare_value || element.starts_with('(') || list::unquoted(element).is_some()
}
