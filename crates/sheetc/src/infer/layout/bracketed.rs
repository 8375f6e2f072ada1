//! Cells whose parts are in brackets: JSON, Lua's `{{1,2},{3,4}}`, and `(1,2);(3,4)`.

use std::collections::HashMap;

use super::cell_texts::CellTexts;
use super::columns::PlainColumns;
use super::kind::may_be_tag;
use super::pieces::{NamedText, WIDEST_TUPLE, single_values, texts_by_name, tuple_struct};
use crate::diagnostic::Col;
use crate::infer::column::slips_allowed;
use crate::infer::hypothesis::{CellNotation, CellRows, FieldHeader, InferredField, InferredValue};
use crate::infer::words::HeaderStem;
use crate::notation::list::{self, Nesting};
use crate::suggest::closest;

/// Cells that nest more deeply than this stay text.
const DEEPEST_NESTING: usize = 6;
const OPENING_BRACKETS: [char; 3] = ['[', '{', '('];
const CLOSING_BRACKETS: [char; 3] = [']', '}', ')'];
/// What may stand between the groups of a cell, besides commas.
const OTHER_SEPARATORS: [&str; 2] = [";", "|"];

/// `None` unless the cells are objects, or lists of objects, groups or quoted texts. A plain list of
/// numbers or a map is left to the step that gives columns their shapes.
pub(super) fn field(
    header: &str,
    col: Col,
    rows: &CellRows,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredField> {
    let cells = CellTexts::gather(col, rows, |text| text.starts_with(OPENING_BRACKETS))?;
    let separator = separator_of(&cells.texts);
    let mut lists = Vec::new();
    let mut is_list = false;
    for text in &cells.texts {
        if let Some(elements) = elements_of_cell(text, separator) {
            is_list |= elements != [*text];
            lists.push(elements);
        }
    }
    let elements = lists.concat();
    let has_objects = elements.iter().any(|text| entries(text).is_some());
    let has_parts = elements.iter().any(|text| text.contains([',', '"']));
    let is_convincing = has_objects || (is_list && has_parts);
    if !is_convincing || cells.texts.len() - lists.len() > cells.slips_allowed() {
        return None;
    }
    let name = ValueName::of(header);
    let value = if is_list {
        InferredValue::in_cell(element_value(&name, &elements, columns)?)
    } else if holds_maps(&elements) {
        return None;
    } else {
        value_of(&name, &elements, columns)?.optional_if(cells.has_vacancies())
    };
    let mut nulls = cells.nulls;
    nulls.retain(|null| !is_list || *null != "[]");
    Some(
        InferredField::under(header, value).written_in(CellNotation {
            separators: Vec::from_iter(separator),
            nulls,
            flows: false,
        }),
    )
}

/// What a value is called, and the words that say what it holds.
struct ValueName<'a> {
    label: &'a str,
    subject: String,
}

impl<'a> ValueName<'a> {
    fn of(label: &'a str) -> Self {
        let subject = label.to_owned();
        Self { label, subject }
    }

    /// `id` inside `items` is about items.
    fn member<'m>(&self, label: &'m str) -> ValueName<'m> {
        let mut member = ValueName::of(label);
        if HeaderStem::of(label).words.is_empty() {
            member.subject = format!("{} {label}", self.subject);
        }
        member
    }
}

/// The sign that follows a closing bracket in more cells than a comma does.
fn separator_of(texts: &[&str]) -> Option<&'static str> {
    let cells_with = |sign: &str| {
        let follows_group = |text: &&&str| {
            let mut before = text
                .match_indices(sign)
                .map(|(at, _)| text[..at].trim_end());
            before.any(|before| before.ends_with(CLOSING_BRACKETS))
        };
        texts.iter().filter(follows_group).count()
    };
    let with_commas = cells_with(",");
    let mut others = OTHER_SEPARATORS.into_iter();
    others.find(|sign| cells_with(sign) > with_commas)
}

/// The elements of a cell as a list would be read. `None` if its brackets are not in order.
fn elements_of_cell<'a>(text: &'a str, separator: Option<&str>) -> Option<Vec<&'a str>> {
    let inside = list::unwrapped(text);
    let is_in_list_brackets = text.starts_with('[') || is_lua_list(text);
    let elements = match inside {
        Some(inside) if is_in_list_brackets => list::split(inside, separator, Nesting::Nested),
        _ => list::split(text, separator, Nesting::Nested),
    };
    let elements = elements.ok()?;
    let is_whole =
        |element: &&str| is_well_formed(element, 0) && (inside.is_some() || is_group(element));
    elements.iter().all(is_whole).then_some(elements)
}

/// Braces around groups make a list only if the groups have numbers of their own.
fn is_lua_list(text: &str) -> bool {
    list::groups_in_braces(text).is_some_and(|groups| groups.into_iter().all(has_a_number))
}

fn has_a_number(group: &str) -> bool {
    parts(group).unwrap_or_default().into_iter().any(|part| {
        let value = list::pair(part).map_or(part, |(_, value)| value);
        serde_json::from_str::<serde_json::Number>(value).is_ok()
    })
}

fn is_group(text: &str) -> bool {
    text.starts_with(OPENING_BRACKETS)
}

fn is_well_formed(text: &str, depth: usize) -> bool {
    if !is_group(text) {
        let is_bare = |c: char| c.is_alphanumeric() || "_-+.%/".contains(c);
        return list::unquoted(text).is_some() || (!text.is_empty() && text.chars().all(is_bare));
    }
    if depth == DEEPEST_NESTING {
        return false;
    }
    match entries(text) {
        Some(entries) => entries
            .iter()
            .all(|entry| entry.text.is_empty() || is_well_formed(entry.text, depth + 1)),
        None => parts(text)
            .is_some_and(|parts| parts.iter().all(|part| is_well_formed(part, depth + 1))),
    }
}

