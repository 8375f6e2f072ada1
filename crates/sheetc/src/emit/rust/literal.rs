//! Literal storage: readable Rust, a row or a value to a line.

use std::fmt::Write;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::layout::Layout;
use super::source::{Source, ident};
use super::{lookups, packed};
use crate::builtin::{Date, DateTime};
use crate::load::{Link, RowId, Slot, Value};
use crate::schema::naming::{bare, camel, screaming};
use crate::schema::{Field, FieldId, ListKind, Reference, Table, TableId, Type};

/// The element type of a column that its row holds as a plain slice, which compiles much faster
/// than a call for each row would.
fn sliced(ty: &Type) -> Option<(ListKind, &Type)> {
    if let Type::List(kind @ (ListKind::Vec | ListKind::Flags | ListKind::Map), element) = ty {
        Some((*kind, element))
    } else {
        None
    }
}

/// Past this many rows, each column is an array of its own, which rustc compiles a third faster.
const MOST_AS_ROWS: u32 = 500;
const DATA_ATTRIBUTES: &str =
    "#[rustfmt::skip]\n#[allow(clippy::all, reason = \"these figures and texts are data\")]\n";

fn is_by_column(source: &Source<'_>, table: &Table) -> bool {
    source.layout.count(table.id) > MOST_AS_ROWS
}

fn array_name(id: FieldId, field: &Field) -> String {
    format!(
        "COLUMN_{}_{}",
        id.0,
        screaming(bare(&field.rust_name())).trim_start_matches("r#")
    )
}

