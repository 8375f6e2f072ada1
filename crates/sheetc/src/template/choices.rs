//! The values from which a column's cells can be chosen.

use crate::load::LoadedCatalog;
use crate::schema::{Enum, FieldId, Reference, TableId, Type};

#[derive(Clone, PartialEq)]
pub(super) enum Choices {
    /// Anything of the column's type may be typed.
    Free,
    Variants(Vec<String>),
    /// The keys that a reference can name.
    Keys {
        /// The column that holds them all, if one does.
        column: Option<KeyColumn>,
        /// Those that the sheets have today.
        present: Vec<String>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct KeyColumn {
    pub(super) table: TableId,
    pub(super) field: FieldId,
}

impl Choices {
    pub(super) fn of(ty: &Type, catalog: &LoadedCatalog) -> Self {
        match ty {
            Type::Enum(definition) => Self::Variants(spellings(definition)),
            Type::Choice(union) if union.is_union() => Self::Variants(spellings(&union.selector)),
            Type::Ref(reference) => Self::Keys {
                column: key_column(reference),
                present: present_keys(reference, catalog),
            },
            _ => Self::Free,
        }
    }
}

/// An enum's names and aliases. Aliases come first, since they are what designers write.
fn spellings(definition: &Enum) -> Vec<String> {
    let mut spellings: Vec<String> = definition.spellings.keys().cloned().collect();
    let name_count = definition.variants.len().min(spellings.len());
    spellings.rotate_left(name_count);
    spellings
}

fn key_column(reference: &Reference) -> Option<KeyColumn> {
    let [destination] = &reference.destinations[..] else {
        return None;
    };
    let [field] = destination.columns[..] else {
        return None;
    };
    let table = destination.table;
    Some(KeyColumn { table, field })
}

pub(super) fn present_keys(reference: &Reference, catalog: &LoadedCatalog) -> Vec<String> {
    let mut keys = Vec::new();
    for destination in &reference.destinations {
        for rows in catalog.index(destination).groups() {
            keys.push(catalog.spell(rows[0], &destination.columns));
        }
    }
    keys
}
