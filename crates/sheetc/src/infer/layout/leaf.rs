//! Makes a field of a header that has no others under it.

use super::columns::{PlainColumns, Scope};
use super::{bracketed, packed, run, union_cells, unreal};
use crate::diagnostic::Col;
use crate::infer::column::{HeaderHint, StatedType};
use crate::infer::headers::{PATH_SEPARATOR, ReadHeader};
use crate::infer::hypothesis::{FieldHeader, InferredField, InferredValue};

pub(super) fn field(
    leaf: &ReadHeader,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> InferredField {
    if !leaf.is_plain()
        && !leaf.is_repeated
        && let Some(field) = run::field(leaf, scope, columns)
    {
        return field;
    }
    let name = &leaf.name;
    let col = leaf.cols[0];
    if let Some(field) = with_parts_in_cell(name, col, scope, columns) {
        return field;
    }
    let label = own_name(leaf, columns);
    let value = InferredValue::Cell(columns.add(label, &[col], scope));
    InferredField::new(label, FieldHeader::Named(name.clone()), value)
}

/// `None` unless each cell holds a struct, a union, or a list of those or of lists.
fn with_parts_in_cell(
    name: &str,
    col: Col,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredField> {
    let rows = &scope.rows;
    let stated = columns.sheet.stated_type(col);
    let stated = stated.as_deref().map(StatedType::read).unwrap_or_default();
    if let Some(value) = columns.attempt(|columns| unreal::value(name, col, rows, columns)) {
        return Some(InferredField::under(name, value));
    }
    // Under `string`, a cell like `Damage(10)` is as likely to be a line of a script.
    if !stated.is_plain_text()
        && let Some(union) = columns.attempt(|columns| union_cells::field(name, col, rows, columns))
    {
        return Some(union);
    }
    // A key such as `1001:2` has to stay whole.
    let may_be_key = col == columns.sheet.headers.read[0].cols[0];
    if may_be_key || HeaderHint::of(name).names_prose() {
        return None;
    }
    // Many teams have no other type than `string` for such cells, so that does not rule them out.
    columns
        .attempt(|columns| bracketed::field(name, col, rows, columns))
        .or_else(|| columns.attempt(|columns| packed::field(name, col, stated, rows, columns)))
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
