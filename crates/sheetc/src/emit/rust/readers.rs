//! The expressions that read packed data. Each reads the value whose position is in `at: u32`.

use proc_macro2::TokenStream;
use quote::quote;

use super::file::RustFile;
use super::flags::enum_in_bits;
use super::names::{field_ident, type_ident};
use super::ordinals::{group_function, row_at, table_row_at, variant_at};
use super::syntax::{ident, number, path};
use super::types::{entry_type, from_list, rust_type, scalar_path};
use crate::emit::model::{FieldModel, ScalarType, StructModel};
use crate::emit::packed::{
    NumberArray, PackedChoice, PackedForm, PackedLists, PackedNumber, PackedTags, PackedUnion,
    PackedValues, WordArray,
};

/// Reads a value. It may be several statements, so it must be the end of a function's body.
pub(super) fn read_value(file: &mut RustFile<'_>, packed: &PackedValues<'_>) -> TokenStream {
    match &packed.form {
        PackedForm::Scalar { scalar, numbers } => read_scalar(file, *scalar, *numbers),
        PackedForm::Text { bounds } => read_text(file, *bounds),
        PackedForm::Enum {
            enumeration,
            positions,
        } => {
            let position = read_number(file, *positions);
            variant_at(file, enumeration, &position)
        }
        PackedForm::Option { bounds, values } => read_option(file, *bounds, values),
        PackedForm::List { bounds, elements } if enum_in_bits(packed.ty).is_some() => {
            read_flags(file, *bounds, elements)
        }
        PackedForm::List { bounds, elements } => {
            let element = reader(file, elements);
            let list = read_list(file, *bounds, &element);
            from_list(file, packed.ty, list)
        }
        PackedForm::Map {
            bounds,
            keys,
            values,
        } => {
            let entry = entry_reader(file, keys, values);
            let list = read_list(file, *bounds, &entry);
            from_list(file, packed.ty, list)
        }
        PackedForm::Array { length, elements } => read_array(file, *length, elements),
        PackedForm::Struct { structure, fields } => read_struct(file, structure, fields),
        PackedForm::Union(union) => read_union(file, union),
        PackedForm::Choice(choice) => read_choice(file, choice),
        PackedForm::Row { row, ordinals } => {
            let ordinal = read_u32(file, *ordinals);
            row_at(file, row, &ordinal)
        }
        PackedForm::Group { group, positions } => {
            let position = read_u32(file, *positions);
            let function = path(&group_function(file, group));
            quote!(#function(#position))
        }
    }
}

/// Reads a list of rows.
pub(super) fn read_rows(file: &mut RustFile<'_>, lists: PackedLists) -> TokenStream {
    let row_type = file.table_type(lists.table);
    let ordinal = read_word(file, lists.ordinals);
    let row = table_row_at(file, lists.table, &ordinal);
    let row_reader = file.add_reader(&row_type, &row);
    read_list(file, lists.bounds, &row_reader)
}

pub(super) fn read_word(file: &mut RustFile<'_>, words: WordArray) -> TokenStream {
    let storage = file.builtin("storage");
    let offset = number(words.offset);
    quote!(#storage::word(DATA, #offset, at))
}

/// Adds a function that reads a value, and returns its path.
fn reader(file: &mut RustFile<'_>, packed: &PackedValues<'_>) -> TokenStream {
    let body = read_value(file, packed);
    let ty = rust_type(file, packed.ty);
    file.add_reader(&ty, &body)
}

/// Adds a function that reads an entry of a map, and returns its path.
fn entry_reader(
    file: &mut RustFile<'_>,
    keys: &PackedValues<'_>,
    values: &PackedValues<'_>,
) -> TokenStream {
    let key = reader(file, keys);
    let value = reader(file, values);
    let ty = entry_type(file, keys.ty, values.ty);
    file.add_reader(&ty, &quote!((#key(at), #value(at))))
}

fn read_number(file: &mut RustFile<'_>, numbers: NumberArray) -> TokenStream {
    let primitive = match numbers.element {
        PackedNumber::Int(int) => ident(&int.to_string()),
        PackedNumber::F32 => ident("f32"),
        PackedNumber::F64 => ident("f64"),
    };
    let storage = file.builtin("storage");
    let offset = number(numbers.offset);
    quote!(#primitive::from_le_bytes(#storage::bytes(DATA, #offset, at)))
}

/// Reads a number that may be stored in fewer bits.
fn read_u32(file: &mut RustFile<'_>, numbers: NumberArray) -> TokenStream {
    let stored = read_number(file, numbers);
    if numbers.element == PackedNumber::U32 {
        stored
    } else {
        quote!(#stored as u32)
    }
}

fn read_span(file: &mut RustFile<'_>, bounds: WordArray) -> TokenStream {
    let storage = file.builtin("storage");
    let offset = number(bounds.offset);
    quote!(#storage::span(DATA, #offset, at))
}

fn read_scalar(file: &mut RustFile<'_>, scalar: ScalarType, numbers: NumberArray) -> TokenStream {
    let stored = read_number(file, numbers);
    let ty = path(&scalar_path(file, scalar));
    match scalar {
        ScalarType::Int(_) | ScalarType::F32 | ScalarType::F64 => stored,
        ScalarType::Bool => quote!(#stored != 0),
        ScalarType::Duration => quote!(#ty::from_millis(#stored)),
        ScalarType::Decimal | ScalarType::Date | ScalarType::DateTime => quote!(#ty(#stored)),
    }
}

fn read_text(file: &mut RustFile<'_>, bounds: WordArray) -> TokenStream {
    let storage = file.builtin("storage");
    let span = read_span(file, bounds);
    quote!(#storage::text(TEXT, #span))
}

fn read_option(
    file: &mut RustFile<'_>,
    bounds: WordArray,
    values: &PackedValues<'_>,
) -> TokenStream {
    let value = reader(file, values);
    let span = read_span(file, bounds);
    quote! {
        let span = #span;
        if span.start < span.end { Some(#value(span.start)) } else { None }
    }
}

/// `element` is the path of the function that reads an element.
fn read_list(file: &mut RustFile<'_>, bounds: WordArray, element: &TokenStream) -> TokenStream {
    let list = file.builtin("List");
    let span = read_span(file, bounds);
    quote!(#list::reading(#span, #element))
}

/// A `const fn` cannot go through a `List`, so this has a loop of its own.
fn read_flags(
    file: &mut RustFile<'_>,
    bounds: WordArray,
    variants: &PackedValues<'_>,
) -> TokenStream {
    let variant = reader(file, variants);
    let flags = file.builtin("Flags");
    let span = read_span(file, bounds);
    quote! {
        let mut span = #span;
        let mut bits = 0;
        while span.start < span.end {
            bits |= #variant(span.start).flag().bits();
            span.start += 1;
        }
        #flags::from_bits_truncate(bits)
    }
}

fn read_array(file: &mut RustFile<'_>, length: u16, elements: &PackedValues<'_>) -> TokenStream {
    let element = reader(file, elements);
    // Clippy objects to `* 1` and to `+ 0`.
    let first = if length > 1 {
        let length = number(length);
        quote!(at * #length)
    } else {
        quote!(at)
    };
    let later = (1..length).map(number);
    quote! {
        let first = #first;
        [#element(first) #(, #element(first + #later))*]
    }
}

fn read_struct(
    file: &mut RustFile<'_>,
    structure: &StructModel,
    values: &[PackedValues<'_>],
) -> TokenStream {
    let fields = read_fields(file, &structure.fields, values, &quote!(at));
    let ty = file.defined_type(&structure.name);
    quote!(#ty #fields)
}

/// The braces of a struct or a variant, with the value at `position` for each field.
fn read_fields(
    file: &mut RustFile<'_>,
    fields: &[FieldModel],
    values: &[PackedValues<'_>],
    position: &TokenStream,
) -> TokenStream {
    let readers: Vec<TokenStream> = values.iter().map(|field| reader(file, field)).collect();
    let names = fields.iter().map(field_ident);
    quote!({ #(#names: #readers(#position)),* })
}

fn read_union(file: &mut RustFile<'_>, packed: &PackedUnion<'_>) -> TokenStream {
    let ty = file.defined_type(&packed.union.name);
    let mut variants = Vec::new();
    for (variant, values) in packed.union.variants.iter().zip(&packed.fields) {
        let name = type_ident(&variant.name);
        let mut value = quote!(#ty::#name);
        if !variant.fields.is_empty() {
            value.extend(read_fields(
                file,
                &variant.fields,
                values,
                &quote!(position),
            ));
        }
        variants.push(value);
    }
    match_tag(file, packed.tags, &variants)
}

fn read_choice(file: &mut RustFile<'_>, packed: &PackedChoice<'_>) -> TokenStream {
    let ty = file.defined_type(&packed.choice.name);
    let mut cases = Vec::new();
    for (case, payloads) in packed.choice.cases.iter().zip(&packed.payloads) {
        let variant = type_ident(&case.name);
        let payload = payloads.as_ref().map(|payloads| {
            let payload = reader(file, payloads);
            quote!((#payload(position)))
        });
        cases.push(quote!(#ty::#variant #payload));
    }
    match_tag(file, packed.tags, &cases)
}

/// Picks one of `cases` by the value's tag. Each may read its payload at `position`.
fn match_tag(file: &mut RustFile<'_>, tags: PackedTags, cases: &[TokenStream]) -> TokenStream {
    let tag = read_u32(file, tags.cases);
    let let_position = tags.positions.map(|positions| {
        let position = read_u32(file, positions);
        quote!(let position = #position;)
    });
    let numbers = (0..cases.len()).map(number);
    quote! {
        #let_position
        match #tag {
            #(#numbers => #cases,)*
            _ => unreachable!()
        }
    }
}
