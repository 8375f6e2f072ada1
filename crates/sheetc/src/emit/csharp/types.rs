//! The C# type of a column or a field.

use super::file::CSharpFile;
use crate::emit::model::{Int, RowType, ScalarType, TypeModel};

pub(super) fn type_of(file: &CSharpFile<'_>, ty: &TypeModel) -> String {
    match ty {
        TypeModel::Unknown => unreachable!("an inferred schema is never generated"),
        TypeModel::Scalar(scalar) => scalar_type(file, *scalar),
        TypeModel::Text => "string".to_owned(),
        TypeModel::Option(inner) => type_of(file, inner) + "?",
        TypeModel::List(element) | TypeModel::Flags(element) | TypeModel::Array { element, .. } => {
            let element = type_of(file, element);
            list_of(file, &element)
        }
        TypeModel::Map { key, value } => {
            let key = type_of(file, key);
            let value = type_of(file, value);
            file.generic("ReadOnlyMap", &[&key, &value])
        }
        TypeModel::Enum(enumeration) => file.defined(&enumeration.name),
        TypeModel::Struct(structure) => file.defined(&structure.name),
        TypeModel::Union(union) => file.defined(&union.name),
        TypeModel::Choice(choice) => file.defined(&choice.name),
        TypeModel::Row(RowType::Union(union)) => file.defined(&union.name),
        TypeModel::Row(RowType::Table(table)) => file.row_type(*table),
        TypeModel::Group(group) => {
            let row = file.row_type(group.table);
            list_of(file, &row)
        }
    }
}

pub(super) fn list_of(file: &CSharpFile<'_>, element: &str) -> String {
    file.generic("ReadOnlyList", &[element])
}

/// Whether the type is a class, and `null` is not one of its values.
pub(super) fn is_class(ty: &TypeModel) -> bool {
    matches!(
        ty,
        TypeModel::Text
            | TypeModel::Struct(_)
            | TypeModel::Union(_)
            | TypeModel::Choice(_)
            | TypeModel::Row(_)
    )
}

/// An integer's keyword, with a capital where each of its words starts.
pub(super) fn int_words(int: Int) -> &'static str {
    match (int.signed, int.bits) {
        (true, 8) => "SByte",
        (false, 8) => "Byte",
        (true, 16) => "Short",
        (false, 16) => "UShort",
        (true, 32) => "Int",
        (false, 32) => "UInt",
        (true, _) => "Long",
        (false, _) => "ULong",
    }
}

fn scalar_type(file: &CSharpFile<'_>, scalar: ScalarType) -> String {
    match scalar {
        ScalarType::Bool => "bool".to_owned(),
        ScalarType::Int(int) => int_words(int).to_lowercase(),
        ScalarType::F32 => "float".to_owned(),
        ScalarType::F64 => "double".to_owned(),
        ScalarType::Decimal => "decimal".to_owned(),
        ScalarType::Date | ScalarType::DateTime => file.platform("DateTime"),
        ScalarType::Duration => file.platform("TimeSpan"),
    }
}
