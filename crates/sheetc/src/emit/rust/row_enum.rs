//! A table's `row_enum`, which has a variant for each row.
//!
//! It is no definition of the model: it is Rust's alone, and rows must not change `SCHEMA_HASH`.

use proc_macro2::Ident;
use quote::quote;

use super::enums;
use super::file::RustFile;
use super::live::LiveNumbers;
use super::names::{type_ident, type_name};
use super::ordinals::table_row_at;
use super::paths::CratePaths;
use crate::emit::model::{EnumModel, Model, ModelName, Storage, TableModel};
use crate::generated_file::GeneratedFile;
use crate::schema::key_names::with_signs_as_words;

/// The enum's file, if the table asks for one.
pub(super) fn files(
    model: &Model<'_>,
    paths: &CratePaths,
    live: Option<&LiveNumbers>,
    table: &TableModel,
) -> syn::Result<Vec<GeneratedFile>> {
    let Some(name) = &table.row_enum else {
        return Ok(Vec::new());
    };
    let storage = live.map_or(Storage::Literal, |_| Storage::Live);
    let mut file = RustFile::new(model, paths, name, storage, live);
    define(&mut file, name, table);
    file.finish()
}

fn define(file: &mut RustFile<'_>, name: &ModelName, table: &TableModel) {
    let enumeration = enum_of_keys(file.model, name, table);
    let keys = enumeration.variants.iter().map(|variant| &variant.name);
    let idents: Vec<Ident> = keys
        .map(|key| type_ident(&with_signs_as_words(key)))
        .collect();
    enums::define_with_names(file, &enumeration, &idents);
    add_conversions(file, table);
}

fn enum_of_keys(model: &Model<'_>, name: &ModelName, table: &TableModel) -> EnumModel {
    let table_name = type_name(&table.name.name);
    let doc = format!("A row of `{table_name}`, for a `match` that must name them all.");
    let keys = model.rows(table).filter_map(|row| model.text_key(row));
    EnumModel::of_names(name.clone(), doc, keys.map(str::to_owned))
}

/// A variant has the index of its row, since even a live crate numbers its built-in rows first.
fn add_conversions(file: &mut RustFile<'_>, table: &TableModel) {
    let name = file.name.clone();
    let handle = file.table_type(table.id);
    let option = file.option();
    let constness = file.constness();
    let indexed = quote!(crate::builtin::Indexed);
    let row = match file.live {
        _ if table.row_count == 0 => quote!(match self {}),
        Some(_) => quote!(#indexed::from_index(self as usize).expect("a table forgets no row")),
        None => table_row_at(file, table.id, &quote!(self as u32)),
    };
    file.add(quote! {
        impl #name {
            /// The variant of a row. Only a row that a live crate's `load` added has none.
            #[inline]
            pub fn of(row: #handle) -> #option<Self> { #indexed::from_index(#indexed::index(row)) }

            /// The row that this variant stands for.
            #[inline]
            pub #constness fn row(self) -> #handle { #row }
        }

        impl core::convert::From<#name> for #handle {
            fn from(variant: #name) -> Self { variant.row() }
        }
    });
    if file.live.is_none() {
        file.add(quote! {
            impl core::convert::From<#handle> for #name {
                fn from(row: #handle) -> Self { Self::of(row).expect("every row has a variant") }
            }
        });
    }
}
