//! Gathers the names whose spelling is judged.

use std::collections::{BTreeMap, HashSet};

use crate::diagnostic::{Col, Location};
use crate::load::{LoadedCatalog, Part};
use crate::notation::wildcard;
use crate::schema::{Field, Header, HeaderPattern, Item, ListKind, Schema, Table, Type};
use crate::suggest::{clean_key, loose};

/// A header cell or a declared name, with the table and the column that it belongs to.
pub(super) struct JudgedName<'a> {
    pub(super) text: String,
    pub(super) place: NamePlace<'a>,
    pub(super) table: Option<&'a Table>,
    pub(super) column: Option<&'a Field>,
}

/// Finding a cell's line means reading its row up to it, so only a mistake is located.
#[derive(Clone, Copy)]
pub(super) enum NamePlace<'a> {
    Header(&'a Part, Col),
    ProjectFile(&'a Location),
}

impl NamePlace<'_> {
    pub(super) fn locate(self) -> Location {
        match self {
            Self::Header(part, col) => part.locate_header(col),
            Self::ProjectFile(at) => at.clone(),
        }
    }
}

/// A name in the project file.
#[derive(Clone, Copy)]
pub(super) struct NameInSchema<'a> {
    text: &'a str,
    pub(super) at: &'a Location,
}

impl<'a> NameInSchema<'a> {
    fn of_item(item: &'a Item) -> Self {
        Self {
            text: &item.name,
            at: &item.at,
        }
    }

    fn of_field(field: &'a Field) -> Self {
        Self {
            text: &field.name,
            at: &field.at,
        }
    }

    fn judged_in(self, table: Option<&'a Table>, column: Option<&'a Field>) -> JudgedName<'a> {
        JudgedName {
            text: self.text.to_owned(),
            place: NamePlace::ProjectFile(self.at),
            table,
            column,
        }
    }
}

/// Every header cell that is not a memo, an alias or a reported misspelling of its column.
pub(super) fn headers(catalog: &LoadedCatalog) -> Vec<JudgedName<'_>> {
    let mut names = Vec::new();
    for table in catalog.concrete() {
        for part in catalog.data(table.id).own_parts() {
            let columns: BTreeMap<_, &Field> = table
                .fields()
                .flat_map(|(id, column)| part.cols(id).into_iter().map(move |col| (col, column)))
                .collect();
            for header in part.region.outline.headers.leaves() {
                let col = header.col();
                // Only the name is judged, where a `header_pattern` leaves out the rest.
                let text = if clean_key(&header.typed) == header.name {
                    header.typed.clone()
                } else {
                    header.name.clone()
                };
                let column = columns.get(&col).copied();
                let is_judged = match column {
                    Some(column) => names_column_or_field(&clean_key(&text), column),
                    // It may be the header of a `where`, or of a column of another table.
                    None if !table.conditions.is_empty() => false,
                    None => !is_memo(&clean_key(&text), table),
                };
                if is_judged {
                    names.push(JudgedName {
                        text,
                        place: NamePlace::Header(part, col),
                        table: Some(table),
                        column,
                    });
                }
            }
        }
    }
    names
}

fn is_memo(cell: &str, table: &Table) -> bool {
    let layout = &table.layout;
    cell.starts_with(['#', '/'])
        || layout.ignore.iter().any(|pattern| wildcard(pattern, cell))
        || layout.comment.iter().any(|marker| cell.starts_with(marker))
}

/// Under a band, or after the dot of `Stats.Speed`, a header names a field of its column.
fn names_column_or_field(cell: &str, column: &Field) -> bool {
    if is_as_declared(cell, &column.header, &column.ty) {
        return true;
    }
    let last_step = cell.rsplit('.').next().unwrap_or(cell);
    let types = column.ty.all().into_iter();
    let mut fields = types.flat_map(Type::declared_fields);
    fields.any(|field| is_as_declared(last_step, &field.header, &field.ty))
}

/// Whether a header cell says what its column declares.
fn is_as_declared(cell: &str, header: &Header, ty: &Type) -> bool {
    match header {
        Header::One(name) | Header::Repeated(name) => loose(name) == loose(cell),
        Header::Zipped(names) | Header::RepeatedRecord(names) => {
            names.iter().any(|name| loose(name) == loose(cell))
        }
        Header::Tagged(headers) => loose(&headers.tag) == loose(cell),
        Header::Each(pattern) => fits_pattern(cell, pattern, ty),
        Header::EachRecord(patterns) => patterns
            .iter()
            .any(|pattern| fits_pattern(cell, pattern, ty)),
        Header::Fields(headers) => headers
            .iter()
            .zip(ty.written().parts())
            .any(|(header, ty)| is_as_declared(cell, header, ty)),
    }
}

/// Whether a cell is the pattern with a number, or a variant's own name, in place of `{}`.
fn fits_pattern(cell: &str, pattern: &HeaderPattern, ty: &Type) -> bool {
    let Some(filling) = pattern.capture(cell) else {
        return false;
    };
    match map_key_type(ty) {
        Some(Type::Enum(definition)) => definition
            .find(filling)
            .is_some_and(|id| loose(&definition.variant(id).name) == loose(filling)),
        // Such a key is data, and not a name.
        Some(key) if key.is_text() => false,
        _ => filling.bytes().all(|byte| byte.is_ascii_digit()),
    }
}

fn map_key_type(ty: &Type) -> Option<&Type> {
    match ty.required() {
        Type::List(ListKind::Map, entry) => entry.parts().first().map(|key| key.written()),
        _ => None,
    }
}

/// Every name that the project file declares.
///
/// A type's members belong to the first column that uses it, so that an `allow` there covers them.
pub(super) fn declared_names(schema: &Schema) -> Vec<JudgedName<'_>> {
    let mut names = Vec::new();
    let mut seen_types = HashSet::new();
    for table in &schema.tables {
        names.push(NameInSchema::of_item(&table.item).judged_in(Some(table), None));
        for (_, column) in table.own_fields() {
            let judged = |name| NameInSchema::judged_in(name, Some(table), Some(column));
            for ty in column.ty.all() {
                if ty.item().is_some_and(|item| seen_types.insert(item)) {
                    names.extend(member_names(ty).into_iter().map(judged));
                }
            }
            names.push(judged(NameInSchema::of_field(column)));
        }
    }
    for ty in &schema.types {
        let Some(item) = ty.item() else {
            continue;
        };
        let judged = |name| NameInSchema::judged_in(name, None, None);
        if seen_types.insert(item) {
            names.extend(member_names(ty).into_iter().map(judged));
        }
        names.push(judged(NameInSchema::of_item(item)));
    }
    names
}

/// The variants and the fields of an enum, a struct or a union.
pub(super) fn member_names(ty: &Type) -> Vec<NameInSchema<'_>> {
    let variants = match ty {
        Type::Enum(definition) => &definition.variants[..],
        Type::Choice(union) if union.is_union() => &union.selector.variants[..],
        _ => &[],
    };
    let variants = variants.iter().map(|variant| NameInSchema {
        text: &variant.name,
        at: &variant.at,
    });
    let fields = ty.declared_fields().into_iter().map(NameInSchema::of_field);
    variants.chain(fields).collect()
}
