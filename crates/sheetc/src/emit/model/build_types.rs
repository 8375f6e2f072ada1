//! Turns the schema's types into the model's, and keeps a list of the named ones that it meets.

use std::{collections::HashMap, sync::Arc};

use super::definitions::DefinitionModel;
use super::types::{
    CaseModel, ChoiceModel, EnumModel, FieldModel, GroupType, ModelName, RowType, RowUnionModel,
    ScalarType, StructModel, TypeModel, UnionModel, UnionVariantModel, VariantModel,
    VariantSpelling,
};
use crate::schema::{
    Choice, Enum, Field, FieldId, Item, ListKind, Record, Reference, Schema, Type,
};

pub(super) struct TypeModelBuilder<'a> {
    schema: &'a Schema,
    /// The named types so far. Each is built once, however many columns use it.
    known: HashMap<&'a Item, TypeModel>,
    definitions: Vec<DefinitionModel>,
}

impl<'a> TypeModelBuilder<'a> {
    pub(super) fn new(schema: &'a Schema) -> Self {
        Self {
            schema,
            known: HashMap::new(),
            definitions: Vec::new(),
        }
    }

    /// Every named type that was built, as itself or as a part of another.
    pub(super) fn into_definitions(self) -> Vec<DefinitionModel> {
        self.definitions
    }

    pub(super) fn field(&mut self, id: FieldId, field: &'a Field) -> FieldModel {
        FieldModel {
            id,
            name: field.name.clone(),
            code_name: code_name(field),
            doc: field.doc.clone(),
            ty: self.ty(&field.ty),
        }
    }

    pub(super) fn ty(&mut self, ty: &'a Type) -> TypeModel {
        let Some(item) = ty.item() else {
            return self.build(ty);
        };
        if let Some(known) = self.known.get(item) {
            return known.clone();
        }
        let built = self.build(ty);
        self.known.insert(item, built.clone());
        self.definitions.extend(definition(&built));
        built
    }

    fn build(&mut self, ty: &'a Type) -> TypeModel {
        match ty {
            Type::Unknown => TypeModel::Unknown,
            Type::Bool => TypeModel::Scalar(ScalarType::Bool),
            Type::Int(int) => TypeModel::Scalar(ScalarType::Int(*int)),
            Type::F32 => TypeModel::Scalar(ScalarType::F32),
            Type::F64 => TypeModel::Scalar(ScalarType::F64),
            Type::Decimal => TypeModel::Scalar(ScalarType::Decimal),
            Type::Date => TypeModel::Scalar(ScalarType::Date),
            Type::DateTime => TypeModel::Scalar(ScalarType::DateTime),
            Type::Duration => TypeModel::Scalar(ScalarType::Duration),
            Type::Text | Type::Id => TypeModel::Text,
            Type::Enum(declared) => enumeration(declared),
            Type::Option(inner) => TypeModel::Option(self.boxed(inner)),
            Type::List(kind, element) => self.list(*kind, element),
            Type::Record(record) => self.structure(record),
            Type::Choice(union) if union.is_union() => self.union(union),
            Type::Choice(choice) => self.choice(choice),
            Type::Ref(reference) => self.reference(reference),
        }
    }

    fn boxed(&mut self, ty: &'a Type) -> Box<TypeModel> {
        Box::new(self.ty(ty))
    }

    fn list(&mut self, kind: ListKind, element: &'a Type) -> TypeModel {
        match kind {
            ListKind::Vec => TypeModel::List(self.boxed(element)),
            ListKind::Flags => TypeModel::Flags(self.boxed(element)),
            ListKind::Array(length) => TypeModel::Array {
                element: self.boxed(element),
                length,
            },
            ListKind::Map => match element.parts()[..] {
                [key, value] => TypeModel::Map {
                    key: self.boxed(key),
                    value: self.boxed(value),
                },
                _ => unreachable!("a map's element is a record of a key and a value"),
            },
        }
    }

