//! `header`, `aliases`, `span`, `repeat` and `rows`: which cells a column reads.

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::{HeaderKeyMistake, NameList};
use crate::schema::document::{At, Named, WrittenColumn, WrittenHeader};
use crate::schema::model::{
    Field, Header, HeaderPattern, ListKind, Record, Selection, TaggedHeaders, Type, spread_type,
};
use crate::schema::source_text::SourceText;

/// The keys of a union's `header`.
const TAG: &str = "tag";
const VALUES: &str = "values";

pub(super) fn apply_header_keys(
    field: &mut Field,
    keys: &WrittenColumn,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    field.spans_columns = keys.spans_columns.as_deref() == Some(&true);
    if let Some(rows) = &keys.rows
        && rows.value
    {
        field.has_rows = matches!(field.ty.required(), Type::List(..));
        if !field.has_rows && !field.ty.has_unknown_part() {
            findings.report(HeaderKeyMistake::RowsWithoutList, source.locate(&rows.span));
            field.ty = Type::Unknown;
        }
    }
    if let Some(written) = &keys.header {
        if let Some(header) = resolve_header(written, type_in_a_row(field), source, findings) {
            field.header = header;
        } else {
            // The column then looks for no header and reads nothing, so no finding follows.
            field.header = Header::Fields(Vec::new());
            field.ty = Type::Unknown;
        }
    }
    if let Some(repeat) = &keys.repeat
        && repeat.value
        && !field.ty.has_unknown_part()
    {
        if let Some(header) = repeated_header(field) {
            field.header = header;
        } else {
            let at = source.locate(&repeat.span);
            findings.report(HeaderKeyMistake::RepeatWithoutList, at);
            field.header = Header::Fields(Vec::new());
            field.ty = Type::Unknown;
        }
    }
    if let Some(aliases) = &keys.aliases {
        if aliases
            .0
            .iter()
            .all(|alias| can_stand_for(alias, &field.header))
        {
            field.aliases.clone_from(&aliases.0);
        } else if !matches!(field.ty, Type::Unknown) {
            findings.report(HeaderKeyMistake::UnfitAliases, source.locate(&aliases.span));
        }
    }
}

/// What a field's headers are for: all of it or, with `rows`, one element.
fn type_in_a_row(field: &Field) -> &Type {
    match field.ty.required() {
        Type::List(_, element) if field.has_rows => element,
        _ => &field.ty,
    }
}

/// `None` unless the field is a `Vec` whose headers are plain names.
fn repeated_header(field: &Field) -> Option<Header> {
    if !matches!(
        type_in_a_row(field).required(),
        Type::List(ListKind::Vec, _)
    ) {
        return None;
    }
    match &field.header {
        Header::One(name) => Some(Header::Repeated(name.clone())),
        Header::Zipped(names) => Some(Header::RepeatedRecord(names.clone())),
        _ => None,
    }
}

fn can_stand_for(alias: &str, header: &Header) -> bool {
    match header {
        Header::One(_) => !alias.contains("{}"),
        Header::Each(_) => alias.contains("{}"),
        Header::EachRecord(_)
        | Header::Repeated(_)
        | Header::RepeatedRecord(_)
        | Header::Fields(_)
        | Header::Zipped(_)
        | Header::Tagged(_) => false,
    }
}

