//! The names of the built-in types, and what to say of a name that is no type.

use super::findings::SchemaFindings;
use super::type_site::TypeSite;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::schema::{GenericType, TypeMistake};
use crate::schema::declared_names::{Declared, DeclaredNames};
use crate::schema::model::{Int, Type};
use crate::suggest::closest;

/// The built-in types that take no arguments.
static BUILT_IN_TYPES: [(&str, Type); 16] = [
    ("bool", Type::Bool),
    ("i8", signed(8)),
    ("i16", signed(16)),
    ("i32", signed(32)),
    ("i64", signed(64)),
    ("u8", unsigned(8)),
    ("u16", unsigned(16)),
    ("u32", unsigned(32)),
    ("u64", unsigned(64)),
    ("f32", Type::F32),
    ("f64", Type::F64),
    ("String", Type::Text),
    ("Decimal", Type::Decimal),
    ("Date", Type::Date),
    ("DateTime", Type::DateTime),
    ("Duration", Type::Duration),
];

const fn signed(bits: u8) -> Type {
    Type::Int(Int { signed: true, bits })
}

const fn unsigned(bits: u8) -> Type {
    Type::Int(Int {
        signed: false,
        bits,
    })
}

pub(super) fn built_in_type(path: &[String]) -> Option<Type> {
    let [written] = path else {
        return None;
    };
    let (_, ty) = BUILT_IN_TYPES.iter().find(|(name, _)| name == written)?;
    Some(ty.clone())
}

/// The built-in type that other languages and tools call so.
fn native_name(foreign: &str) -> Option<&'static str> {
    Some(match foreign.to_lowercase().as_str() {
        "int" | "int32" | "integer" => "i32",
        "uint" | "uint32" | "usize" => "u32",
        "long" | "int64" | "isize" => "i64",
        "float" => "f32",
        "double" | "number" => "f64",
        "str" | "&str" | "text" => "String",
        "boolean" => "bool",
        "list" | "array" => "Vec",
        "hashmap" | "btreemap" | "dict" => "Map",
        _ => return None,
    })
}

/// Reports a path with no arguments that is not an enum, a struct or a built-in type.
pub(super) fn report_not_a_type(
    path: &[String],
    names: &DeclaredNames,
    site: &TypeSite<'_>,
    findings: &mut SchemaFindings,
) {
    let module = &site.file.module;
    let written = path.join("::");
    if let Some(Declared::Table(_)) = names.find(module, path) {
        let fact = TypeMistake::TableAsType {
            path: written.clone(),
        };
        let suggestion = Some(format!("Ref<{written}>"));
        findings.push(about_name(fact, &written, site).suggesting(suggestion));
    } else if let Some(generic) = GenericType::named(&written) {
        findings.report(TypeMistake::WrongArguments { generic }, site.location());
    } else {
        let is_type = |declared: &Declared| !matches!(declared, Declared::Table(_));
        let built_in = BUILT_IN_TYPES.each_ref().map(|(name, _)| *name);
        let suggestion = native_name(&written)
            .map(str::to_owned)
            .or_else(|| names.suggest(module, path, is_type, &built_in));
        findings.push(no_such_type(&written, site).suggesting(suggestion));
    }
}

/// Reports a name that has arguments and takes none, or is unknown.
pub(super) fn report_not_a_generic(
    written: &str,
    site: &TypeSite<'_>,
    findings: &mut SchemaFindings,
) {
    let generics = GenericType::ALL.map(GenericType::name);
    let suggestion = native_name(written).or_else(|| closest(written, generics));
    findings.push(no_such_type(written, site).suggesting(suggestion));
}

fn no_such_type(written: &str, site: &TypeSite<'_>) -> Finding {
    let path = written.to_owned();
    about_name(TypeMistake::NoSuchType { path }, written, site)
}

/// A finding that points at one name inside a type.
fn about_name(fact: TypeMistake, name: &str, site: &TypeSite<'_>) -> Finding {
    let at = site.file.source.locate_part(site.span, name);
    Finding::new(fact, at).with_value(name)
}
