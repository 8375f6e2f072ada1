//! The statics that hold a literal table's values, and the code that reads them.

use proc_macro2::TokenStream;
use quote::quote;

use super::handles::HandleWriter;
use super::writer::LiteralWriter;
use crate::emit::model::{FieldModel, Model, RowId, RowType, TableId, TableModel, TypeModel};
use crate::emit::rust::file::RustFile;
use crate::emit::rust::flags::enum_in_bits;
use crate::emit::rust::names::{column_array_name, field_ident, field_name};
use crate::emit::rust::ordinals::table_row_at;
use crate::emit::rust::syntax::ident;
use crate::emit::rust::types::{entry_type, from_list, rust_type};

/// Past this many rows, each column is an array of its own, which rustc compiles a third faster.
const MOST_AS_ROWS: u32 = 500;

const DATA_ATTRIBUTES: &str = "\
#[rustfmt::skip]
#[allow(clippy::all, reason = \"these figures and texts are data\")]
";

/// The body of the accessor of the column at `position`.
pub(crate) fn read_column(
    file: &mut RustFile<'_>,
    table: &TableModel,
    position: usize,
) -> TokenStream {
    let field = &table.fields[position];
    let stored = if is_by_column(table) {
        let array = ident(&column_array_name(position, field));
        quote!(#array[self.row.get() as usize])
    } else {
        let name = field_ident(field);
        quote!(ROWS[self.row.get() as usize].#name)
    };
    if let Some(referred) = referred_by_position(file.model, table, field) {
        return table_row_at(file, referred, &stored);
    }
    if !is_stored_as_slice(&field.ty) {
        return stored;
    }
    if let Some(enumeration) = enum_in_bits(&field.ty) {
        let enumeration = file.defined_type(&enumeration.name);
        return quote!(#enumeration::flags(#stored));
    }
    let list = file.builtin("List");
    from_list(file, &field.ty, quote!(#list::of(#stored)))
}

/// Adds a table's values.
pub(crate) fn add_data(file: &mut RustFile<'_>, table: &TableModel) {
    if is_by_column(table) {
        add_columns(file, table);
    } else {
        add_rows(file, table);
    }
}

fn is_by_column(table: &TableModel) -> bool {
    table.row_count > MOST_AS_ROWS
}

/// A column's own collection is stored as a plain slice and wrapped by its accessor, which compiles
/// much faster than a call for each row would.
fn is_stored_as_slice(ty: &TypeModel) -> bool {
    matches!(
        ty,
        TypeModel::List(_) | TypeModel::Flags(_) | TypeModel::Map { .. }
    )
}

/// The table that a column refers to, if the column is stored as the positions of its rows. With no
/// constant, each handle would be a call, which rustc takes several times as long over.
fn referred_by_position(
    model: &Model<'_>,
    table: &TableModel,
    field: &FieldModel,
) -> Option<TableId> {
    let TypeModel::Row(RowType::Table(id)) = field.ty else {
        return None;
    };
    let referred = model.table(id);
    let needs_calls = !referred.is_abstract() && !referred.has_constants;
    (needs_calls && is_by_column(table)).then_some(id)
}

fn stored_type(file: &mut RustFile<'_>, field: &FieldModel) -> TokenStream {
    let element = match &field.ty {
        TypeModel::List(element) | TypeModel::Flags(element) => rust_type(file, element),
        TypeModel::Map { key, value } => entry_type(file, key, value),
        ty => return rust_type(file, ty),
    };
    quote!(&'static [#element])
}

fn stored_writer(file: &mut RustFile<'_>, field: &FieldModel) -> LiteralWriter {
    if is_stored_as_slice(&field.ty) {
        LiteralWriter::as_slice(file, &field.ty)
    } else {
        LiteralWriter::new(file, &field.ty)
    }
}

/// An array for each column, with each value's key beside it so that a diff says whose it is.
fn add_columns(file: &mut RustFile<'_>, table: &TableModel) {
    let model = file.model;
    let line_ends: Vec<String> = model.rows(table).map(|row| line_end(model, row)).collect();
    for (position, field) in table.fields.iter().enumerate() {
        let (writer, ty) = match referred_by_position(model, table, field) {
            Some(_) => (LiteralWriter::Row(HandleWriter::Positions), quote!(u32)),
            None => (stored_writer(file, field), stored_type(file, field)),
        };
        let name = column_array_name(position, field);
        let count = table.row_count;
        let mut out = format!("{DATA_ATTRIBUTES}static {name}: [{ty}; {count}] = [\n");
        for (row, line_end) in model.rows(table).zip(&line_ends) {
            out.push_str("    ");
            writer.write(&mut out, model, model.value(row, field));
            out.push_str(line_end);
        }
        out.push_str("];\n");
        file.add_lines(out);
    }
}

fn line_end(model: &Model<'_>, row: RowId) -> String {
    let label = model.key_text(row);
    let label = label.unwrap_or_else(|| format!("#{}", row.at));
    format!(", // {}\n", crate::escape::terminal(&label))
}

/// One array of a private struct.
fn add_rows(file: &mut RustFile<'_>, table: &TableModel) {
    let model = file.model;
    let row_type = if file.name == "Row" { "RowData" } else { "Row" };
    add_row_struct(file, table, row_type);

    let fields = &table.fields;
    let names: Vec<String> = fields.iter().map(field_name).collect();
    let writers: Vec<LiteralWriter> = fields.iter().map(|it| stored_writer(file, it)).collect();
    let count = table.row_count;
    let mut out = format!("{DATA_ATTRIBUTES}static ROWS: [{row_type}; {count}] = [\n");
    for row in model.rows(table) {
        out.extend(["    ", row_type, " {"]);
        for (position, field) in fields.iter().enumerate() {
            let separator = if position == 0 { " " } else { ", " };
            out.extend([separator, &names[position], ": "]);
            writers[position].write(&mut out, model, model.value(row, field));
        }
        out.push_str(" },\n");
    }
    out.push_str("];\n");
    file.add_lines(out);
}

fn add_row_struct(file: &mut RustFile<'_>, table: &TableModel, row_type: &str) {
    let row_type = ident(row_type);
    let fields = &table.fields;
    let names = fields.iter().map(field_ident);
    let types: Vec<TokenStream> = fields.iter().map(|it| stored_type(file, it)).collect();
    file.add(quote! { struct #row_type { #(#names: #types,)* } });
}
