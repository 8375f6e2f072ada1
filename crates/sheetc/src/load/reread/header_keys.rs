//! The keys of maps that are spread over columns, each with the header in which it was typed.

use super::stated::StatedText;
use crate::diagnostic::{Col, Location};
use crate::load::bind::{Binding, EntryBinding};
use crate::load::part::Part;
use crate::schema::{Field, Header, HeaderPattern, Table, Type};
use crate::structure::HeaderCell;

pub(crate) struct HeaderKey<'a> {
    pub(crate) reader: StatedText<'a>,
    pub(crate) key: &'a str,
    pub(crate) at: Location,
    /// All the text of the header's cell.
    pub(crate) typed: &'a str,
    /// Where the key starts in that.
    pub(crate) start: usize,
}

/// A key comes once for each header that spells it, as `axeMin` and `axeMax` do.
pub(crate) fn header_keys<'a>(table: &'a Table, part: &'a Part) -> Vec<HeaderKey<'a>> {
    let mut keys = Vec::new();
    for (field, binding) in table.columns.iter().zip(&part.bindings) {
        let mut entries = Vec::new();
        gather_entries(&field.ty, binding, &mut entries);
        for (ty, entry) in entries {
            let layout = &table.layout;
            let reader = StatedText { field, ty, layout };
            let cols = entry.value.cols().into_iter();
            keys.extend(cols.filter_map(|col| key_over(col, &entry.key, part, reader)));
        }
    }
    keys.dedup_by(|one, other| one.at == other.at);
    keys
}

/// Each entry comes with the type of its key.
fn gather_entries<'a>(
    ty: &'a Type,
    binding: &'a Binding,
    found: &mut Vec<(&'a Type, &'a EntryBinding)>,
) {
    let parts = ty.written().parts();
    let inner: Vec<(&Type, &Binding)> = match (binding, &parts[..]) {
        (Binding::Entries(entries), [entry]) => {
            let [key, value] = entry.parts()[..] else {
                return;
            };
            found.extend(entries.iter().map(|entry| (key, entry)));
            entries.iter().map(|entry| (value, &entry.value)).collect()
        }
        (Binding::Elements(elements), [element]) => {
            elements.iter().map(|it| (*element, it)).collect()
        }
        (Binding::Rows(rows), [element]) => vec![(*element, &rows.element)],
        (Binding::Fields(fields), _) => parts.iter().copied().zip(fields).collect(),
        (Binding::Marked(marked), _) => vec![(ty, &marked.value)],
        (Binding::Union(union), _) => arms(ty, &union.arms),
        _ => Vec::new(),
    };
    for (ty, binding) in inner {
        gather_entries(ty, binding, found);
    }
}

fn arms<'a>(union: &'a Type, bindings: &'a [Binding]) -> Vec<(&'a Type, &'a Binding)> {
    let Type::Choice(choice) = union.written() else {
        return Vec::new();
    };
    let arms = choice.arms.iter().zip(bindings);
    arms.filter_map(|(ty, binding)| Some((ty.as_ref()?, binding)))
        .collect()
}

fn key_over<'a>(
    col: Col,
    key: &'a str,
    part: &'a Part,
    reader: StatedText<'a>,
) -> Option<HeaderKey<'a>> {
    let headers: Vec<&HeaderCell> = part.region.outline.headers.over(col).collect();
    let exact = headers.iter().rfind(|header| header.name == key);
    let header = exact.or_else(|| headers.iter().rfind(|header| header.name.contains(key)))?;
    let in_name = start_by_pattern(reader.field, &header.name, key);
    let start = match (header.typed.find(&header.name), in_name) {
        (Some(name), Some(in_name)) => name + in_name,
        (Some(name), None) => name + header.name.rfind(key)?,
        (None, _) => header.typed.rfind(key)?,
    };
    Some(HeaderKey {
        reader,
        key,
        at: part.grid().row(header.row).locate(header.col()),
        typed: &header.typed,
        start,
    })
}

/// The key `a` is in `aRate` twice, and only the pattern `{}Rate` says which is meant.
fn start_by_pattern(field: &Field, name: &str, key: &str) -> Option<usize> {
    let patterns: &[HeaderPattern] = match &field.header {
        Header::Each(pattern) => std::slice::from_ref(pattern),
        Header::EachRecord(patterns) => patterns,
        _ => &[],
    };
    let mut captured = patterns.iter().filter_map(|pattern| pattern.capture(name));
    let found = captured.find(|found| *found == key)?;
    Some(found.as_ptr().addr() - name.as_ptr().addr())
}
