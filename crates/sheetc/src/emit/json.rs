//! An output's data as JSON, a row to a line.

use std::fmt::Write;

use rayon::prelude::*;

use super::model::{Datum, FieldValues, Model, ModelValue, RowId, TableKind, TableModel};
use crate::escape::{file_name, json_string};
use crate::generated_file::GeneratedFile;
use crate::portable::{avoiding_devices, distinct_names};

const INDENT: &str = "  ";
const MILLIS_PER_SECOND: u64 = 1000;

/// One object that holds every table.
pub(super) fn document(model: &Model<'_>) -> String {
    let members: Vec<String> = exported_tables(model)
        .par_iter()
        .map(|table| document_member(model, table))
        .collect();
    format!("{{{}\n}}\n", members.join(","))
}

/// A file for each table.
pub(super) fn files(model: &Model<'_>) -> Vec<GeneratedFile> {
    let tables = exported_tables(model);
    let wanted: Vec<String> = tables.iter().map(|table| file_name(&table.path)).collect();
    tables
        .par_iter()
        .zip(distinct_names(&wanted, stem_candidate))
        .map(|(table, stem)| table_file(model, table, &stem))
        .collect()
}

fn stem_candidate(wanted: &str, attempt: usize) -> String {
    avoiding_devices(wanted) + &"_".repeat(attempt)
}

pub(super) fn guard() -> GeneratedFile {
    let notice = "sheetc has not finished writing this folder. Run `sheetc export` again.\n";
    GeneratedFile::signed("#", "EXPORT-INCOMPLETE.txt".to_owned(), notice)
}

/// An abstract table's rows are exported with the tables that extend it.
fn exported_tables<'m>(model: &'m Model<'_>) -> Vec<&'m TableModel> {
    let tables = model.tables();
    tables.filter(|table| !table.is_abstract()).collect()
}

fn document_member(model: &Model<'_>, table: &TableModel) -> String {
    let mut out = format!("\n{INDENT}");
    write_name(&mut out, &table.path);
    write_table(&mut out, model, table, INDENT);
    out
}

fn table_file(model: &Model<'_>, table: &TableModel, stem: &str) -> GeneratedFile {
    let mut out = String::new();
    write_table(&mut out, model, table, "");
    out.push('\n');
    GeneratedFile {
        path: format!("{stem}.json"),
        bytes: out.into_bytes(),
    }
}

/// An array of rows, or a singleton's one object. `indent` is that of the line where it starts.
fn write_table(out: &mut String, model: &Model<'_>, table: &TableModel, indent: &str) {
    let mut rows = model.rows(table);
    let Some(first) = rows.next() else {
        out.push_str("[]");
        return;
    };
    if matches!(table.kind, TableKind::Singleton) {
        write_row(out, model, table, first);
        return;
    }
    out.extend(["[\n", indent, INDENT]);
    write_row(out, model, table, first);
    for row in rows {
        out.extend([",\n", indent, INDENT]);
        write_row(out, model, table, row);
    }
    out.extend(["\n", indent, "]"]);
}

fn write_row(out: &mut String, model: &Model<'_>, table: &TableModel, row: RowId) {
    let fields = table.fields.iter();
    write_object(
        out,
        fields.map(|field| (&field.name, model.value(row, field))),
    );
}

fn write_value(out: &mut String, value: ModelValue<'_>) {
    match value.get() {
        Datum::Absent => out.push_str("null"),
        Datum::Present(inner) => write_value(out, inner),
        Datum::Reference { key, .. } => write_value(out, key),
        Datum::Bool(truth) => out.push_str(if truth { "true" } else { "false" }),
        Datum::Int(number) => out.push_str(itoa::Buffer::new().format(number)),
        Datum::F32(number) => out.push_str(zmij::Buffer::new().format(number)),
        Datum::F64(number) => out.push_str(zmij::Buffer::new().format(number)),
        Datum::Decimal(number) => {
            write!(out, "{number}").ok();
        }
        Datum::Duration { millis } => write_seconds(out, millis),
        Datum::Text(text) | Datum::Variant { name: text, .. } => json_string(out, text),
        Datum::Date(_) | Datum::DateTime(_) => json_string(out, &value.to_string()),
        Datum::List(elements) => write_array(out, elements.iter()),
        Datum::CompositeKey(parts) => write_array(out, parts.iter().map(|(_, part)| part)),
        Datum::Struct(fields) => write_object(out, fields.iter()),
        Datum::Map(entries) => {
            let members = entries.iter().map(|(key, value)| (key.to_string(), value));
            write_object(out, members);
        }
        Datum::Union { name, fields, .. } => write_union(out, name, fields),
        Datum::Choice { name, payload, .. } => write_choice(out, name, payload),
    }
}

/// A duration in seconds, exactly and with no trailing zero.
fn write_seconds(out: &mut String, millis: u64) {
    out.push_str(itoa::Buffer::new().format(millis / MILLIS_PER_SECOND));
    let fraction = millis % MILLIS_PER_SECOND;
    if fraction > 0 {
        out.push_str(format!(".{fraction:03}").trim_end_matches('0'));
    }
}

/// An object whose one member is named after the variant.
fn write_union(out: &mut String, variant: &str, fields: Option<FieldValues<'_>>) {
    out.push('{');
    write_name(out, variant);
    match fields {
        Some(fields) => write_object(out, fields.iter()),
        None => out.push_str("null"),
    }
    out.push('}');
}

/// An object whose one member is named after the case.
fn write_choice(out: &mut String, case: &str, payload: Option<ModelValue<'_>>) {
    out.push('{');
    write_name(out, case);
    match payload {
        Some(payload) => write_value(out, payload),
        None => out.push_str("null"),
    }
    out.push('}');
}

fn write_array<'a>(out: &mut String, elements: impl Iterator<Item = ModelValue<'a>>) {
    out.push('[');
    for (at, element) in elements.enumerate() {
        if at > 0 {
            out.push_str(", ");
        }
        write_value(out, element);
    }
    out.push(']');
}

fn write_object<'a>(
    out: &mut String,
    members: impl Iterator<Item = (impl AsRef<str>, ModelValue<'a>)>,
) {
    out.push('{');
    for (at, (name, value)) in members.enumerate() {
        if at > 0 {
            out.push_str(", ");
        }
        write_name(out, name.as_ref());
        write_value(out, value);
    }
    out.push('}');
}

fn write_name(out: &mut String, name: &str) {
    json_string(out, name);
    out.push_str(": ");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_written_as_a_float_would_be() {
        for millis in (0..3000).chain([86_400_001, 999_999_999_990]) {
            let mut written = String::new();
            write_seconds(&mut written, millis);
            assert_eq!(written, (millis as f64 / 1000.0).to_string());
        }
    }
}
