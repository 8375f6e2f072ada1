//! `name-collision`: two names would be the same in Rust.

use std::collections::{BTreeMap, HashMap, HashSet, hash_map::Entry};

use super::Context;
use crate::diagnostic::{Finding, Location, Relation, Rule, Text, quoted, text};
use crate::load::{Catalog, RowId, Value};
use crate::schema::naming::{camel, screaming, snake};
use crate::schema::{Item, Table, Type};

/// Past this many rows, a table must say whether it wants a constant for each.
const MOST_CONSTANTS: u32 = 10_000;

/// Rust names, each with the place that claims it; `None` if sheetc does.
#[derive(Default)]
struct Namespace {
    names: HashMap<String, Option<Location>>,
    findings: Vec<Finding>,
}

fn collision(
    name: &str,
    rust: &str,
    at: Location,
    earlier: Option<Location>,
    remedy: &Text,
) -> Finding {
    let shown = quoted(name);
    let message = text!(
        "{shown} would be `{rust}` in Rust, and that name is taken; {remedy}",
        "{shown}의 Rust 이름(`{rust}`)은 이미 쓰이고 있습니다. {remedy}",
        remedy
    );
    let finding = Finding::legacy(Rule::NameCollision, at, message).with_value(name);
    earlier.into_iter().fold(finding, |finding, earlier| {
        finding.with_related(earlier, Relation::NameTaken)
    })
}

impl Namespace {
    fn claim(&mut self, name: &str, rust: String, at: &Location, remedy: &Text) {
        match self.names.entry(rust) {
            Entry::Occupied(taken) => self.findings.push(collision(
                name,
                taken.key(),
                at.clone(),
                taken.get().clone(),
                remedy,
            )),
            Entry::Vacant(free) => drop(free.insert(Some(at.clone()))),
        }
    }
}

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let schema = &catalog.schema;
    let (another, rename) = (
        text!("choose another name", "다른 이름을 쓰세요"),
        text!("give the column a `rename`", "열에 `rename`을 지정하세요"),
    );
    let mut seen = HashSet::new();
    let types = schema
        .types
        .iter()
        .chain(
            schema
                .tables
                .iter()
                .flat_map(|table| &table.columns)
                .map(|field| &field.ty),
        )
        .flat_map(Type::all);
    let types: Vec<(&Item, &Type)> = types
        .filter_map(|ty| Some((ty.item()?, ty)))
        .filter(|(item, _)| seen.insert(*item))
        .collect();
    let mut modules: BTreeMap<Option<&str>, Namespace> = BTreeMap::new();
    modules
        .entry(None)
        .or_default()
        .names
        .insert("builtin".to_owned(), None);
    for item in schema
        .tables
        .iter()
        .map(|table| &table.item)
        .chain(types.iter().map(|(item, _)| *item))
    {
        if let Some(module) = item
            .module
            .as_deref()
            .filter(|module| !modules.contains_key(&Some(module)))
        {
            modules.entry(None).or_default().claim(
                module,
                snake(module),
                &Location::file(&item.at.file),
                &another,
            );
        }
        modules.entry(item.module.as_deref()).or_default().claim(
            &item.name,
            camel(&item.name),
            &item.at,
            &another,
        );
    }
    let mut findings: Vec<Finding> = modules
        .into_values()
        .flat_map(|module| module.findings)
        .collect();
    for (item, ty) in types {
        let mut inside = Namespace::default();
        match ty {
            Type::Enum(definition) => definition.variants.iter().for_each(|variant| {
                inside.claim(
                    &variant.name,
                    camel(&variant.name),
                    &variant.at,
                    &text!(
                        "rename the variant, and keep this spelling as an alias",
                        "값의 이름을 바꾸고 이 표기는 별칭으로 두세요"
                    ),
                )
            }),
            Type::Record(record) => record
                .fields
                .iter()
                .for_each(|field| inside.claim(&field.name, field.rust_name(), &field.at, &rename)),
            Type::Ref(reference) => reference
                .destinations
                .iter()
                .map(|target| &schema.table(target.table).item.name)
                .for_each(|name| inside.claim(name, camel(name), &item.at, &another)),
            _ => {}
        }
        findings.append(&mut inside.findings);
    }
    for table in &schema.tables {
        let mut inside = Namespace::default();
        inside.names.extend(
            ["all".to_owned()]
                .into_iter()
                .chain(table.singleton.then(|| "get".to_owned()))
                .map(|name| (name, None)),
        );
        for (lookup, name) in table
            .lookups
            .iter()
            .filter_map(|lookup| Some((lookup, lookup.rust_name(table)?)))
        {
            inside.claim(
                &table.names(&lookup.columns),
                name,
                &table.column(lookup.columns[0]).at,
                &rename,
            );
        }
        table
            .children
            .iter()
            .map(|child| &schema.table(*child).item)
            .for_each(|child| inside.claim(&child.name, camel(&child.name), &child.at, &another));
        table
            .columns
            .iter()
            .for_each(|field| inside.claim(&field.name, field.rust_name(), &field.at, &rename));
        schema
            .backrefs(table.id)
            .into_iter()
            .for_each(|(_, name)| inside.claim(&name.text, snake(&name.text), &name.at, &another));
        findings.extend(
            constants(catalog, table, &inside)
                .into_iter()
                .chain(inside.findings)
                .map(|finding| finding.in_table(&table.path)),
        );
    }
    findings
}

fn constants(catalog: &Catalog, table: &Table, accessors: &Namespace) -> Vec<Finding> {
    let Some(key) = table.constant_key() else {
        return Vec::new();
    };
    let (name, rows) = (&table.item.name, catalog.data(table.id).len);
    if rows > MOST_CONSTANTS && table.constants.is_none() {
        let message = text!(
            "`{name}` has {rows} rows, and a constant for each of more than {MOST_CONSTANTS} makes builds slow; set `constants` to true or false",
            "`{name}` 테이블의 행이 {rows}개입니다. {MOST_CONSTANTS}개를 넘으면 행마다 상수를 만드는 데 빌드 시간이 오래 걸리므로 `constants`를 true나 false로 지정하세요"
        );
        return vec![Finding::legacy(
            Rule::InvalidSchema,
            table.item.at.clone(),
            message,
        )];
    }
    let remedy = text!(
        "change one of the keys, or set `constants = false`",
        "키 하나를 바꾸거나 `constants = false`를 지정하세요"
    );
    let mut taken: HashMap<String, RowId, foldhash::fast::RandomState> = HashMap::default();
    let mut findings = Vec::new();
    for row in catalog
        .index(&table.lookup_columns(&table.key))
        .groups()
        .map(|rows| rows[0])
    {
        let Value::Text(text) = catalog.slot(row, key).get() else {
            continue;
        };
        let rust = screaming(text);
        match taken
            .get(&rust)
            .map(|first| Some(catalog.locate_column(*first, key)))
            .or_else(|| accessors.names.get(&rust).cloned())
        {
            Some(earlier) => findings.push(
                collision(
                    text,
                    &rust,
                    catalog.locate_column(row, key),
                    earlier,
                    &remedy,
                )
                .in_column(&table.column(key).name),
            ),
            None => drop(taken.insert(rust, row)),
        }
    }
    findings
}
