//! Text columns that repeat a few names become enums, shared where tables share a column.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::column::Id;
use super::{Table, names, render};
use crate::schema::naming::camel;
use crate::suggest::{closest, loose};

const MOST_VARIANTS: usize = 24;

pub(super) struct Enum {
    pub(super) name: String,
    column: Vec<String>,
    pub(super) values: IndexSet<String>,
}

/// Whether the names are all plainly different, in Rust and to the eye. An enum made of a name and
/// its misspelling would make the mistake official.
fn are_distinct(values: &IndexSet<String>) -> bool {
    let differ = |form: fn(&str) -> String| {
        values
            .iter()
            .map(|value| form(value))
            .collect::<HashSet<_>>()
            .len()
            == values.len()
    };
    let has_twin = |value: &String| {
        value.chars().count() > 3
            && values
                .iter()
                .any(|other| other != value && closest(value, [other.as_str()]).is_some())
    };
    differ(camel)
        && differ(loose)
        && !values.iter().any(|value| {
            has_twin(value)
                || (!value.is_ascii()
                    && closest(
                        value,
                        values
                            .iter()
                            .filter(|other| *other != value)
                            .map(String::as_str),
                    )
                    .is_some())
        })
}

fn values(table: &Table, position: usize) -> Option<IndexSet<String>> {
    let column = Some(&table.columns[position]).filter(|column| {
        column.ty == "String" && !column.declared_text && table.key != [position]
    })?;
    let (mut values, mut count) = (IndexSet::<String>::new(), 0);
    for id in column.ids(table.frame.data()) {
        let Id::Text(text) = id else { return None };
        count += 1;
        if !values.contains(&*text) {
            let is_name = text.starts_with(char::is_alphabetic)
                && text.chars().count() <= 32
                && text
                    .chars()
                    .all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
            values.insert(
                Some(text.into_owned()).filter(|_| is_name && values.len() < MOST_VARIANTS)?,
            );
        }
    }
    let is_label = names::words(&column.header).last().is_some_and(|word| {
        [
            "name",
            "desc",
            "description",
            "text",
            "path",
            "icon",
            "id",
            "이름",
        ]
        .contains(&word.as_str())
    });
    (values.len() > 1 && count >= 3 * values.len() && !is_label && are_distinct(&values))
        .then_some(values)
}

pub(super) fn infer(tables: &mut [Table]) -> Vec<Enum> {
    let mut taken: HashSet<String> = tables
        .iter()
        .map(|table| table.name.to_lowercase())
        .chain(["string", "date", "datetime", "duration", "decimal"].map(str::to_owned))
        .collect();
    let mut enums: Vec<Enum> = Vec::new();
    let is_group_target = |table: &Table, position: usize, tables: &[Table]| {
        let wanted = format!(
            "Rows<{}::{}>",
            table.name,
            render::column_name(&table.columns[position].header)
        );
        tables
            .iter()
            .flat_map(|table| &table.columns)
            .any(|column| column.ty == wanted)
    };
    let found: Vec<(usize, usize, IndexSet<String>)> = {
        use rayon::prelude::*;
        let of_table = |(at, table): (usize, &Table)| {
            (0..table.columns.len())
                .filter_map(|position| {
                    Some((
                        at,
                        position,
                        values(table, position)
                            .filter(|_| !is_group_target(table, position, tables))?,
                    ))
                })
                .collect::<Vec<_>>()
        };
        tables
            .par_iter()
            .enumerate()
            .flat_map_iter(of_table)
            .collect()
    };
    for (at, position, values) in found {
        let table = &mut tables[at];
        let (own, column) = (
            render::column_name(&table.columns[position].header),
            names::words(&table.columns[position].header),
        );
        let joins = |known: &Enum| {
            known.column == column
                && !known.values.is_disjoint(&values)
                && (values.is_subset(&known.values) || are_distinct(&(&known.values | &values)))
        };
        let at = enums.iter().position(joins).unwrap_or_else(|| {
            let qualified = format!("{} {own}", table.name);
            let choices: &[&str] =
                if ["type", "kind", "value"].contains(&own.to_lowercase().as_str()) {
                    &[&qualified]
                } else {
                    &[&own, &qualified]
                };
            enums.push(Enum {
                name: names::free(choices, &mut taken),
                column,
                values: IndexSet::new(),
            });
            enums.len() - 1
        });
        enums[at].values.extend(values);
        table.columns[position].ty.clone_from(&enums[at].name);
    }
    enums
}
