//! The file that declares one module's tables and types.

use super::file::{TypeScriptFile, Use};
use super::names::{LANGUAGE_METHOD, Names, properties};
use super::syntax::{array, string};
use super::types::{list_of, type_of};
use crate::emit::model::{
    ChoiceModel, DefinitionModel, EnumModel, FieldModel, LanguagesModel, Model, ModelName,
    ModuleModel, StructModel, TableId, TableKind, TableModel, UnionModel,
};
use crate::generated_file::GeneratedFile;
use crate::schema::naming::screaming;

/// The greatest integer below which a `number` holds them all.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

pub(super) fn file(model: &Model<'_>, names: &Names, module: &ModuleModel) -> GeneratedFile {
    let mut file = TypeScriptFile::of_module(model, names, names.module(module.name.as_ref()));
    for definition in &module.definitions {
        file.code.gap();
        define(&mut file, definition);
    }
    if module.definitions.is_empty() {
        file.code.line("export {};");
    }
    file.finish("")
}

fn define(file: &mut TypeScriptFile<'_>, definition: &DefinitionModel) {
    match definition {
        DefinitionModel::Table(table) => define_table(file, table),
        DefinitionModel::Enum(enumeration) => define_enum(file, enumeration),
        DefinitionModel::Struct(structure) => define_struct(file, structure),
        DefinitionModel::Union(union) => define_union(file, union),
        DefinitionModel::Choice(choice) => define_choice(file, choice),
        DefinitionModel::RowUnion(union) => {
            file.doc(union.doc.as_deref());
            define_any_row(file, &union.name, &union.tables);
        }
    }
}

fn define_table(file: &mut TypeScriptFile<'_>, table: &TableModel) {
    file.doc(table.doc.as_deref());
    if let TableKind::Abstract { children } = &table.kind {
        define_any_row(file, &table.name, children);
        return;
    }
    let name = file.names.of_type(&table.name);
    let row = file.names.of_rows(table.id);
    file.code.open(format!("export interface {name} {{"));
    file.code
        .line(format!("readonly $table: {};", string(&table.path)));
    for field in &table.fields {
        define_property(file, row.column(field), field);
    }
    for (backref, property) in table.backrefs.iter().zip(&row.backrefs) {
        let column = &backref.referring_field.name;
        let ty = list_of(&file.row_type(backref.referring_table));
        file.doc(Some(&format!(
            "The rows whose `{column}` refers to this one."
        )));
        file.code.line(format!("readonly {property}: {ty};"));
    }
    if let Some(languages) = &table.languages {
        define_language_method(file, languages);
    }
    file.code.close("}");
    define_constants(file, table);
}

fn define_language_method(file: &mut TypeScriptFile<'_>, languages: &LanguagesModel) {
    let source = &languages.source.field.name;
    let language = file.defined(&LanguagesModel::enum_name(), Use::Type);
    file.doc(Some(&format!(
        "The row's text in a language, or its `{source}` if it has no translation."
    )));
    file.code
        .line(format!("{LANGUAGE_METHOD}(language: {language}): string;"));
}

fn define_constants(file: &mut TypeScriptFile<'_>, table: &TableModel) {
    if !table.has_constants || table.row_count == 0 {
        return;
    }
    let model = file.model;
    let name = file.names.of_type(&table.name);
    file.code.gap();
    file.doc(Some(
        "The keys that the table had when this file was generated.",
    ));
    file.code.open(format!("export const {name} = {{"));
    for row in model.rows(table) {
        if let Some((key, text)) = model.constant(row).zip(model.constant_text(row)) {
            let constant = screaming(&text);
            file.code.line(format!("{constant}: {},", string(key)));
        }
    }
    file.code.close("} as const;");
}

fn define_any_row(file: &mut TypeScriptFile<'_>, name: &ModelName, tables: &[TableId]) {
    let name = file.names.of_type(name);
    let rows = Vec::from_iter(tables.iter().map(|table| file.row_type(*table)));
    let ty = if rows.is_empty() {
        "never".to_owned()
    } else {
        rows.join(" | ")
    };
    file.code.line(format!("export type {name} = {ty};"));
}

