//! An output's data as JSON, and the JSON Schema of that: in one document, or a file to a table.

mod keywords;
mod scalar_schemas;
mod schemas;
mod style;
mod type_schemas;
mod writer;

use rayon::prelude::*;

pub(crate) use self::style::JsonStyle;
use self::writer::{INDENT, Writer, write_name};
use super::model::{Model, TableModel};
use crate::escape::file_name;
use crate::generated_file::GeneratedFile;
use crate::portable::distinct_stems;

/// Schemas have a folder of their own, where no table's file can have the name of one.
const SCHEMA_FOLDER: &str = "schema";

/// One object that holds every table.
pub(super) fn document(model: &Model<'_>, style: JsonStyle) -> String {
    let writer = Writer { model, style };
    let members: Vec<String> = exported_tables(model)
        .par_iter()
        .map(|table| document_member(writer, table))
        .collect();
    format!("{{{}\n}}\n", members.join(","))
}

/// The JSON Schema of [`document`].
pub(super) fn document_schema(model: &Model<'_>, style: JsonStyle) -> String {
    schemas::of_document(model, &exported_tables(model), style)
}

/// A file for each table.
pub(super) fn files(model: &Model<'_>, style: JsonStyle) -> Vec<GeneratedFile> {
    let writer = Writer { model, style };
    let tables = exported_tables(model);
    tables
        .par_iter()
        .zip(file_stems(&tables))
        .map(|(table, stem)| table_file(writer, table, &stem))
        .collect()
}

/// The JSON Schema of each of [`files`].
pub(super) fn schema_files(model: &Model<'_>, style: JsonStyle) -> Vec<GeneratedFile> {
    let tables = exported_tables(model);
    tables
        .par_iter()
        .zip(file_stems(&tables))
        .map(|(table, stem)| GeneratedFile {
            path: format!("{SCHEMA_FOLDER}/{stem}.schema.json"),
            bytes: schemas::of_table_file(model, table, style).into_bytes(),
        })
        .collect()
}

fn file_stems(tables: &[&TableModel]) -> Vec<String> {
    let wanted: Vec<String> = tables.iter().map(|table| file_name(&table.path)).collect();
    distinct_stems(&wanted)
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

fn document_member(writer: Writer<'_>, table: &TableModel) -> String {
    let mut out = format!("\n{INDENT}");
    write_name(&mut out, &table.path);
    writer.table(&mut out, table, INDENT);
    out
}

fn table_file(writer: Writer<'_>, table: &TableModel, stem: &str) -> GeneratedFile {
    let mut out = String::new();
    writer.table(&mut out, table, "");
    out.push('\n');
    GeneratedFile {
        path: format!("{stem}.json"),
        bytes: out.into_bytes(),
    }
}
