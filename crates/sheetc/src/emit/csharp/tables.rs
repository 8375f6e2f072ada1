//! The class that lists and finds a table's rows, and the class of its keys.

use super::file::CSharpFile;
use super::identifiers::{claim_member, claim_variable, class_scope, member_name};
use super::names::Names;
use super::syntax::{block, quoted, string, summary};
use super::types::{list_of, type_of};
use crate::emit::identifiers::Scope;
use crate::emit::model::{LookupKind, LookupModel, TableKind, TableModel};

/// A lookup that has a method.
struct Finder<'m> {
    lookup: &'m LookupModel,
    method: String,
    /// The field that holds its index.
    index: String,
    /// The properties that it goes by.
    properties: Vec<&'m str>,
}

pub(super) fn define(file: &mut CSharpFile<'_>, table: &TableModel) {
    if !matches!(table.kind, TableKind::Singleton) {
        define_table(file, table);
    }
    define_keys(file, table);
}

fn define_table(file: &mut CSharpFile<'_>, table: &TableModel) {
    let class = &file.names.of(&table.name).companion.identifier;
    let row = file.row_type(table.id);
    let base = file.generic("Table", &[&row]);
    let finders = finders(file.names, table, class);
    let about = format!("The rows of {}.", quoted(&table.path));
    summary(&mut file.code, &about);
    let head = format!("public sealed partial class {class} : {base}");
    block(&mut file.code, head);
    for finder in &finders {
        let ty = index_type(file, finder.lookup, &row);
        file.code
            .line(format!("private readonly {ty} {};", finder.index));
    }
    file.code.gap();
    let head = format!("internal {class}({row}[] rows) : base(rows)");
    block(&mut file.code, head);
    for finder in &finders {
        file.code.line(index_creation(table, finder));
    }
    file.code.close("}");
    for finder in &finders {
        define_finder(file, finder, &row);
    }
    file.code.close("}");
}

fn finders<'m>(names: &'m Names, table: &'m TableModel, class: &str) -> Vec<Finder<'m>> {
    let row = names.of_rows(table.id);
    let mut scope = class_scope(&[]);
    let mut finders = Vec::new();
    for lookup in &table.lookups {
        let properties = Vec::from_iter(lookup.fields.iter().map(|field| row.column(field)));
        let words = Vec::from_iter(properties.iter().map(|it| it.trim_matches('_')));
        let (method, index) = match lookup.kind {
            LookupKind::Group => continue,
            LookupKind::Key => ("Get".to_owned(), "_keys".to_owned()),
            LookupKind::Unique | LookupKind::Index => {
                let words = words.join("And");
                (format!("By{words}"), format!("_by{words}"))
            }
        };
        finders.push(Finder {
            lookup,
            method: claim_member(&mut scope, class, method),
            index: claim_member(&mut scope, class, index),
            properties,
        });
    }
    finders
}

fn index_type(file: &CSharpFile<'_>, lookup: &LookupModel, row: &str) -> String {
    let parts = Vec::from_iter(lookup.fields.iter().map(|field| type_of(file, &field.ty)));
    let index = if lookup.kind.is_unique() {
        "UniqueIndex"
    } else {
        "GroupIndex"
    };
    file.generic(index, &[&tuple(&parts), row])
}

fn index_creation(table: &TableModel, finder: &Finder<'_>) -> String {
    let parts = Vec::from_iter(finder.properties.iter().map(|it| format!("row.{it}")));
    let mut arguments = format!("rows, row => {}", tuple(&parts));
    if finder.lookup.kind.is_unique() {
        let column = string(&finder.lookup.fields[0].name);
        arguments += &format!(", {}, {column}", string(&table.path));
    }
    format!("{} = new({arguments});", finder.index)
}

fn define_finder(file: &mut CSharpFile<'_>, finder: &Finder<'_>, row: &str) {
    let Finder { method, index, .. } = finder;
    let fields = &finder.lookup.fields;
    let mut scope = Scope::reserving(&[index.as_str()]);
    let mut arguments = Vec::new();
    let mut parameters = Vec::new();
    for field in fields {
        let name = claim_variable(&mut scope, &field.code_name);
        parameters.push(format!("{} {name}", type_of(file, field.ty.required())));
        arguments.push(name);
    }
    let columns = Vec::from_iter(fields.iter().map(|field| quoted(&field.name))).join(" and ");
    let result = if finder.lookup.kind.is_unique() {
        let about = format!("The row with this {columns}, or null.");
        summary(&mut file.code, &about);
        format!("{row}?")
    } else {
        summary(&mut file.code, &format!("The rows with this {columns}."));
        list_of(file, row)
    };
    let parameters = parameters.join(", ");
    let key = tuple(&arguments);
    file.code.line(format!(
        "public {result} {method}({parameters}) => {index}.Find({key});"
    ));
}

/// One part stands for itself.
fn tuple(parts: &[String]) -> String {
    match parts {
        [only] => only.clone(),
        _ => format!("({})", parts.join(", ")),
    }
}

fn define_keys(file: &mut CSharpFile<'_>, table: &TableModel) {
    if !table.has_constants {
        return;
    }
    let model = file.model;
    let class = &file.names.of(&table.name).keys.identifier;
    let code = &mut file.code;
    let path = quoted(&table.path);
    let about = format!("The keys that {path} had when this file was generated.");
    summary(code, &about);
    block(code, format!("public static class {class}"));
    code.line("#pragma warning disable CS1591 // A key needs no comment.");
    let mut scope = class_scope(&[]);
    for row in model.rows(table) {
        if let Some((key, text)) = model.constant(row).zip(model.constant_text(row)) {
            let name = claim_member(&mut scope, class, member_name(&text));
            code.line(format!("public const string {name} = {};", string(key)));
        }
    }
    code.line("#pragma warning restore CS1591");
    code.close("}");
}
