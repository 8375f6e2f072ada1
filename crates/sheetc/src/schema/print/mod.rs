//! A [`Document`] as the text of a project file that a person can own.
//!
//! This file says which keys are printed, and in which order. A new key needs a line here.

mod sections;
mod spans;
#[cfg(test)]
mod tests;
mod values;

use std::collections::HashMap;

use self::sections::HeaderStep::{Declares, Word};
use self::sections::{SectionKind, TomlFile};
use self::spans::SpanRecorder;
use self::values::{KeyValues, ToToml, ValueForm, inline_table};
use super::document::{
    At, ColumnType, Document, Named, WrittenColumn, WrittenColumns, WrittenEnum, WrittenOutput,
    WrittenOverlay, WrittenRule, WrittenStruct, WrittenTable, WrittenType, WrittenUnion,
};

/// The text of a project file, with the document's comments.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn print(document: &Document) -> String {
    print_and_place(&mut document.clone())
}

/// A column's line among its table's `columns`, without its comment.
pub(crate) fn column_line(name: &str, column: &WrittenColumn) -> String {
    let mut name = At::from(name);
    let mut column = column.clone();
    let mut file = TomlFile::new(&[]);
    file.keys()
        .add_named(&mut name, &mut column, ValueForm::Short);
    file.finish().trim().to_owned()
}

/// A variant as an entry of its enum's `values`.
pub(crate) fn variant_entry(name: &str, number: Option<i64>) -> String {
    match number {
        Some(number) => format!("{} = {number}", toml_edit::Key::new(name)),
        None => toml_edit::Value::from(name).to_string(),
    }
}

/// Adds the layout keys, which `[layout]` and a table both have as fields of their own.
macro_rules! layout_keys {
    ($keys:ident, $written:ident) => {
        $keys.short("transposed", &mut $written.transposed);
        $keys.short("header_row", &mut $written.header_row);
        $keys.short("headerless", &mut $written.headerless);
        $keys.short("header_rows", &mut $written.header_rows);
        $keys.full("header_marker", &mut $written.header_marker);
        $keys.short("header_pattern", &mut $written.header_pattern);
        $keys.full("header_brackets", &mut $written.header_brackets);
        $keys.short("part_headers", &mut $written.part_headers);
        $keys.short("data_row", &mut $written.data_row);
        $keys.full("comment", &mut $written.comment);
        $keys.full("skip_rows", &mut $written.skip_rows);
        $keys.full("ignore", &mut $written.ignore);
        $keys.full("nulls", &mut $written.nulls);
        $keys.short("blank", &mut $written.blank);
        $keys.short("separator", &mut $written.separator);
        $keys.short("flow", &mut $written.flow);
        $keys.short("encoding", &mut $written.encoding);
        $keys.short("delimiter", &mut $written.delimiter);
        $keys.short("decimal", &mut $written.decimal);
        $keys.short("dates", &mut $written.dates);
        $keys.short("merged", &mut $written.merged);
    };
}

/// Prints a document, and gives each of its values the span that parsing the text would.
pub(super) fn print_and_place(document: &mut Document) -> String {
    let mut file = TomlFile::new(&document.opening_comments);
    file.keys().short("format", &mut document.format);
    file.keys().full("include", &mut document.include);
    file.keys().full("skip", &mut document.skip);
    if let Some(rust) = &mut document.rust {
        start_settings(&mut file, "rust");
        file.place_at_header(&mut rust.span);
        output(&mut file.keys(), &mut rust.value);
    }
    for (name, target) in &mut document.targets.0 {
        start_declaration(&mut file, "targets", name);
        output(&mut file.keys(), target);
    }
    for (name, written) in &mut document.overlays.0 {
        start_declaration(&mut file, "overlays", name);
        overlay(&mut file.keys(), written);
    }
    if let Some(layout) = &mut document.layout {
        start_settings(&mut file, "layout");
        let mut keys = file.keys();
        layout_keys!(keys, layout);
    }
    if !document.lints.is_empty() {
        start_settings(&mut file, "lints");
        for (name, level) in &mut document.lints.0 {
            file.keys().add_named(name, level, ValueForm::Short);
        }
    }
    if !document.comments_after_settings.is_empty() {
        file.blank_line();
        file.comments(&document.comments_after_settings);
    }
    for (name, written) in &mut document.enums.0 {
        enumeration(&mut file, name, written);
    }
    for (name, written) in &mut document.unions.0 {
        union(&mut file, name, written);
    }
    structs_and_tables(&mut file, &mut document.structs, &mut document.tables);
    file.finish()
}

