//! Enums of handles: an abstract table's children, and the tables of a `Ref<A, B>`.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::file::RustFile;
use super::names::{backref_ident, field_ident, type_ident};
use super::ordinals::{FROM_ORDINAL, TO_ORDINAL, ordinal_of, table_row_at};
use super::syntax::{doc, doc_or, ident, number};
use super::{accessors, indexed, key_traits, keys, languages, live, lookups, traits};
use crate::emit::model::{RowType, RowUnionModel, TableId, TableModel};
use crate::schema::TypeKind;

/// An enum with the accessors that all its children share.
pub(super) fn abstract_table(file: &mut RustFile<'_>, table: &TableModel, children: &[TableId]) {
    let name = file.name.clone();
    let fallback = format!("A row of any table that extends `{name}`.");
    add_enum(file, &doc_or(table.doc.as_deref(), &fallback), children);

    let variants = variants(file, children);
    let mut methods = accessors::all(file, table);
    methods.extend(lookups::methods(file, table));
    for field in &table.fields {
        let body = delegate(&variants, &field_ident(field));
        methods.extend(accessors::column(file, field, &body));
    }
    for backref in &table.backrefs {
        let body = delegate(&variants, &backref_ident(backref));
        methods.extend(accessors::backref(file, backref, &body));
    }
    if let Some(columns) = &table.languages {
        let method = languages::method_ident();
        let body = quote!(match self { #(Self::#variants(row) => row.#method(language),)* });
        methods.extend(languages::method(file, columns, &body));
    }
    file.add(quote! { impl #name { #methods } });
    key_traits::add(file, table);
    indexed::add_for_table(file, table);
}

/// An enum that is written and read as the key of its row.
pub(super) fn row_union(file: &mut RustFile<'_>, union: &RowUnionModel) {
    let model = file.model;
    let tables = &union.tables;
    let mut attributes = doc_or(union.doc.as_deref(), "A row of one of several tables.");
    if tables.iter().all(|id| keys::is_keyed(model, *id)) {
        attributes.extend(quote! {
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        });
    }
    add_enum(file, &attributes, tables);

    let variants = variants(file, tables);
    let display =
        quote!(match self { #(Self::#variants(row) => core::fmt::Display::fmt(row, f),)* });
    traits::add_display(file, &display);
    if tables.iter().all(|id| keys::is_parseable(model, *id))
        && let Some((first, rest)) = variants.split_first()
    {
        let find = quote! {
            text.parse().map(Self::#first) #(.or_else(|_| text.parse().map(Self::#rest)))* .ok()
        };
        traits::add_from_str(file, &union.name.name, &find);
    }
}

/// Each variant is named after its table.
fn variants(file: &RustFile<'_>, tables: &[TableId]) -> Vec<Ident> {
    let tables = tables.iter().map(|id| file.model.table(*id));
    tables.map(|table| type_ident(&table.name.name)).collect()
}

/// A method's body that calls the same method of whichever row the enum holds.
fn delegate(variants: &[Ident], method: &Ident) -> TokenStream {
    quote!(match self { #(Self::#variants(row) => row.#method(),)* })
}

/// Adds the enum, a `From` for each variant, and the functions between it and its ordinals.
fn add_enum(file: &mut RustFile<'_>, attributes: &TokenStream, tables: &[TableId]) {
    let name = file.name.clone();
    let variants = variants(file, tables);
    let rows: Vec<TokenStream> = tables.iter().map(|id| file.table_type(*id)).collect();
    let extra_derives = file.extra_derives(TypeKind::Tables);
    let docs = variants
        .iter()
        .map(|variant| doc(&format!("A row of `{variant}`.")));
    file.add(quote! {
        #attributes
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #extra_derives
        pub enum #name { #(#docs #variants(#rows),)* }

        #(impl core::convert::From<#rows> for #name {
            fn from(row: #rows) -> Self { Self::#variants(row) }
        })*
    });
    match file.live {
        Some(numbers) => live::add_enum_conversions(file, numbers, tables),
        None => add_from_ordinal(file, tables),
    }
    add_to_ordinal(file, tables);
}

fn add_from_ordinal(file: &mut RustFile<'_>, tables: &[TableId]) {
    let name = file.name.clone();
    let mut arms = Vec::new();
    let mut first = 0;
    for (table, variant) in tables.iter().zip(variants(file, tables)) {
        let count = file.model.table(*table).row_count;
        // Rust allows no empty range in a pattern.
        if count == 0 {
            continue;
        }
        let start = number(first);
        let end = number(first + count);
        let ordinal = if first == 0 {
            quote!(at)
        } else {
            quote!(at - #start)
        };
        let row = table_row_at(file, *table, &ordinal);
        arms.push(quote!(#start..#end => #name::#variant(#row),));
        first += count;
    }
    let body = if arms.is_empty() {
        quote!(unreachable!())
    } else {
        quote!(match at { #(#arms)* _ => unreachable!() })
    };
    let function = ident(FROM_ORDINAL);
    file.add(quote! {
        /// The row at this position among the rows of all the tables.
        #[inline]
        pub(crate) const fn #function(at: u32) -> #name { #body }
    });
}

fn add_to_ordinal(file: &mut RustFile<'_>, tables: &[TableId]) {
    let name = file.name.clone();
    let mut arms = Vec::new();
    let mut first = 0;
    for (table, variant) in tables.iter().zip(variants(file, tables)) {
        let mut ordinal = ordinal_of(file, &RowType::Table(*table), &quote!(handle));
        if first > 0 {
            let start = number(first);
            ordinal.extend(quote!(+ #start));
        }
        arms.push(quote!(#name::#variant(handle) => #ordinal,));
        first += file.model.table(*table).row_count;
    }
    let function = ident(TO_ORDINAL);
    file.add(quote! {
        /// The position of a row among the rows of all the tables.
        #[inline]
        pub(crate) const fn #function(row: #name) -> u32 { match row { #(#arms)* } }
    });
}
