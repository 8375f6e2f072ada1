//! `spelling`: a word in a header, or in a name in the project file, looks misspelt.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use super::Context;
use crate::diagnostic::{Finding, Location, Rule, quoted, text};
use crate::load::Catalog;
use crate::notation::wildcard;
use crate::schema::{Field, Header, HeaderPattern, ListKind, Schema, Table, Type};
use crate::spell::{Correction, Speller, lower_case_words};
use crate::suggest::{clean_key, loose};

/// A header cell or a declared name.
struct Name<'a> {
    text: String,
    at: Location,
    table: Option<&'a Table>,
    column: Option<&'a Field>,
}

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let schema = &catalog.schema;
    let (headers, declared) = (headers(catalog), declared(schema));
    // Inferred columns only repeat the headers, but a table's name still shows the project's words.
    let tables = schema.tables.iter().map(|table| &*table.item.name);
    let declared = if schema.inferred {
        Vec::new()
    } else {
        declared
    };
    let names = headers
        .iter()
        .chain(&declared)
        .map(|name| name.text.as_str());
    let speller = Speller::new(names.chain(tables), &schema.words);
    let mut findings = Vec::new();
    let mut in_sheets = HashSet::new();
    let mut in_schema: HashSet<(&Location, String)> = HashSet::new();
    for header in &headers {
        let Some(mended) = speller.correct(&header.text) else {
            continue;
        };
        let places = header.column.into_iter().flat_map(|column| {
            column
                .ty
                .all()
                .into_iter()
                .flat_map(members)
                .map(|(_, at)| at)
                .chain([&column.at])
        });
        in_schema.extend(
            places.flat_map(|at| mended.misspelt.iter().map(move |word| (at, singular(word)))),
        );
        let group = match header.column {
            Some(column) => column.name.to_string(),
            None => lower_case_words(&header.text).concat(),
        };
        if in_sheets.insert((
            header.table.map(|table| table.id),
            group,
            mended.misspelt.clone(),
        )) {
            findings.push(finding(header, mended));
        }
    }
    for name in &declared {
        let Some(mended) = speller.correct(&name.text) else {
            continue;
        };
        if mended
            .misspelt
            .iter()
            .filter(|word| in_schema.insert((&name.at, singular(word))))
            .count()
            > 0
        {
            findings.push(finding(name, mended));
        }
    }
    findings
}

/// A list called `rewrads` shares its mistake with the headers `rewrad1` and `rewrad2`.
fn singular(word: &str) -> String {
    word.trim_end_matches('s').to_owned()
}

fn finding(name: &Name<'_>, mended: Correction) -> Finding {
    let (shown, wrong) = (
        quoted(name.text.trim()),
        mended.misspelt.iter().map(|word| format!("\"{word}\"")),
    );
    let wrong = wrong.collect::<Vec<_>>().join(", ");
    let message = text!(
        "{shown} looks misspelt; if it is right, add {wrong} to `words` under `[lints]`",
        "{shown}에 오타가 있는 것 같습니다. 맞는 표기라면 `[lints]`의 `words`에 {wrong} 항목을 넣으세요"
    );
    Finding {
        table: name.table.map(|table| Arc::clone(&table.path)),
        column: name.column.map(|column| Arc::clone(&column.name)),
        ..Finding::legacy(Rule::Spelling, name.at.clone(), message)
            .with_value(&name.text)
            .suggesting(Some(mended.name))
    }
}

/// Every header cell that is not a memo, an alias or a reported misspelling of its column.
fn headers(catalog: &Catalog) -> Vec<Name<'_>> {
    let mut names = Vec::new();
    for table in catalog.concrete() {
        for part in &catalog.data(table.id).parts {
            let row = part.headers();
            let readers: BTreeMap<_, _> = table
                .fields()
                .flat_map(|(id, field)| part.cols(id).into_iter().map(move |col| (col, field)))
                .collect();
            for (col, cell) in row.filled() {
                let (text, column) = (cell.shown().into_owned(), readers.get(&col).copied());
                let clean = clean_key(&text);
                let is_judged = match column {
                    Some(column) => is_spelt_by(&column.header, &column.ty, &clean),
                    None => {
                        !clean.starts_with(['#', '/'])
                            && !table
                                .layout
                                .ignore
                                .iter()
                                .any(|pattern| wildcard(pattern, &clean))
                            && !table
                                .layout
                                .comment
                                .iter()
                                .any(|marker| clean.starts_with(marker))
                    }
                };
                if is_judged {
                    names.push(Name {
                        text,
                        at: row.locate(col),
                        table: Some(table),
                        column,
                    });
                }
            }
        }
    }
    names
}

/// Whether a header cell says what its column declares.
fn is_spelt_by(header: &Header, ty: &Type, cell: &str) -> bool {
    let fits = |pattern: &HeaderPattern| {
        let key = match ty.required() {
            Type::List(ListKind::Map, entry) => entry.parts().first().map(|key| key.written()),
            _ => None,
        };
        pattern.capture(cell).is_some_and(|filling| match key {
            Some(Type::Enum(definition)) => definition
                .find(filling)
                .is_some_and(|id| loose(&definition.variant(id).name) == loose(filling)),
            // Such a key is data, and not a name.
            Some(key) if key.is_text() => false,
            _ => filling.bytes().all(|byte| byte.is_ascii_digit()),
        })
    };
    match header {
        Header::One(name) => loose(name) == loose(cell),
        Header::Zipped(names) => names.iter().any(|name| loose(name) == loose(cell)),
        Header::Each(pattern) => fits(pattern),
        Header::EachRecord(patterns) => patterns.iter().any(fits),
        Header::Fields(headers) => headers
            .iter()
            .zip(ty.written().parts())
            .any(|(header, ty)| is_spelt_by(header, ty, cell)),
    }
}

/// The variants of an enum, or the fields of a struct.
fn members(ty: &Type) -> Vec<(&str, &Location)> {
    match ty {
        Type::Enum(definition) => definition
            .variants
            .iter()
            .map(|variant| (&*variant.name, &variant.at))
            .collect(),
        Type::Record(record) if record.item.is_some() => record
            .fields
            .iter()
            .map(|field| (&*field.name, &field.at))
            .collect(),
        _ => Vec::new(),
    }
}

/// Every name that the project file declares.
fn declared(schema: &Schema) -> Vec<Name<'_>> {
    let name = |(text, at): (&str, &Location), table, column| Name {
        text: text.into(),
        at: at.clone(),
        table,
        column,
    };
    let mut names = Vec::new();
    let mut seen = HashSet::new();
    for table in &schema.tables {
        names.push(name((&table.item.name, &table.item.at), Some(table), None));
        for (_, column) in table.own_fields() {
            let inner = column
                .ty
                .all()
                .into_iter()
                .filter(|ty| ty.item().is_some_and(|item| seen.insert(item)));
            let all = inner.flat_map(members).chain([(&*column.name, &column.at)]);
            names.extend(all.map(|member| name(member, Some(table), Some(column))));
        }
    }
    for (item, ty) in schema.types.iter().filter_map(|ty| Some((ty.item()?, ty))) {
        let unused = if seen.insert(item) {
            members(ty)
        } else {
            Vec::new()
        };
        names.extend(
            unused
                .into_iter()
                .chain([(&*item.name, &item.at)])
                .map(|member| name(member, None, None)),
        );
    }
    names
}