    fn structure(&mut self, record: &'a Record) -> TypeModel {
        let Some(item) = &record.item else {
            unreachable!("a record with no name is built with its map, reference or union");
        };
        TypeModel::Struct(Arc::new(StructModel {
            name: model_name(item),
            doc: item.doc.clone(),
            fields: self.fields(&record.fields),
        }))
    }

    fn fields(&mut self, fields: &'a [Field]) -> Vec<FieldModel> {
        let numbered = fields.iter().enumerate();
        numbered
            .map(|(at, field)| self.field(FieldId(at), field))
            .collect()
    }

    fn union(&mut self, union: &'a Choice) -> TypeModel {
        let tags = &union.selector;
        let mut variants = Vec::new();
        for id in tags.ids() {
            let spellings = tags.spellings.iter().filter(|(_, meant)| **meant == id);
            variants.push(UnionVariantModel {
                name: tags.variant(id).name.clone(),
                spellings: spellings.map(|(text, _)| text.clone()).collect(),
                fields: self.fields(union.variant_fields(id)),
            });
        }
        TypeModel::Union(Arc::new(UnionModel {
            name: model_name(&union.item),
            doc: union.item.doc.clone(),
            variants,
        }))
    }

    fn choice(&mut self, choice: &'a Choice) -> TypeModel {
        let mut cases = Vec::new();
        for (variant, payload) in choice.selector.variants.iter().zip(&choice.arms) {
            cases.push(CaseModel {
                name: variant.name.clone(),
                payload: payload.as_ref().map(|payload| self.ty(payload)),
            });
        }
        TypeModel::Choice(Arc::new(ChoiceModel {
            name: model_name(&choice.item),
            doc: choice.item.doc.clone(),
            selector: choice.selector.item.name.clone(),
            cases,
        }))
    }

    fn reference(&self, reference: &Reference) -> TypeModel {
        let first = &reference.destinations[0];
        if reference.many {
            let column = self.schema.table(first.table).column(first.columns[0]);
            return TypeModel::Group(GroupType {
                table: first.table,
                column: code_name(column),
            });
        }
        let Some(item) = &reference.either else {
            return TypeModel::Row(RowType::Table(first.table));
        };
        let destinations = reference.destinations.iter();
        TypeModel::Row(RowType::Union(Arc::new(RowUnionModel {
            name: model_name(item),
            doc: item.doc.clone(),
            tables: destinations.map(|destination| destination.table).collect(),
        })))
    }
}

pub(super) fn model_name(item: &Item) -> ModelName {
    ModelName {
        module: item.module.clone(),
        name: item.name.clone(),
    }
}

fn code_name(field: &Field) -> Arc<str> {
    match &field.rename {
        Some(rename) => rename.as_str().into(),
        None => field.name.clone(),
    }
}

fn enumeration(declared: &Enum) -> TypeModel {
    let variants = declared.variants.iter().map(|variant| VariantModel {
        name: variant.name.clone(),
        number: variant.number,
        doc: variant.doc.clone(),
    });
    let spellings = declared.spellings.iter().map(|(text, id)| VariantSpelling {
        text: text.clone(),
        position: id.0 as usize,
    });
    TypeModel::Enum(Arc::new(EnumModel {
        name: model_name(&declared.item),
        doc: declared.item.doc.clone(),
        variants: variants.collect(),
        is_numbered: declared.numbered,
        spellings: spellings.collect(),
    }))
}

fn definition(ty: &TypeModel) -> Option<DefinitionModel> {
    match ty {
        TypeModel::Enum(enumeration) => Some(DefinitionModel::Enum(enumeration.clone())),
        TypeModel::Struct(structure) => Some(DefinitionModel::Struct(structure.clone())),
        TypeModel::Union(union) => Some(DefinitionModel::Union(union.clone())),
        TypeModel::Choice(choice) => Some(DefinitionModel::Choice(choice.clone())),
        TypeModel::Row(RowType::Union(union)) => Some(DefinitionModel::RowUnion(union.clone())),
        _ => None,
    }
}
