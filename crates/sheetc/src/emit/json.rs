//! The catalog as JSON, a row to a line.

use std::fmt::Write;

use rayon::prelude::*;

use crate::builtin::Decimal;
use crate::check::Checked;
use crate::escape::json_string;
use crate::generated_file::GeneratedFile as File;
use crate::load::{Slot, Value};
use crate::schema::{ListKind, Output, Table, Type};

fn tables<'a>(catalog: &'a Checked, output: &Output) -> Vec<&'a Table> {
    catalog
        .concrete()
        .filter(|table| catalog.schema.is_in(table.id, output))
        .collect()
}

/// One object that holds every table.
pub(crate) fn document(catalog: &Checked, output: &Output) -> String {
    let entry = |table: &&Table| {
        let mut text = "\n  ".to_owned();
        json_string(&mut text, &table.path);
        text + ": " + &rows(catalog, table, output, "  ")
    };
    let entries: Vec<String> = tables(catalog, output).par_iter().map(entry).collect();
    format!("{{{}\n}}\n", entries.join(","))
}

/// A file for each table.
pub(crate) fn files(catalog: &Checked, output: &Output) -> Vec<File> {
    let file = |table: &&Table| File {
        path: format!("{}.json", crate::escape::file_name(&table.path)),
        bytes: (rows(catalog, table, output, "") + "\n").into_bytes(),
    };
    tables(catalog, output).par_iter().map(file).collect()
}

fn rows(catalog: &Checked, table: &Table, output: &Output, indent: &str) -> String {
    let mut out = String::new();
    let record = |out: &mut String, row| {
        let shown = table
            .fields()
            .filter(|(_, field)| field.target_filter.includes(output));
        enclose(out, ['{', '}'], shown, |out, (id, field)| {
            member(out, &field.name, catalog.slot(row, id))
        });
    };
    for row in catalog.rows(table.id) {
        if !table.singleton {
            out.extend([if row.at == 0 { "[\n  " } else { ",\n  " }, indent]);
        }
        record(&mut out, row);
    }
    match out.is_empty() {
        true => "[]".to_owned(),
        false if table.singleton => out,
        false => out + "\n" + indent + "]",
    }
}

fn enclose<T>(
    out: &mut String,
    [open, close]: [char; 2],
    parts: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    out.push(open);
    for (at, part) in parts.enumerate() {
        out.push_str(if at > 0 { ", " } else { "" });
        write(out, part);
    }
    out.push(close);
}

fn member(out: &mut String, name: &str, slot: Slot<'_>) {
    json_string(out, name);
    out.push_str(": ");
    value(out, slot);
}

fn value(out: &mut String, slot: Slot<'_>) {
    match slot.get() {
        Value::Invalid | Value::Option(None) => out.push_str("null"),
        Value::Int(number) => out.push_str(itoa::Buffer::new().format(number)),
        Value::Float(number) if matches!(slot.ty, Type::F32) => {
            out.push_str(zmij::Buffer::new().format(number as f32))
        }
        Value::Float(number) => out.push_str(zmij::Buffer::new().format(number)),
        Value::Bool(_) | Value::Decimal(_) => _ = write!(out, "{slot}"),
        Value::Duration(millis) => {
            _ = write!(
                out,
                "{}{}",
                millis / 1000,
                Decimal(millis as i64 % 1000 * 1000)
                    .to_string()
                    .trim_start_matches('0')
            )
        }
        Value::Text(text) => json_string(out, text),
        Value::Date(_) | Value::DateTime(_) | Value::Variant(..) => {
            json_string(out, &slot.to_string())
        }
        Value::Option(Some(inner)) | Value::Ref(_, _, inner) => value(out, inner),
        Value::List(ListKind::Map, entries) => enclose(
            out,
            ['{', '}'],
            entries.filter_map(Slot::entry),
            |out, (key, slot)| member(out, &key.to_string(), slot),
        ),
        Value::List(_, elements) => enclose(out, ['[', ']'], elements, value),
        Value::Record(fields) if fields.record.item.is_none() => {
            enclose(out, ['[', ']'], fields.iter(), |out, (_, slot)| {
                value(out, slot)
            })
        }
        Value::Record(fields) => enclose(out, ['{', '}'], fields.iter(), |out, (field, slot)| {
            member(out, &field.name, slot)
        }),
        Value::Choice(choice, variant, payload) => {
            enclose(out, ['{', '}'], [payload].into_iter(), |out, payload| {
                json_string(out, &choice.selector.variant(variant).name);
                out.push_str(": ");
                match payload {
                    Some(payload) => value(out, payload),
                    None => out.push_str("null"),
                }
            })
        }
    }
}
