//! Makes a field of a header that has no others under it.

use super::columns::{PlainColumns, Scope};
use super::{run, union_cells, unreal};
use crate::diagnostic::Col;
use crate::infer::column::states_plain_text;
use crate::infer::headers::{PATH_SEPARATOR, ReadHeader};
use crate::infer::hypothesis::{FieldHeader, InferredField, InferredValue, LayoutDoubt};

pub(super) fn field(
    leaf: &ReadHeader,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> InferredField {
    if !leaf.is_plain()
        && let Some(field) = run::field(leaf, scope, columns)
    {
        return field;
    }
    let name = &leaf.name;
    let col = leaf.cols[0];
    let rows = &scope.rows;
    if !is_stated_as_text(col, columns) {
        if let Some(value) = columns.attempt(|columns| unreal::value(name, col, rows, columns)) {
            return InferredField::under(name, value);
        }
        if let Some(value) = columns.attempt(|columns| union_cells::value(col, rows, columns)) {
            return InferredField::under(name, value).doubted(LayoutDoubt::Union);
        }
    }
    let label = own_name(leaf, columns);
    let value = InferredValue::Cell(columns.add(label, &[col], scope));
    InferredField::new(label, FieldHeader::Named(name.clone()), value)
}

fn is_stated_as_text(col: Col, columns: &PlainColumns<'_>) -> bool {
    let stated = columns.sheet.stated_type(col);
    stated.is_some_and(|stated| states_plain_text(&stated))
}

/// A header without the path of a band that was taken away from above it.
fn own_name<'a>(leaf: &'a ReadHeader, columns: &PlainColumns<'_>) -> &'a str {
    let first = &columns.sheet.headers.read[0];
    let below_first = leaf.name.strip_prefix(&first.name);
    match below_first.and_then(|rest| rest.strip_prefix(PATH_SEPARATOR)) {
        Some(own) if first.is_band() => own,
        _ => &leaf.name,
    }
}
