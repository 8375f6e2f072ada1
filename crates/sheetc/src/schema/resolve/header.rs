//! `header` and `aliases`: which headers a column reads.

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::{HeaderKeyMistake, NameList};
use crate::schema::document::{At, Named, WrittenColumn, WrittenHeader};
use crate::schema::model::{Field, Header, HeaderPattern, ListKind, Record, Type, spread_type};
use crate::schema::source_text::SourceText;

pub(super) fn apply_header_keys(
    field: &mut Field,
    keys: &WrittenColumn,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    if let Some(written) = &keys.header {
        if let Some(header) = resolve_header(written, &field.ty, source, findings) {
            field.header = header;
        } else {
            // The column then looks for no header and reads nothing, so no finding follows.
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

fn can_stand_for(alias: &str, header: &Header) -> bool {
    match header {
        Header::One(_) => !alias.contains("{}"),
        Header::Each(_) => alias.contains("{}"),
        Header::EachRecord(_) | Header::Fields(_) | Header::Zipped(_) => false,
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
        (WrittenHeader::ByField(_), None) => Err(HeaderKeyMistake::TypeHasNoFields),
        (WrittenHeader::ByField(headers), Some(record)) => {
            if !check_field_names(headers, record, source, findings) {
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

/// Returns whether every header is for a field, and reports each that is not.
fn check_field_names(
    headers: &Named<At<String>>,
    record: &Record,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> bool {
    let mut all_known = true;
    for name in headers.names() {
        let fields = record.fields.iter().map(|field| &*field.name);
        let position = findings.position_among(NameList::Fields, fields, name, source);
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
        let headers = fields.map(|(header, field)| single_header(header, &field.ty));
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
        match written.0.iter().find(|(name, _)| name.value == *field.name) {
            Some((_, header)) => headers.push(header.value.clone()),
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
