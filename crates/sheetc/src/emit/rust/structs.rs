//! The types whose values hold other values: structs, and the enums that `by` columns become.

use std::sync::Arc;

use quote::quote;

use super::derives::derives;
use super::file::RustFile;
use super::names::{field_ident, type_ident};
use super::syntax::{doc, doc_or};
use super::types::rust_type;
use crate::emit::model::{ChoiceModel, StructModel, TypeModel};

pub(super) fn define_struct(file: &mut RustFile<'_>, structure: &Arc<StructModel>) {
    let name = file.name.clone();
    let docs = doc_or(structure.doc.as_deref(), &format!("A value of `{name}`."));
    let derives = derives(file.model, &TypeModel::Struct(structure.clone()));
    let mut fields = Vec::new();
    for field in &structure.fields {
        let docs = doc_or(field.doc.as_deref(), &format!("The `{}`.", field.name));
        let name = field_ident(field);
        let ty = rust_type(file, &field.ty);
        fields.push(quote!(#docs pub #name: #ty));
    }
    file.add(quote! {
        #docs
        #derives
        pub struct #name { #(#fields,)* }
    });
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
