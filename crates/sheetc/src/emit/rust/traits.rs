//! `Debug`, `Display`, `FromStr` and serde. A handle is written and read as its key.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::layout::{Layout, Subject};
use super::source::{Source, ident};
use crate::schema::{Field, ListKind, Table, TableId, Type};

/// The longest tuple and array for which the traits that are needed here exist.
const LONGEST_TUPLE: usize = 12;
const LONGEST_ARRAY: u16 = 32;

fn key<'a>(layout: &Layout<'a>, id: TableId) -> Vec<&'a Field> {
    layout
        .table(id)
        .key
        .iter()
        .map(|column| layout.table(id).column(*column))
        .collect()
}

/// The tables that a table's key refers to.
fn key_targets(layout: &Layout<'_>, id: TableId) -> Vec<TableId> {
    key(layout, id)
        .iter()
        .flat_map(|field| field.ty.references())
        .flat_map(|reference| &reference.destinations)
        .map(|target| target.table)
        .collect()
}

/// Whether a table's rows can be stored as their keys. `depth` ends a circle through unique columns.
fn is_keyed(layout: &Layout<'_>, id: TableId, depth: usize) -> bool {
    depth < 16
        && (1..=LONGEST_TUPLE).contains(&key(layout, id).len())
        && key_targets(layout, id)
            .into_iter()
            .all(|target| is_keyed(layout, target, depth + 1))
}

/// Whether a table's key, as text, can be taken apart again.
pub(super) fn is_parseable(layout: &Layout<'_>, id: TableId) -> bool {
    let fits = |target: TableId| {
        is_parseable(layout, target) && (key(layout, id).len() == 1 || is_single(layout, target))
    };
    is_keyed(layout, id, 0) && key_targets(layout, id).into_iter().all(fits)
}

fn is_single(layout: &Layout<'_>, id: TableId) -> bool {
    key(layout, id).len() == 1
        && key_targets(layout, id)
            .into_iter()
            .all(|target| is_single(layout, target))
}

/// Whether reading some key needs to hold a text while the rest of the key is read.
pub(super) fn needs_alloc(layout: &Layout<'_>) -> bool {
    layout.units.iter().any(|unit| matches!(unit.subject, Subject::Table(table) if table.key.len() > 1 && key(layout, table.id).iter().any(|field| field.ty.is_text())))
}

/// The derives of a struct or an enum with payloads: all those that its parts allow.
pub(super) fn derives(layout: &Layout<'_>, ty: &Type) -> TokenStream {
    let all = ty.all();
    let none = |test: &dyn Fn(&Type) -> bool| !all.iter().any(|ty| test(ty));
    let eq = none(&|ty| matches!(ty, Type::F32 | Type::F64)).then(|| quote!(, Eq));
    let hash = none(&|ty| {
        matches!(
            ty,
            Type::F32 | Type::F64 | Type::List(ListKind::Map | ListKind::Flags, _)
        )
    })
    .then(|| quote!(, Hash));
    let writes = none(&|ty| match ty {
        Type::Ref(reference) => !reference
            .destinations
            .iter()
            .all(|target| is_keyed(layout, target.table, 0)),
        Type::List(ListKind::Array(length), _) => *length > LONGEST_ARRAY,
        _ => false,
    });
    // Texts and lists point into the catalog, so they cannot be read from elsewhere.
    let borrows = |ty: &Type| {
        ty.is_text()
            || matches!(ty, Type::List(kind, _) if !matches!(kind, ListKind::Array(_)))
            || matches!(ty, Type::Ref(reference) if reference.many)
    };
    let reads = none(&borrows).then(|| quote!(, serde::Deserialize));
    let serde =
        writes.then(|| quote!(#[cfg_attr(feature = "serde", derive(serde::Serialize #reads))]));
    quote! { #[derive(Clone, Copy, Debug, PartialEq #eq #hash)] #serde }
}

pub(super) fn display(source: &mut Source<'_>, body: &TokenStream) {
    formatter(source, &quote!(Display), body);
}

fn formatter(source: &mut Source<'_>, which: &TokenStream, body: &TokenStream) {
    let name = &source.name;
    source.add(quote! {
        impl core::fmt::#which for #name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result { #body }
        }
    });
}

/// `find` is an expression that makes an `Option<Self>` of `text`.
pub(super) fn from_str(source: &mut Source<'_>, label: &str, find: &TokenStream) {
    let (error, result) = (source.builtin("ParseError"), source.result());
    let name = &source.name;
    source.add(quote! {
        impl core::str::FromStr for #name {
            type Err = #error;
            fn from_str(text: &str) -> #result<Self, #error> {
                let found = #find;
                found.ok_or(#error { expected: #label })
            }
        }
    });
}

pub(super) fn serde(source: &mut Source<'_>, write: &TokenStream, read: &TokenStream) {
    let (name, result) = (&source.name, source.result());
    source.add(quote! {
        #[cfg(feature = "serde")]
        impl serde::Serialize for #name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> #result<S::Ok, S::Error> { #write }
        }
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for #name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> #result<Self, D::Error> { #read }
        }
    });
}