fn parts(text: &str) -> Option<Vec<&str>> {
    list::split(list::unwrapped(text)?, None, Nesting::Nested).ok()
}

/// The entries of `{"a": 1}` or `{a=1}`. A `null` is an empty text.
fn entries(text: &str) -> Option<Vec<NamedText<'_>>> {
    if !text.starts_with('{') {
        return None;
    }
    let mut entries = Vec::new();
    for part in parts(text)? {
        let (name, text) = list::pair(part)?;
        let name = name.trim_matches('"');
        let text = without_null(text);
        entries.push(NamedText { name, text });
    }
    (!entries.is_empty()).then_some(entries)
}

fn without_null(text: &str) -> &str {
    if text == "null" { "" } else { text }
}

/// Whether objects are like `{"tin": 1}` and `{"zinc": 2}`: each has few of the names, all for numbers.
fn holds_maps(objects: &[&str]) -> bool {
    let all: Vec<NamedText<'_>> = objects
        .iter()
        .filter_map(|text| entries(text))
        .flatten()
        .collect();
    let is_all_numbers = all.iter().all(|entry| entry.text.parse::<f64>().is_ok());
    is_all_numbers && all.len() * 2 <= uses_by_name(&all).len() * objects.len()
}

fn uses_by_name<'a>(entries: &[NamedText<'a>]) -> HashMap<&'a str, usize> {
    let mut uses = HashMap::new();
    for entry in entries {
        *uses.entry(entry.name).or_default() += 1;
    }
    uses
}

/// The value that some texts all spell. An empty text is one that is left out.
fn value_of(
    name: &ValueName<'_>,
    texts: &[&str],
    columns: &mut PlainColumns<'_>,
) -> Option<InferredValue> {
    if !texts.iter().copied().any(is_group) {
        return single_values(name.label, &name.subject, texts, columns);
    }
    let mut filled = texts.to_vec();
    filled.retain(|text| !text.is_empty());
    if filled.iter().any(|text| entries(text).is_some()) {
        let fields = struct_fields(name, &filled, columns)?;
        return Some(InferredValue::Struct(fields).optional_if(filled.len() < texts.len()));
    }
    let lists: Vec<Vec<&str>> = filled
        .iter()
        .map(|text| parts(text))
        .collect::<Option<_>>()?;
    let elements = lists.concat();
    // Only square brackets are taken off a list of texts, or of groups.
    let is_all_numbers = elements.iter().all(|text| text.parse::<f64>().is_ok());
    if !is_all_numbers && !filled.iter().all(|text| text.starts_with('[')) {
        return None;
    }
    let element = element_value(name, &elements, columns)?;
    Some(InferredValue::in_cell(element))
}

/// The value of the elements of some lists. Short groups of one width are structs.
fn element_value(
    name: &ValueName<'_>,
    elements: &[&str],
    columns: &mut PlainColumns<'_>,
) -> Option<InferredValue> {
    if let Some(tuples) = tuples(elements) {
        return tuple_struct(&name.subject, &tuples, columns);
    }
    let texts: Vec<&str> = elements.iter().copied().map(without_null).collect();
    value_of(name, &texts, columns)
}

fn tuples<'a>(texts: &[&'a str]) -> Option<Vec<Vec<&'a str>>> {
    if texts.iter().any(|text| entries(text).is_some()) {
        return None;
    }
    let tuples: Vec<Vec<&str>> = texts
        .iter()
        .map(|text| parts(text))
        .collect::<Option<_>>()?;
    let width = tuples.first()?.len();
    let is_tuple = |tuple: &Vec<&str>| tuple.len() == width && !tuple.iter().copied().any(is_group);
    ((2..=WIDEST_TUPLE).contains(&width) && tuples.iter().all(is_tuple)).then_some(tuples)
}

fn struct_fields(
    name: &ValueName<'_>,
    objects: &[&str],
    columns: &mut PlainColumns<'_>,
) -> Option<Vec<InferredField>> {
    let mut structs = Vec::new();
    for object in objects {
        let is_empty = list::unwrapped(object) == Some("");
        structs.push(if is_empty {
            Vec::new()
        } else {
            entries(object)?
        });
    }
    drop_misspelt(&mut structs);
    let mut fields = Vec::new();
    for (label, texts) in texts_by_name(&structs)? {
        if !may_be_tag(label) {
            return None;
        }
        let value = value_of(&name.member(label), &texts, columns)?;
        fields.push(InferredField::new(label, FieldHeader::Positional, value));
    }
    Some(fields)
}

/// Leaves out a struct that has a name of its own in place of a like name that all others have.
/// As a field, the slip would never be reported.
fn drop_misspelt(structs: &mut Vec<Vec<NamedText<'_>>>) {
    let count = structs.len();
    if slips_allowed(count) == 0 {
        return;
    }
    let uses = uses_by_name(&structs.concat());
    let mut lacking_once = Vec::new();
    for (name, times) in &uses {
        if *times == count - 1 {
            lacking_once.push(*name);
        }
    }
    let is_slip = |entry: &NamedText<'_>| {
        uses[entry.name] == 1 && closest(entry.name, lacking_once.iter().copied()).is_some()
    };
    structs.retain(|entries| !entries.iter().any(is_slip));
}