/// `None` if the type is wrong, or if the header does not fit it, which is then reported.
fn resolve_header(
    written: &At<WrittenHeader>,
    ty: &Type,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Option<Header> {
    if ty.has_unknown_part() {
        return None;
    }
    let header = match (&written.value, record_in(ty)) {
        (WrittenHeader::One(text), _) => single_header(text, ty),
        (WrittenHeader::ByField(headers), None) if holds_union(ty) => {
            if !check_names(
                headers,
                &[TAG, VALUES],
                &NameList::UnionHeaders,
                source,
                findings,
            ) {
                return None;
            }
            tagged_header(headers, ty)
        }
        (WrittenHeader::ByField(_), None) => Err(HeaderKeyMistake::TypeHasNoFields),
        (WrittenHeader::ByField(headers), Some(record)) => {
            let fields: Vec<&str> = record.fields.iter().map(|field| &*field.name).collect();
            if !check_names(headers, &fields, &NameList::Fields, source, findings) {
                return None;
            }
            header_by_field(headers, record, ty)
        }
    };
    match header {
        Ok(header) => Some(header),
        Err(mistake) => {
            findings.report(mistake, source.locate(&written.span));
            None
        }
    }
}

fn single_header(text: &str, ty: &Type) -> Result<Header, HeaderKeyMistake> {
    if text.trim().is_empty() {
        return Err(HeaderKeyMistake::Empty);
    }
    let Some(pattern) = HeaderPattern::parse(text) else {
        return Ok(Header::One(text.to_owned()));
    };
    if pattern.after.contains("{}") {
        return Err(HeaderKeyMistake::SeveralPlaceholders);
    }
    if spread_type(ty).is_none() {
        return Err(HeaderKeyMistake::PlaceholderWithoutList);
    }
    Ok(Header::Each(pattern))
}

/// The struct or the composite key that a column holds, alone or in a list or a map.
fn record_in(ty: &Type) -> Option<&Record> {
    match spread_type(ty).unwrap_or(ty).written() {
        Type::Record(record) => Some(record),
        _ => None,
    }
}

/// Whether a column holds a union, alone or in a list or a map.
fn holds_union(ty: &Type) -> bool {
    let value = spread_type(ty).unwrap_or(ty).written();
    matches!(value, Type::Choice(choice) if choice.selection == Selection::OwnTag)
}

fn tagged_header(written: &Named<At<String>>, ty: &Type) -> Result<Header, HeaderKeyMistake> {
    let tag = header_for(TAG, written).ok_or(HeaderKeyMistake::UnionWithoutTag)?;
    let values = header_for(VALUES, written);
    if tag.trim().is_empty() || values.is_some_and(|values| values.trim().is_empty()) {
        return Err(HeaderKeyMistake::Empty);
    }
    let for_element = usize::from(spread_type(ty).is_some());
    let placeholders = |header: &str| header.matches("{}").count();
    let values_fit =
        values.is_none_or(|values| (for_element..=for_element + 1).contains(&placeholders(values)));
    if placeholders(tag) != for_element || !values_fit {
        return Err(HeaderKeyMistake::UnionPlaceholders);
    }
    Ok(Header::Tagged(TaggedHeaders {
        tag: tag.to_owned(),
        values: values.map(str::to_owned),
    }))
}

fn header_for<'w>(part: &str, written: &'w Named<At<String>>) -> Option<&'w str> {
    let (_, header) = written.0.iter().find(|(name, _)| name.value == part)?;
    Some(&header.value)
}

/// Returns whether every header is for one of the `parts`, and reports each that is not.
fn check_names(
    headers: &Named<At<String>>,
    parts: &[&str],
    among: &NameList,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> bool {
    let mut all_known = true;
    for name in headers.names() {
        let position = findings.position_among(among.clone(), parts.iter().copied(), name, source);
        all_known &= position.is_some();
    }
    all_known
}

fn header_by_field(
    written: &Named<At<String>>,
    record: &Record,
    ty: &Type,
) -> Result<Header, HeaderKeyMistake> {
    let headers = in_order_of_fields(written, record)?;
    let Type::List(kind, _) = ty.required() else {
        let fields = headers.iter().zip(&record.fields);
        let headers = fields.map(|(header, field)| single_header(header, type_in_a_row(field)));
        return Ok(Header::Fields(headers.collect::<Result<_, _>>()?));
    };
    let patterns: Vec<HeaderPattern> = headers
        .iter()
        .filter_map(|header| HeaderPattern::parse(header))
        .collect();
    if patterns.len() == headers.len() {
        Ok(Header::EachRecord(patterns))
    } else if patterns.is_empty() && matches!(kind, ListKind::Vec | ListKind::Array(_)) {
        Ok(Header::Zipped(headers))
    } else {
        Err(HeaderKeyMistake::PlaceholderMissing)
    }
}

fn in_order_of_fields(
    written: &Named<At<String>>,
    record: &Record,
) -> Result<Vec<String>, HeaderKeyMistake> {
    let mut headers = Vec::new();
    let mut without_header = Vec::new();
    for field in &record.fields {
        match header_for(&field.name, written) {
            Some(header) => headers.push(header.to_owned()),
            None => without_header.push(field.name.to_string()),
        }
    }
    if !without_header.is_empty() {
        return Err(HeaderKeyMistake::FieldsWithoutHeader {
            fields: without_header,
        });
    }
    Ok(headers)
}