/// The traits of a table's handle, or of an abstract table's enum.
pub(super) fn of_table(source: &mut Source<'_>, table: &Table) {
    let (layout, label) = (source.layout, &*table.item.name);
    let key = key(layout, table.id);
    let values: Vec<TokenStream> = key
        .iter()
        .map(|field| ident(&field.rust_name()))
        .map(|accessor| quote!(Self::#accessor(*self)))
        .collect();
    let by_key = is_keyed(layout, table.id, 0);
    let shown = if by_key {
        values.clone()
    } else {
        vec![quote!(Self::rowNumber(*self))]
    };
    if !table.is_abstract {
        formatter(
            source,
            &quote!(Debug),
            &quote!(f.debug_tuple(#label) #(.field(&#shown))* .finish()),
        );
    }
    let template = if by_key {
        vec!["{}"; shown.len()].join(", ")
    } else {
        "#{}".to_owned()
    };
    display(
        source,
        &if template == "{}" {
            quote!(core::fmt::Display::fmt(&#(#shown)*, f))
        } else {
            quote!(write!(f, #template, #(#shown),*))
        },
    );
    if is_parseable(layout, table.id) {
        let parts = key.iter().map(|field| {
            if field.ty.is_text() {
                quote!(parts.next()?.trim())
            } else {
                quote!(parts.next()?.trim().parse().ok()?)
            }
        });
        let count = super::source::number(key.len());
        from_str(
            source,
            label,
            &match key[..] {
                [only] if only.ty.is_text() => quote!(Self::get(text)),
                [_] => quote!(text.parse().ok().and_then(Self::get)),
                _ => {
                    quote!(Some(text.splitn(#count, ',')).and_then(|mut parts| Self::get(#(#parts),*)))
                }
            },
        );
    }
    if by_key {
        keyed_serde(source, label, &key, &values);
    }
}

fn keyed_serde(source: &mut Source<'_>, label: &str, key: &[&Field], values: &[TokenStream]) {
    let support = quote!(crate::builtin::serde_support);
    let names: Vec<_> = (0..key.len()).map(|at| format_ident!("key_{at}")).collect();
    let tuple = |parts: Vec<TokenStream>| {
        if parts.len() == 1 {
            quote!(#(#parts)*)
        } else {
            quote!((#(#parts),*))
        }
    };
    let read = match key {
        [only] if only.ty.is_text() => quote!(#support::from_text(deserializer, #label, Self::get)),
        _ => {
            let types = tuple(
                key.iter()
                    .map(|field| {
                        if field.ty.is_text() {
                            quote!(alloc::string::String)
                        } else {
                            source.ty(&field.ty)
                        }
                    })
                    .collect(),
            );
            let arguments = key.iter().zip(&names).map(|(field, name)| {
                if field.ty.is_text() {
                    quote!(&#name)
                } else {
                    quote!(#name)
                }
            });
            let alloc = key.iter().any(|field| field.ty.is_text()).then(|| {
                quote!(
                    extern crate alloc;
                )
            });
            let whole = tuple(names.iter().map(|name| quote!(#name)).collect());
            quote! {
                #alloc
                let #whole: #types = serde::Deserialize::deserialize(deserializer)?;
                Self::get(#(#arguments),*).ok_or_else(|| #support::unknown(#label, #whole))
            }
        }
    };
    let written = tuple(values.to_vec());
    serde(
        source,
        &quote!(serde::Serialize::serialize(&#written, serializer)),
        &read,
    );
}

/// Whether the handles of all these tables have serde.
pub(super) fn has_serde(layout: &Layout<'_>, tables: &[TableId]) -> bool {
    tables.iter().all(|id| is_keyed(layout, *id, 0))
}
