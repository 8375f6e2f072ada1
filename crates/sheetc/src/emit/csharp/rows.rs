//! The class of a table's rows, and the interface that the tables of a `Ref<A, B>` share.

use super::columns::ColumnReaders;
use super::enums::variant_names;
use super::file::CSharpFile;
use super::names::Names;
use super::row_names::{BACKREFS_METHOD, COLUMNS_METHOD, LANGUAGE_METHOD};
use super::syntax::{block, doc, inheriting, quoted, string, summary};
use super::types::{is_class, list_of, type_of};
use crate::emit::keys::is_keyed;
use crate::emit::model::{
    BackrefModel, DefinitionModel, FieldModel, LanguagesModel, Model, RowUnionModel, ScalarType,
    TableModel, TypeModel,
};

/// The columns that a table does not inherit.
pub(super) fn own_fields<'t>(model: &Model<'_>, table: &'t TableModel) -> &'t [FieldModel] {
    let inherited = table.parent.map(|parent| model.table(parent).fields.len());
    &table.fields[inherited.unwrap_or_default()..]
}

/// The back references that a table does not inherit.
pub(super) fn own_backrefs<'t>(names: &Names, table: &'t TableModel) -> Vec<&'t BackrefModel> {
    let parent = table.parent.map(|parent| names.of_rows(parent));
    let mut backrefs = Vec::from_iter(&table.backrefs);
    backrefs.retain(|backref| !parent.is_some_and(|it| it.has_backref(backref)));
    backrefs
}

pub(super) fn define_interface(file: &mut CSharpFile<'_>, union: &RowUnionModel) {
    let tables = union.tables.iter();
    let tables = Vec::from_iter(tables.map(|table| quoted(&file.model.table(*table).path)));
    let origin = format!("A row of {}.", tables.join(" or "));
    let name = file.defined(&union.name);
    doc(&mut file.code, union.doc.as_deref(), &origin);
    block(&mut file.code, format!("public partial interface {name}"));
    file.code.close("}");
}

pub(super) fn define(file: &mut CSharpFile<'_>, table: &TableModel) {
    let class = file.row_type(table.id);
    let bases = inheriting(&bases(file, table));
    let kind = if table.is_abstract() {
        "abstract"
    } else {
        "sealed"
    };
    let origin = format!("A row of {}.", quoted(&table.path));
    let code = &mut file.code;
    doc(code, table.doc.as_deref(), &origin);
    block(code, format!("public {kind} partial class {class}{bases}"));
    code.line(format!("internal {class}() {{ }}"));
    define_properties(file, table);
    if let Some(languages) = &table.languages {
        define_language_method(file, table, languages);
    }
    define_to_string(file, table);
    define_columns_method(file, table);
    define_backrefs_method(file, table);
    file.code.close("}");
}

fn bases(file: &CSharpFile<'_>, table: &TableModel) -> Vec<String> {
    let mut bases = vec![match table.parent {
        Some(parent) => file.row_type(parent),
        None => file.builtin("Row"),
    }];
    let unions = file.names.unions_of(table.id).iter();
    bases.extend(unions.map(|name| file.defined(name)));
    bases
}

fn define_properties(file: &mut CSharpFile<'_>, table: &TableModel) {
    let row = file.names.of_rows(table.id);
    for field in own_fields(file.model, table) {
        let ty = type_of(file, &field.ty);
        let name = row.column(field);
        // A row exists before its values do, so that rows can refer to each other.
        let start = if is_class(&field.ty) { " = null!;" } else { "" };
        let origin = format!("The column {}.", quoted(&field.name));
        doc(&mut file.code, field.doc.as_deref(), &origin);
        file.code
            .line(format!("public {ty} {name} {{ get; private set; }}{start}"));
    }
    for backref in own_backrefs(file.names, table) {
        let referrer = file.row_type(backref.referring_table);
        let ty = list_of(file, &referrer);
        let name = row.backref(backref);
        let column = quoted(&backref.referring_field.name);
        let about = format!("The rows whose {column} refers to this one.");
        summary(&mut file.code, &about);
        file.code
            .line(format!("public {ty} {name} {{ get; private set; }}"));
    }
}

fn define_language_method(
    file: &mut CSharpFile<'_>,
    table: &TableModel,
    languages: &LanguagesModel,
) {
    let parent = table.parent.map(|parent| file.model.table(parent));
    let is_inherited = parent.is_some_and(|parent| parent.languages.is_some());
    let modifier = match (table.is_abstract(), is_inherited) {
        (true, true) => return,
        (true, false) => "abstract ",
        (false, true) => "override ",
        (false, false) => "",
    };
    let source = quoted(&languages.source.field.name);
    let about = format!("The row's text in a language, or its {source} if it has no translation.");
    summary(&mut file.code, &about);
    let language = file.defined(&LanguagesModel::enum_name());
    let head = format!("public {modifier}string {LANGUAGE_METHOD}({language} language)");
    if table.is_abstract() {
        file.code.line(head + ";");
    } else {
        block(&mut file.code, head + " => language switch");
        write_language_arms(file, table, languages);
        file.code.close("};");
    }
}