fn start_settings(file: &mut TomlFile<'_>, name: &str) {
    file.blank_line();
    file.header(SectionKind::Table, [Word(name)]);
}

fn start_declaration<'a>(file: &mut TomlFile<'a>, group: &str, name: &'a mut At<String>) {
    file.blank_line();
    file.header(SectionKind::Table, [Word(group), Declares(name)]);
}

fn output<'a>(keys: &mut KeyValues<'_, 'a>, written: &'a mut WrittenOutput) {
    keys.short("out", &mut written.out);
    keys.short("language", &mut written.language);
    keys.short("namespace", &mut written.namespace);
    keys.short("crate", &mut written.name);
    keys.short("storage", &mut written.storage);
    keys.full("derives", &mut written.derives);
    keys.full("dependencies", &mut written.dependencies);
    keys.full("overlays", &mut written.overlays);
}

fn overlay<'a>(keys: &mut KeyValues<'_, 'a>, written: &'a mut WrittenOverlay) {
    keys.full("requires", &mut written.requires);
    if !written.sources.is_empty() {
        keys.add("sources", &mut written.sources, ValueForm::Short);
    }
    if !written.ranges.is_empty() {
        keys.add("ranges", &mut written.ranges, ValueForm::Short);
    }
}

fn enumeration<'a>(
    file: &mut TomlFile<'a>,
    name: &'a mut At<String>,
    written: &'a mut WrittenEnum,
) {
    start_declaration(file, "enums", name);
    let mut keys = file.keys();
    keys.short("doc", &mut written.doc);
    keys.short("source", &mut written.source);
    keys.short("columns", &mut written.columns);
    keys.short("values", &mut written.values);
    if !written.aliases.is_empty() {
        keys.add("aliases", &mut written.aliases, ValueForm::Short);
    }
}

fn union<'a>(file: &mut TomlFile<'a>, name: &'a mut At<String>, written: &'a mut WrittenUnion) {
    let own_name = name.value.clone();
    let has_own_keys =
        written.doc.is_some() || written.separator.is_some() || !written.aliases.is_empty();
    let name = if has_own_keys {
        start_declaration(file, "unions", name);
        let mut keys = file.keys();
        keys.short("doc", &mut written.doc);
        keys.short("separator", &mut written.separator);
        if !written.aliases.is_empty() {
            keys.add("aliases", &mut written.aliases, ValueForm::Short);
        }
        Word(&own_name)
    } else {
        file.blank_line();
        Declares(name)
    };
    file.header(SectionKind::Table, [Word("unions"), name, Word("variants")]);
    for (name, fields) in &mut written.variants.0 {
        file.keys().add_named(name, &mut fields.0, ValueForm::Short);
    }
}

/// Puts each struct above the first table that uses it, as far as that keeps the structs in order.
fn structs_and_tables<'a>(
    file: &mut TomlFile<'a>,
    structs: &'a mut Named<WrittenStruct>,
    tables: &'a mut Named<WrittenTable>,
) {
    let names = structs.names().map(|name| name.value.clone());
    let positions: HashMap<String, usize> = names.zip(0..).collect();
    let mut waiting = structs.0.iter_mut().enumerate().peekable();
    for (name, written) in &mut tables.0 {
        let used = type_names(&written.columns).filter_map(|name| positions.get(name).copied());
        let last_used = used.max();
        while let Some((_, (name, written))) = waiting.next_if(|(at, _)| Some(*at) <= last_used) {
            structure(file, name, written);
        }
        table(file, name, written);
    }
    for (_, (name, written)) in waiting {
        structure(file, name, written);
    }
}

/// The names in the types of some columns that may be those of structs.
fn type_names(columns: &WrittenColumns) -> impl Iterator<Item = &str> {
    let types = columns
        .values()
        .flat_map(|column| match column.ty.as_deref() {
            Some(ColumnType::One(ty)) => vec![ty],
            Some(ColumnType::ByVariant(types)) => types.values().map(|ty| &ty.value).collect(),
            None => Vec::new(),
        });
    types.flat_map(|ty| match ty {
        WrittenType::Parsed(syntax) => syntax.value_type_names(),
        WrittenType::TooLarge(_) | WrittenType::Malformed(_) => Vec::new(),
    })
}

fn structure<'a>(
    file: &mut TomlFile<'a>,
    name: &'a mut At<String>,
    written: &'a mut WrittenStruct,
) {
    let own_name = name.value.clone();
    let name = if written.doc.is_some() || written.separator.is_some() {
        start_declaration(file, "structs", name);
        file.keys().short("doc", &mut written.doc);
        file.keys().short("separator", &mut written.separator);
        Word(&own_name)
    } else {
        file.blank_line();
        Declares(name)
    };
    file.header(SectionKind::Table, [Word("structs"), name, Word("fields")]);
    columns(file, &mut written.fields);
}

