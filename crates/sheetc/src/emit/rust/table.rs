//! A table with rows of its own: its handle, its accessors and its constants.

use proc_macro2::TokenStream;
use quote::quote;

use super::file::RustFile;
use super::names::constant_name;
use super::readers::{read_rows, read_value};
use super::syntax::doc_or;
use super::{accessors, indexed, key_traits, languages, literal, live, lookups};
use crate::emit::model::{Storage, TableKind, TableModel};
use crate::emit::packed::{pack_backref, pack_column};
use crate::schema::TypeKind;

pub(super) fn concrete(file: &mut RustFile<'_>, table: &TableModel) {
    let name = file.name.clone();
    let docs = doc_or(table.doc.as_deref(), &format!("A row of `{name}`."));
    let extra_derives = file.extra_derives(TypeKind::Tables);
    let storage = file.builtin("storage");
    file.add(quote! {
        #docs
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #extra_derives
        pub struct #name { pub(crate) row: #storage::Ordinal }
    });

    let mut methods = accessors::all(file, table);
    if matches!(table.kind, TableKind::Singleton) {
        methods.extend(quote! {
            /// The one record.
            pub const fn get() -> Self { Self { row: #storage::ordinal(0) } }
        });
    }
    methods.extend(lookups::methods(file, table));
    methods.extend(column_accessors(file, table));
    methods.extend(backref_accessors(file, table));
    if let Some(columns) = &table.languages {
        let body = languages::read_text(file, columns);
        methods.extend(languages::method(file, columns, &body));
    }
    file.add(quote! { impl #name { #methods } });

    add_constants(file, table);
    key_traits::add(file, table);
    indexed::add_for_table(file, table);
    if let Some(numbers) = file.live {
        live::add_handle_conversions(file, numbers, table.id);
    }
    if file.storage == Storage::Literal {
        literal::add_data(file, table);
    }
}

fn column_accessors(file: &mut RustFile<'_>, table: &TableModel) -> TokenStream {
    let mut methods = TokenStream::new();
    for (position, field) in table.fields.iter().enumerate() {
        let body = if let Some(numbers) = file.live {
            live::read_column(file, numbers, table, position)
        } else if file.storage == Storage::Literal {
            literal::read_column(file, table, position)
        } else {
            let packed = pack_column(&mut file.buffers, file.model, table, field);
            at_own_row(&read_value(file, &packed))
        };
        methods.extend(accessors::column(file, field, &body));
    }
    methods
}

fn backref_accessors(file: &mut RustFile<'_>, table: &TableModel) -> TokenStream {
    let mut methods = TokenStream::new();
    for backref in &table.backrefs {
        let body = if let Some(numbers) = file.live {
            live::read_backref(file, numbers, table, backref)
        } else {
            let lists = pack_backref(&mut file.buffers, file.model, table, backref);
            at_own_row(&read_rows(file, lists))
        };
        methods.extend(accessors::backref(file, backref, &body));
    }
    methods
}

/// A method's body that reads packed data at the position of the handle's row.
fn at_own_row(read: &TokenStream) -> TokenStream {
    quote! {
        let at = self.row.get();
        #read
    }
}

fn add_constants(file: &mut RustFile<'_>, table: &TableModel) {
    if !table.has_constants || table.row_count == 0 {
        return;
    }
    let mut lines = format!(
        "/// A constant for each row, named after its key.\n\
         #[rustfmt::skip]\n\
         impl {} {{\n",
        file.name
    );
    for row in file.model.rows(table) {
        if let Some(text) = file.model.constant_text(row) {
            lines.extend(["    pub const ", &constant_name(&text), ": Self = Self"]);
            lines.extend([
                " { row: storage::ordinal(",
                itoa::Buffer::new().format(row.at),
                ") };\n",
            ]);
        }
    }
    lines.push_str("}\n");
    file.add_lines(lines);
}
