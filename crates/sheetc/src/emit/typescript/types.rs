//! The TypeScript type of a column or a field.

use super::file::{TypeScriptFile, Use};
use crate::emit::model::{RowType, ScalarType, TypeModel};

/// A longer array is typed as a list, since a tuple names each element.
const LONGEST_TUPLE: u16 = 16;

pub(super) fn type_of(file: &mut TypeScriptFile<'_>, ty: &TypeModel) -> String {
    match ty {
        TypeModel::Unknown => "unknown".to_owned(),
        TypeModel::Scalar(scalar) => scalar_type(file, *scalar),
        TypeModel::Text => "string".to_owned(),
        TypeModel::Option(inner) => format!("{} | undefined", type_of(file, inner)),
        TypeModel::Array { element, length } if *length <= LONGEST_TUPLE => {
            let elements = vec![type_of(file, element); usize::from(*length)];
            format!("readonly [{}]", elements.join(", "))
        }
        TypeModel::List(element) | TypeModel::Flags(element) | TypeModel::Array { element, .. } => {
            list_of(&type_of(file, element))
        }
        TypeModel::Map { key, value } => {
            let map = file.global("ReadonlyMap");
            format!("{map}<{}, {}>", type_of(file, key), type_of(file, value))
        }
        TypeModel::Enum(enumeration) => file.defined(&enumeration.name, Use::Type),
        TypeModel::Struct(structure) => file.defined(&structure.name, Use::Type),
        TypeModel::Union(union) => file.defined(&union.name, Use::Type),
        TypeModel::Choice(choice) => file.defined(&choice.name, Use::Type),
        TypeModel::Row(RowType::Union(union)) => file.defined(&union.name, Use::Type),
        TypeModel::Row(RowType::Table(table)) => file.row_type(*table),
        TypeModel::Group(group) => list_of(&file.row_type(group.table)),
    }
}

/// Only a type that has a space in it can have an operator that binds less tightly than `[]`.
pub(super) fn list_of(element: &str) -> String {
    if element.contains(' ') {
        format!("readonly ({element})[]")
    } else {
        format!("readonly {element}[]")
    }
}

fn scalar_type(file: &mut TypeScriptFile<'_>, scalar: ScalarType) -> String {
    match scalar {
        ScalarType::Bool => "boolean".to_owned(),
        ScalarType::Int(int) if int.bits == 64 => "bigint".to_owned(),
        ScalarType::Int(_) | ScalarType::F32 | ScalarType::F64 => "number".to_owned(),
        ScalarType::Decimal => file.builtin("Decimal", Use::Type),
        ScalarType::Date => file.builtin("IsoDate", Use::Type),
        ScalarType::DateTime => file.builtin("IsoDateTime", Use::Type),
        ScalarType::Duration => file.builtin("Milliseconds", Use::Type),
    }
}
