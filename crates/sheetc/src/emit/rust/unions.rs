//! Enums of handles: an abstract table's children, and the tables of a `Ref<A, B>`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::source::{Source, doc, ident, number};
use super::{lookups, table, traits};
use crate::schema::naming::{camel, snake};
use crate::schema::{Reference, Table, TableId};

/// Defines the enum, and returns its variants.
fn union(source: &mut Source<'_>, docs: &TokenStream, tables: &[TableId]) -> Vec<Ident> {
    let (layout, name) = (source.layout, source.name.clone());
    let variants: Vec<Ident> = tables
        .iter()
        .map(|id| ident(&camel(&layout.table(*id).item.name)))
        .collect();
    let handles: Vec<TokenStream> = tables.iter().map(|id| source.table(*id)).collect();
    let descriptions = variants
        .iter()
        .map(|variant| doc(None, || format!("A row of `{variant}`.")));
    let (mut first, mut from_number, mut to_number) = (0, Vec::new(), Vec::new());
    for ((id, variant), handle) in tables.iter().zip(&variants).zip(&handles) {
        let (count, offset) = (layout.count(*id), (first > 0).then(|| number(first)));
        let (minus, plus) = (offset.iter(), offset.iter());
        if count > 0 {
            let (start, end) = (number(first), number(first + count));
            from_number
                .push(quote!(#start..#end => Self::#variant(#handle::atRow(at #(- #minus)*)),));
        }
        to_number.push(quote!(Self::#variant(row) => row.rowNumber() #(+ #plus)*,));
        first += count;
    }
    source.add(quote! {
        #docs
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #name { #(#descriptions #variants(#handles),)* }

        #(impl core::convert::From<#handles> for #name {
            fn from(row: #handles) -> Self { Self::#variants(row) }
        })*

        #[allow(clippy::match_single_binding)]
        impl #name {
            #[inline]
            pub(crate) const fn atRow(at: u32) -> Self { match at { #(#from_number)* _ => unreachable!() } }

            #[inline]
            pub(crate) const fn rowNumber(self) -> u32 { match self { #(#to_number)* } }
        }
    });
    variants
}

pub(super) fn abstract_table(source: &mut Source<'_>, table: &Table) {
    let (layout, name) = (source.layout, source.name.clone());
    let children: Vec<TableId> = table
        .children
        .iter()
        .copied()
        .filter(|child| layout.has(*child))
        .collect();
    let variants = union(
        source,
        &doc(table.item.doc.as_deref(), || {
            format!("A row of any table that extends `{name}`.")
        }),
        &children,
    );
    if layout.count(table.id) > table::LITERAL_ROWS {
        source.pack();
    }
    let delegate =
        |accessor: &Ident| quote!(match self { #(Self::#variants(row) => row.#accessor(),)* });
    let mut methods = vec![table::all(source, table), lookups::finders(source, table)];
    for (_, field) in layout.columns(layout.table(table.id)) {
        methods.push(table::accessor(
            source,
            field,
            &delegate(&ident(&field.rust_name())),
        ));
    }
    for (referrer, accessor) in lookups::backrefs(layout, table.id) {
        methods.push(lookups::backref_method(
            source,
            referrer,
            accessor,
            &delegate(&ident(&snake(accessor))),
        ));
    }
    source.add(quote! { impl #name { #(#methods)* } });
    traits::of_table(source, table);
}

pub(super) fn either(source: &mut Source<'_>, reference: &Reference) {
    let (layout, Some(item)) = (source.layout, &reference.either) else {
        return;
    };
    let tables: Vec<TableId> = reference
        .destinations
        .iter()
        .map(|target| target.table)
        .collect();
    let serde = traits::has_serde(layout, &tables).then(
        || quote!(#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]),
    );
    let docs = doc(item.doc.as_deref(), || {
        "A row of one of several tables.".to_owned()
    });
    let variants = union(source, &quote!(#docs #serde), &tables);
    traits::display(
        source,
        &quote!(match self { #(Self::#variants(row) => core::fmt::Display::fmt(row, f),)* }),
    );
    if let Some((first, rest)) = variants
        .split_first()
        .filter(|_| tables.iter().all(|id| traits::is_parseable(layout, *id)))
    {
        traits::from_str(
            source,
            &item.name,
            &quote!(text.parse().map(Self::#first) #(.or_else(|_| text.parse().map(Self::#rest)))* .ok()),
        );
    }
}
