//! Reads a file of labels: a set's keys and references, written down without sheetc.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::headers;
use super::model::Schema;
use crate::Outcome;
use crate::set::{ColumnId, Set, SheetId};

/// A sheet is named `file` or `file#tab`, and a column by its header.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Labels {
    keys: BTreeMap<String, Vec<String>>,
    references: Vec<Reference>,
}

#[derive(Deserialize)]
struct Reference {
    from: String,
    column: String,
    to: String,
    to_column: String,
}

/// Reads `NAME.json`, if the folder of labels has it.
pub fn read(folder: &Path, name: &str, set: &Set) -> Outcome<Option<Schema>> {
    let Some(labels) = Labels::read(&folder.join(format!("{name}.json")))? else {
        return Ok(None);
    };
    let mut schema = labels.schema(set);
    for path in [
        format!("unverified/{name}.json"),
        format!("{name}.unverified.json"),
    ] {
        let unverified = Labels::read(&folder.join(path))?.unwrap_or_default();
        let references = unverified.schema(set).references;
        schema.unverified.extend(references.into_keys());
    }
    Ok(Some(schema))
}

impl Labels {
    fn read(path: &Path) -> Outcome<Option<Self>> {
        if !path.exists() {
            return Ok(None);
        }
        let labels = serde_json::from_slice(&fs::read(path)?);
        Ok(Some(
            labels.map_err(|error| format!("{}: {error}", path.display()))?,
        ))
    }

    fn schema(&self, set: &Set) -> Schema {
        let mut schema = Schema::default();
        for (name, headers) in self.headers_by_sheet() {
            if let Some(sheet) = sheet_named(set, name)
                && let Some(row) = headers::row_of(set.sheet(sheet), &headers)
            {
                schema.header_rows.insert(sheet, row);
            }
        }
        for (name, headers) in &self.keys {
            for header in headers {
                if let Some(column) = column_named(set, &schema, name, header) {
                    let key = schema.keys.entry(column.sheet).or_default();
                    key.insert(column.index);
                }
            }
        }
        for reference in &self.references {
            if let Some(from) = column_named(set, &schema, &reference.from, &reference.column)
                && let Some(to) = column_named(set, &schema, &reference.to, &reference.to_column)
            {
                schema.references.entry(from).or_default().insert(to);
            }
        }
        schema
    }

    fn headers_by_sheet(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut sheets: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (sheet, key) in &self.keys {
            sheets.insert(sheet, key.iter().map(String::as_str).collect());
        }
        for label in &self.references {
            sheets.entry(&label.from).or_default().push(&label.column);
            sheets.entry(&label.to).or_default().push(&label.to_column);
        }
        sheets
    }
}

fn sheet_named(set: &Set, name: &str) -> Option<SheetId> {
    let with_tab = set.ids().find(|&id| set.sheet_name(id) == name);
    with_tab.or_else(|| set.find(name, None))
}

/// Warns of a label that fits no column, since it would silently flatter the score.
fn column_named(set: &Set, schema: &Schema, sheet: &str, header: &str) -> Option<ColumnId> {
    let column = sheet_named(set, sheet).and_then(|id| {
        let row = *schema.header_rows.get(&id)?;
        let index = *headers::columns_of(set.sheet(id), row, header).first()?;
        Some(id.column(index))
    });
    if column.is_none() {
        eprintln!("warning: the labels name `{header}` in {sheet}, which is not there");
    }
    column
}
