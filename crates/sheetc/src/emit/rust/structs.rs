//! The types whose values hold other values: structs, and the enums of unions and `by` columns.

use std::sync::Arc;

use proc_macro2::TokenStream;
use quote::quote;

use super::derives::derives;
use super::file::RustFile;
use super::names::{field_ident, type_ident};
use super::syntax::{doc, doc_or, spellings_doc};
use super::types::rust_type;
use crate::emit::model::{ChoiceModel, FieldModel, StructModel, TypeModel, UnionModel};

pub(super) fn define_struct(file: &mut RustFile<'_>, structure: &Arc<StructModel>) {
    let name = file.name.clone();
    let docs = doc_or(structure.doc.as_deref(), &format!("A value of `{name}`."));
    let derives = derives(file.model, &TypeModel::Struct(structure.clone()));
    let fields = declare_fields(file, &structure.fields, &quote!(pub));
    file.add(quote! {
        #docs
        #derives
        pub struct #name #fields
    });
}

pub(super) fn define_union(file: &mut RustFile<'_>, union: &Arc<UnionModel>) {
    let name = file.name.clone();
    let docs = doc_or(union.doc.as_deref(), &format!("A value of `{name}`."));
    let derives = derives(file.model, &TypeModel::Union(union.clone()));
    let mut variants = Vec::new();
    for variant in &union.variants {
        let docs = spellings_doc(variant.spellings.iter().map(String::as_str));
        let name = type_ident(&variant.name);
        let mut declaration = quote!(#docs #name);
        if !variant.fields.is_empty() {
            declaration.extend(declare_fields(file, &variant.fields, &quote!()));
        }
        variants.push(declaration);
    }
    file.add(quote! {
        #docs
        #derives
        pub enum #name { #(#variants,)* }
    });
}

/// The braces of a struct or a variant, with its fields.
fn declare_fields(
    file: &mut RustFile<'_>,
    fields: &[FieldModel],
    visibility: &TokenStream,
) -> TokenStream {
    let mut declarations = Vec::new();
    for field in fields {
        let docs = doc_or(field.doc.as_deref(), &format!("The `{}`.", field.name));
        let name = field_ident(field);
        let ty = rust_type(file, &field.ty);
        declarations.push(quote!(#docs #visibility #name: #ty));
    }
    quote!({ #(#declarations,)* })
}

pub(super) fn define_choice(file: &mut RustFile<'_>, choice: &Arc<ChoiceModel>) {
    let name = file.name.clone();
    let fallback = format!("A value whose type depends on a `{}`.", choice.selector);
    let docs = doc_or(choice.doc.as_deref(), &fallback);
    let derives = derives(file.model, &TypeModel::Choice(choice.clone()));
    let mut variants = Vec::new();
    for case in &choice.cases {
        let docs = doc(&format!("For `{}`.", case.name));
        let name = type_ident(&case.name);
        let payload = case.payload.as_ref().map(|payload| {
            let ty = rust_type(file, payload);
            quote!((#ty))
        });
        variants.push(quote!(#docs #name #payload));
    }
    file.add(quote! {
        #docs
        #derives
        pub enum #name { #(#variants,)* }
    });
}
