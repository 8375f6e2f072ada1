//! The types of columns and fields, with the enums, structs and unions that they name.

use std::sync::Arc;

use crate::schema::{FieldId, Int, TableId};

/// The name of a table or a type, which no other has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ModelName {
    /// `None` at the project's root.
    pub(crate) module: Option<Arc<str>>,
    pub(crate) name: Arc<str>,
}

#[derive(Clone, Debug)]
pub(crate) enum TypeModel {
    /// Only an inferred schema can have it, and that is exported but never generated.
    Unknown,
    Scalar(ScalarType),
    Text,
    Enum(Arc<EnumModel>),
    Option(Box<TypeModel>),
    List(Box<TypeModel>),
    Array {
        element: Box<TypeModel>,
        length: u16,
    },
    /// A set of an enum's variants, in their declared order.
    Flags(Box<TypeModel>),
    Map {
        key: Box<TypeModel>,
        value: Box<TypeModel>,
    },
    Struct(Arc<StructModel>),
    Union(Arc<UnionModel>),
    Choice(Arc<ChoiceModel>),
    /// A reference to one row.
    Row(RowType),
    /// A reference to all the rows that share a value.
    Group(GroupType),
}

/// A built-in type whose values are single numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScalarType {
    Bool,
    Int(Int),
    F32,
    F64,
    Decimal,
    Date,
    DateTime,
    Duration,
}

/// Where the row of a reference may be.
#[derive(Clone, Debug)]
pub(crate) enum RowType {
    Table(TableId),
    Union(Arc<RowUnionModel>),
}

/// `Rows<Table::column>`. The table has a lookup of the kind `Group` on that column.
#[derive(Clone, Debug)]
pub(crate) struct GroupType {
    pub(crate) table: TableId,
    /// The column's [`FieldModel::code_name`].
    pub(crate) column: Arc<str>,
}

/// A column of a table, or a field of a struct or of a union's variant.
#[derive(Clone, Debug)]
pub(crate) struct FieldModel {
    pub(super) id: FieldId,
    /// Its name in the project file and in exports.
    pub(crate) name: Arc<str>,
    /// What a language makes an identifier of: its `rename`, or else its name.
    pub(crate) code_name: Arc<str>,
    pub(crate) doc: Option<String>,
    pub(crate) ty: TypeModel,
}

#[derive(Debug)]
pub(crate) struct EnumModel {
    pub(crate) name: ModelName,
    pub(crate) doc: Option<String>,
    pub(crate) variants: Vec<VariantModel>,
    /// Whether the schema declares the variants' numbers. If not, each is its position.
    pub(crate) is_numbered: bool,
    /// Every name and alias, in the order written.
    pub(crate) spellings: Vec<VariantSpelling>,
}

impl EnumModel {
    /// An enum whose variants have no aliases and no declared numbers.
    pub(crate) fn of_names(
        name: ModelName,
        doc: String,
        variant_names: impl Iterator<Item = String>,
    ) -> Self {
        let mut enumeration = Self {
            name,
            doc: Some(doc),
            variants: Vec::new(),
            is_numbered: false,
            spellings: Vec::new(),
        };
        for (number, name) in (0..).zip(variant_names) {
            enumeration.spellings.push(VariantSpelling {
                text: name.clone(),
                position: enumeration.variants.len(),
            });
            enumeration.variants.push(VariantModel {
                name,
                number,
                doc: None,
            });
        }
        enumeration
    }
}

#[derive(Debug)]
pub(crate) struct VariantModel {
    pub(crate) name: String,
    pub(crate) number: i64,
    pub(crate) doc: Option<String>,
}

/// A text that names a variant.
#[derive(Debug)]
pub(crate) struct VariantSpelling {
    pub(crate) text: String,
    /// The variant's position in its enum.
    pub(crate) position: usize,
}

#[derive(Debug)]
pub(crate) struct StructModel {
    pub(crate) name: ModelName,
    pub(crate) doc: Option<String>,
    pub(crate) fields: Vec<FieldModel>,
}

/// One of several variants, each with fields of its own.
#[derive(Debug)]
pub(crate) struct UnionModel {
    pub(crate) name: ModelName,
    pub(crate) doc: Option<String>,
    pub(crate) variants: Vec<UnionVariantModel>,
}

#[derive(Debug)]
pub(crate) struct UnionVariantModel {
    pub(crate) name: String,
    /// Its name and its aliases, in the order written.
    pub(crate) spellings: Vec<String>,
    pub(crate) fields: Vec<FieldModel>,
}

/// The type of a `by` column: one of several cases, each of which may carry a value.
#[derive(Debug)]
pub(crate) struct ChoiceModel {
    pub(crate) name: ModelName,
    pub(crate) doc: Option<String>,
    /// The name of the enum that picks the case. The output need not have that enum.
    pub(crate) selector: Arc<str>,
    pub(crate) cases: Vec<CaseModel>,
}

#[derive(Debug)]
pub(crate) struct CaseModel {
    pub(crate) name: String,
    pub(crate) payload: Option<TypeModel>,
}

/// The type of a `Ref<A, B>`: a row of any of its tables.
#[derive(Debug)]
pub(crate) struct RowUnionModel {
    pub(crate) name: ModelName,
    pub(crate) doc: Option<String>,
    pub(crate) tables: Vec<TableId>,
}

impl RowType {
    pub(crate) fn tables(&self) -> &[TableId] {
        match self {
            Self::Table(table) => std::slice::from_ref(table),
            Self::Union(union) => &union.tables,
        }
    }
}

impl TypeModel {
    /// The types that one value of this type is made of. A reference is made of none.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Option(part)
            | Self::List(part)
            | Self::Flags(part)
            | Self::Array { element: part, .. } => vec![part],
            Self::Map { key, value } => vec![key, value],
            Self::Struct(structure) => structure.fields.iter().map(|field| &field.ty).collect(),
            Self::Union(union) => {
                let fields = union.variants.iter().flat_map(|variant| &variant.fields);
                fields.map(|field| &field.ty).collect()
            }
            Self::Choice(choice) => choice.cases.iter().flat_map(|case| &case.payload).collect(),
            Self::Unknown
            | Self::Scalar(_)
            | Self::Text
            | Self::Enum(_)
            | Self::Row(_)
            | Self::Group(_) => Vec::new(),
        }
    }

    /// Whether `test` holds for this type or for any that it is made of, however deeply.
    pub(crate) fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.contains(test))
    }

    /// The tables that this type refers to, not counting those that its parts refer to.
    pub(crate) fn referred_tables(&self) -> &[TableId] {
        match self {
            Self::Row(row) => row.tables(),
            Self::Group(group) => std::slice::from_ref(&group.table),
            _ => &[],
        }
    }

    /// The type inside an `Option`, or this one.
    pub(crate) fn required(&self) -> &Self {
        match self {
            Self::Option(inner) => inner,
            _ => self,
        }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::Text)
    }
}
