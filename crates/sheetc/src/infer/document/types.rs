//! Inferred types in the syntax of the project file.

use crate::infer::hypothesis::{
    InferredColumn, InferredScalar, InferredSchema, InferredShape, InferredType,
};
use crate::infer::names::column_name;
use crate::schema::document::TypeSyntax;

/// The type of one of a column's cells, when it is filled.
pub(super) fn cell_type(column: &InferredColumn, schema: &InferredSchema) -> TypeSyntax {
    let value = value_type(&column.ty, schema);
    match column.shape {
        InferredShape::Single => value,
        InferredShape::List { .. } => TypeSyntax::vec(value),
        InferredShape::Flags { .. } => TypeSyntax::generic("Flags", vec![value]),
        InferredShape::Map { amount, .. } => TypeSyntax::map(value, scalar_type(amount)),
    }
}

/// The type of a column's cells, the vacant ones included.
pub(super) fn type_of_any_cell(column: &InferredColumn, schema: &InferredSchema) -> TypeSyntax {
    let ty = cell_type(column, schema);
    if column.is_optional {
        TypeSyntax::option(ty)
    } else {
        ty
    }
}

fn value_type(ty: &InferredType, schema: &InferredSchema) -> TypeSyntax {
    match ty {
        InferredType::Scalar(scalar) => scalar_type(*scalar),
        InferredType::Ref(tables) => {
            let names = tables.iter().map(|at| schema.tables[at.0].name.as_str());
            TypeSyntax::reference(names.map(TypeSyntax::named).collect())
        }
        InferredType::RefToColumn(place) => {
            let table = &schema.tables[place.table.0];
            let column = column_name(&table.column(place.column).header);
            TypeSyntax::reference(vec![TypeSyntax::column(&table.name, &column)])
        }
        InferredType::Rows(place) => {
            let table = &schema.tables[place.table.0];
            let column = column_name(&table.column(place.column).header);
            TypeSyntax::rows(&table.name, &column)
        }
        InferredType::Enum(position) => TypeSyntax::named(&schema.enums[position.0].name),
    }
}

fn scalar_type(scalar: InferredScalar) -> TypeSyntax {
    TypeSyntax::named(match scalar {
        InferredScalar::Bool => "bool",
        InferredScalar::U32 => "u32",
        InferredScalar::I32 => "i32",
        InferredScalar::I64 => "i64",
        InferredScalar::F32 => "f32",
        InferredScalar::F64 => "f64",
        InferredScalar::Text => "String",
        InferredScalar::Date => "Date",
        InferredScalar::DateTime => "DateTime",
        InferredScalar::Duration => "Duration",
    })
}
