//! The Rust types of values.

use proc_macro2::TokenStream;
use quote::quote;

use super::file::RustFile;
use super::flags::enum_in_bits;
use super::syntax::{number, path};
use crate::emit::model::{RowType, ScalarType, TypeModel};

pub(super) fn rust_type(file: &mut RustFile<'_>, ty: &TypeModel) -> TokenStream {
    match ty {
        TypeModel::Unknown => quote!(()),
        TypeModel::Scalar(scalar) => path(&scalar_path(file, *scalar)),
        TypeModel::Text => quote!(&'static str),
        TypeModel::Enum(enumeration) => file.defined_type(&enumeration.name),
        TypeModel::Struct(structure) => file.defined_type(&structure.name),
        TypeModel::Union(union) => file.defined_type(&union.name),
        TypeModel::Choice(choice) => file.defined_type(&choice.name),
        TypeModel::Option(inner) => {
            let inner = rust_type(file, inner);
            let option = file.option();
            quote!(#option<#inner>)
        }
        TypeModel::Array { element, length } => {
            let element = rust_type(file, element);
            let length = number(*length);
            quote!([#element; #length])
        }
        TypeModel::List(element) => collection(file, "List", &[element]),
        TypeModel::Flags(element) => collection(file, "Flags", &[element]),
        TypeModel::Map { key, value } => collection(file, "Map", &[key, value]),
        TypeModel::Row(RowType::Table(table)) => file.table_type(*table),
        TypeModel::Row(RowType::Union(union)) => file.defined_type(&union.name),
        TypeModel::Group(group) => {
            let list = file.builtin("List");
            let row = file.table_type(group.table);
            quote!(#list<#row>)
        }
    }
}

pub(super) fn scalar_path(file: &mut RustFile<'_>, scalar: ScalarType) -> String {
    match scalar {
        ScalarType::Bool => "bool".to_owned(),
        ScalarType::Int(int) => int.to_string(),
        ScalarType::F32 => "f32".to_owned(),
        ScalarType::F64 => "f64".to_owned(),
        ScalarType::Decimal => file.builtin_path("Decimal"),
        ScalarType::Date => file.builtin_path("Date"),
        ScalarType::DateTime => file.builtin_path("DateTime"),
        ScalarType::Duration => file.builtin_path("Duration"),
    }
}

/// The type of a map's elements.
pub(super) fn entry_type(
    file: &mut RustFile<'_>,
    key: &TypeModel,
    value: &TypeModel,
) -> TokenStream {
    let key = rust_type(file, key);
    let value = rust_type(file, value);
    quote!((#key, #value))
}

/// Makes a value of the collection `ty` from `list`, a `List` of its elements.
pub(super) fn from_list(file: &mut RustFile<'_>, ty: &TypeModel, list: TokenStream) -> TokenStream {
    let wrapper = match ty {
        TypeModel::Map { .. } => file.builtin("Map"),
        TypeModel::Flags(_) if enum_in_bits(ty).is_some() => return quote!(#list.iter().collect()),
        TypeModel::Flags(_) => path(&(file.builtin_path("Flags") + "::listed")),
        _ => return list,
    };
    quote!(#wrapper(#list))
}

fn collection(file: &mut RustFile<'_>, builtin: &str, arguments: &[&TypeModel]) -> TokenStream {
    let arguments: Vec<TokenStream> = arguments.iter().map(|ty| rust_type(file, ty)).collect();
    let builtin = file.builtin(builtin);
    quote!(#builtin<#(#arguments),*>)
}
