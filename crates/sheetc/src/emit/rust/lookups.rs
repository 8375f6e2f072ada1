//! `get`, the `by_*` methods, and the functions that give the groups of a `Rows` column.

use proc_macro2::TokenStream;
use quote::quote;

use super::file::RustFile;
use super::live;
use super::names::{field_ident, group_function_name, lookup_ident};
use super::ordinals::{ordinal_of, table_row_at};
use super::readers::{read_rows, read_word};
use super::syntax::{doc, ident, number};
use super::types::rust_type;
use crate::emit::model::{
    FieldModel, Int, LookupKind, LookupModel, ScalarType, TableModel, TypeModel,
};
use crate::emit::packed::{
    HashSlots, PackedGroupLookup, pack_group_lookup, pack_groups, pack_unique_lookup,
};

const U64: Int = Int {
    signed: false,
    bits: 64,
};

/// The methods of a table's lookups. What they need besides is added to the file.
pub(super) fn methods(file: &mut RustFile<'_>, table: &TableModel) -> TokenStream {
    let mut methods = TokenStream::new();
    for (position, lookup) in table.lookups.iter().enumerate() {
        if lookup.kind == LookupKind::Group {
            if file.live.is_none() {
                add_group_function(file, table, lookup);
            }
            continue;
        }
        let body = match file.live {
            Some(numbers) => live::find_rows(file, numbers, table, position),
            None => search_prebuilt(file, table, lookup),
        };
        methods.extend(method(file, lookup, &body));
    }
    methods
}

fn method(file: &mut RustFile<'_>, lookup: &LookupModel, body: &TokenStream) -> TokenStream {
    let (subject, result) = if lookup.kind.is_unique() {
        ("The row", file.option())
    } else {
        ("The rows", file.builtin("List"))
    };
    let fields = &lookup.fields;
    let columns: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
    let docs = doc(&format!("{subject} with this `{}`.", columns.join(" + ")));
    let constness = file.constness();
    let name = lookup_ident(lookup);
    let arguments = fields.iter().map(field_ident);
    let types: Vec<_> = fields.iter().map(|it| argument_type(file, it)).collect();
    quote! {
        #docs
        #[inline]
        pub #constness fn #name(#(#arguments: #types),*) -> #result<Self> { #body }
    }
}

/// What differs between a lookup that finds one row and one that finds several.
struct HashSearch {
    slots: HashSlots,
    /// The row that has the key of the entry `at`.
    candidate: TokenStream,
    /// What it returns when that row, `row`, has the key that is asked for.
    found: TokenStream,
    not_found: TokenStream,
}

fn search_for_row(file: &mut RustFile<'_>, table: &TableModel, lookup: &LookupModel) -> HashSearch {
    HashSearch {
        slots: pack_unique_lookup(&mut file.buffers, file.model, table, lookup),
        candidate: table_row_at(file, table.id, &quote!(at)),
        found: quote!(Some(row)),
        not_found: quote!(None),
    }
}

