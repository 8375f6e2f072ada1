//! An enum, and the class that lists and names its variants without reflection.

use super::file::CSharpFile;
use super::identifiers::type_name;
use super::syntax::{block, doc, quoted, string, summary};
use super::types::list_of;
use crate::emit::identifiers::Scope;
use crate::emit::model::EnumModel;

const INFO_MEMBERS: [&str; 3] = ["All", "Name", "Parse"];

/// In the order of the variants.
pub(super) fn variant_names(enumeration: &EnumModel) -> Vec<String> {
    let mut scope = Scope::reserving([]);
    let variants = enumeration.variants.iter();
    Vec::from_iter(variants.map(|variant| scope.claim(type_name(&variant.name))))
}

pub(super) fn define(file: &mut CSharpFile<'_>, enumeration: &EnumModel) {
    let name = file.defined(&enumeration.name);
    let variants = &enumeration.variants;
    let is_wide = variants.iter().any(|it| i32::try_from(it.number).is_err());
    let base = if is_wide { " : long" } else { "" };
    let code = &mut file.code;
    let origin = format!("The enum {}.", quoted(&enumeration.name.name));
    doc(code, enumeration.doc.as_deref(), &origin);
    block(code, format!("public enum {name}{base}"));
    for (variant, identifier) in variants.iter().zip(variant_names(enumeration)) {
        let origin = format!("The variant {}.", quoted(&variant.name));
        doc(code, variant.doc.as_deref(), &origin);
        code.line(format!("{identifier} = {},", variant.number));
    }
    code.close("}");
    define_info(file, enumeration);
}

fn define_info(file: &mut CSharpFile<'_>, enumeration: &EnumModel) {
    let class = &file.names.of(&enumeration.name).companion.identifier;
    file.hiding = INFO_MEMBERS.map(str::to_owned).into();
    let name = file.defined(&enumeration.name);
    let variants = variant_names(enumeration);
    let variants = Vec::from_iter(variants.iter().map(|it| format!("{name}.{it}")));
    let about = format!("The variants of {}.", quoted(&enumeration.name.name));
    summary(&mut file.code, &about);
    block(&mut file.code, format!("public static class {class}"));
    define_all(file, &name, &variants);
    define_name(file, enumeration, &variants);
    define_parse(file, enumeration, &variants);
    file.code.close("}");
}

fn define_all(file: &mut CSharpFile<'_>, name: &str, variants: &[String]) {
    let list = list_of(file, name);
    let code = &mut file.code;
    summary(code, "Every variant, in the declared order.");
    let head = format!("public static {list} All {{ get; }} = new(new {name}[]");
    block(code, head);
    for variant in variants {
        code.line(format!("{variant},"));
    }
    code.close("});");
}

fn define_name(file: &mut CSharpFile<'_>, enumeration: &EnumModel, variants: &[String]) {
    let name = file.defined(&enumeration.name);
    let exception = file.platform("ArgumentOutOfRangeException");
    let code = &mut file.code;
    summary(code, "The variant's name in the sheets.");
    let head = format!("public static string Name(this {name} value) => value switch");
    block(code, head);
    for (variant, spelt) in enumeration.variants.iter().zip(variants) {
        code.line(format!("{spelt} => {},", string(&variant.name)));
    }
    code.line(format!("_ => throw new {exception}(nameof(value)),"));
    code.close("};");
}

fn define_parse(file: &mut CSharpFile<'_>, enumeration: &EnumModel, variants: &[String]) {
    let name = file.defined(&enumeration.name);
    let code = &mut file.code;
    summary(code, "The variant that has a name or an alias, or null.");
    let head = format!("public static {name}? Parse(string text) => text switch");
    block(code, head);
    for spelling in &enumeration.spellings {
        let variant = &variants[spelling.position];
        code.line(format!("{} => {variant},", string(&spelling.text)));
    }
    code.line("_ => null,");
    code.close("};");
}
