//! The expressions that read live data. Each reads the value at `at: u32` of some `Values`.

use proc_macro2::TokenStream;
use quote::quote;

use super::row_ids::from_row_id;
use crate::emit::model::{ChoiceModel, FieldModel, RowType, ScalarType, TypeModel, UnionModel};
use crate::emit::rust::file::RustFile;
use crate::emit::rust::names::{field_ident, type_ident};
use crate::emit::rust::ordinals::variant_at;
use crate::emit::rust::syntax::{number, path};
use crate::emit::rust::types::{entry_type, from_list, rust_type, scalar_path};

/// Makes a value of the expression `bytes`, if its type is stored as one number.
pub(super) fn from_bytes(
    file: &mut RustFile<'_>,
    ty: &TypeModel,
    bytes: &TokenStream,
) -> Option<TokenStream> {
    match ty {
        TypeModel::Scalar(scalar) => Some(scalar_from_bytes(file, *scalar, bytes)),
        TypeModel::Enum(enumeration) => {
            let position = quote!(u32::from_le_bytes(#bytes));
            Some(variant_at(file, enumeration, &position))
        }
        TypeModel::Row(row) => {
            let runtime = file.builtin("live");
            let handle = from_row_id(file, row);
            Some(quote!(#handle(#runtime::RowId::from_le_bytes(#bytes))))
        }
        _ => None,
    }
}

fn scalar_from_bytes(
    file: &mut RustFile<'_>,
    scalar: ScalarType,
    bytes: &TokenStream,
) -> TokenStream {
    let ty = path(&scalar_path(file, scalar));
    match scalar {
        ScalarType::Int(_) | ScalarType::F32 | ScalarType::F64 => {
            quote!(#ty::from_le_bytes(#bytes))
        }
        ScalarType::Bool => quote!(u8::from_le_bytes(#bytes) != 0),
        ScalarType::Duration => quote!(#ty::from_millis(u64::from_le_bytes(#bytes))),
        ScalarType::Date => quote!(#ty(i32::from_le_bytes(#bytes))),
        ScalarType::Decimal | ScalarType::DateTime => quote!(#ty(i64::from_le_bytes(#bytes))),
    }
}

/// Reads a value from the `Values` that the expression `values` gives.
pub(super) fn read(file: &mut RustFile<'_>, ty: &TypeModel, values: &TokenStream) -> TokenStream {
    if let Some(value) = from_bytes(file, ty, &quote!(#values.bytes(at))) {
        return value;
    }
    match ty {
        TypeModel::Text => quote!(#values.text(at)),
        TypeModel::Option(inner) => {
            let value = read(file, inner, &part(values, 0));
            quote!(#values.present(at).map(|at| #value))
        }
        TypeModel::List(element) | TypeModel::Flags(element) => {
            let element_type = rust_type(file, element);
            let element = read(file, element, &quote!(values));
            read_list(file, ty, values, &element_type, &element)
        }
        TypeModel::Map { key, value } => {
            let entry_type = entry_type(file, key, value);
            let key = read(file, key, &part(&quote!(values), 0));
            let value = read(file, value, &part(&quote!(values), 1));
            read_list(file, ty, values, &entry_type, &quote!((#key, #value)))
        }
        TypeModel::Array { element, .. } => {
            let runtime = file.builtin("live");
            let element = read(file, element, &part(values, 0));
            quote!(#runtime::array(at, |at| #element))
        }
        TypeModel::Struct(structure) => {
            let name = file.defined_type(&structure.name);
            let fields = read_fields(file, &structure.fields, values);
            quote!(#name #fields)
        }
        TypeModel::Union(union) => match_variant(values, &read_variants(file, union)),
        TypeModel::Choice(choice) => match_variant(values, &read_cases(file, choice)),
        TypeModel::Group(group) => {
            let list = file.builtin("List");
            let runtime = file.builtin("live");
            let handle = from_row_id(file, &RowType::Table(group.table));
            quote!(#list(#runtime::Backing::group(#values, at, #handle)))
        }
        TypeModel::Unknown | TypeModel::Scalar(_) | TypeModel::Enum(_) | TypeModel::Row(_) => {
            quote!(())
        }
    }
}

fn part(values: &TokenStream, position: usize) -> TokenStream {
    let position = number(position);
    quote!(#values.part(#position))
}

/// `element` becomes the body of a function that has `values` and `at`.
fn read_list(
    file: &mut RustFile<'_>,
    ty: &TypeModel,
    values: &TokenStream,
    element_type: &TokenStream,
    element: &TokenStream,
) -> TokenStream {
    let list = file.builtin("List");
    let runtime = file.builtin("live");
    let reader = file.new_reader_name();
    file.add(quote! {
        #[inline]
        fn #reader(values: &'static #runtime::Values<'static>, at: u32) -> #element_type { #element }
    });
    let list = quote!(#list(#runtime::Backing::list(#values, at, self::#reader)));
    from_list(file, ty, list)
}

/// The braces of a struct or a variant.
fn read_fields(
    file: &mut RustFile<'_>,
    fields: &[FieldModel],
    values: &TokenStream,
) -> TokenStream {
    let mut initialisers = Vec::new();
    for (position, field) in fields.iter().enumerate() {
        let name = field_ident(field);
        let value = read(file, &field.ty, &part(values, position));
        initialisers.push(quote!(#name: #value));
    }
    quote!({ #(#initialisers),* })
}

fn read_variants(file: &mut RustFile<'_>, union: &UnionModel) -> Vec<TokenStream> {
    let ty = file.defined_type(&union.name);
    let mut variants = Vec::new();
    for variant in &union.variants {
        let name = type_ident(&variant.name);
        let mut value = quote!(#ty::#name);
        if !variant.fields.is_empty() {
            value.extend(read_fields(file, &variant.fields, &quote!(values)));
        }
        variants.push(value);
    }
    variants
}

fn read_cases(file: &mut RustFile<'_>, choice: &ChoiceModel) -> Vec<TokenStream> {
    let ty = file.defined_type(&choice.name);
    let mut cases = Vec::new();
    for case in &choice.cases {
        let name = type_ident(&case.name);
        let mut value = quote!(#ty::#name);
        if let Some(payload) = &case.payload {
            let payload = read(file, payload, &part(&quote!(values), 0));
            value.extend(quote!((#payload)));
        }
        cases.push(value);
    }
    cases
}

/// Picks one of `variants`, each of which reads its fields at `at` of `values`.
fn match_variant(values: &TokenStream, variants: &[TokenStream]) -> TokenStream {
    let numbers = (0..variants.len()).map(number);
    quote! {
        match #values.variant(at) {
            #((#numbers, values, at) => #variants,)*
            _ => unreachable!()
        }
    }
}
