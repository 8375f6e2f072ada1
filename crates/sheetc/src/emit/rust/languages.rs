//! `in_language`, which calls only the columns' accessors and so is the same in every storage.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::file::RustFile;
use super::names::{field_ident, type_ident};
use super::syntax::{doc, ident};
use crate::emit::model::{FieldModel, LanguagesModel, TypeModel};

pub(super) fn method_ident() -> Ident {
    ident(LanguagesModel::METHOD_NAME)
}

/// The method, with a body that makes a text of `language`.
pub(super) fn method(
    file: &mut RustFile<'_>,
    languages: &LanguagesModel,
    body: &TokenStream,
) -> TokenStream {
    let docs = doc(&format!(
        "The row's text in a language, or its `{}` if it has no translation.",
        languages.source.field.name
    ));
    let name = method_ident();
    let constness = file.constness();
    let language_type = file.defined_type(&LanguagesModel::enum_name());
    quote! {
        #docs
        #[inline]
        pub #constness fn #name(self, language: #language_type) -> &'static str { #body }
    }
}

/// The body for a table with rows of its own.
pub(super) fn read_text(file: &mut RustFile<'_>, languages: &LanguagesModel) -> TokenStream {
    let source = read_source(&languages.source.field);
    if languages.translations.is_empty() {
        return source;
    }
    let language_type = file.defined_type(&LanguagesModel::enum_name());
    let translations = languages.translations.iter();
    let variants = translations.clone().map(|it| type_ident(it.code.as_str()));
    let texts = translations.map(|it| read_as_option(&it.field));
    let text = filled_or(&quote!(translation), &source);
    let body = quote! {
        let translation = match language { #(#language_type::#variants => #texts,)* _ => None };
        #text
    };
    if file.live.is_none() {
        return body;
    }
    // The translation and the source must come from one version.
    quote!(crate::builtin::pinned(|| { #body }))
}

fn read_source(field: &FieldModel) -> TokenStream {
    let accessor = field_ident(field);
    match field.ty {
        TypeModel::Option(_) => filled_or(&quote!(self.#accessor()), &quote!("")),
        _ => quote!(self.#accessor()),
    }
}

fn read_as_option(field: &FieldModel) -> TokenStream {
    let accessor = field_ident(field);
    match field.ty {
        TypeModel::Option(_) => quote!(self.#accessor()),
        _ => quote!(Some(self.#accessor())),
    }
}

/// `Option`'s own methods for this are not `const`.
fn filled_or(option: &TokenStream, otherwise: &TokenStream) -> TokenStream {
    quote!(match #option { Some(text) if !text.is_empty() => text, _ => #otherwise })
}