fn define_enum(file: &mut TypeScriptFile<'_>, enumeration: &EnumModel) {
    file.doc(enumeration.doc.as_deref());
    let variants = &enumeration.variants;
    define_alternatives(file, &enumeration.name, variants, |file, variant, end| {
        file.doc(variant.doc.as_deref());
        file.code.line(format!("| {}{end}", string(&variant.name)));
    });
    file.code.gap();
    define_enum_object(file, enumeration);
}

/// The value of the enum's name, which lists, numbers and parses its variants.
fn define_enum_object(file: &mut TypeScriptFile<'_>, enumeration: &EnumModel) {
    let variants = &enumeration.variants;
    let name = file.names.of_type(&enumeration.name);
    let mut sizes = variants.iter().map(|variant| variant.number.unsigned_abs());
    let is_wide = sizes.any(|size| size > MAX_SAFE_INTEGER);
    let arguments = if is_wide { ", bigint" } else { "" };
    let suffix = if is_wide { "n" } else { "" };
    let mut aliases = vec![Vec::new(); variants.len()];
    for spelling in &enumeration.spellings {
        if spelling.text != variants[spelling.position].name {
            aliases[spelling.position].push(string(&spelling.text));
        }
    }
    let make = file.builtin("enumeration", Use::Value);
    let ty = file.builtin("Enumeration", Use::Type);
    file.code.open(format!(
        "export const {name}: {ty}<{name}{arguments}> = {make}(["
    ));
    for (variant, aliases) in variants.iter().zip(aliases) {
        let head = [string(&variant.name), format!("{}{suffix}", variant.number)];
        file.code.line(array(head.into_iter().chain(aliases)) + ",");
    }
    file.code.close("]);");
}

fn define_struct(file: &mut TypeScriptFile<'_>, structure: &StructModel) {
    let name = file.names.of_type(&structure.name);
    file.doc(structure.doc.as_deref());
    file.code.open(format!("export interface {name} {{"));
    for (property, field) in properties(&structure.fields) {
        define_property(file, &property, field);
    }
    file.code.close("}");
}

fn define_union(file: &mut TypeScriptFile<'_>, union: &UnionModel) {
    file.doc(union.doc.as_deref());
    define_alternatives(file, &union.name, &union.variants, |file, variant, end| {
        let kind = kind_property(&variant.name);
        if variant.fields.is_empty() {
            file.code.line(format!("| {{ {kind} }}{end}"));
            return;
        }
        file.code.open("| {");
        file.code.line(format!("{kind};"));
        for (property, field) in properties(&variant.fields) {
            define_property(file, &property, field);
        }
        file.code.close(format!("}}{end}"));
    });
}

fn define_choice(file: &mut TypeScriptFile<'_>, choice: &ChoiceModel) {
    file.doc(choice.doc.as_deref());
    define_alternatives(file, &choice.name, &choice.cases, |file, case, end| {
        let mut members = kind_property(&case.name);
        if let Some(payload) = &case.payload {
            members += &format!("; readonly value: {}", type_of(file, payload));
        }
        file.code.line(format!("| {{ {members} }}{end}"));
    });
}

/// A union type. `write` gets each alternative, and the text that must follow it.
fn define_alternatives<T>(
    file: &mut TypeScriptFile<'_>,
    name: &ModelName,
    alternatives: &[T],
    write: impl Fn(&mut TypeScriptFile<'_>, &T, &str),
) {
    let name = file.names.of_type(name);
    let Some((last, others)) = alternatives.split_last() else {
        file.code.line(format!("export type {name} = never;"));
        return;
    };
    file.code.open(format!("export type {name} ="));
    for alternative in others {
        write(file, alternative, "");
    }
    write(file, last, ";");
    file.code.outdent();
}

fn kind_property(variant: &str) -> String {
    format!("readonly $kind: {}", string(variant))
}

fn define_property(file: &mut TypeScriptFile<'_>, property: &str, field: &FieldModel) {
    let ty = type_of(file, &field.ty);
    file.doc(field.doc.as_deref());
    file.code.line(format!("readonly {property}: {ty};"));
}
