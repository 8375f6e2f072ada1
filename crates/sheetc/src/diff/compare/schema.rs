//! Changes to the schema: tables, columns, keys, enums, structs and unions.

use std::sync::Arc;

use indexmap::IndexMap;

use super::table::TableVersion;
use super::values::variant_field_name;
use crate::diff::change::{ChangeKind, ProjectChange};
use crate::diff::model::Snapshot;
use crate::diff::sides::Sides;
use crate::schema::{Choice, Enum, Field, Schema, Type};

/// One side's things, each with its name.
type NamedList<T> = Vec<(Arc<str>, T)>;

/// What it is called when one sort of member is added, removed or changed.
struct MemberChanges {
    added: ChangeKind,
    removed: ChangeKind,
    changed: ChangeKind,
}

const COLUMNS: MemberChanges = MemberChanges {
    added: ChangeKind::ColumnAdded,
    removed: ChangeKind::ColumnRemoved,
    changed: ChangeKind::ColumnRetyped,
};
const FIELDS: MemberChanges = MemberChanges {
    added: ChangeKind::FieldAdded,
    removed: ChangeKind::FieldRemoved,
    changed: ChangeKind::FieldRetyped,
};
const VARIANTS: MemberChanges = MemberChanges {
    added: ChangeKind::VariantAdded,
    removed: ChangeKind::VariantRemoved,
    changed: ChangeKind::VariantRenumbered,
};

/// A declared type as one side has it.
#[derive(Clone, Copy)]
struct TypeVersion<'a> {
    schema: &'a Schema,
    ty: &'a Type,
}

pub(super) fn tables_by_name(
    snapshots: &Sides<Snapshot>,
) -> IndexMap<Arc<str>, Sides<Option<TableVersion<'_>>>> {
    match_by_name(snapshots.as_ref().map(tables_of))
}

pub(super) fn key_change(tables: Sides<TableVersion<'_>>) -> Option<ProjectChange> {
    let keys = tables.map(|TableVersion { table, .. }| {
        let names = table.names(&table.key);
        (!names.is_empty()).then_some(names)
    });
    if keys.old == keys.new || is_inferred(tables) {
        return None;
    }
    Some(ProjectChange {
        old: keys.old,
        new: keys.new,
        ..ProjectChange::new(ChangeKind::KeyChanged, &tables.new.table.path)
    })
}

pub(super) fn column_changes(tables: Sides<TableVersion<'_>>) -> Vec<ProjectChange> {
    let columns = tables.map(|side| field_types(&side.catalog.schema, &side.table.columns));
    let mut changes = member_changes(&tables.new.table.path, columns, &COLUMNS);
    if is_inferred(tables) {
        changes.retain(|change| change.kind != ChangeKind::ColumnRetyped);
    }
    changes
}

/// Inferred types and keys follow the data, so nobody has changed them.
fn is_inferred(tables: Sides<TableVersion<'_>>) -> bool {
    tables.either(|side| side.catalog.schema.inferred)
}

/// Changes to enums, structs and unions.
pub(super) fn type_changes(snapshots: &Sides<Snapshot>) -> Vec<ProjectChange> {
    let schemas = snapshots.as_ref().map(|snapshot| {
        let catalog = snapshot.catalog.as_ref();
        catalog.map(|catalog| &*catalog.schema)
    });
    if schemas.either(|schema| schema.is_some_and(|schema| schema.inferred)) {
        return Vec::new();
    }
    let types = schemas.map(|schema| schema.map(types_of).unwrap_or_default());

    let mut changes = Vec::new();
    for (name, Sides { old, new }) in match_by_name(types) {
        if let (Some(old), Some(new)) = (old, new)
            && let Some(within) = changes_within(&name, old, new)
        {
            changes.extend(within);
            continue;
        }
        if old.is_some() && !snapshots.new.may_be_incomplete {
            changes.push(ProjectChange::new(ChangeKind::TypeRemoved, &name));
        }
        if new.is_some() && !snapshots.old.may_be_incomplete {
            changes.push(ProjectChange::new(ChangeKind::TypeAdded, &name));
        }
    }
    changes
}