/// The type in which a column's values are stored.
fn stored_type(source: &mut Source<'_>, field: &Field) -> TokenStream {
    let ty = source.ty(sliced(&field.ty).map_or(&field.ty, |(_, element)| element));
    if sliced(&field.ty).is_some() {
        quote!(&'static [#ty])
    } else {
        ty
    }
}

/// The body of a column's accessor.
pub(super) fn column(source: &mut Source<'_>, table: &Table, id: FieldId) -> TokenStream {
    let field = table.column(id);
    let (name, array) = (ident(&field.rust_name()), ident(&array_name(id, field)));
    let stored = if is_by_column(source, table) {
        quote!(#array[self.row as usize])
    } else {
        quote!(ROWS[self.row as usize].#name)
    };
    let Some((kind, _)) = sliced(&field.ty) else {
        return stored;
    };
    let list = source.builtin("List");
    packed::wrap(source, kind, quote!(#list::of(#stored)))
}

/// Adds a table's data.
pub(super) fn data<'a>(source: &mut Source<'a>, table: &'a Table) {
    if is_by_column(source, table) {
        arrays(source, table)
    } else {
        rows(source, table)
    }
}

/// An array for each column, with each value's key beside it so that a diff says whose it is.
fn arrays<'a>(source: &mut Source<'a>, table: &'a Table) {
    let (layout, catalog) = (source.layout, source.layout.catalog);
    let label = |row: RowId| {
        if table.key.is_empty() {
            format!("#{}", row.at)
        } else {
            catalog.spell(row, &table.key)
        }
    };
    let endings: Vec<String> = catalog
        .rows(table.id)
        .map(|row| format!(", // {}\n", crate::escape::terminal(&label(row))))
        .collect();
    for (id, field) in layout.columns(table) {
        let (writer, ty) = (
            Writer::new(source, &field.ty, true),
            stored_type(source, field),
        );
        let mut out = format!(
            "{DATA_ATTRIBUTES}static {}: [{ty}; {}] = [\n",
            array_name(id, field),
            endings.len()
        );
        for (row, ending) in catalog.rows(table.id).zip(&endings) {
            writer.enclosed(
                layout,
                ["    ", ""],
                catalog.slot(row, id),
                ending,
                &mut out,
            );
        }
        source.add_lines(out + "];\n");
    }
}

fn rows<'a>(source: &mut Source<'a>, table: &'a Table) {
    let (layout, row_type) = (
        source.layout,
        if source.name == "Row" {
            "RowData"
        } else {
            "Row"
        },
    );
    let columns = layout.columns(table);
    let declare = |(_, field): &(FieldId, &Field)| {
        let (name, ty) = (ident(&field.rust_name()), stored_type(source, field));
        quote!(#name: #ty)
    };
    let fields: Vec<TokenStream> = columns.iter().map(declare).collect();
    let name = ident(row_type);
    source.add(quote! { struct #name { #(#fields,)* } });
    let writers: Vec<(String, Writer)> = columns
        .iter()
        .map(|(_, field)| {
            (
                format!(" {}: ", field.rust_name()),
                Writer::new(source, &field.ty, true),
            )
        })
        .collect();
    let mut out = format!(
        "{DATA_ATTRIBUTES}static ROWS: [{row_type}; {}] = [\n",
        layout.count(table.id)
    );
    for row in layout.catalog.rows(table.id) {
        out.extend(["    ", row_type, " {"]);
        for ((id, _), (label, writer)) in columns.iter().zip(&writers) {
            out.push_str(label);
            writer.write(layout, layout.catalog.slot(row, *id), &mut out);
            out.push(',');
        }
        out.truncate(out.trim_end_matches(',').len());
        out.push_str(" },\n");
    }
    source.add_lines(out + "];\n");
}

/// How the values of one type are spelt in this file, worked out once for all rows.
struct Writer {
    /// What comes before and after a value or, for an enum, each variant's path.
    words: Vec<String>,
    parts: Vec<Writer>,
    /// For a reference, what surrounds the handle of each table that it can reach.
    handles: Vec<(TableId, [String; 2])>,
}

impl Writer {
    /// `as_slice` leaves a list without its wrapper.
    fn new(source: &mut Source<'_>, ty: &Type, as_slice: bool) -> Self {
        let mut handles = Vec::new();
        let own = ty
            .item()
            .map(|item| source.item_path(item))
            .unwrap_or_default();
        let words = match ty {
            Type::Decimal | Type::Duration | Type::Date => {
                vec![source.builtin_path(&source.layout.catalog.schema.spell(ty))]
            }
            Type::DateTime => vec![
                source.builtin_path("DateTime"),
                "crate::builtin::Date".to_owned(),
            ],
            Type::Enum(definition) => definition
                .variants
                .iter()
                .map(|variant| format!("{own}::{}", camel(&variant.name)))
                .collect(),
            Type::Choice(choice) => choice
                .selector
                .variants
                .iter()
                .map(|variant| format!("{own}::{}", camel(&variant.name)))
                .collect(),
            Type::List(ListKind::Array(_), _) => vec!["[".to_owned(), "]".to_owned()],
            Type::List(..) if as_slice => vec!["&[".to_owned(), "]".to_owned()],
            Type::List(ListKind::Vec, _) => vec![
                format!("{}::of(&[", source.builtin_path("List")),
                "])".to_owned(),
            ],
            Type::List(kind, _) => vec![
                format!(
                    "{}(crate::builtin::List::of(&[",
                    source.builtin_path(if *kind == ListKind::Map {
                        "Map"
                    } else {
                        "Flags"
                    })
                ),
                "]))".to_owned(),
            ],
            Type::Record(record) if record.item.is_none() => {
                vec!["(".to_owned(), ", ".to_owned(), ")".to_owned()]
            }
            Type::Record(record) => {
                let labels = record.fields.iter().enumerate().map(|(at, field)| {
                    format!(
                        "{} {}: ",
                        if at == 0 {
                            format!("{own} {{")
                        } else {
                            ",".to_owned()
                        },
                        field.rust_name()
                    )
                });
                labels.chain([" }".to_owned()]).collect()
            }
            Type::Ref(reference) if reference.many => vec![format!(
                "{}::{}",
                source.item_path(&source.layout.table(reference.destinations[0].table).item),
                lookups::group_reader(&reference.destinations[0])
            )],
            Type::Ref(reference) => {
                handles = reachable(source, reference, &own);
                Vec::new()
            }
            _ => Vec::new(),
        };
        let parts = match ty {
            Type::Choice(choice) => choice
                .arms
                .iter()
                .map(|arm| Self::new(source, arm.as_ref().unwrap_or(&Type::Unknown), false))
                .collect(),
            _ => ty
                .parts()
                .into_iter()
                .map(|part| Self::new(source, part, false))
                .collect(),
        };
        Self {
            words,
            parts,
            handles,
        }
    }

    fn write(&self, layout: &Layout<'_>, slot: Slot<'_>, out: &mut String) {
        let word = |at: usize| self.words[at].as_str();
        let day = |date: Date| format!("ymd({}, {}, {})", date.year(), date.month(), date.day());
        let clock = |at: DateTime| {
            format!(
                "{}, {}, {}, {}",
                at.hour(),
                at.minute(),
                at.second(),
                at.millisecond()
            )
        };
        match slot.get() {
            Value::Invalid | Value::Option(None) => out.push_str("None"),
            Value::Bool(truth) => out.push_str(if truth { "true" } else { "false" }),
            Value::Int(number @ ..0) => out.push_str(itoa::Buffer::new().format(number as i64)),
            Value::Int(number) => out.push_str(itoa::Buffer::new().format(number as u64)),
            Value::Float(number) if matches!(slot.ty, Type::F32) => {
                out.push_str(zmij::Buffer::new().format(number as f32))
            }
            Value::Float(number) => out.push_str(zmij::Buffer::new().format(number)),
            // The underscore stands where the decimal point would.
            Value::Decimal(number) => {
                _ = write!(
                    out,
                    "{}({})",
                    word(0),
                    format!("{number:.6}").replace('.', "_")
                )
            }
            Value::Text(text)
                if text
                    .bytes()
                    .all(|byte| matches!(byte, b' ' | b'!' | b'#'..=b'[' | b']'..=b'~')) =>
            {
                out.extend(["\"", text, "\""])
            }
            Value::Text(text) => _ = write!(out, "{}", Literal::string(text)),
            Value::Date(date) => _ = write!(out, "{}::{}", word(0), day(date)),
            Value::DateTime(at) => {
                _ = write!(
                    out,
                    "{}::at({}::{}, {})",
                    word(0),
                    word(1),
                    day(at.date()),
                    clock(at)
                )
            }
            Value::Duration(millis) => _ = write!(out, "{}::from_millis({millis})", word(0)),
            Value::Variant(_, id) | Value::Choice(_, id, None) => out.push_str(word(id.0 as usize)),
            Value::Choice(_, id, Some(payload)) => self.parts[id.0 as usize].enclosed(
                layout,
                [word(id.0 as usize), "("],
                payload,
                ")",
                out,
            ),
            Value::Option(Some(inner)) => {
                self.parts[0].enclosed(layout, ["Some", "("], inner, ")", out)
            }
            Value::List(_, elements) => {
                out.push_str(word(0));
                elements.enumerate().for_each(|(at, element)| {
                    self.parts[0].enclosed(
                        layout,
                        [if at > 0 { ", " } else { "" }, ""],
                        element,
                        "",
                        out,
                    )
                });
                out.push_str(word(1));
            }
            Value::Record(fields) => {
                fields.iter().enumerate().for_each(|(at, (_, field))| {
                    self.parts[at].enclosed(layout, [word(at), ""], field, "", out)
                });
                out.push_str(word(self.parts.len()));
            }
            Value::Ref(_, Link::Group(group), _) => _ = write!(out, "{}({group})", word(0)),
            Value::Ref(_, Link::Row(row), _) => self.handle(layout, row, out),
            Value::Ref(..) => {}
        }
    }

    fn enclosed(
        &self,
        layout: &Layout<'_>,
        before: [&str; 2],
        slot: Slot<'_>,
        after: &str,
        out: &mut String,
    ) {
        out.extend(before);
        self.write(layout, slot, out);
        out.push_str(after);
    }

    /// Names a row by its constant where it has one, so that the line survives moved rows.
    fn handle(&self, layout: &Layout<'_>, row: RowId, out: &mut String) {
        let Some((_, [before, after])) = self.handles.iter().find(|(table, _)| *table == row.table)
        else {
            return;
        };
        match layout
            .table(row.table)
            .constant_key()
            .map(|key| layout.catalog.slot(row, key).get())
        {
            Some(Value::Text(key)) => out.extend([before, &screaming(key), after.as_str()]),
            _ => out.extend([
                before,
                "atRow(",
                itoa::Buffer::new().format(row.at),
                ")",
                after,
            ]),
        }
    }
}

/// Each table with a sheet that a reference reaches, and the variants that wrap its handle.
fn reachable(
    source: &mut Source<'_>,
    reference: &Reference,
    either: &str,
) -> Vec<(TableId, [String; 2])> {
    let (schema, mut handles) = (&source.layout.catalog.schema, Vec::new());
    for target in &reference.destinations {
        for member in &schema.table(target.table).members {
            let mut path: Vec<&Table> = schema
                .lineage(*member)
                .take_while(|table| table.id != target.table)
                .chain([schema.table(target.table)])
                .collect();
            let (mut outer, mut before, mut after) =
                (either.to_owned(), String::new(), String::new());
            while let Some(table) = path.pop() {
                if !outer.is_empty() {
                    write!(before, "{outer}::{}(", camel(&table.item.name)).ok();
                    after.push(')');
                }
                outer = source.item_path(&table.item);
            }
            handles.push((*member, [format!("{before}{outer}::"), after]));
        }
    }
    handles
}
