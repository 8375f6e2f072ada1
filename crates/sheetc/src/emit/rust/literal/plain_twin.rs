//! Tests the text that values are written as against the same values built from tokens.

use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::quote;

use super::scalars::{write_scalar, write_text};
use super::writer::LiteralWriter;
use crate::builtin::{Date, DateTime, Decimal};
use crate::emit::model::{
    Datum, FieldModel, FieldValues, ModelValue, Referent, RowId, RowType, Storage, TableId,
    TableKind, TypeModel,
};
use crate::emit::rust::file::RustFile;
use crate::emit::rust::flags::enum_in_bits;
use crate::emit::rust::names::{constant_name, field_ident, type_ident};
use crate::emit::rust::ordinals::group_function;
use crate::emit::rust::paths::CratePaths;
use crate::emit::rust::syntax::{ident, number, path};
use crate::emit::rust::types::rust_type;
use crate::emit::samples;

/// The tokens of an expression, with each literal replaced by what it means.
fn meaning(code: &str) -> Vec<String> {
    syn::parse_str::<syn::Expr>(code).unwrap_or_else(|error| panic!("{code}: {error}"));
    flatten(code.parse().unwrap())
}

fn flatten(tokens: TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                words.push(format!("{:?}", group.delimiter()));
                words.extend(flatten(group.stream()));
                words.push("End".to_owned());
            }
            TokenTree::Literal(literal) => words.push(match syn::Lit::new(literal) {
                syn::Lit::Int(int) => int.base10_digits().to_owned(),
                syn::Lit::Float(float) => format!("{:e}", float.base10_parse::<f64>().unwrap()),
                syn::Lit::Str(text) => format!("{:?}", text.value()),
                _ => panic!("no value is written as another kind of literal"),
            }),
            other => words.push(other.to_string()),
        }
    }
    words
}

