//! Which headers a column reads.

use super::document::{At, Named, WrittenHeader};
use super::resolve::{DeclaringFile, Resolver};
use super::{ListKind, Type};
use crate::diagnostic::{Text, listed, text};
use crate::suggest::loose;

#[derive(Clone, Debug)]
pub(crate) enum Header {
    One(String),
    /// A list or a map spread over columns, an element to a column.
    Each(HeaderPattern),
    /// A list or a map of records spread over columns, with a pattern for each field.
    EachRecord(Vec<HeaderPattern>),
    /// A record with a header for each field.
    Fields(Vec<Header>),
    /// A list of records, with a list cell for each field.
    Zipped(Vec<String>),
}

/// A header in which `{}` stands for a number or a map's key.
#[derive(Clone, Debug)]
pub(crate) struct HeaderPattern {
    pub(crate) before: String,
    pub(crate) after: String,
}

impl HeaderPattern {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        text.split_once("{}").map(|(before, after)| Self {
            before: before.to_owned(),
            after: after.to_owned(),
        })
    }

    pub(crate) fn filled(&self, with: &str) -> String {
        format!("{}{with}{}", self.before, self.after)
    }

    /// What stands for `{}` in a header, whatever the case, spaces and underscores around it.
    pub(crate) fn capture<'a>(&self, header: &'a str) -> Option<&'a str> {
        let exact = header
            .strip_prefix(&self.before)
            .and_then(|rest| rest.strip_suffix(&self.after));
        let inexact = || {
            let (before, after, whole) = (loose(&self.before), loose(&self.after), loose(header));
            whole.strip_prefix(&before)?.strip_suffix(&after)?;
            let cuts = || {
                header
                    .char_indices()
                    .map(|(at, _)| at)
                    .chain([header.len()])
            };
            let start = cuts().find(|at| loose(&header[..*at]) == before)?;
            let end = cuts().rev().find(|at| loose(&header[*at..]) == after)?;
            header
                .get(start..end)
                .map(|key| key.trim_matches([' ', '_']))
        };
        exact.or_else(inexact).filter(|key| !key.is_empty())
    }
}

/// The type of a list's elements or of a map's values, if it can be spread over columns.
pub(crate) fn spread_type(ty: &Type) -> Option<&Type> {
    match ty.required() {
        Type::List(ListKind::Map, entry) => entry.parts().last().copied(),
        Type::List(_, element) => Some(element),
        _ => None,
    }
}

impl Resolver<'_> {
    /// `None` if the header does not fit the type, which is then reported.
    pub(super) fn header(
        &mut self,
        origin: &DeclaringFile<'_>,
        written: &At<WrittenHeader>,
        ty: &Type,
    ) -> Option<Header> {
        let made = match &written.value {
            _ if ty.all().iter().any(|ty| matches!(ty, Type::Unknown)) => return None,
            WrittenHeader::One(text) => simple(text, ty),
            WrittenHeader::ByField(fields) => self.by_field(origin, fields, ty)?,
        };
        made.map_err(|why| self.wrong_at(origin, &written.span, why))
            .ok()
    }

    fn by_field(
        &mut self,
        origin: &DeclaringFile<'_>,
        written: &Named<At<String>>,
        ty: &Type,
    ) -> Option<Result<Header, Text>> {
        let Type::Record(record) = spread_type(ty).unwrap_or(ty).written() else {
            return Some(Err(text!(
                "a table of headers needs a struct, a reference to a composite key, or a list or map of those",
                "필드별 헤더는 struct, 복합 키 참조, 또는 그 목록이나 맵에만 쓸 수 있습니다"
            )));
        };
        let names: Vec<&str> = record.fields.iter().map(|field| &*field.name).collect();
        let what = text!("one of the fields", "필드");
        if written
            .names()
            .filter(|name| self.one_of(origin.source, name, &names, &what).is_none())
            .count()
            > 0
        {
            return None;
        }
        let header_of = |field: &str| {
            written
                .0
                .iter()
                .find(|(name, _)| name.value == field)
                .map(|(_, header)| header.as_str())
        };
        let Some(headers) = names
            .iter()
            .map(|name| header_of(name))
            .collect::<Option<Vec<_>>>()
        else {
            let missing = listed(names.iter().filter(|name| header_of(name).is_none()));
            return Some(Err(text!(
                "every field needs a header; {missing} has none",
                "모든 필드에 헤더가 필요합니다. 빠진 필드: {missing}"
            )));
        };
        let patterns: Vec<HeaderPattern> = headers
            .iter()
            .filter_map(|header| HeaderPattern::parse(header))
            .collect();
        Some(match ty.required() {
            Type::List(..) if patterns.len() == headers.len() => Ok(Header::EachRecord(patterns)),
            Type::List(ListKind::Vec | ListKind::Array(_), _) if patterns.is_empty() => Ok(
                Header::Zipped(headers.into_iter().map(str::to_owned).collect()),
            ),
            Type::List(..) => Err(text!(
                "every one of these headers needs a `{{}}`",
                "모든 헤더에 `{{}}`가 있어야 합니다"
            )),
            _ => headers
                .iter()
                .zip(&record.fields)
                .map(|(header, field)| simple(header, &field.ty))
                .collect::<Result<_, _>>()
                .map(Header::Fields),
        })
    }
}

fn simple(text: &str, ty: &Type) -> Result<Header, Text> {
    match HeaderPattern::parse(text) {
        _ if text.trim().is_empty() => Err(text!(
            "a header cannot be empty",
            "헤더는 비어 있을 수 없습니다"
        )),
        None => Ok(Header::One(text.to_owned())),
        Some(pattern) if pattern.after.contains("{}") => Err(text!(
            "a header can have only one `{{}}`",
            "헤더에는 `{{}}`를 하나만 쓸 수 있습니다"
        )),
        Some(pattern) if spread_type(ty).is_some() => Ok(Header::Each(pattern)),
        Some(_) => Err(text!(
            "a header with `{{}}` needs a list, an array or a map",
            "`{{}}`가 든 헤더는 목록, 배열, 맵에만 쓸 수 있습니다"
        )),
    }
}
