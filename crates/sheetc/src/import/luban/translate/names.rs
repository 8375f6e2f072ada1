//! Gives out names that differ from each other in Rust too.

use std::collections::HashSet;

use crate::import::luban::definitions::FullName;
use crate::schema::naming::{bare, camel, field_name};

/// The built-in types that take no arguments, which a type of the same name would hide.
const BUILT_IN_TYPES: [&str; 5] = ["String", "Date", "DateTime", "Duration", "Decimal"];

/// The functions that every generated row type may have.
const ROW_FUNCTIONS: [&str; 2] = ["all", "get"];

/// The names of types, or of the variants of one.
#[derive(Default)]
pub(super) struct TypeNames(HashSet<String>);

impl TypeNames {
    pub(super) fn without_built_in_types() -> Self {
        Self(BUILT_IN_TYPES.map(str::to_owned).into())
    }

    /// `wanted` if it is free, or else with its module before it, or else with a number after it.
    pub(super) fn claim(&mut self, wanted: &str, module: &str) -> String {
        let wanted = spellable(wanted);
        let mut qualified: String = module.split_terminator('.').map(camel).collect();
        qualified.push_str(&camel(&wanted));
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let mut candidates = [wanted.clone(), qualified].into_iter().chain(numbered);
        let free = candidates.find(|name| self.0.insert(camel(name)));
        free.unwrap_or_default()
    }

    pub(super) fn claim_short(&mut self, name: &FullName) -> String {
        self.claim(name.short(), name.module())
    }
}

/// A name that can stand in a type or a rule as it is.
fn spellable(name: &str) -> String {
    if !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        name.to_owned()
    } else {
        camel(name)
    }
}

/// `TbItem` is `Item`.
pub(super) fn table_name(name: &FullName) -> &str {
    match name
        .short()
        .strip_prefix("Tb")
        .map(|rest| rest.trim_start_matches('_'))
    {
        Some(rest) if rest.starts_with(char::is_alphabetic) => rest,
        _ => name.short(),
    }
}

/// The Rust names of the fields of one struct or the columns of one table.
#[derive(Clone, Default)]
pub(super) struct FieldNames(HashSet<String>);

pub(super) struct FieldName {
    pub(super) in_rust: String,
    /// The `rename` that it needs, if its own name is taken.
    pub(super) rename: Option<String>,
}

impl FieldNames {
    /// `unique_columns` each get a function that finds a row.
    pub(super) fn of_table(unique_columns: &[String]) -> Self {
        let finders = unique_columns
            .iter()
            .map(|column| format!("by_{}", bare(&field_name(column))));
        Self(
            ROW_FUNCTIONS
                .map(str::to_owned)
                .into_iter()
                .chain(finders)
                .collect(),
        )
    }

    pub(super) fn claim(&mut self, name: &str) -> FieldName {
        let own = field_name(name);
        let mut in_rust = own.clone();
        let mut number = 1;
        while !self.0.insert(in_rust.clone()) {
            number += 1;
            in_rust = format!("{}_{number}", bare(&own).trim_end_matches('_'));
        }
        let rename = (in_rust != own).then(|| in_rust.clone());
        FieldName { in_rust, rename }
    }
}
