//! `Ref` and `Rows`: the columns that they lead to, and the type in which their keys are written.

use std::sync::Arc;

use super::declarations::DeclaredColumn;
use super::findings::SchemaFindings;
use super::outline::{ProjectOutline, TableOutline};
use super::type_site::{DeclarationDepth, ResolveType, TypeSite};
use crate::diagnostic::facts::schema::{GenericType, ReferenceMistake, TypeMistake};
use crate::schema::document::TypeSyntax;
use crate::schema::model::{Field, FieldId, Int, LookupColumns, Record, Reference, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReferenceKind {
    /// One row, by its key or a unique column.
    Ref,
    /// All the rows that share a value.
    Rows,
}

impl ReferenceKind {
    fn generic(self) -> GenericType {
        match self {
            Self::Ref => GenericType::Ref,
            Self::Rows => GenericType::Rows,
        }
    }
}

/// `None` if something is wrong, which is then reported here or with the table.
pub(super) fn resolve_reference(
    kind: ReferenceKind,
    arguments: &[TypeSyntax],
    site: &mut TypeSite<'_>,
    outline: &ProjectOutline<'_>,
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Option<Reference> {
    // Every argument is tried, so that each wrong one is reported.
    let tried: Vec<Option<LookupColumns>> = arguments
        .iter()
        .map(|argument| resolve_destination(kind, argument, site, outline, findings))
        .collect();
    let destinations: Vec<LookupColumns> = tried.into_iter().collect::<Option<_>>()?;
    let keys: Vec<Type> = destinations
        .iter()
        .map(|destination| key_type(destination, site, outline, types, findings))
        .collect::<Option<_>>()?;
    let Some(key) = type_for_all(&keys) else {
        findings.report(ReferenceMistake::UnlikeKeys, site.location());
        return None;
    };
    if names_a_table_twice(&destinations) {
        findings.report(ReferenceMistake::TableNamedTwice, site.location());
        return None;
    }
    Some(Reference {
        either: (destinations.len() > 1).then(|| site.make_up_enum()),
        destinations,
        key,
        many: kind == ReferenceKind::Rows,
    })
}

fn names_a_table_twice(destinations: &[LookupColumns]) -> bool {
    (1..destinations.len()).any(|at| {
        let table = destinations[at].table;
        destinations[..at].iter().any(|other| other.table == table)
    })
}

fn resolve_destination(
    kind: ReferenceKind,
    argument: &TypeSyntax,
    site: &TypeSite<'_>,
    outline: &ProjectOutline<'_>,
    findings: &mut SchemaFindings,
) -> Option<LookupColumns> {
    let Some(path) = argument.bare_path() else {
        let generic = kind.generic();
        findings.report(TypeMistake::WrongArguments { generic }, site.location());
        return None;
    };
    let named = outline.table_or_column(path, site.file, site.span, findings)?;
    let table = outline.table(named.table);
    match columns_looked_up(kind, table, named.column) {
        Ok(columns) => Some(LookupColumns {
            table: table.id,
            columns,
        }),
        Err(_) if table.broken => None,
        Err(mistake) => {
            findings.report(mistake, site.location());
            None
        }
    }
}

fn columns_looked_up(
    kind: ReferenceKind,
    table: &TableOutline<'_>,
    column: Option<FieldId>,
) -> Result<Vec<FieldId>, ReferenceMistake> {
    let is_unique = |id: FieldId| table.key == [id] || table.columns[id.0].written.is_unique();
    match (kind, column) {
        (ReferenceKind::Rows, Some(column)) => Ok(vec![column]),
        (ReferenceKind::Rows, None) => Err(ReferenceMistake::RowsWithoutColumn {
            table: table.name().to_owned(),
        }),
        (ReferenceKind::Ref, Some(column)) if is_unique(column) => Ok(vec![column]),
        (ReferenceKind::Ref, Some(_)) => Err(ReferenceMistake::ColumnNotUnique),
        (ReferenceKind::Ref, None) if !table.key.is_empty() => Ok(table.key.clone()),
        (ReferenceKind::Ref, None) => Err(ReferenceMistake::NoKey {
            table: table.name().to_owned(),
        }),
    }
}

/// The type in which a reference to some columns is written.
fn key_type(
    destination: &LookupColumns,
    site: &TypeSite<'_>,
    outline: &ProjectOutline<'_>,
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Option<Type> {
    let Some(depth) = site.depth.deeper() else {
        findings.report(ReferenceMistake::KeysInCircle, site.location());
        return None;
    };
    let mut fields = Vec::new();
    for id in &destination.columns {
        let column = &outline.table(destination.table).columns[id.0];
        let ty = key_part_type(column, site, depth, types, findings)?;
        fields.push(Field::plain(column.name, ty, site.column.at.clone()));
    }
    match &fields[..] {
        [only] => Some(only.ty.clone()),
        _ => Some(Type::Record(Arc::new(Record::unnamed(fields)))),
    }
}

/// The type in which a reference at `referrer` writes one column of a key.
fn key_part_type(
    column: &DeclaredColumn<'_>,
    referrer: &TypeSite<'_>,
    depth: DeclarationDepth,
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Option<Type> {
    let (written, span) = column.written.single_type()?;
    let mut site = TypeSite::new(column.file, span, referrer.column.clone(), depth);
    let ty = types.resolve_type(written, &mut site, findings);
    if !ty.required().can_identify() {
        let column = column.name.value.clone();
        findings.report(
            ReferenceMistake::ColumnCannotIdentify { column },
            referrer.location(),
        );
        return None;
    }
    match ty.written() {
        Type::Unknown => None,
        Type::Text => Some(Type::Id),
        key => Some(key.clone()),
    }
}

/// A type that can hold the keys of all the tables.
fn type_for_all(keys: &[Type]) -> Option<Type> {
    let (first, rest) = keys.split_first()?;
    rest.iter()
        .try_fold(first.clone(), |all, key| type_for_both(&all, key))
}

fn type_for_both(a: &Type, b: &Type) -> Option<Type> {
    match (a, b) {
        (Type::Int(x), Type::Int(y)) if x.signed == y.signed => {
            let bits = x.bits.max(y.bits);
            Some(Type::Int(Int { bits, ..*x }))
        }
        (Type::Int(_), Type::Int(_)) => Some(Type::Int(Int::I64)),
        (Type::Enum(x), Type::Enum(y)) => Arc::ptr_eq(x, y).then(|| a.clone()),
        (Type::Record(x), Type::Record(y)) => record_for_both(x, y),
        _ => (std::mem::discriminant(a) == std::mem::discriminant(b)).then(|| a.clone()),
    }
}

/// Composite keys are matched column by column, and keep the names of the first.
fn record_for_both(a: &Record, b: &Record) -> Option<Type> {
    if a.fields.len() != b.fields.len() {
        return None;
    }
    let mut fields = a.fields.clone();
    for (field, other) in fields.iter_mut().zip(&b.fields) {
        field.ty = type_for_both(&field.ty, &other.ty)?;
    }
    Some(Type::Record(Arc::new(Record::unnamed(fields))))
}