/// The changes to a type's members, or `None` if it has become another kind of type.
fn changes_within(
    name: &Arc<str>,
    old: TypeVersion<'_>,
    new: TypeVersion<'_>,
) -> Option<Vec<ProjectChange>> {
    match (old.ty, new.ty) {
        (Type::Enum(old_enum), Type::Enum(new_enum)) => {
            let numbers = Sides {
                old: variant_numbers(old_enum),
                new: variant_numbers(new_enum),
            };
            Some(member_changes(name, numbers, &VARIANTS))
        }
        (Type::Record(old_struct), Type::Record(new_struct)) => {
            let types = Sides {
                old: field_types(old.schema, &old_struct.fields),
                new: field_types(new.schema, &new_struct.fields),
            };
            Some(member_changes(name, types, &FIELDS))
        }
        (Type::Choice(old_union), Type::Choice(new_union)) => {
            let positions = Sides {
                old: variant_numbers(&old_union.selector),
                new: variant_numbers(&new_union.selector),
            };
            let types = Sides {
                old: variant_field_types(old.schema, old_union, new_union),
                new: variant_field_types(new.schema, new_union, old_union),
            };
            let mut changes = member_changes(name, positions, &VARIANTS);
            changes.extend(member_changes(name, types, &FIELDS));
            Some(changes)
        }
        _ => None,
    }
}

/// Compares the members of a table or a type by their descriptions, which are types or numbers.
fn member_changes(
    owner: &Arc<str>,
    members: Sides<NamedList<String>>,
    kinds: &MemberChanges,
) -> Vec<ProjectChange> {
    let mut changes = Vec::new();
    for (name, Sides { old, new }) in match_by_name(members) {
        let kind = match (&old, &new) {
            (None, _) => kinds.added,
            (_, None) => kinds.removed,
            (Some(old), Some(new)) if may_be_the_same(old, new) => continue,
            (Some(_), Some(_)) => kinds.changed,
        };
        changes.push(ProjectChange {
            member: Some(name),
            old,
            new,
            ..ProjectChange::new(kind, owner)
        });
    }
    changes
}

/// A type with a mistake in it is spelt with `?`, and may well be meant as it was.
fn may_be_the_same(old: &str, new: &str) -> bool {
    old == new || old.contains('?') || new.contains('?')
}

/// What each side has under each name, in the new side's order.
fn match_by_name<T>(lists: Sides<NamedList<T>>) -> IndexMap<Arc<str>, Sides<Option<T>>> {
    let mut matched: IndexMap<Arc<str>, Sides<Option<T>>> = IndexMap::new();
    for (name, item) in lists.new {
        matched.entry(name).or_default().new = Some(item);
    }
    for (name, item) in lists.old {
        matched.entry(name).or_default().old = Some(item);
    }
    matched
}

fn tables_of(snapshot: &Snapshot) -> NamedList<TableVersion<'_>> {
    let Some(catalog) = &snapshot.catalog else {
        return Vec::new();
    };
    let tables = catalog.schema.tables.iter();
    tables
        .map(|table| (table.path.clone(), TableVersion { catalog, table }))
        .collect()
}

fn types_of(schema: &Schema) -> NamedList<TypeVersion<'_>> {
    let mut types = Vec::new();
    for ty in &schema.types {
        if let Some(item) = ty.item() {
            types.push((item.joined(".").into(), TypeVersion { schema, ty }));
        }
    }
    types
}

fn field_types(schema: &Schema, fields: &[Field]) -> NamedList<String> {
    fields
        .iter()
        .map(|field| (field.name.clone(), schema.spell(&field.ty)))
        .collect()
}

/// The fields of the variants that the `other` version of a union has too. Those of any other
/// variant come and go with it.
fn variant_field_types(schema: &Schema, union: &Choice, other: &Choice) -> NamedList<String> {
    let mut types = Vec::new();
    for (variant, fields) in union.variants_with_fields() {
        let mut others = other.selector.variants.iter();
        if !others.any(|other| other.name == variant.name) {
            continue;
        }
        for field in fields {
            let name = variant_field_name(&variant.name, field);
            types.push((name.into(), schema.spell(&field.ty)));
        }
    }
    types
}

fn variant_numbers(definition: &Enum) -> NamedList<String> {
    let variants = definition.variants.iter();
    variants
        .map(|variant| (variant.name.as_str().into(), variant.number.to_string()))
        .collect()
}
