//! The expression that reads a column of some type, made of the loader's methods.

use super::names::Names;
use super::types::{int_words, is_class};
use crate::emit::model::{GroupType, Model, ModelName, RowType, ScalarType, TableId, TypeModel};

/// Spells the loader's members as one file reaches them.
pub(super) struct ColumnReaders<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) names: &'a Names,
    /// What goes before a member. In the loader itself, nothing does.
    pub(super) receiver: &'static str,
}

impl ColumnReaders<'_> {
    /// Something that takes a count, and gives so many values.
    pub(super) fn of(&self, ty: &TypeModel) -> String {
        let member = match ty {
            TypeModel::Unknown => unreachable!("an inferred schema is never generated"),
            TypeModel::Scalar(scalar) => format!("{}s", scalar_words(*scalar)),
            TypeModel::Text => "Strings".to_owned(),
            TypeModel::Option(inner) if is_class(inner) => format!("Optionals({})", self.of(inner)),
            TypeModel::Option(inner) => format!("Nullables({})", self.of(inner)),
            TypeModel::List(element) => format!("Lists({})", self.of(element)),
            TypeModel::Flags(element) => format!("Flags({})", self.of(element)),
            TypeModel::Array { element, length } => {
                format!("Arrays({}, {length})", self.of(element))
            }
            TypeModel::Map { key, value } => format!("Maps({}, {})", self.of(key), self.of(value)),
            TypeModel::Enum(enumeration) => self.method(&enumeration.name),
            TypeModel::Struct(structure) => self.method(&structure.name),
            TypeModel::Union(union) => self.method(&union.name),
            TypeModel::Choice(choice) => self.method(&choice.name),
            TypeModel::Row(RowType::Table(table)) => format!("References({})", self.rows(*table)),
            TypeModel::Row(RowType::Union(union)) => {
                format!("References({})", self.rows_of(&union.name))
            }
            TypeModel::Group(group) => self.group(group),
        };
        format!("{}{member}", self.receiver)
    }

    /// The name of the method that reads an enum, a struct or a union.
    pub(super) fn method(&self, name: &ModelName) -> String {
        format!("Read{}", self.names.of(name).unique)
    }

    /// The array of a table's rows.
    pub(super) fn rows(&self, table: TableId) -> String {
        self.rows_of(&self.model.table(table).name)
    }

    /// The array of the rows of a table, or of all the tables of a `Ref<A, B>`.
    pub(super) fn rows_of(&self, name: &ModelName) -> String {
        format!("{}RowsOf{}", self.receiver, self.names.of(name).unique)
    }

    fn group(&self, group: &GroupType) -> String {
        let field = self.model.grouping_field(group);
        let property = self.names.of_rows(group.table).column(field);
        format!("Groups({}, row => row.{property})", self.rows(group.table))
    }
}

fn scalar_words(scalar: ScalarType) -> &'static str {
    match scalar {
        ScalarType::Bool => "Bool",
        ScalarType::Int(int) => int_words(int),
        ScalarType::F32 => "Float",
        ScalarType::F64 => "Double",
        ScalarType::Decimal => "Decimal",
        ScalarType::Date => "Date",
        ScalarType::DateTime => "DateTime",
        ScalarType::Duration => "Duration",
    }
}
