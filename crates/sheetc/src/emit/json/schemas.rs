//! Whole JSON Schemas: that of the one document, and that of a table's file.

use serde_json::{Value, json};

use super::keywords::{Members, closed_object, described};
use super::style::JsonStyle;
use super::type_schemas::TypeSchemas;
use crate::emit::model::{Model, TableKind, TableModel};
use crate::escape::printable_json;

const DIALECT: &str = "https://json-schema.org/draft/2020-12/schema";

pub(super) fn of_document(model: &Model<'_>, tables: &[&TableModel], style: JsonStyle) -> String {
    let mut types = TypeSchemas::new(model, style);
    let mut members = Members::new();
    for table in tables {
        let schema = table_schema(model, table, &mut types);
        members.insert(table.path.to_string(), schema);
    }
    print(model.package, closed_object(members), types)
}

/// It holds the types that the table uses, so it needs no other file.
pub(super) fn of_table_file(model: &Model<'_>, table: &TableModel, style: JsonStyle) -> String {
    let mut types = TypeSchemas::new(model, style);
    let schema = table_schema(model, table, &mut types);
    print(&table.path, schema, types)
}

fn table_schema<'m>(model: &Model<'m>, table: &TableModel, types: &mut TypeSchemas<'m>) -> Value {
    let mut columns = Members::new();
    for field in &table.fields {
        let schema = types.value(model.declared_type(table, field));
        let schema = described(schema, field.doc.as_deref());
        columns.insert(field.name.to_string(), schema);
    }
    let row = closed_object(columns);
    let schema = match table.kind {
        TableKind::Singleton if table.row_count > 0 => row,
        _ => json!({ "type": "array", "items": row }),
    };
    described(schema, table.doc.as_deref())
}

fn print(title: &str, root: Value, types: TypeSchemas<'_>) -> String {
    let mut keywords = Members::new();
    keywords.insert("$schema".to_owned(), DIALECT.into());
    keywords.insert("title".to_owned(), title.into());
    if let Value::Object(root) = root {
        keywords.extend(root);
    }
    let definitions = types.into_definitions();
    if !definitions.is_empty() {
        keywords.insert("$defs".to_owned(), definitions.into());
    }
    printable_json(format!("{:#}\n", Value::Object(keywords)))
}
