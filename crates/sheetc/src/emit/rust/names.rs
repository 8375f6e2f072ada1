//! The Rust names of the things in a model. The rules are those that `name-collision` checks.

use proc_macro2::Ident;

use super::syntax::ident;
use crate::emit::model::{BackrefModel, FieldModel, LookupKind, LookupModel};
use crate::schema::naming;
pub(super) use crate::schema::naming::{bare, is_keyword};

/// The name of a type or a variant.
pub(super) fn type_name(name: &str) -> String {
    naming::camel(name)
}

pub(super) fn type_ident(name: &str) -> Ident {
    ident(&type_name(name))
}

pub(super) fn module_name(name: &str) -> String {
    naming::snake(name)
}

/// The name of a column's accessor or of a struct's field.
pub(super) fn field_name(field: &FieldModel) -> String {
    naming::field_name(&field.code_name)
}

pub(super) fn field_ident(field: &FieldModel) -> Ident {
    ident(&field_name(field))
}

pub(super) fn backref_ident(backref: &BackrefModel) -> Ident {
    ident(&naming::snake(&backref.name))
}

/// The name of a row's constant, from the model's `constant_text`.
pub(super) fn constant_name(text: &str) -> String {
    naming::screaming(text)
}

/// The name of the method that looks rows up.
pub(super) fn lookup_ident(lookup: &LookupModel) -> Ident {
    if lookup.kind == LookupKind::Key {
        return ident("get");
    }
    ident(&naming::finder_name(lookup.fields.iter().map(field_name)))
}

/// The name of the free function that gives a group of the rows that share a value in a column.
pub(super) fn group_function_name(column: &str) -> String {
    format!("group_by_{}", bare(&naming::field_name(column)))
}

/// The name of the array that holds a column. Its position keeps apart the names that differ only
/// until they are put in capitals.
pub(super) fn column_array_name(position: usize, field: &FieldModel) -> String {
    let name = naming::screaming(bare(&field_name(field)));
    format!("COLUMN_{position}_{name}")
}
