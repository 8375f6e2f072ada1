//! Enums, structs, and the enums that `by` columns become.

use proc_macro2::Literal;
use quote::quote;

use super::source::{Source, doc, ident, number};
use super::traits;
use crate::schema::naming::camel;
use crate::schema::{Choice, Enum, Item, Record, Type};

pub(super) fn define(source: &mut Source<'_>, ty: &Type) {
    match (ty, ty.item()) {
        (Type::Enum(definition), _) => enumeration(source, definition),
        (Type::Record(record), Some(item)) => structure(source, ty, item, record),
        (Type::Choice(choice), _) => choice_enum(source, ty, choice),
        _ => {}
    }
}

fn enumeration(source: &mut Source<'_>, definition: &Enum) {
    let (name, label) = (source.name.clone(), &*definition.item.name);
    let docs = doc(definition.item.doc.as_deref(), || {
        format!("A value of `{name}`.")
    });
    let idents: Vec<_> = definition
        .variants
        .iter()
        .map(|variant| ident(&camel(&variant.name)))
        .collect();
    let names = definition.variants.iter().map(|variant| &variant.name);
    let variants = definition.ids().zip(&idents).map(|(id, variant)| {
        let spellings = definition
            .spellings
            .iter()
            .filter(|(_, of)| **of == id)
            .map(|(spelling, _)| format!("`{spelling}`"));
        let docs = doc(None, || {
            format!("Written {}.", spellings.collect::<Vec<_>>().join(" or "))
        });
        let value = definition
            .numbered
            .then(|| Literal::i64_unsuffixed(definition.variant(id).number))
            .into_iter();
        quote! { #docs #variant #(= #value)* }
    });
    let repr = definition
        .variants
        .iter()
        .any(|variant| i32::try_from(variant.number).is_err())
        .then(|| quote!(#[repr(i64)]));
    let (count, iter, list) = (
        number(idents.len()),
        source.builtin("Iter"),
        source.builtin("List"),
    );
    source.add(quote! {
        #docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #repr
        pub enum #name { #(#variants,)* }

        impl #name {
            /// Every variant, in the order of the schema.
            pub const fn all() -> #iter<Self> { #list::of(&ALL).iter() }

            /// The variant's name in the schema.
            pub const fn name(self) -> &'static str { match self { #(Self::#idents => #names,)* } }

            /// The variant's declared number, or else its position.
            pub const fn number(self) -> i64 { self as i64 }

            #[inline]
            pub(crate) const fn atRow(at: u32) -> Self { ALL[at as usize] }
        }

        static ALL: [#name; #count] = [#(#name::#idents),*];
    });
    let (spellings, meanings): (Vec<_>, Vec<_>) = definition
        .spellings
        .iter()
        .map(|(spelling, id)| (spelling, &idents[id.0 as usize]))
        .unzip();
    traits::display(source, &quote!(f.pad(Self::name(*self))));
    traits::from_str(
        source,
        label,
        &quote!(match text { #(#spellings => Some(Self::#meanings),)* _ => None }),
    );
    traits::serde(
        source,
        &quote!(serializer.serialize_str(Self::name(*self))),
        &quote!(crate::builtin::serde_support::from_text(deserializer, #label, |text| text.parse().ok())),
    );
}

fn structure(source: &mut Source<'_>, ty: &Type, item: &Item, record: &Record) {
    let (name, derives) = (source.name.clone(), traits::derives(source.layout, ty));
    let docs = doc(item.doc.as_deref(), || format!("A value of `{name}`."));
    let fields = record.fields.iter().map(|field| {
        let (name, ty) = (ident(&field.rust_name()), source.ty(&field.ty));
        let docs = doc(field.doc.as_deref(), || format!("The `{}`.", field.name));
        quote! { #docs pub #name: #ty }
    });
    let items = quote! { #docs #derives pub struct #name { #(#fields,)* } };
    source.add(items);
}

fn choice_enum(source: &mut Source<'_>, ty: &Type, choice: &Choice) {
    let (name, derives) = (source.name.clone(), traits::derives(source.layout, ty));
    let docs = doc(choice.item.doc.as_deref(), || {
        format!(
            "A value whose type depends on a `{}`.",
            choice.selector.item.name
        )
    });
    let variants = choice
        .selector
        .variants
        .iter()
        .zip(&choice.arms)
        .map(|(variant, arm)| {
            let (name, payload) = (
                ident(&camel(&variant.name)),
                arm.iter().map(|ty| source.ty(ty)),
            );
            let docs = doc(None, || format!("For `{}`.", variant.name));
            quote! { #docs #name #((#payload))* }
        });
    let items = quote! { #docs #derives pub enum #name { #(#variants,)* } };
    source.add(items);
}
