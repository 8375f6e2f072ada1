//! Reads the keys, references and types of a `sheetc.toml`, and finds their columns in the sheets.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use glob::{MatchOptions, Pattern};
use toml::{Table, Value};

use super::headers;
use super::model::{Schema, TypeKind};
use crate::Outcome;
use crate::set::{ColumnId, Set, SheetId};
use crate::text::folded;

pub const NAME: &str = "sheetc.toml";

/// How many tables or structs deep a declaration is followed, which ends a cycle.
const MAX_DEPTH: usize = 4;

pub fn read(folder: &Path, set: &Set) -> Outcome<Schema> {
    let mut project = Project::default();
    let main = project.add_file(folder, &folder.join(NAME))?;
    let escaped = Pattern::escape(&folder.to_string_lossy());
    for include in strings(main.get("include")) {
        for path in glob::glob(&format!("{escaped}/{include}"))? {
            project.add_file(folder, &path?)?;
        }
    }
    Ok(project.schema(set))
}

/// The declarations of all its files, by their names without a module.
#[derive(Default)]
struct Project {
    tables: BTreeMap<String, DeclaredTable>,
    structs: Table,
    enums: Table,
}

struct DeclaredTable {
    /// The folder of its file, which is empty or ends in `/`.
    folder: String,
    keys: Value,
}

/// A header, with the type of the cells under it.
struct Field<'a> {
    column_name: &'a str,
    header: String,
    type_text: &'a str,
}

/// A field that was found in a sheet.
struct Found<'a> {
    table: &'a str,
    column_name: &'a str,
    column: ColumnId,
    type_text: &'a str,
}

impl Project {
    fn add_file(&mut self, root: &Path, path: &Path) -> Outcome<Table> {
        let file: Table = fs::read_to_string(path)?.parse()?;
        let relative = path
            .strip_prefix(root)?
            .to_string_lossy()
            .replace('\\', "/");
        let folder = relative.trim_end_matches(|sign| sign != '/');
        for (name, keys) in entries(file.get("tables")) {
            let table = DeclaredTable {
                folder: folder.to_owned(),
                keys: keys.clone(),
            };
            self.tables.insert(name.clone(), table);
        }
        for (name, keys) in entries(file.get("structs")) {
            self.structs.insert(name.clone(), keys.clone());
        }
        for (name, keys) in entries(file.get("enums")) {
            self.enums.insert(name.clone(), keys.clone());
        }
        Ok(file)
    }

    fn schema(&self, set: &Set) -> Schema {
        let mut schema = Schema::default();
        let mut found = Vec::new();
        for (name, table) in &self.tables {
            for sheet in table.sheets(name, set) {
                found.extend(self.find_fields(name, sheet, set, &mut schema));
            }
        }
        for field in &found {
            let column = field.column;
            schema.types.insert(column, self.kind(field.type_text));
            if self.key(field.table).contains(&field.column_name) {
                let key = schema.keys.entry(column.sheet).or_default();
                key.insert(column.index);
            }
            let targets = self.target_columns(field.type_text, &found);
            if !targets.is_empty() {
                schema.references.insert(column, targets);
            }
        }
        schema
    }

