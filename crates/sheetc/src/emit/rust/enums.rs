//! The enums that a schema declares.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::file::RustFile;
use super::names::type_ident;
use super::ordinals::{ALL_VARIANTS, POSITION};
use super::syntax::{doc, doc_or, ident, number, spellings_doc};
use super::{flags, indexed, traits};
use crate::emit::model::EnumModel;
use crate::schema::TypeKind;

pub(super) fn define(file: &mut RustFile<'_>, enumeration: &EnumModel) {
    let variants = enumeration.variants.iter();
    let idents: Vec<Ident> = variants.map(|variant| type_ident(&variant.name)).collect();
    define_with_names(file, enumeration, &idents);
}

/// `idents` has the Rust name of each variant.
pub(super) fn define_with_names(
    file: &mut RustFile<'_>,
    enumeration: &EnumModel,
    idents: &[Ident],
) {
    let mut items = declaration(file, enumeration, idents);
    items.extend(methods(file, enumeration, idents));
    file.add(items);
    add_position(file, enumeration, idents);
    flags::add_constructors(file, enumeration);
    add_traits(file, enumeration, idents);
    indexed::add_for_enum(file, idents.len());
}

fn add_position(file: &mut RustFile<'_>, enumeration: &EnumModel, idents: &[Ident]) {
    let name = &file.name;
    let function = ident(POSITION);
    let body = if enumeration.is_numbered {
        let positions = (0..idents.len()).map(number);
        quote!(match value { #(#name::#idents => #positions,)* })
    } else {
        quote!(value as u32)
    };
    file.add(quote! {
        #[inline]
        pub(crate) const fn #function(value: #name) -> u32 { #body }
    });
}

fn declaration(file: &RustFile<'_>, enumeration: &EnumModel, idents: &[Ident]) -> TokenStream {
    let name = &file.name;
    let fallback = format!("A value of `{name}`.");
    let docs = doc_or(enumeration.doc.as_deref(), &fallback);
    // Without a `repr`, a variant's number is an `isize`, which may have only 32 bits.
    let mut numbers = enumeration.variants.iter().map(|variant| variant.number);
    let repr = if numbers.all(|number| i32::try_from(number).is_ok()) {
        quote!()
    } else {
        quote!(#[repr(i64)])
    };
    let extra_derives = file.extra_derives(TypeKind::Enums);
    let variants = idents
        .iter()
        .enumerate()
        .map(|(position, ident)| variant(enumeration, position, ident));
    quote! {
        #docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #extra_derives
        #repr
        pub enum #name { #(#variants,)* }
    }
}

fn variant(enumeration: &EnumModel, position: usize, ident: &Ident) -> TokenStream {
    let spellings = enumeration
        .spellings
        .iter()
        .filter(|spelling| spelling.position == position)
        .map(|spelling| spelling.text.as_str());
    let mut docs = TokenStream::new();
    if let Some(own) = &enumeration.variants[position].doc {
        docs.extend(doc(&format!("{own}\n\n")));
    }
    docs.extend(spellings_doc(spellings));
    if enumeration.is_numbered {
        let number = Literal::i64_unsuffixed(enumeration.variants[position].number);
        quote!(#docs #ident = #number)
    } else {
        quote!(#docs #ident)
    }
}

fn methods(file: &mut RustFile<'_>, enumeration: &EnumModel, idents: &[Ident]) -> TokenStream {
    let name = file.name.clone();
    let iter = file.builtin("Iter");
    let list = file.builtin("List");
    let all = ident(ALL_VARIANTS);
    let count = number(idents.len());
    let names = enumeration.variants.iter().map(|variant| &variant.name);
    let numbers = enumeration
        .variants
        .iter()
        .map(|variant| Literal::i64_unsuffixed(variant.number));
    let option = file.option();
    quote! {
        impl #name {
            /// Every variant, in the order of the schema.
            pub const fn all() -> #iter<Self> { #list::of(&#all).iter() }

            /// The variant's name in the schema.
            pub const fn name(self) -> &'static str { match self { #(Self::#idents => #names,)* } }

            /// The variant's declared number, or else its position.
            pub const fn number(self) -> i64 { self as i64 }

            /// The variant that has this `number()`.
            pub const fn from_number(number: i64) -> #option<Self> {
                match number { #(#numbers => Some(Self::#idents),)* _ => None }
            }
        }

        pub(crate) static #all: [#name; #count] = [#(#name::#idents),*];
    }
}

/// A variant is written as its name, and read from its name or an alias.
fn add_traits(file: &mut RustFile<'_>, enumeration: &EnumModel, idents: &[Ident]) {
    let label = &*enumeration.name.name;
    traits::add_display(file, &quote!(f.pad(Self::name(*self))));

    let spellings = &enumeration.spellings;
    let texts = spellings.iter().map(|spelling| &spelling.text);
    let meanings = spellings.iter().map(|spelling| &idents[spelling.position]);
    let find = quote!(match text { #(#texts => Some(Self::#meanings),)* _ => None });
    traits::add_from_str(file, label, &find);

    let serialize = quote!(serializer.serialize_str(Self::name(*self)));
    let deserialize = quote! {
        crate::builtin::serde_support::from_text(deserializer, #label, |text| text.parse().ok())
    };
    traits::add_serde(file, &serialize, &deserialize);
}
