//! The derives that the project file adds, less those that a type has already or cannot have.

use proc_macro2::TokenStream;
use quote::quote;

use super::syntax::ident;
use crate::emit::model::{Model, ModelName, ScalarType, TypeModel};
use crate::schema::{Derive, DerivingTypes, TypeKind};

/// The longest array that has `Default`.
const LONGEST_DEFAULT_ARRAY: u16 = 32;

/// Another crate's derive with one of these names gives a trait that a type has if it can.
const GIVEN_TO_ALL: &[&str] = &["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash"];
/// The same for tables and enums only. `EnumString` is strum's name for `FromStr`.
const GIVEN_TO_TABLES_AND_ENUMS: &[&str] =
    &["PartialOrd", "Ord", "Display", "FromStr", "EnumString"];

/// The attribute for a table or an enum, which is ordered already.
pub(super) fn of_plain(model: &Model<'_>, kind: TypeKind, name: &ModelName) -> TokenStream {
    attribute(&external(model, kind, name, GIVEN_TO_TABLES_AND_ENUMS))
}

/// The attribute for a struct, a union or the enum of a `by` column.
pub(super) fn of_compound(model: &Model<'_>, ty: &TypeModel) -> TokenStream {
    let Some((kind, name)) = compound(ty) else {
        return TokenStream::new();
    };
    let mut derives = Vec::new();
    if has_default(model, ty) {
        derives.push(quote!(Default));
    }
    if has_order(model, ty, &Derive::PartialOrd) {
        derives.push(quote!(PartialOrd));
    }
    if has_order(model, ty, &Derive::Ord) {
        derives.push(quote!(Ord));
    }
    derives.extend(external(model, kind, name, &[]));
    attribute(&derives)
}

fn attribute(derives: &[TokenStream]) -> TokenStream {
    if derives.is_empty() {
        return TokenStream::new();
    }
    quote!(#[derive(#(#derives),*)])
}

fn compound(ty: &TypeModel) -> Option<(TypeKind, &ModelName)> {
    match ty {
        TypeModel::Struct(structure) => Some((TypeKind::Structs, &structure.name)),
        TypeModel::Union(union) => Some((TypeKind::Unions, &union.name)),
        TypeModel::Choice(choice) => Some((TypeKind::Unions, &choice.name)),
        _ => None,
    }
}

/// What the project file asks for on a type, each once.
fn requested<'m>(model: &Model<'m>, kind: TypeKind, name: &ModelName) -> Vec<&'m Derive> {
    let path = match &name.module {
        Some(module) => format!("{module}::{}", name.name),
        None => name.name.to_string(),
    };
    let matching = [DerivingTypes::Kind(kind), DerivingTypes::Named(path)];
    let mut derives = Vec::new();
    for request in &model.derives.requests {
        if matching.contains(&request.types) && !derives.contains(&&request.derive) {
            derives.push(&request.derive);
        }
    }
    derives
}

fn is_requested(model: &Model<'_>, ty: &TypeModel, derive: &Derive) -> bool {
    compound(ty).is_some_and(|(kind, name)| requested(model, kind, name).contains(&derive))
}

/// Each path starts with `::`, so that no module of the project can hide its crate.
fn external(
    model: &Model<'_>,
    kind: TypeKind,
    name: &ModelName,
    given: &[&str],
) -> Vec<TokenStream> {
    let mut paths = Vec::new();
    for derive in requested(model, kind, name) {
        if let Derive::External(steps) = derive
            && let Some(last) = steps.last().map(String::as_str)
            && !GIVEN_TO_ALL.contains(&last)
            && !given.contains(&last)
        {
            let steps = steps.iter().map(|step| ident(step));
            paths.push(quote!(#(::#steps)*));
        }
    }
    paths
}

fn has_default(model: &Model<'_>, ty: &TypeModel) -> bool {
    match ty {
        TypeModel::Scalar(scalar) => !matches!(scalar, ScalarType::Date | ScalarType::DateTime),
        TypeModel::Text
        | TypeModel::Option(_)
        | TypeModel::List(_)
        | TypeModel::Flags(_)
        | TypeModel::Group(_) => true,
        TypeModel::Array { element, length } => {
            *length <= LONGEST_DEFAULT_ARRAY && has_default(model, element)
        }
        TypeModel::Struct(structure) => {
            is_requested(model, ty, &Derive::Default)
                && structure
                    .fields
                    .iter()
                    .all(|field| has_default(model, &field.ty))
        }
        _ => false,
    }
}

/// `order` is `PartialOrd` or `Ord`. Asking for `Ord` asks for both.
fn has_order(model: &Model<'_>, ty: &TypeModel, order: &Derive) -> bool {
    let is_ordered = match ty {
        TypeModel::Scalar(ScalarType::F32 | ScalarType::F64) => *order == Derive::PartialOrd,
        TypeModel::List(_) | TypeModel::Flags(_) | TypeModel::Map { .. } | TypeModel::Group(_) => {
            false
        }
        TypeModel::Struct(_) | TypeModel::Union(_) | TypeModel::Choice(_) => {
            is_requested(model, ty, order) || is_requested(model, ty, &Derive::Ord)
        }
        _ => true,
    };
    is_ordered && ty.parts().iter().all(|part| has_order(model, part, order))
}
