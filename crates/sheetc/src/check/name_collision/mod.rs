//! `name-collision`: two names would be the same in Rust.

mod constants;
mod languages;
mod namespace;
mod row_enum;

use std::collections::{BTreeMap, HashSet};

use self::constants::check_constants;
use self::languages::check_language_variants;
use self::namespace::Namespace;
use self::row_enum::check_row_enum;
use super::input::CheckInput;
use crate::diagnostic::facts::name_collision::CollisionRemedy::{
    ChooseAnotherName, RenameColumn, RenameVariant,
};
use crate::diagnostic::{Finding, Location};
use crate::load::LoadedCatalog;
use crate::schema::naming::{camel, snake};
use crate::schema::{Choice, Enum, Field, Item, Languages, Schema, Table, Type};

/// The module of support code that every generated crate has.
const SUPPORT_MODULE: &str = "builtin";

pub(super) fn check(CheckInput { catalog, .. }: CheckInput<'_>) -> Vec<Finding> {
    let schema = &catalog.schema;
    let types = named_types(schema);
    let table_items = schema.tables.iter().map(|table| &table.item);
    let type_items = types.iter().filter_map(|ty| ty.item());
    let row_enums = schema.tables.iter().flat_map(|table| &table.row_enum);
    let mut findings = check_modules(schema, table_items.chain(type_items).chain(row_enums));
    findings.extend(check_language_variants(schema));
    for ty in types {
        findings.extend(check_members(schema, ty));
    }
    for table in &schema.tables {
        let found = check_table(catalog, table).into_iter();
        findings.extend(found.map(|finding| finding.in_table(&table.path)));
    }
    findings
}

/// The types that are declared, and the enums that columns give rise to, each once.
fn named_types(schema: &Schema) -> Vec<&Type> {
    let columns = schema.tables.iter().flat_map(|table| &table.columns);
    let mut seen = HashSet::new();
    schema
        .types
        .iter()
        .chain(columns.map(|column| &column.ty))
        .flat_map(Type::all)
        .filter(|ty| ty.item().is_some_and(|item| seen.insert(item)))
        .collect()
}

/// Checks the names of the modules, and of the tables and types in each.
fn check_modules<'a>(schema: &Schema, items: impl Iterator<Item = &'a Item>) -> Vec<Finding> {
    let mut root = Namespace::default();
    root.reserve(SUPPORT_MODULE);
    if schema.tables.iter().any(|table| table.languages.is_some()) {
        root.reserve(Languages::TYPE_NAME);
    }
    let mut modules: BTreeMap<&str, Namespace> = BTreeMap::new();
    for item in items {
        let namespace = match item.module.as_deref() {
            None => &mut root,
            Some(module) => modules.entry(module).or_insert_with(|| {
                let at = Location::file(&item.at.file);
                root.claim(module, snake(module), &at, ChooseAnotherName);
                Namespace::default()
            }),
        };
        claim_item(namespace, item);
    }
    let namespaces = [root].into_iter().chain(modules.into_values());
    namespaces.flat_map(Namespace::into_findings).collect()
}

/// Checks the variants or the fields of a type.
fn check_members(schema: &Schema, ty: &Type) -> Vec<Finding> {
    let mut members = Namespace::default();
    match (ty, ty.item()) {
        (Type::Enum(definition), _) => claim_variants(&mut members, definition),
        (Type::Choice(union), _) if union.is_union() => return check_union(union),
        (Type::Record(record), _) => claim_fields(&mut members, &record.fields),
        // `Ref<A, B>` becomes an enum with a variant for each table.
        (Type::Ref(reference), Some(item)) => {
            for destination in &reference.destinations {
                let name = &schema.table(destination.table).item.name;
                members.claim(name, camel(name), &item.at, ChooseAnotherName);
            }
        }
        _ => {}
    }
    members.into_findings()
}

/// The fields of each variant have a namespace of their own.
fn check_union(union: &Choice) -> Vec<Finding> {
    let mut variants = Namespace::default();
    claim_variants(&mut variants, &union.selector);
    let mut findings = variants.into_findings();
    for (_, fields) in union.variants_with_fields() {
        let mut members = Namespace::default();
        claim_fields(&mut members, fields);
        findings.extend(members.into_findings());
    }
    findings
}

/// Checks a table's lookups, children, accessors and constants, which all belong to its row type.
fn check_table(catalog: &LoadedCatalog, table: &Table) -> Vec<Finding> {
    let schema = &catalog.schema;
    let mut members = Namespace::default();
    members.reserve("all");
    if table.singleton {
        members.reserve("get");
    }
    if table.languages.is_some() {
        members.reserve(Languages::METHOD_NAME);
    }
    for lookup in &table.lookups {
        if let Some(rust_name) = lookup.rust_name(table) {
            let at = &table.column(lookup.columns[0]).at;
            members.claim(&table.names(&lookup.columns), rust_name, at, RenameColumn);
        }
    }
    for child in &table.children {
        claim_item(&mut members, &schema.table(*child).item);
    }
    claim_fields(&mut members, &table.columns);
    for backref in schema.backrefs(table.id) {
        members.claim(
            &backref.name.text,
            snake(&backref.name.text),
            &backref.name.at,
            ChooseAnotherName,
        );
    }
    let mut findings = check_constants(catalog, table, &members);
    // Keys that share a constant mostly share a variant too, and that is one mistake.
    let mut of_variants = check_row_enum(catalog, table);
    of_variants.retain(|it| findings.iter().all(|other| other.location != it.location));
    findings.extend(of_variants);
    findings.extend(members.into_findings());
    findings
}

fn claim_item(namespace: &mut Namespace, item: &Item) {
    namespace.claim(&item.name, camel(&item.name), &item.at, ChooseAnotherName);
}

fn claim_variants(namespace: &mut Namespace, definition: &Enum) {
    for variant in &definition.variants {
        let name = &variant.name;
        namespace.claim(name, camel(name), &variant.at, RenameVariant);
    }
}

fn claim_fields(namespace: &mut Namespace, fields: &[Field]) {
    for field in fields {
        namespace.claim(&field.name, field.rust_name(), &field.at, RenameColumn);
    }
}
