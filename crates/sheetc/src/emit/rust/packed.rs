//! Packed storage: each column's arrays as bytes, and the expressions that read them.

use proc_macro2::TokenStream;
use quote::quote;

use super::lookups;
use super::source::{Source, ident, number};
use crate::load::{Link, ValueArrays, Values};
use crate::schema::naming::camel;
use crate::schema::{Choice, ListKind, Type, VariantId};

/// The body of a column's accessor.
pub(super) fn column(source: &mut Source<'_>, ty: &Type, values: &Values) -> TokenStream {
    let value = read(source, ty, values);
    quote! { let at = self.row; #value }
}

/// The path of a function that reads value `at`.
fn reader(source: &mut Source<'_>, ty: &Type, values: &Values) -> TokenStream {
    let (body, ty) = (read(source, ty, values), source.ty(ty));
    source.helper(&ty, &body)
}

/// Stores the low `bytes` bytes of each word, and reads them back as a `primitive`.
fn primitives(
    source: &mut Source<'_>,
    primitive: &str,
    bytes: usize,
    words: impl Iterator<Item = u64>,
) -> TokenStream {
    let (offset, primitive, storage) = (
        number(source.data.len()),
        ident(primitive),
        source.builtin("storage"),
    );
    source.data.reserve(words.size_hint().0 * bytes + 8);
    for word in words {
        // Writing all eight and stepping back is much faster than a copy of varying length.
        source.data.extend_from_slice(&word.to_le_bytes());
        source.data.truncate(source.data.len() - (8 - bytes));
    }
    quote!(#primitive::from_le_bytes(#storage::bytes(DATA, #offset, at)))
}

/// Stores numbers below `bound` as narrowly as it allows, and reads them back as `u32`.
fn ordinals(
    source: &mut Source<'_>,
    bound: u32,
    ordinals: impl Iterator<Item = u32>,
) -> TokenStream {
    let (primitive, bytes) = if bound <= 1 << 8 {
        ("u8", 1)
    } else if bound <= 1 << 16 {
        ("u16", 2)
    } else {
        ("u32", 4)
    };
    let value = primitives(source, primitive, bytes, ordinals.map(u64::from));
    if bytes == 4 {
        value
    } else {
        quote!(#value as u32)
    }
}

/// Stores `values`, and returns the code that reads value `at`.
fn read(source: &mut Source<'_>, ty: &Type, values: &Values) -> TokenStream {
    match (ty, &values.arrays) {
        (_, ValueArrays::Words(words)) => scalar(source, ty, words),
        (_, ValueArrays::Texts { text, bounds }) => {
            let (start, storage) = (source.text.len() as u32, source.builtin("storage"));
            source.text.push_str(text);
            let offset = source.words(bounds.iter().map(|bound| start + bound));
            quote!(#storage::text(TEXT, #storage::span(DATA, #offset, at)))
        }
        (Type::List(ListKind::Array(length), element), ValueArrays::Lists { elements, .. }) => {
            let (element, stride) = (
                reader(source, element, elements),
                (*length > 1).then(|| number(*length)).into_iter(),
            );
            let rest = (1..*length).map(number);
            quote! { let first = at #(* #stride)*; [#element(first) #(, #element(first + #rest))*] }
        }
        (
            Type::Option(element) | Type::List(_, element),
            ValueArrays::Lists { bounds, elements },
        ) => {
            let (element, offset, storage) = (
                reader(source, element, elements),
                source.words(bounds.iter().copied()),
                source.builtin("storage"),
            );
            let span = quote!(#storage::span(DATA, #offset, at));
            let Type::List(kind, _) = ty else {
                return quote! { let span = #span; if span.start < span.end { Some(#element(span.start)) } else { None } };
            };
            let list = source.builtin("List");
            wrap(source, *kind, quote!(#list::reading(#span, #element)))
        }
        (Type::Record(record), ValueArrays::Records(fields)) => {
            let readers: Vec<TokenStream> = record
                .fields
                .iter()
                .zip(fields)
                .map(|(field, values)| reader(source, &field.ty, values))
                .collect();
            let names = record.fields.iter().map(|field| ident(&field.rust_name()));
            record
                .item
                .as_ref()
                .map(|item| source.item(item))
                .map_or_else(
                    || quote!((#(#readers(at)),*)),
                    |name| quote!(#name { #(#names: #readers(at)),* }),
                )
        }
        (Type::Ref(reference), ValueArrays::Refs { links, .. }) => {
            let (layout, tables) = (source.layout, || {
                reference.destinations.iter().map(|target| target.table)
            });
            let ordinal = |link: &Link| match link {
                Link::Row(row) => layout.ordinal(tables(), *row),
                Link::Group(group) => *group,
                Link::Nothing | Link::Both => 0,
            };
            let stored = ordinals(
                source,
                tables().map(|id| layout.count(id)).sum(),
                links.iter().map(ordinal),
            );
            let (handle, make) = (
                source.handle(reference),
                ident(&if reference.many {
                    lookups::group_reader(&reference.destinations[0])
                } else {
                    "atRow".to_owned()
                }),
            );
            quote!(#handle::#make(#stored))
        }
        (Type::Choice(choice), ValueArrays::Choices { tags, arms }) => {
            choices(source, choice, tags, arms)
        }
        _ => quote!(unreachable!()),
    }
}

/// Makes a map or a set of the list of its elements.
pub(super) fn wrap(source: &mut Source<'_>, kind: ListKind, list: TokenStream) -> TokenStream {
    let view = match kind {
        ListKind::Map => source.builtin("Map"),
        ListKind::Flags => source.builtin("Flags"),
        ListKind::Vec | ListKind::Array(_) => return list,
    };
    quote!(#view(#list))
}

fn scalar(source: &mut Source<'_>, ty: &Type, words: &[u64]) -> TokenStream {
    let words = words.iter().copied();
    let stored = match ty {
        Type::Bool => primitives(source, "u8", 1, words),
        Type::Int(int) => primitives(source, &int.to_string(), usize::from(int.bits / 8), words),
        Type::F32 => primitives(
            source,
            "f32",
            4,
            words.map(|bits| (f64::from_bits(bits) as f32).to_bits().into()),
        ),
        Type::F64 => primitives(source, "f64", 8, words),
        Type::Date => primitives(source, "i32", 4, words),
        Type::Duration => primitives(source, "u64", 8, words),
        Type::Enum(definition) => ordinals(
            source,
            definition.variants.len() as u32,
            words.map(|word| word as u32),
        ),
        _ => primitives(source, "i64", 8, words),
    };
    let name = source.ty(ty);
    match ty {
        Type::Bool => quote!(#stored != 0),
        Type::Enum(_) => quote!(#name::atRow(#stored)),
        Type::Duration => quote!(#name::from_millis(#stored)),
        Type::Decimal | Type::Date | Type::DateTime => quote!(#name(#stored)),
        _ => stored,
    }
}

fn choices(
    source: &mut Source<'_>,
    choice: &Choice,
    tags: &[(VariantId, u32)],
    arms: &[Values],
) -> TokenStream {
    let tag = ordinals(
        source,
        choice.arms.len() as u32,
        tags.iter().map(|(variant, _)| variant.0),
    );
    let (name, position) = (
        source.item(&choice.item),
        choice
            .arms
            .iter()
            .any(Option::is_some)
            .then(|| ordinals(source, tags.len() as u32, tags.iter().map(|(_, at)| *at))),
    );
    let arm = |(id, (ty, values)): (VariantId, (&Option<Type>, &Values))| {
        let (tag, variant) = (
            number(id.0),
            ident(&camel(&choice.selector.variant(id).name)),
        );
        let payload = ty.iter().map(|ty| reader(source, ty, values));
        quote!(#tag => #name::#variant #((#payload(position)))*,)
    };
    let (arms, position) = (
        choice
            .selector
            .ids()
            .zip(choice.arms.iter().zip(arms))
            .map(arm),
        position.into_iter(),
    );
    quote! { #(let position = #position;)* match #tag { #(#arms)* _ => unreachable!() } }
}
