//! The functions that go between the runtime's `RowId` and handles.
//!
//! Like those in [`ordinals`](crate::emit::rust::ordinals), each is in its type's private module.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::numbers::LiveNumbers;
use crate::emit::model::{EnumModel, ModelName, RowType, TableId};
use crate::emit::rust::file::RustFile;
use crate::emit::rust::names::type_ident;
use crate::emit::rust::ordinals::POSITION;
use crate::emit::rust::syntax::{ident, number, path};

const FROM_ROW_ID: &str = "from_row_id";
const TO_ROW_ID: &str = "to_row_id";

/// The path of the function that makes a row of a `RowId`.
pub(super) fn from_row_id(file: &RustFile<'_>, row: &RowType) -> TokenStream {
    path(&file.private_path(type_name(file, row), FROM_ROW_ID))
}

/// The path of the function that gives a row's `RowId`.
pub(super) fn to_row_id(file: &RustFile<'_>, row: &RowType) -> TokenStream {
    path(&file.private_path(type_name(file, row), TO_ROW_ID))
}

/// The path of the function that gives a variant's position.
pub(super) fn position(file: &RustFile<'_>, enumeration: &EnumModel) -> TokenStream {
    path(&file.private_path(&enumeration.name, POSITION))
}

fn type_name<'a>(file: &RustFile<'a>, row: &'a RowType) -> &'a ModelName {
    match row {
        RowType::Table(id) => &file.model.table(*id).name,
        RowType::Union(union) => &union.name,
    }
}

pub(crate) fn add_handle_conversions(file: &mut RustFile<'_>, live: &LiveNumbers, table: TableId) {
    let name = file.name.clone();
    let runtime = file.builtin("live");
    let table = number(live.table(table));
    let storage = file.builtin("storage");
    let from = quote!(#name { row: #storage::ordinal(id.slot) });
    add_conversions(
        file,
        &from,
        &quote!(#runtime::RowId::new(#table, row.row.get())),
    );
}

/// For an enum that has a variant for each of `tables`.
pub(crate) fn add_enum_conversions(
    file: &mut RustFile<'_>,
    live: &LiveNumbers,
    tables: &[TableId],
) {
    let name = file.name.clone();
    let mut from_arms = Vec::new();
    let mut to_arms = Vec::new();
    let mut seen = HashSet::new();
    for id in tables {
        let table = file.model.table(*id);
        let variant = type_ident(&table.name.name);
        let from = from_row_id(file, &RowType::Table(*id));
        let to = to_row_id(file, &RowType::Table(*id));
        // Clippy would have neighbouring numbers in one arm written as a range.
        for member in table.members.iter().filter(|member| seen.insert(**member)) {
            let member = number(live.table(*member));
            from_arms.push(quote!(#member => #name::#variant(#from(id)),));
        }
        to_arms.push(quote!(#name::#variant(row) => #to(row),));
    }
    let from = if from_arms.is_empty() {
        quote!(unreachable!())
    } else {
        quote!(match id.table { #(#from_arms)* _ => unreachable!() })
    };
    add_conversions(file, &from, &quote!(match row { #(#to_arms)* }));
}

/// `from` makes a row of `id`, and `to` makes a `RowId` of `row`.
fn add_conversions(file: &mut RustFile<'_>, from: &TokenStream, to: &TokenStream) {
    let name = file.name.clone();
    let runtime = file.builtin("live");
    let from_row_id = ident(FROM_ROW_ID);
    let to_row_id = ident(TO_ROW_ID);
    file.add(quote! {
        #[inline]
        pub(crate) fn #from_row_id(id: #runtime::RowId) -> #name { #from }

        #[inline]
        pub(crate) fn #to_row_id(row: #name) -> #runtime::RowId { #to }
    });
}
