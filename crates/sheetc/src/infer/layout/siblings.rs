//! Makes fields of the headers that stand side by side: a table's own, or those under one band.

use super::columns::{PlainColumns, Scope};
use super::numbered::{self, HeaderGroup};
use super::over_rows::{ListOverRows, RowsEvidence};
use super::{leaf, union_columns};
use crate::diagnostic::Col;
use crate::infer::headers::{ROWS_SIGN, ReadHeader, cols_of};
use crate::infer::hypothesis::{
    ColumnRole, FieldHeader, InferredField, InferredValue, LayoutDoubt,
};

/// The fields of some headers, of which some may hold a `list` with an element in each row.
pub(super) fn with_list(
    headers: &[ReadHeader],
    list: Option<ListOverRows>,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> Vec<InferredField> {
    let Some(list) = list else {
        return in_one_row(headers, scope, columns);
    };
    let first_rows = scope.in_rows(list.starts);
    let mut fields = in_one_row(&headers[..list.headers.start], &first_rows, columns);
    for element in lists_among(&headers[list.headers.clone()]) {
        fields.push(over_rows(element, scope, columns));
    }
    fields.extend(in_one_row(
        &headers[list.headers.end..],
        &first_rows,
        columns,
    ));
    fields
}

/// Each band, and each header with the sign, is a list of its own. Other neighbours share one.
fn lists_among(headers: &[ReadHeader]) -> impl Iterator<Item = &[ReadHeader]> {
    let stands_alone = |header: &ReadHeader| header.is_band() || header.name.starts_with(ROWS_SIGN);
    headers.chunk_by(move |left, right| !stands_alone(left) && !stands_alone(right))
}

/// The list that has an element in each row that fills any of these headers.
fn over_rows(
    headers: &[ReadHeader],
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> InferredField {
    let mut scope = scope.in_rows(scope.rows.filling(&cols_of(headers)));
    scope.role = ColumnRole::Nested;
    let mut element = match headers {
        [band] if band.is_band() && !is_list_band(band, columns) => {
            let inner = scope.inside(&band.name, ColumnRole::Nested);
            let list = nested_list(&band.children, &inner);
            let fields = under_band(&band.children, list, &inner, columns);
            InferredField::under(&band.name, InferredValue::Struct(fields))
        }
        _ => without_band(headers, &scope, columns),
    };
    element.value = InferredValue::OverRows(Box::new(element.value));
    element.doubted(LayoutDoubt::OverRows)
}

/// The list inside each element of another. A struct's field has one header, so the list must too.
fn nested_list(headers: &[ReadHeader], scope: &Scope) -> Option<ListOverRows> {
    let list = RowsEvidence::gather(headers, &scope.rows)?.into_nested_list()?;
    let has_one_each = lists_among(&headers[list.headers.clone()]).all(|own| own.len() == 1);
    has_one_each.then_some(list)
}

/// The one value that some headers form. If it is a struct, it states a header for each field.
fn without_band(
    headers: &[ReadHeader],
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> InferredField {
    let joined = columns.attempt(|columns| {
        let fields = with_list(headers, nested_list(headers, scope), scope, columns);
        let have_one_header = fields.iter().all(|field| field.header.text().is_some());
        (fields.len() == 1 || have_one_header).then_some(fields)
    });
    let mut fields = joined.unwrap_or_else(|| one_for_each(headers, scope, columns));
    if fields.len() == 1 {
        return fields.remove(0);
    }
    let label = fields[0].label.clone();
    InferredField::new(
        &label,
        FieldHeader::OfMembers,
        InferredValue::Struct(fields),
    )
}

/// The fields of a struct under a band. Each is found by its name, so none can join several headers.
fn under_band(
    headers: &[ReadHeader],
    list: Option<ListOverRows>,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> Vec<InferredField> {
    let Some(list) = list else {
        return one_for_each(headers, scope, columns);
    };
    let first_rows = scope.in_rows(list.starts);
    let mut fields = Vec::new();
    for (at, header) in headers.iter().enumerate() {
        fields.push(if list.headers.contains(&at) {
            over_rows(std::slice::from_ref(header), scope, columns)
        } else {
            header_field(header, &first_rows, columns)
        });
    }
    fields
}

fn one_for_each(
    headers: &[ReadHeader],
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> Vec<InferredField> {
    headers
        .iter()
        .map(|header| header_field(header, scope, columns))
        .collect()
}

fn header_field(
    header: &ReadHeader,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> InferredField {
    if header.is_band() {
        band_field(header, scope, columns)
    } else {
        leaf::field(header, scope, columns)
    }
}

fn in_one_row(
    headers: &[ReadHeader],
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> Vec<InferredField> {
    let groups = numbered::group(headers, columns.sheet);
    let mut runs = groups.chunk_by(HeaderGroup::takes_turns_with).peekable();
    let mut fields = Vec::new();
    while let Some(run) = runs.next() {
        // A table's first column is its key, however much it looks like a tag.
        let may_be_tag = scope.role != ColumnRole::OfRecord || !fields.is_empty();
        if may_be_tag
            && let ([tag], Some([parameters])) = (run, runs.peek())
            && let Some(union) = tagged_columns(tag, parameters, scope, columns)
        {
            runs.next();
            fields.push(union);
        } else if let [only] = run {
            fields.push(group_field(only, scope, columns));
        } else {
            fields.push(alternating_series(run, scope, columns));
        }
    }
    fields
}

fn tagged_columns(
    tag: &HeaderGroup<'_>,
    parameters: &HeaderGroup<'_>,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredField> {
    match tag.members[..] {
        [tag] if tag.is_plain() && parameters.is_plain_series() => {
            union_columns::field(tag, parameters, scope, columns)
        }
        _ => None,
    }
}

/// Makes a list of structs of `item1, count1, item2, count2`, or of `item, count, item, count`.
fn alternating_series(
    series: &[HeaderGroup<'_>],
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> InferredField {
    let mut members = Vec::new();
    for group in series {
        let position = columns.add(&group.header, &group.cols(), scope);
        members.push(InferredField::under(
            &group.header,
            InferredValue::Cell(position),
        ));
    }
    let value = InferredValue::StructList(members);
    let header = if series[0].is_repeated() {
        FieldHeader::OfRepeatedMembers
    } else {
        FieldHeader::OfMembers
    };
    InferredField::new(&series[0].header, header, value)
}

fn group_field(
    group: &HeaderGroup<'_>,
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> InferredField {
    let name = &group.header;
    match group.members[..] {
        [only] if only.is_repeated => {
            let value = InferredValue::List(columns.add(name, &only.cols, scope));
            InferredField::new(name, FieldHeader::Repeated(name.clone()), value)
        }
        [only] => header_field(only, scope, columns),
        _ => InferredField::under(name, list_of(name, &group.members, scope, columns)),
    }
}

/// The list that has an element under each of some headers that are alike.
fn list_of(
    name: &str,
    elements: &[&ReadHeader],
    scope: &Scope,
    columns: &mut PlainColumns<'_>,
) -> InferredValue {
    if !elements[0].is_band() {
        return InferredValue::List(columns.add(name, &first_cols(elements), scope));
    }
    let inner = scope.inside(name, ColumnRole::Nested);
    let mut members = Vec::new();
    for (place, child) in elements[0].children.iter().enumerate() {
        let cols = first_cols(&numbered::children_at(elements, place));
        let position = columns.add(&child.name, &cols, &inner);
        members.push(InferredField::under(
            &child.name,
            InferredValue::Cell(position),
        ));
    }
    InferredValue::StructList(members)
}

fn first_cols(headers: &[&ReadHeader]) -> Vec<Col> {
    headers.iter().map(|header| header.cols[0]).collect()
}

/// Whether the headers under a band are numbers, over columns that are alike.
fn is_list_band(band: &ReadHeader, columns: &PlainColumns<'_>) -> bool {
    let children: Vec<&ReadHeader> = band.children.iter().collect();
    children
        .iter()
        .all(|child| child.name.parse::<u32>().is_ok())
        && numbered::are_alike(&children, columns.sheet)
}

fn band_field(band: &ReadHeader, scope: &Scope, columns: &mut PlainColumns<'_>) -> InferredField {
    let name = &band.name;
    if is_list_band(band, columns) {
        let children: Vec<&ReadHeader> = band.children.iter().collect();
        return InferredField::under(name, list_of(name, &children, scope, columns));
    }
    let filled = scope.rows.filling(&band.cols);
    let is_optional = filled.len() < scope.rows.len();
    let inner = scope.inside(name, ColumnRole::Nested).in_rows(filled);
    let fields = one_for_each(&band.children, &inner, columns);
    InferredField::under(name, InferredValue::Struct(fields).optional_if(is_optional))
}
