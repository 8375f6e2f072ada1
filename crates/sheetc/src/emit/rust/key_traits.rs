//! The traits of a table's handle or enum, which write and read a row as its key.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::file::RustFile;
use super::names::field_ident;
use super::ordinals::ordinal_of;
use super::syntax::number;
use super::types::rust_type;
use super::{keys, traits};
use crate::emit::model::{FieldModel, RowType, TableModel};

pub(super) fn add(file: &mut RustFile<'_>, table: &TableModel) {
    if !keys::is_keyed(file.model, table.id) {
        add_formatting_by_ordinal(file, table);
        return;
    }
    let values = key_values(&table.key, &quote!(*self));
    add_debug(file, table, &values);
    traits::add_display(file, &display_key(&table.key));
    if keys::is_parseable(file.model, table.id) {
        traits::add_from_str(file, &table.name.name, &parse_key(&table.key));
    }
    let key = one_or_tuple(&values);
    let serialize = quote!(serde::Serialize::serialize(&#key, serializer));
    let deserialize = deserialize_key(file, table);
    traits::add_serde(file, &serialize, &deserialize);
}

/// A row with no key is shown as `#3`, and cannot be read back.
fn add_formatting_by_ordinal(file: &mut RustFile<'_>, table: &TableModel) {
    let row = if table.is_abstract() {
        quote!(*self)
    } else {
        quote!(self)
    };
    let ordinal = ordinal_of(file, &RowType::Table(table.id), &row);
    add_debug(file, table, std::slice::from_ref(&ordinal));
    let display = quote! {
        let ordinal = #ordinal;
        write!(f, "#{ordinal}")
    };
    traits::add_display(file, &display);
}

fn add_debug(file: &mut RustFile<'_>, table: &TableModel, values: &[TokenStream]) {
    // An abstract table's enum derives it.
    if table.is_abstract() {
        return;
    }
    let label = &*table.name.name;
    let debug = quote!(f.debug_tuple(#label) #(.field(&#values))* .finish());
    traits::add_debug(file, &debug);
}

/// The values of a row's key. They are called by path, since on a reference to a row, a method call
/// would find a trait's `clone` or `fmt` before a column's.
fn key_values(key: &[FieldModel], row: &TokenStream) -> Vec<TokenStream> {
    key.iter()
        .map(field_ident)
        .map(|accessor| quote!(Self::#accessor(#row)))
        .collect()
}

fn display_key(key: &[FieldModel]) -> TokenStream {
    if let [only] = &key_values(key, &quote!(*self))[..] {
        return quote!(core::fmt::Display::fmt(&#only, f));
    }
    let template = vec!["{}"; key.len()].join(", ");
    let values = key_values(key, &quote!(row));
    quote! {
        let row = *self;
        write!(f, #template, #(#values),*)
    }
}

/// Finds the row whose key is `text`.
fn parse_key(key: &[FieldModel]) -> TokenStream {
    match key {
        [only] if only.ty.is_text() => quote!(Self::get(text)),
        [_] => quote!(text.parse().ok().and_then(Self::get)),
        _ => {
            let count = number(key.len());
            let parts = key.iter().map(parse_next_part);
            quote!(Some(text.splitn(#count, ',')).and_then(|mut parts| Self::get(#(#parts),*)))
        }
    }
}

fn parse_next_part(field: &FieldModel) -> TokenStream {
    if field.ty.is_text() {
        quote!(parts.next()?.trim())
    } else {
        quote!(parts.next()?.trim().parse().ok()?)
    }
}

fn deserialize_key(file: &mut RustFile<'_>, table: &TableModel) -> TokenStream {
    let support = quote!(crate::builtin::serde_support);
    let label = &*table.name.name;
    if matches!(&table.key[..], [only] if only.ty.is_text()) {
        return quote!(#support::from_text(deserializer, #label, Self::get));
    }
    let mut prelude = TokenStream::new();
    let mut names = Vec::new();
    let mut types = Vec::new();
    let mut arguments = Vec::new();
    for (position, field) in table.key.iter().enumerate() {
        let name = format_ident!("key_{position}");
        names.push(quote!(#name));
        if field.ty.is_text() {
            prelude = quote! { extern crate alloc; };
            types.push(quote!(alloc::string::String));
            arguments.push(quote!(&#name));
        } else {
            types.push(rust_type(file, &field.ty));
            arguments.push(quote!(#name));
        }
    }
    let key = one_or_tuple(&names);
    let key_type = one_or_tuple(&types);
    quote! {
        #prelude
        let #key: #key_type = serde::Deserialize::deserialize(deserializer)?;
        Self::get(#(#arguments),*).ok_or_else(|| #support::unknown(#label, #key))
    }
}

fn one_or_tuple(parts: &[TokenStream]) -> TokenStream {
    match parts {
        [only] => only.clone(),
        _ => quote!((#(#parts),*)),
    }
}