    fn find_fields<'a>(
        &'a self,
        table: &'a str,
        id: SheetId,
        set: &Set,
        schema: &mut Schema,
    ) -> Vec<Found<'a>> {
        let sheet = set.sheet(id);
        let fields = self.fields(table);
        let headers: Vec<_> = fields.iter().map(|field| field.header.as_str()).collect();
        let Some(row) = headers::row_of(sheet, &headers) else {
            return Vec::new();
        };
        schema.header_rows.entry(id).or_insert(row);
        let mut found = Vec::new();
        for field in &fields {
            for index in headers::columns_of(sheet, row, &field.header) {
                found.push(Found {
                    table,
                    column_name: field.column_name,
                    column: id.column(index),
                    type_text: field.type_text,
                });
            }
        }
        found
    }

    /// The names of a table and of those that it extends.
    fn lineage<'a>(&'a self, table: &'a str) -> impl Iterator<Item = &'a str> {
        let parent = |name: &&'a str| {
            let parent = self.tables.get(*name)?.keys.get("extends")?;
            parent.as_str().map(without_module)
        };
        std::iter::successors(Some(table), parent).take(MAX_DEPTH)
    }

    fn inherited<'a>(&'a self, table: &'a str, key: &str) -> impl Iterator<Item = &'a Value> {
        let lineage = self.lineage(table);
        lineage.filter_map(move |name| self.tables.get(name)?.keys.get(key))
    }

    fn key<'a>(&'a self, table: &'a str) -> Vec<&'a str> {
        strings(self.inherited(table, "key").next())
    }

    fn fields<'a>(&'a self, table: &'a str) -> Vec<Field<'a>> {
        let mut fields = Vec::new();
        for columns in self.inherited(table, "columns") {
            for (name, column) in entries(Some(columns)) {
                if column.get("from").is_none() {
                    self.add_fields(name, column, &mut fields);
                }
            }
        }
        fields
    }

    fn add_fields<'a>(&'a self, column_name: &'a str, column: &'a Value, all: &mut Vec<Field<'a>>) {
        let whole = type_of(column);
        let header = column.get("header");
        let own_header = header.and_then(Value::as_str).unwrap_or(column_name);
        let mut add = |header: String, type_text| {
            all.push(Field {
                column_name,
                header,
                type_text,
            });
        };
        for (name, field) in self.struct_fields(whole) {
            let stated = header.and_then(|headers| headers.get(name)?.as_str());
            let dotted = format!("{own_header}.{name}");
            add(stated.map_or(dotted, str::to_owned), type_of(field));
        }
        if own_header.contains("{}") {
            add(own_header.to_owned(), element_type(whole));
        } else if !header.is_some_and(Value::is_table) {
            add(own_header.to_owned(), whole);
        }
    }

    /// The fields of the structs that a type names.
    fn struct_fields(&self, type_text: &str) -> Vec<(&String, &Value)> {
        let names = type_text.split(|sign: char| !sign.is_alphanumeric() && sign != '_');
        let structs = names.filter_map(|name| self.structs.get(name));
        structs
            .flat_map(|keys| entries(keys.get("fields")))
            .collect()
    }

    /// Each `Table` or `Table::column` that a type refers to, through its structs too.
    fn targets<'a>(&'a self, type_text: &'a str, depth: usize) -> Vec<&'a str> {
        let mut targets = Vec::new();
        for opening in ["Ref<", "Rows<"] {
            for rest in type_text.split(opening).skip(1) {
                let inside = rest.split('>').next().unwrap_or(rest);
                targets.extend(inside.split(',').map(str::trim));
            }
        }
        if targets.is_empty() && depth < MAX_DEPTH {
            for (_, field) in self.struct_fields(type_text) {
                targets.extend(self.targets(type_of(field), depth + 1));
            }
        }
        targets
    }

    fn target_columns(&self, type_text: &str, found: &[Found]) -> BTreeSet<ColumnId> {
        let mut columns = BTreeSet::new();
        for target in self.targets(type_text, 0) {
            let mut parts = target.split("::");
            let Some(table) = parts.find(|part| self.tables.contains_key(*part)) else {
                continue;
            };
            let column_name = parts.next().or_else(|| self.key(table).first().copied());
            for field in found {
                if Some(field.column_name) == column_name
                    && self.lineage(field.table).any(|name| name == table)
                {
                    columns.insert(field.column);
                }
            }
        }
        columns
    }

    fn kind(&self, type_text: &str) -> TypeKind {
        let bare = type_text.trim().trim_start_matches("Option<");
        let name = without_module(bare.split(['<', '>']).next().unwrap_or(bare));
        match name {
            _ if self.enums.contains_key(name) => TypeKind::Enum,
            _ if bare.starts_with('[') => TypeKind::List,
            "bool" => TypeKind::Bool,
            "i8" | "i16" | "i32" | "i64" | "u8" | "u16" | "u32" | "u64" => TypeKind::Integer,
            "f32" | "f64" | "Decimal" => TypeKind::Fraction,
            "String" => TypeKind::Text,
            "Date" | "DateTime" | "Duration" => TypeKind::Time,
            "Vec" | "Flags" => TypeKind::List,
            "Map" => TypeKind::Map,
            "Ref" | "Rows" => TypeKind::Reference,
            _ => TypeKind::Struct,
        }
    }
}

impl DeclaredTable {
    /// A transposed table has none, because its fields are not columns.
    fn sheets(&self, name: &str, set: &Set) -> Vec<SheetId> {
        if self.keys.get("transposed") == Some(&Value::Boolean(true)) {
            return Vec::new();
        }
        let mut sheets = Vec::new();
        for source in strings(self.keys.get("source")) {
            let source = format!("{}{source}", self.folder);
            for id in set.ids() {
                let is_default = || default_tab(set, set.path(id), name) == Some(id);
                if fits(&source, set.path(id)) && is_default() || fits_tab(&source, set, id) {
                    sheets.push(id);
                }
            }
        }
        sheets
    }
}

fn fits_tab(source: &str, set: &Set, id: SheetId) -> bool {
    set.sheet(id).tab.is_some() && source.contains('#') && fits(source, &set.sheet_name(id))
}

fn fits(pattern: &str, name: &str) -> bool {
    let options = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::default()
    };
    pattern == name || Pattern::new(pattern).is_ok_and(|glob| glob.matches_with(name, options))
}

/// The tab that a source without one means: that of the table's name, or the first that is in use.
fn default_tab(set: &Set, path: &str, table: &str) -> Option<SheetId> {
    let tabs = || set.ids().filter(|&id| set.path(id) == path);
    let is_named = |id: &SheetId| set.sheet(*id).tab.as_deref().map(folded) == Some(folded(table));
    let is_in_use = |id: &SheetId| !set.sheet(*id).is_hidden && !set.sheet(*id).rows.is_empty();
    tabs().find(is_named).or_else(|| tabs().find(is_in_use))
}

fn type_of(column: &Value) -> &str {
    let stated = column.get("type").unwrap_or(column);
    stated.as_str().unwrap_or_default()
}

/// The `T` of `Vec<T>` or `[T; 3]`.
fn element_type(type_text: &str) -> &str {
    let inside = type_text
        .trim_start_matches("Option<")
        .trim_start_matches("Vec<");
    let inside = inside.trim_start_matches('[');
    inside.split(';').next().unwrap_or(inside)
}

fn without_module(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

fn entries(table: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    table.and_then(Value::as_table).into_iter().flatten()
}

/// A single value stands for a list of one.
fn strings(value: Option<&Value>) -> Vec<&str> {
    match value {
        Some(Value::String(one)) => vec![one],
        Some(Value::Array(many)) => many.iter().filter_map(Value::as_str).collect(),
        _ => Vec::new(),
    }
}
