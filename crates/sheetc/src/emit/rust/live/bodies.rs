//! The bodies of a table's methods in live storage.

use proc_macro2::TokenStream;
use quote::quote;

use super::numbers::LiveNumbers;
use super::readers::{from_bytes, read};
use super::row_ids::{from_row_id, position, to_row_id};
use crate::emit::model::{BackrefModel, FieldModel, RowType, ScalarType, TableModel, TypeModel};
use crate::emit::rust::file::RustFile;
use crate::emit::rust::names::field_ident;
use crate::emit::rust::syntax::number;

fn reader(file: &mut RustFile<'_>) -> TokenStream {
    let module = file.builtin("live_data");
    quote!(#module::reader())
}

/// The `List` of a table's rows.
pub(crate) fn all_rows(
    file: &mut RustFile<'_>,
    live: &LiveNumbers,
    table: &TableModel,
) -> TokenStream {
    let list = file.builtin("List");
    let reader = reader(file);
    let family = number(live.family(&[table.id]));
    let handle = from_row_id(file, &RowType::Table(table.id));
    quote!(#list(#reader.all(#family, #handle)))
}

/// The methods of `Indexed`.
pub(crate) fn indexed_methods(
    file: &mut RustFile<'_>,
    live: &LiveNumbers,
    table: &TableModel,
) -> TokenStream {
    let reader = reader(file);
    let option = file.option();
    let family = number(live.family(&[table.id]));
    let handle = from_row_id(file, &RowType::Table(table.id));
    let index = if table.is_abstract() {
        let row_id = to_row_id(file, &RowType::Table(table.id));
        quote!(#reader.index(#family, #row_id(self)))
    } else {
        quote!(self.row.get() as usize)
    };
    quote! {
        fn count() -> usize { #reader.count(#family) }
        #[inline]
        fn index(self) -> usize { #index }
        fn from_index(index: usize) -> #option<Self> { #reader.at_index(#family, index).map(#handle) }
    }
}

pub(crate) fn read_column(
    file: &mut RustFile<'_>,
    live: &LiveNumbers,
    table: &TableModel,
    position: usize,
) -> TokenStream {
    let reader = reader(file);
    let column = number(live.column(table.id, position));
    let ty = &table.fields[position].ty;
    if let Some(value) = from_bytes(file, ty, &quote!(#reader.bytes(#column, self.row.get()))) {
        return value;
    }
    let value = read(file, ty, &quote!(values));
    quote! {
        let (values, at) = #reader.cell(#column, self.row.get());
        #value
    }
}

pub(crate) fn read_backref(
    file: &mut RustFile<'_>,
    live: &LiveNumbers,
    table: &TableModel,
    backref: &BackrefModel,
) -> TokenStream {
    let list = file.builtin("List");
    let reader = reader(file);
    let index = number(live.backref(file.model, backref));
    let row_id = to_row_id(file, &RowType::Table(table.id));
    let handle = from_row_id(file, &RowType::Table(backref.referring_table));
    quote!(#list(#reader.referrers(#index, #row_id(self), #handle)))
}

/// The body of the lookup at `position`, whose arguments are named after its columns.
pub(crate) fn find_rows(
    file: &mut RustFile<'_>,
    live: &LiveNumbers,
    table: &TableModel,
    position: usize,
) -> TokenStream {
    let lookup = &table.lookups[position];
    let reader = reader(file);
    let index = number(live.lookup(table.id, position));
    let parts: Vec<_> = lookup.fields.iter().map(|it| key_part(file, it)).collect();
    let handle = from_row_id(file, &RowType::Table(table.id));
    if lookup.kind.is_unique() {
        return quote!(#reader.row(#index, &[#(#parts),*]).map(#handle));
    }
    let list = file.builtin("List");
    quote!(#list(#reader.rows(#index, &[#(#parts),*], #handle)))
}

/// An argument as its column stores it.
fn key_part(file: &mut RustFile<'_>, field: &FieldModel) -> TokenStream {
    let runtime = file.builtin("live");
    let argument = field_ident(field);
    let stored = match field.ty.required() {
        TypeModel::Text => return quote!(#runtime::KeyPart::Text(#argument)),
        TypeModel::Row(row) => {
            let row_id = to_row_id(file, row);
            return quote!(#runtime::KeyPart::row(#row_id(#argument)));
        }
        TypeModel::Enum(enumeration) => {
            let position = position(file, enumeration);
            quote!(#position(#argument))
        }
        TypeModel::Scalar(ScalarType::Bool) => quote!(u8::from(#argument)),
        TypeModel::Scalar(ScalarType::Decimal | ScalarType::Date | ScalarType::DateTime) => {
            quote!(#argument.0)
        }
        _ => quote!(#argument),
    };
    quote!(#runtime::KeyPart::number(#stored.to_le_bytes()))
}
