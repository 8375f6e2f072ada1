//! Changes to the schema: tables, columns, keys, enums and structs.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Change, Kind, NEW, OLD, Side};
use crate::load::Catalog;
use crate::schema::{Field, Schema, Table, Type};

/// A table with the catalog that it is in.
pub(super) type Version<'a> = (&'a Catalog, &'a Table);

/// What each side has under each name, in the new side's order.
fn by_name<T>([old, new]: [Vec<(Arc<str>, T)>; 2]) -> IndexMap<Arc<str>, [Option<T>; 2]> {
    let mut both: IndexMap<_, _> = new
        .into_iter()
        .map(|(name, item)| (name, [None, Some(item)]))
        .collect();
    old.into_iter()
        .for_each(|(name, item)| both.entry(name).or_default()[OLD] = Some(item));
    both
}

pub(super) fn tables(sides: &[Side; 2]) -> IndexMap<Arc<str>, [Option<Version<'_>>; 2]> {
    by_name(sides.each_ref().map(|side| {
        let catalog = side.catalog.as_deref().into_iter();
        catalog
            .flat_map(|all| {
                all.schema
                    .tables
                    .iter()
                    .map(move |table| (table.path.clone(), (all, table)))
            })
            .collect()
    }))
}

/// Compares named things by their descriptions. The kinds are for added, removed and changed.
fn members(
    owner: &Arc<str>,
    sides: [Vec<(Arc<str>, String)>; 2],
    kinds: [Kind; 3],
) -> impl Iterator<Item = Change> {
    by_name(sides)
        .into_iter()
        .filter_map(move |(name, [old, new])| {
            let kind = match (&old, &new) {
                (None, _) => kinds[0],
                (_, None) => kinds[1],
                // A type with a mistake in it is spelt with `?`, and may well be meant as it was.
                (Some(old), Some(new)) if old == new || old.contains('?') || new.contains('?') => {
                    return None;
                }
                _ => kinds[2],
            };
            Some(Change {
                member: Some(name),
                old,
                new,
                ..Change::new(kind, owner)
            })
        })
}

fn typed(schema: &Schema, fields: &[Field]) -> Vec<(Arc<str>, String)> {
    fields
        .iter()
        .map(|field| (field.name.clone(), schema.spell(&field.ty)))
        .collect()
}

pub(super) fn columns(tables: [Version<'_>; 2], changes: &mut Vec<Change>) {
    // Inferred types and keys follow the data, so nobody has changed them.
    let declared = tables.iter().all(|(catalog, _)| !catalog.schema.inferred);
    let owner = &tables[NEW].1.path;
    let [old, new] =
        tables.map(|(_, table)| Some(table.names(&table.key)).filter(|names| !names.is_empty()));
    if declared && old != new {
        changes.push(Change {
            old,
            new,
            ..Change::new(Kind::KeyChanged, owner)
        });
    }
    let columns = tables.map(|(catalog, table)| typed(&catalog.schema, &table.columns));
    let found = members(
        owner,
        columns,
        [Kind::ColumnAdded, Kind::ColumnRemoved, Kind::ColumnRetyped],
    );
    changes.extend(found.filter(|change| declared || change.kind != Kind::ColumnRetyped));
}

pub(super) fn types(sides: &[Side; 2], changes: &mut Vec<Change>) {
    if sides
        .iter()
        .flat_map(|side| &side.catalog)
        .any(|catalog| catalog.schema.inferred)
    {
        return;
    }
    let declared = sides.each_ref().map(|side| {
        let schemas = side.catalog.iter().map(|catalog| &catalog.schema);
        let types = schemas.flat_map(|schema| schema.types.iter().map(move |ty| (schema, ty)));
        types
            .filter_map(|(schema, ty)| Some((ty.item()?.joined(".").into(), (schema, ty))))
            .collect()
    });
    for (name, pair) in by_name(declared) {
        match pair {
            [Some((_, Type::Enum(old))), Some((_, Type::Enum(new)))] => {
                let numbers = [old, new].map(|definition| {
                    definition
                        .variants
                        .iter()
                        .map(|one| (one.name.as_str().into(), one.number.to_string()))
                        .collect()
                });
                changes.extend(members(
                    &name,
                    numbers,
                    [
                        Kind::VariantAdded,
                        Kind::VariantRemoved,
                        Kind::VariantRenumbered,
                    ],
                ));
            }
            [
                Some((before, Type::Record(old))),
                Some((after, Type::Record(new))),
            ] => {
                let fields = [typed(before, &old.fields), typed(after, &new.fields)];
                changes.extend(members(
                    &name,
                    fields,
                    [Kind::FieldAdded, Kind::FieldRemoved, Kind::FieldRetyped],
                ));
            }
            [old, new] => {
                changes.extend(
                    old.filter(|_| !sides[NEW].damaged)
                        .map(|_| Change::new(Kind::TypeRemoved, &name)),
                );
                changes.extend(
                    new.filter(|_| !sides[OLD].damaged)
                        .map(|_| Change::new(Kind::TypeAdded, &name)),
                );
            }
        }
    }
}