fn plain_scalar(ty: &TokenStream, datum: Datum<'_>) -> TokenStream {
    let literal = match datum {
        Datum::Bool(truth) => return quote!(#truth),
        Datum::Date(date) => return plain_date(ty, date),
        Datum::DateTime(moment) => return plain_date_time(ty, moment),
        Datum::Int(value) => Literal::i128_unsuffixed(value),
        Datum::F32(value) => Literal::f32_unsuffixed(value),
        Datum::F64(value) => Literal::f64_unsuffixed(value),
        Datum::Decimal(value) => Literal::i64_unsuffixed(value.millionths()),
        Datum::Duration { millis } => Literal::u64_unsuffixed(millis),
        _ => panic!("{datum:?} is no scalar"),
    };
    match datum {
        Datum::Decimal(_) => quote!(#ty(#literal)),
        Datum::Duration { .. } => quote!(#ty::from_millis(#literal)),
        _ => quote!(#literal),
    }
}

fn plain_date(ty: &TokenStream, date: Date) -> TokenStream {
    let parts = [date.year(), date.month().into(), date.day().into()].map(number);
    quote!(#ty::ymd(#(#parts),*))
}

fn plain_date_time(ty: &TokenStream, moment: DateTime) -> TokenStream {
    let date = plain_date(&quote!(crate::builtin::Date), moment.date());
    let clock = [moment.hour(), moment.minute(), moment.second()].map(number);
    let millisecond = number(moment.millisecond());
    quote!(#ty::at(#date, #(#clock),*, #millisecond))
}

fn plain(file: &mut RustFile<'_>, ty: &TypeModel, value: ModelValue<'_>) -> TokenStream {
    let own_type = rust_type(file, ty);
    match (ty, value.get()) {
        (TypeModel::Scalar(_), datum) => plain_scalar(&own_type, datum),
        (_, Datum::Text(text)) => quote!(#text),
        (_, Datum::Absent) => quote!(None),
        (TypeModel::Option(inner), Datum::Present(value)) => {
            let value = plain(file, inner, value);
            quote!(Some(#value))
        }
        (_, Datum::Variant { name, .. }) => {
            let variant = type_ident(name);
            quote!(#own_type::#variant)
        }
        (_, Datum::List(_) | Datum::Map(_)) => plain_collection(file, ty, value),
        (TypeModel::Struct(structure), Datum::Struct(values)) => {
            let fields = plain_fields(file, &structure.fields, values);
            quote!(#own_type #fields)
        }
        (TypeModel::Union(union), Datum::Union { name, fields, .. }) => {
            let declared = union.variants.iter().find(|it| it.name == name).unwrap();
            let fields = fields.map(|values| plain_fields(file, &declared.fields, values));
            let variant = type_ident(name);
            quote!(#own_type::#variant #fields)
        }
        (TypeModel::Choice(choice), Datum::Choice { name, payload, .. }) => {
            let variant = type_ident(name);
            let case = choice.cases.iter().find(|case| case.name == name).unwrap();
            let payloads = case.payload.iter().zip(payload);
            let payloads = payloads.map(|(ty, payload)| plain(file, ty, payload));
            quote!(#own_type::#variant #((#payloads))*)
        }
        (_, Datum::Reference { referent, .. }) => plain_reference(file, ty, referent.unwrap()),
        (_, datum) => panic!("{datum:?} is no {ty:?}"),
    }
}

fn plain_fields(
    file: &mut RustFile<'_>,
    fields: &[FieldModel],
    values: FieldValues<'_>,
) -> TokenStream {
    let names = fields.iter().map(field_ident);
    let fields = fields.iter().zip(values.iter());
    let values = fields.map(|(field, (_, value))| plain(file, &field.ty, value));
    quote!({ #(#names: #values),* })
}

fn plain_collection(file: &mut RustFile<'_>, ty: &TypeModel, value: ModelValue<'_>) -> TokenStream {
    let parts = ty.parts();
    let mut elements = Vec::new();
    match value.get() {
        Datum::List(values) => elements.extend(values.iter().map(|it| plain(file, parts[0], it))),
        Datum::Map(entries) => {
            for (key, value) in entries.iter() {
                let key = plain(file, parts[0], key);
                let value = plain(file, parts[1], value);
                elements.push(quote!((#key, #value)));
            }
        }
        datum => panic!("{datum:?} is no collection"),
    }
    let array = quote!([#(#elements),*]);
    if let Some(enumeration) = enum_in_bits(ty) {
        let enumeration = file.defined_type(&enumeration.name);
        return quote!(#enumeration::flags(&#array));
    }
    let wrapper = match ty {
        TypeModel::Array { .. } => return array,
        TypeModel::Flags(_) => path(&(file.builtin_path("Flags") + "::listed")),
        TypeModel::Map { .. } => file.builtin("Map"),
        _ => {
            let list = file.builtin("List");
            return quote!(#list::of(&#array));
        }
    };
    quote!(#wrapper(crate::builtin::List::of(&#array)))
}

fn plain_reference(file: &mut RustFile<'_>, ty: &TypeModel, referent: Referent) -> TokenStream {
    match (ty, referent) {
        (TypeModel::Row(RowType::Table(table)), Referent::Row(row)) => plain_row(file, *table, row),
        (TypeModel::Row(RowType::Union(union)), Referent::Row(row)) => {
            let union_type = file.defined_type(&union.name);
            plain_variant(file, &union_type, &union.tables, row)
        }
        (TypeModel::Group(group), Referent::Group(position)) => {
            let function = path(&group_function(file, group));
            let position = number(position);
            quote!(#function(#position))
        }
        _ => panic!("{referent:?} is no {ty:?}"),
    }
}

fn plain_row(file: &mut RustFile<'_>, table: TableId, row: RowId) -> TokenStream {
    let model = file.model;
    let ty = file.table_type(table);
    if let TableKind::Abstract { children } = &model.table(table).kind {
        return plain_variant(file, &ty, children, row);
    }
    if let Some(text) = model.constant_text(row) {
        let constant = ident(&constant_name(&text));
        return quote!(#ty::#constant);
    }
    let ordinal = number(row.at);
    quote!(#ty { row: storage::ordinal(#ordinal) })
}

/// A row as a variant of `ty`, an enum of the handles of `tables`.
fn plain_variant(
    file: &mut RustFile<'_>,
    ty: &TokenStream,
    tables: &[TableId],
    row: RowId,
) -> TokenStream {
    let model = file.model;
    let mut tables = tables.iter().map(|id| model.table(*id));
    let table = tables.find(|it| it.members.contains(&row.table)).unwrap();
    let variant = type_ident(&table.name.name);
    let inner = plain_row(file, table.id, row);
    quote!(#ty::#variant(#inner))
}

#[test]
fn every_cell_is_written_as_tokens_would_have_it() {
    let mut compared = 0;
    samples::each_model(|model| {
        let paths = CratePaths::new(model);
        for table in model.tables() {
            let mut file = RustFile::new(model, &paths, &table.name, Storage::Literal, None);
            for field in &table.fields {
                let writer = LiteralWriter::new(&mut file, &field.ty);
                for row in model.rows(table) {
                    let value = model.value(row, field);
                    let mut written = String::new();
                    writer.write(&mut written, model, value);
                    let tokens = plain(&mut file, &field.ty, value);
                    assert_eq!(meaning(&written), meaning(&tokens.to_string()));
                    assert!(!written.contains('\n'), "{written}");
                    compared += 1;
                }
            }
        }
    });
    assert!(compared > 1000, "only {compared} cells were compared");
}

#[test]
fn scalars_at_their_limits_are_written_as_tokens_would_have_them() {
    let integers = [i64::MIN.into(), -1, 0, i64::MAX.into(), u64::MAX.into()].map(Datum::Int);
    let singles = [0.1, -0.0, 16_777_216.0, 1e-45, f32::MIN].map(Datum::F32);
    let doubles = [0.1, -0.0, 1e21, 5e-324, f64::MAX].map(Datum::F64);
    let decimals = [i64::MIN, -1, 0, 1_000_000, i64::MAX].map(|it| Datum::Decimal(Decimal(it)));
    for datum in [integers, singles, doubles, decimals].into_iter().flatten() {
        let mut written = String::new();
        write_scalar(&mut written, "Type", datum);
        let tokens = plain_scalar(&quote!(Type), datum);
        assert_eq!(meaning(&written), meaning(&tokens.to_string()));
    }
}

#[test]
fn a_text_with_any_character_is_written_as_a_string_token_would_be() {
    for c in ('\0'..='\u{17F}').chain(['농', '\u{202E}', '🗡']) {
        let text = format!("a{c}1");
        let mut written = String::new();
        write_text(&mut written, &text);
        assert_eq!(written, Literal::string(&text).to_string());
    }
}