fn search_for_rows(
    file: &mut RustFile<'_>,
    table: &TableModel,
    lookup: &LookupModel,
) -> HashSearch {
    let PackedGroupLookup {
        groups,
        slots,
        first_rows,
    } = pack_group_lookup(&mut file.buffers, file.model, table, lookup);
    let list = file.builtin("List");
    let first_row = read_word(file, first_rows);
    HashSearch {
        slots,
        candidate: table_row_at(file, table.id, &first_row),
        found: read_rows(file, groups),
        not_found: quote!(#list::of(&[])),
    }
}

/// The arguments go into the tuple `key` at once, so that the locals may have any column's name.
fn search_prebuilt(
    file: &mut RustFile<'_>,
    table: &TableModel,
    lookup: &LookupModel,
) -> TokenStream {
    let HashSearch {
        slots,
        candidate,
        found,
        not_found,
    } = if lookup.kind.is_unique() {
        search_for_row(file, table, lookup)
    } else {
        search_for_rows(file, table, lookup)
    };
    let fields = &lookup.fields;
    let storage = file.builtin("storage");
    let arguments = fields.iter().map(field_ident);
    let offset = number(slots.slots.offset);
    let count = number(slots.count);
    let hash = hash_of_key(file, fields);
    let row_has_key = row_has_key(file, fields);
    quote! {
        let key = (#(#arguments,)*);
        let mut probe = #storage::Probe::new(DATA, #offset, #count, #hash);
        while let Some(at) = probe.candidate() {
            let row = #candidate;
            if #row_has_key { return #found; }
        }
        #not_found
    }
}

fn argument_type(file: &mut RustFile<'_>, field: &FieldModel) -> TokenStream {
    match field.ty.required() {
        TypeModel::Text => quote!(&str),
        ty => rust_type(file, ty),
    }
}

/// Hashes `key` as the packed index was hashed.
fn hash_of_key(file: &mut RustFile<'_>, fields: &[FieldModel]) -> TokenStream {
    let storage = file.builtin("storage");
    let mut hash = quote!(#storage::Hash::START);
    for (position, field) in fields.iter().enumerate() {
        let ty = field.ty.required();
        let part = comparable(file, ty, &key_part(position));
        hash.extend(match ty {
            TypeModel::Text => quote!(.text(#part)),
            TypeModel::Scalar(ScalarType::Int(U64)) => quote!(.word(#part)),
            _ => quote!(.word(#part as u64)),
        });
    }
    hash
}

/// Whether `row` has the values of `key`.
fn row_has_key(file: &mut RustFile<'_>, fields: &[FieldModel]) -> TokenStream {
    let mut tests = Vec::new();
    for (position, field) in fields.iter().enumerate() {
        let accessor = field_ident(field);
        let wanted = key_part(position);
        tests.push(match &field.ty {
            TypeModel::Option(inner) => {
                let test = equals(file, inner, &quote!(held), &wanted);
                quote!(matches!(row.#accessor(), Some(held) if #test))
            }
            ty => equals(file, ty, &quote!(row.#accessor()), &wanted),
        });
    }
    quote!(#(#tests)&&*)
}

fn key_part(position: usize) -> TokenStream {
    let position = number(position);
    quote!(key.#position)
}

fn equals(
    file: &mut RustFile<'_>,
    ty: &TypeModel,
    left: &TokenStream,
    right: &TokenStream,
) -> TokenStream {
    let left = comparable(file, ty, left);
    let right = comparable(file, ty, right);
    if ty.is_text() {
        let storage = file.builtin("storage");
        quote!(#storage::same(#left, #right))
    } else {
        quote!(#left == #right)
    }
}

/// A value as a primitive or a text, since a `const fn` can compare nothing else.
fn comparable(file: &RustFile<'_>, ty: &TypeModel, value: &TokenStream) -> TokenStream {
    match ty {
        TypeModel::Scalar(ScalarType::Decimal) => quote!(#value.millionths()),
        TypeModel::Scalar(ScalarType::Date) => quote!(#value.unix_days()),
        TypeModel::Scalar(ScalarType::DateTime) => quote!(#value.unix_millis()),
        TypeModel::Enum(_) => quote!(#value.number()),
        TypeModel::Row(row) => ordinal_of(file, row, value),
        _ => value.clone(),
    }
}

fn add_group_function(file: &mut RustFile<'_>, table: &TableModel, lookup: &LookupModel) {
    let groups = pack_groups(&mut file.buffers, file.model, table, lookup);
    let column = &lookup.fields[0];
    let docs = doc(&format!(
        "One of the groups of rows that share a `{}`, by its position.",
        column.name
    ));
    let name = ident(&group_function_name(&column.code_name));
    let list = file.builtin("List");
    let row = file.name.clone();
    let rows = read_rows(file, groups);
    file.add(quote! {
        #docs
        pub(crate) const fn #name(at: u32) -> #list<#row> { #rows }
    });
}