fn write_language_arms(file: &mut CSharpFile<'_>, table: &TableModel, languages: &LanguagesModel) {
    let row = file.names.of_rows(table.id);
    file.hiding = row.properties().cloned().collect();
    let enumeration = file.defined(&LanguagesModel::enum_name());
    file.hiding.clear();
    for translation in &languages.translations {
        let variant = language_variant(file.model, translation.code.as_str());
        let text = row.column(&translation.field);
        file.code.line(format!(
            "{enumeration}.{variant} when {text} is {{ Length: > 0 }} => {text},"
        ));
    }
    let source = &languages.source.field;
    let or_empty = if is_class(&source.ty) { "" } else { " ?? \"\"" };
    file.code
        .line(format!("_ => {}{or_empty},", row.column(source)));
}

fn language_variant(model: &Model<'_>, code: &str) -> String {
    let name = LanguagesModel::enum_name();
    let found = model.definitions().find(|it| *it.name() == name);
    let Some(DefinitionModel::Enum(enumeration)) = found else {
        unreachable!("an output with languages has their enum");
    };
    let mut variants = enumeration.variants.iter().zip(variant_names(enumeration));
    let found = variants.find(|(variant, _)| variant.name == code);
    found.expect("the enum has every language").1
}

fn define_to_string(file: &mut CSharpFile<'_>, table: &TableModel) {
    let parent = table.parent.map(|parent| file.model.table(parent));
    let is_inherited = parent.is_some_and(|parent| !parent.key.is_empty());
    if is_inherited || !is_keyed(file.model, table.id) {
        return;
    }
    let row = file.names.of_rows(table.id);
    file.hiding = row.properties().cloned().collect();
    let text = match &table.key[..] {
        [only] if only.ty.is_text() => row.column(only).to_owned(),
        parts => {
            let parts = Vec::from_iter(parts.iter().map(|it| key_part(file, table, it)));
            let invariant = file.platform("FormattableString.Invariant");
            format!("{invariant}($\"{}\")", parts.join(", "))
        }
    };
    file.hiding.clear();
    summary(&mut file.code, "The row's key.");
    file.code
        .line(format!("public override string ToString() => {text};"));
}

/// A hole of an interpolated string.
fn key_part(file: &CSharpFile<'_>, table: &TableModel, field: &FieldModel) -> String {
    let property = file.names.of_rows(table.id).column(field);
    let hole = match &field.ty {
        TypeModel::Scalar(ScalarType::Date) => format!("{property}:yyyy-MM-dd"),
        TypeModel::Scalar(ScalarType::DateTime) => format!("{property}:yyyy-MM-ddTHH:mm:ss.FFF"),
        TypeModel::Enum(enumeration) => {
            let info = file.spell(&file.names.of(&enumeration.name).companion);
            // Without the brackets, the colon of `global::` would start a format.
            format!("({info}.Name({property}))")
        }
        _ => property.to_owned(),
    };
    format!("{{{hole}}}")
}

fn define_columns_method(file: &mut CSharpFile<'_>, table: &TableModel) {
    let fields = own_fields(file.model, table);
    if fields.is_empty() {
        return;
    }
    let readers = open_loading_method(file, table, COLUMNS_METHOD);
    for field in fields {
        let name = string(&field.name);
        let column = readers.of(&field.ty);
        let set = setter(file.names.of_rows(table.id).column(field));
        file.code
            .line(format!("pack.Fill(rows, {name}, {column}, {set});"));
    }
    file.code.close("}");
}

fn define_backrefs_method(file: &mut CSharpFile<'_>, table: &TableModel) {
    let backrefs = own_backrefs(file.names, table);
    if backrefs.is_empty() {
        return;
    }
    let readers = open_loading_method(file, table, BACKREFS_METHOD);
    for backref in backrefs {
        let referrers = readers.rows(backref.referring_table);
        let referring = file.names.of_rows(backref.referring_table);
        let column = referring.column(&backref.referring_field);
        let set = setter(file.names.of_rows(table.id).backref(backref));
        file.code.line(format!(
            "pack.FillBackref(rows, {referrers}, referrer => referrer.{column}, {set});"
        ));
    }
    file.code.close("}");
}

/// Only the class itself can set its properties, so the loader calls it to do so.
fn open_loading_method<'a>(
    file: &mut CSharpFile<'a>,
    table: &TableModel,
    method: &str,
) -> ColumnReaders<'a> {
    let loader = file.builtin("Loader");
    let class = file.row_type(table.id);
    let head = format!("internal static void {method}({loader} pack, {class}[] rows)");
    file.code.gap();
    block(&mut file.code, head);
    ColumnReaders {
        model: file.model,
        names: file.names,
        receiver: "pack.",
    }
}

fn setter(property: &str) -> String {
    format!("(row, value) => row.{property} = value")
}
