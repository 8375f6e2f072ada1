//! A table that has a sheet: its handle, accessors and constants.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::quote;

use super::source::{Source, doc, ident, number};
use super::{literal, lookups, packed, traits};
use crate::load::Value;
use crate::schema::naming::screaming;
use crate::schema::{Field, Storage, Table};

/// Up to this many rows, a table is literal unless it says otherwise.
pub(super) const LITERAL_ROWS: u32 = 2000;

pub(super) fn concrete<'a>(source: &mut Source<'a>, table: &'a Table) {
    let (layout, name) = (source.layout, source.name.clone());
    let by_size = if layout.count(table.id) <= LITERAL_ROWS {
        Storage::Literal
    } else {
        Storage::Packed
    };
    if table.storage.or(layout.output.storage).unwrap_or(by_size) == Storage::Packed {
        source.pack();
    }
    let docs = doc(table.item.doc.as_deref(), || format!("A row of `{name}`."));
    source.add(quote! {
        #docs
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct #name { row: u32 }
    });
    let only = table.singleton.then(|| {
        quote! {
            /// The one record.
            pub const fn get() -> Self { Self { row: 0 } }
        }
    });
    let mut methods = vec![
        all(source, table),
        quote!(#only),
        lookups::finders(source, table),
    ];
    for (id, field) in layout.columns(table) {
        let body = if source.is_packed {
            packed::column(
                source,
                &field.ty,
                &layout.catalog.data(table.id).columns[id.0],
            )
        } else {
            literal::column(source, table, id)
        };
        methods.push(accessor(source, field, &body));
    }
    for (referrer, accessor) in lookups::backrefs(layout, table.id) {
        let body = lookups::backref_body(source, table, referrer);
        methods.push(lookups::backref_method(source, referrer, accessor, &body));
    }
    source.add(quote! {
        impl #name {
            #(#methods)*

            #[inline]
            pub(crate) const fn atRow(row: u32) -> Self { Self { row } }

            #[inline]
            pub(crate) const fn rowNumber(self) -> u32 { self.row }
        }
    });
    constants(source, table);
    traits::of_table(source, table);
    if !source.is_packed {
        literal::data(source, table);
    }
}

pub(super) fn all(source: &mut Source<'_>, table: &Table) -> TokenStream {
    let (iter, list, count) = (
        source.builtin("Iter"),
        source.builtin("List"),
        number(source.layout.count(table.id)),
    );
    quote! {
        /// Every row, in the order of the sheets.
        pub const fn all() -> #iter<Self> { #list::reading(0..#count, Self::atRow).iter() }
    }
}

pub(super) fn accessor(source: &mut Source<'_>, field: &Field, body: &TokenStream) -> TokenStream {
    let (name, ty) = (ident(&field.rust_name()), source.ty(&field.ty));
    let docs = doc(field.doc.as_deref(), || {
        format!("The `{}` column.", field.name)
    });
    quote! { #docs #[inline] pub const fn #name(self) -> #ty { #body } }
}

fn constants(source: &mut Source<'_>, table: &Table) {
    let catalog = source.layout.catalog;
    let Some(key) = table
        .constant_key()
        .filter(|_| catalog.data(table.id).len > 0)
    else {
        return;
    };
    let mut lines = format!(
        "/// A constant for each row, named after its key.\n#[rustfmt::skip]\nimpl {} {{\n",
        source.name
    );
    for row in catalog.rows(table.id) {
        if let Value::Text(key) = catalog.slot(row, key).get() {
            writeln!(
                lines,
                "    pub const {}: Self = Self {{ row: {} }};",
                screaming(key),
                row.at
            )
            .ok();
        }
    }
    source.add_lines(lines + "}\n");
}
