//! Hashes names and types so that no two descriptions run together, on any platform.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use crate::emit::model::{
    ChoiceModel, EnumModel, FieldModel, Model, ModelName, RowType, RowUnionModel, ScalarType,
    StructModel, TableId, TypeModel, UnionModel,
};

/// A description that is being written. Every text and list in it starts with its length.
pub(super) struct Fingerprint<'a> {
    model: &'a Model<'a>,
    bytes: Vec<u8>,
    /// A named type is spelt out where it is first met, and only named after that.
    described: HashSet<ModelName>,
}

impl<'a> Fingerprint<'a> {
    pub(super) fn new(model: &'a Model<'a>) -> Self {
        Self {
            model,
            bytes: Vec::new(),
            described: HashSet::new(),
        }
    }

    pub(super) fn finish(self) -> u64 {
        xxh3_64(&self.bytes)
    }

    pub(super) fn number(&mut self, number: u64) {
        self.bytes.extend(number.to_le_bytes());
    }

    fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub(super) fn text(&mut self, text: &str) {
        self.count(text.len());
        self.bytes.extend(text.as_bytes());
    }

    pub(super) fn texts<'t>(&mut self, texts: impl ExactSizeIterator<Item = &'t str>) {
        self.count(texts.len());
        for text in texts {
            self.text(text);
        }
    }

    /// Adds the hashes of things whose order means nothing.
    pub(super) fn unordered(&mut self, hashes: impl Iterator<Item = u64>) {
        let mut hashes = Vec::from_iter(hashes);
        hashes.sort_unstable();
        self.count(hashes.len());
        for hash in hashes {
            self.number(hash);
        }
    }

    /// Adds tables with their members, whose order decides the ordinal of a row.
    pub(super) fn tables(&mut self, tables: &[TableId]) {
        let model = self.model;
        self.count(tables.len());
        for table in tables.iter().map(|id| model.table(*id)) {
            self.text(&table.path);
            self.texts(table.members.iter().map(|id| &*model.table(*id).path));
        }
    }

    pub(super) fn fields(&mut self, fields: &[FieldModel]) {
        self.count(fields.len());
        for field in fields {
            self.field(field);
        }
    }

    pub(super) fn field(&mut self, field: &FieldModel) {
        self.text(&field.name);
        self.text(&field.code_name);
        self.ty(&field.ty);
    }

    fn ty(&mut self, ty: &TypeModel) {
        match ty {
            TypeModel::Unknown => self.text("unknown"),
            TypeModel::Scalar(scalar) => self.scalar(*scalar),
            TypeModel::Text => self.text("text"),
            TypeModel::Option(inner) => self.wrapper("option", inner),
            TypeModel::List(element) => self.wrapper("list", element),
            TypeModel::Flags(element) => self.wrapper("flags", element),
            TypeModel::Array { element, length } => {
                self.wrapper("array", element);
                self.number((*length).into());
            }
            TypeModel::Map { key, value } => {
                self.wrapper("map", key);
                self.ty(value);
            }
            TypeModel::Enum(enumeration) => self.enumeration(enumeration),
            TypeModel::Struct(structure) => self.structure(structure),
            TypeModel::Union(union) => self.union(union),
            TypeModel::Choice(choice) => self.choice(choice),
            TypeModel::Row(RowType::Union(union)) => self.row_union(union),
            TypeModel::Row(RowType::Table(table)) => {
                self.text("row");
                self.tables(&[*table]);
            }
            TypeModel::Group(group) => {
                self.text("group");
                self.tables(&[group.table]);
                self.text(&group.column);
            }
        }
    }

    fn scalar(&mut self, scalar: ScalarType) {
        self.text(match scalar {
            ScalarType::Bool => "bool",
            ScalarType::Int(int) if int.signed => "signed",
            ScalarType::Int(_) => "unsigned",
            ScalarType::F32 => "f32",
            ScalarType::F64 => "f64",
            ScalarType::Decimal => "decimal",
            ScalarType::Date => "date",
            ScalarType::DateTime => "datetime",
            ScalarType::Duration => "duration",
        });
        if let ScalarType::Int(int) = scalar {
            self.number(int.bits.into());
        }
    }

    fn wrapper(&mut self, kind: &str, inner: &TypeModel) {
        self.text(kind);
        self.ty(inner);
    }

    /// Adds a type's name, and returns whether its content has yet to be described.
    fn introduce(&mut self, kind: &str, name: &ModelName) -> bool {
        self.text(kind);
        self.text(name.module.as_deref().unwrap_or_default());
        self.text(&name.name);
        self.described.insert(name.clone())
    }

    pub(super) fn enumeration(&mut self, enumeration: &EnumModel) {
        if !self.introduce("enum", &enumeration.name) {
            return;
        }
        self.count(enumeration.variants.len());
        for variant in &enumeration.variants {
            self.text(&variant.name);
            self.number(variant.number.cast_unsigned());
        }
    }

    pub(super) fn structure(&mut self, structure: &StructModel) {
        if self.introduce("struct", &structure.name) {
            self.fields(&structure.fields);
        }
    }

    pub(super) fn union(&mut self, union: &UnionModel) {
        if !self.introduce("union", &union.name) {
            return;
        }
        self.count(union.variants.len());
        for variant in &union.variants {
            self.text(&variant.name);
            self.fields(&variant.fields);
        }
    }

    pub(super) fn choice(&mut self, choice: &ChoiceModel) {
        if !self.introduce("choice", &choice.name) {
            return;
        }
        self.count(choice.cases.len());
        for case in &choice.cases {
            self.text(&case.name);
            match &case.payload {
                Some(payload) => self.ty(payload),
                None => self.text("nothing"),
            }
        }
    }

    pub(super) fn row_union(&mut self, union: &RowUnionModel) {
        if self.introduce("row union", &union.name) {
            self.tables(&union.tables);
        }
    }
}
