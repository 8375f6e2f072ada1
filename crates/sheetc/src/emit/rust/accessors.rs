//! The methods that concrete and abstract tables both have, each given the body that suits it.

use proc_macro2::TokenStream;
use quote::quote;

use super::file::RustFile;
use super::live;
use super::names::{backref_ident, field_ident};
use super::ordinals::from_ordinal;
use super::syntax::{doc, doc_or, number};
use super::types::rust_type;
use crate::emit::model::{BackrefModel, FieldModel, TableModel};

/// `all()`.
pub(super) fn all(file: &mut RustFile<'_>, table: &TableModel) -> TokenStream {
    let iter = file.builtin("Iter");
    let constness = file.constness();
    let rows = if let Some(numbers) = file.live {
        live::all_rows(file, numbers, table)
    } else {
        let list = file.builtin("List");
        let count = number(table.row_count);
        let row_at = from_ordinal(file, table);
        quote!(#list::reading(0..#count, #row_at))
    };
    quote! {
        /// Every row, in the order of the sheets.
        #[inline]
        pub #constness fn all() -> #iter<Self> { #rows.iter() }
    }
}

pub(super) fn column(
    file: &mut RustFile<'_>,
    field: &FieldModel,
    body: &TokenStream,
) -> TokenStream {
    let docs = doc_or(
        field.doc.as_deref(),
        &format!("The `{}` column.", field.name),
    );
    let name = field_ident(field);
    let ty = rust_type(file, &field.ty);
    let constness = file.constness();
    quote! {
        #docs
        #[inline]
        pub #constness fn #name(self) -> #ty { #body }
    }
}

pub(super) fn backref(
    file: &mut RustFile<'_>,
    backref: &BackrefModel,
    body: &TokenStream,
) -> TokenStream {
    let referring = file.model.table(backref.referring_table);
    let docs = doc(&format!(
        "The rows of `{}` whose `{}` refers to this one.",
        referring.name.name, backref.referring_field.name
    ));
    let name = backref_ident(backref);
    let list = file.builtin("List");
    let row = file.table_type(referring.id);
    let constness = file.constness();
    quote! {
        #docs
        #[inline]
        pub #constness fn #name(self) -> #list<#row> { #body }
    }
}
