//! `Indexed` and `FixedCount`, for the table or the enum that a file defines.

use proc_macro2::TokenStream;
use quote::quote;

use super::file::RustFile;
use super::live;
use super::ordinals::{ALL_VARIANTS, POSITION, from_ordinal, ordinal_of};
use super::syntax::{ident, number};
use crate::emit::model::{RowType, TableModel};

pub(super) fn add_for_table(file: &mut RustFile<'_>, table: &TableModel) {
    if let Some(numbers) = file.live {
        let methods = live::indexed_methods(file, numbers, table);
        add_indexed(file, &methods);
        return;
    }
    let storage = file.builtin("storage");
    let ordinal = ordinal_of(file, &RowType::Table(table.id), &quote!(self));
    let row_at = from_ordinal(file, table);
    let count = number(table.row_count);
    let from_index = quote!(#storage::below(#count, index).map(#row_at));
    add_fixed(file, table.row_count as usize, &ordinal, &from_index);
}

pub(super) fn add_for_enum(file: &mut RustFile<'_>, count: usize) {
    let position = ident(POSITION);
    let all = ident(ALL_VARIANTS);
    let from_index = quote!(#all.get(index).copied());
    add_fixed(file, count, &quote!(#position(self)), &from_index);
}

/// `ordinal` makes a `u32` of `self`, and `from_index` makes an `Option<Self>` of `index`.
fn add_fixed(
    file: &mut RustFile<'_>,
    count: usize,
    ordinal: &TokenStream,
    from_index: &TokenStream,
) {
    let count = number(count);
    let option = file.option();
    let methods = quote! {
        #[inline]
        fn count() -> usize { #count }
        #[inline]
        fn index(self) -> usize { #ordinal as usize }
        #[inline]
        fn from_index(index: usize) -> #option<Self> { #from_index }
    };
    add_indexed(file, &methods);
    let name = &file.name;
    file.add(quote! { impl crate::builtin::FixedCount for #name { const COUNT: usize = #count; } });
}

fn add_indexed(file: &mut RustFile<'_>, methods: &TokenStream) {
    let name = &file.name;
    file.add(quote! { impl crate::builtin::Indexed for #name { #methods } });
}