fn table<'a>(file: &mut TomlFile<'a>, name: &'a mut At<String>, written: &'a mut WrittenTable) {
    let own_name = name.value.clone();
    let inner = |part| [Word("tables"), Word(&own_name), Word(part)];
    file.blank_line();
    file.comments(&written.comments_before);
    file.header(SectionKind::Table, [Word("tables"), Declares(name)]);
    let mut keys = file.keys();
    keys.short("doc", &mut written.doc);
    keys.short("abstract", &mut written.is_abstract);
    keys.short("extends", &mut written.extends);
    keys.short("source", &mut written.source);
    keys.short("range", &mut written.range);
    keys.short("where", &mut written.row_filter);
    keys.short("key", &mut written.key);
    keys.short("singleton", &mut written.singleton);
    layout_keys!(keys, written);
    keys.full("retired", &mut written.retired);
    keys.full("languages", &mut written.languages);
    keys.full("indexes", &mut written.indexes);
    keys.full("referenced_by", &mut written.referenced_by);
    keys.full("targets", &mut written.targets);
    keys.short("storage", &mut written.storage);
    keys.short("constants", &mut written.constants);
    keys.short("row_enum", &mut written.row_enum);
    keys.full("allow", &mut written.allow);
    if !written.columns.is_empty() {
        file.header(SectionKind::Table, inner("columns"));
        columns(file, &mut written.columns);
    }
    for At { value, span } in &mut written.rules {
        file.header(SectionKind::ListElement, inner("rules"));
        file.place_at_header(span);
        rule(&mut file.keys(), value);
    }
}

fn rule<'a>(keys: &mut KeyValues<'_, 'a>, written: &'a mut WrittenRule) {
    keys.full("group_by", &mut written.group_by);
    keys.short("assert", &mut written.assert);
    keys.short("message", &mut written.message);
    keys.short("level", &mut written.level);
}

fn columns<'a>(file: &mut TomlFile<'a>, written: &'a mut WrittenColumns) {
    for (name, column) in &mut written.0 {
        let comment = column.comment_after.clone();
        file.keys().add_named(name, column, ValueForm::Short);
        if let Some(comment) = comment {
            file.comment_after_key(&comment);
        }
    }
}

impl ToToml for WrittenColumn {
    fn to_toml<'a>(
        &'a mut self,
        form: ValueForm,
        spans: &mut SpanRecorder<'a>,
    ) -> toml_edit::Value {
        if !has_only_one_type(self) {
            return inline_table(spans, |keys| column_keys(keys, self));
        }
        match &mut self.ty {
            Some(ty) => ty.to_toml(form, spans),
            None => inline_table(spans, |_| {}),
        }
    }
}

/// Whether a column can be written as `id = "u32"`.
fn has_only_one_type(column: &WrittenColumn) -> bool {
    let type_alone = WrittenColumn {
        ty: column.ty.clone(),
        comment_after: column.comment_after.clone(),
        ..WrittenColumn::default()
    };
    matches!(column.ty.as_deref(), Some(ColumnType::One(_))) && *column == type_alone
}

fn column_keys<'a>(keys: &mut KeyValues<'_, 'a>, written: &'a mut WrittenColumn) {
    keys.short("by", &mut written.by);
    keys.short("type", &mut written.ty);
    keys.short("header", &mut written.header);
    keys.short("span", &mut written.spans_columns);
    keys.short("repeat", &mut written.repeat);
    keys.short("rows", &mut written.rows);
    keys.short("from", &mut written.from);
    keys.full("aliases", &mut written.aliases);
    keys.short("rename", &mut written.rename);
    keys.short("backref", &mut written.backref);
    keys.short("default", &mut written.default);
    keys.short("separator", &mut written.separator);
    keys.short("flow", &mut written.flow);
    keys.full("nulls", &mut written.nulls);
    keys.short("min", &mut written.min);
    keys.short("max", &mut written.max);
    keys.short("pattern", &mut written.pattern);
    keys.short("unique", &mut written.unique);
    keys.short("index", &mut written.index);
    keys.short("file", &mut written.file);
    keys.full("targets", &mut written.targets);
    keys.full("allow", &mut written.allow);
    keys.short("question", &mut written.question);
    keys.short("doc", &mut written.doc);
}
