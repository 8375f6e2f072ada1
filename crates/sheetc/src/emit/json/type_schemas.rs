//! The JSON Schema of each type, as `writer` writes its values.
//!
//! An export writes a reference as its key. Only the declared types have the types of those keys,
//! so they are read here in place of the model's.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::keywords::{
    Members, any_of, closed_object, described, link_to_definition, null, one_of_texts, or_null,
    tuple,
};
use super::scalar_schemas;
use super::style::{JsonStyle, KEY_MEMBER, TABLE_MEMBER};
use crate::emit::model::Model;
use crate::schema::{Choice, Enum, Field, Item, ListKind, Record, Reference, Type};

/// Makes schemas, and keeps a definition of each named type that they use.
pub(super) struct TypeSchemas<'m> {
    model: &'m Model<'m>,
    style: JsonStyle,
    names: HashMap<&'m Item, String>,
    definitions: BTreeMap<String, Value>,
}

impl<'m> TypeSchemas<'m> {
    pub(super) fn new(model: &'m Model<'m>, style: JsonStyle) -> Self {
        Self {
            model,
            style,
            names: HashMap::new(),
            definitions: BTreeMap::new(),
        }
    }

    /// What belongs under `$defs`, in the order of the names.
    pub(super) fn into_definitions(self) -> Members {
        self.definitions.into_iter().collect()
    }

    /// The schema of a column, a field or an element.
    pub(super) fn value(&mut self, ty: &'m Type) -> Value {
        let schema = self.present_value(ty);
        if self.model.is_inferred() || matches!(ty, Type::Option(_)) {
            return or_null(schema);
        }
        schema
    }

    /// The schema of the values that are not `null`.
    fn present_value(&mut self, ty: &'m Type) -> Value {
        let item = match ty.item() {
            Some(item) if !matches!(ty, Type::Ref(_)) => item,
            _ => return self.build(ty),
        };
        if !self.names.contains_key(item) {
            let schema = described(self.build(ty), item.doc.as_deref());
            self.define(item, schema);
        }
        link_to_definition(&self.names[item])
    }

    fn define(&mut self, item: &'m Item, schema: Value) {
        let mut name = match &item.module {
            Some(module) => format!("{module}.{}", item.name),
            None => item.name.to_string(),
        };
        // Names that clash stop code from being generated, and need not stop an export.
        while self.definitions.contains_key(&name) {
            name.push('_');
        }
        self.names.insert(item, name.clone());
        self.definitions.insert(name, schema);
    }

    fn build(&mut self, ty: &'m Type) -> Value {
        let is_lossless = self.style == JsonStyle::Lossless;
        match ty {
            Type::Unknown => json!({}),
            Type::Bool => json!({ "type": "boolean" }),
            Type::Int(int) if is_lossless && int.is_64_bit() => {
                scalar_schemas::integer_as_string(*int)
            }
            Type::Int(int) => scalar_schemas::integer(*int),
            Type::Decimal if is_lossless => scalar_schemas::decimal_as_string(),
            Type::F32 | Type::F64 | Type::Decimal => json!({ "type": "number" }),
            Type::Duration => json!({ "type": "number", "minimum": 0 }),
            Type::Date => scalar_schemas::date(),
            Type::DateTime => scalar_schemas::date_time(),
            Type::Text | Type::Id => json!({ "type": "string" }),
            Type::Enum(declared) => enumeration(declared),
            Type::Option(inner) => self.present_value(inner),
            Type::List(kind, element) => self.list(*kind, element),
            Type::Record(record) if record.item.is_some() => self.fields(&record.fields),
            Type::Record(key) => self.composite_key(key),
            Type::Choice(union) if union.is_union() => self.union(union),
            Type::Choice(choice) => self.choice(choice),
            Type::Ref(reference) if is_lossless && reference.either.is_some() => {
                self.tagged_reference(reference)
            }
            Type::Ref(reference) => self.present_value(&reference.key),
        }
    }

    fn list(&mut self, kind: ListKind, element: &'m Type) -> Value {
        match kind {
            ListKind::Vec => json!({ "type": "array", "items": self.value(element) }),
            ListKind::Flags => json!({
                "type": "array",
                "items": self.value(element),
                "uniqueItems": !self.model.is_inferred(),
            }),
            ListKind::Array(length) => json!({
                "type": "array",
                "items": self.value(element),
                "minItems": length,
                "maxItems": length,
            }),
            ListKind::Map => self.map(element),
        }
    }

    fn map(&mut self, entry: &'m Type) -> Value {
        let [key, value] = entry.parts()[..] else {
            unreachable!("a map's element is a record of a key and a value");
        };
        let mut schema = json!({ "type": "object", "additionalProperties": self.value(value) });
        if let Some(names) = self.map_key(key) {
            schema["propertyNames"] = names;
        }
        schema
    }

    /// A map's key is a string in every style. This is `None` if it may be any.
    fn map_key(&mut self, key: &'m Type) -> Option<Value> {
        if self.model.is_inferred() {
            return None;
        }
        match key {
            Type::Bool => Some(one_of_texts(&["false", "true"])),
            Type::Int(int) => Some(scalar_schemas::integer_as_string(*int)),
            Type::Decimal => Some(scalar_schemas::decimal_as_string()),
            Type::Date | Type::DateTime | Type::Enum(_) => Some(self.present_value(key)),
            Type::Ref(reference) => self.map_key(&reference.key),
            _ => None,
        }
    }

    fn fields(&mut self, fields: &'m [Field]) -> Value {
        let mut members = Members::new();
        for field in fields {
            let schema = described(self.value(&field.ty), field.doc.as_deref());
            members.insert(field.name.to_string(), schema);
        }
        closed_object(members)
    }

    fn composite_key(&mut self, key: &'m Record) -> Value {
        let parts: Vec<Value> = key.fields.iter().map(|it| self.value(&it.ty)).collect();
        tuple(&parts)
    }

    fn union(&mut self, union: &'m Choice) -> Value {
        let mut variants = Vec::new();
        for id in union.selector.ids() {
            let payload = match union.variant_fields(id) {
                [] => null(),
                fields => self.fields(fields),
            };
            variants.push(object_of_one(&union.selector.variant(id).name, payload));
        }
        any_of(&variants)
    }

    fn choice(&mut self, choice: &'m Choice) -> Value {
        let mut cases = Vec::new();
        for (variant, arm) in choice.selector.variants.iter().zip(&choice.arms) {
            let payload = arm.as_ref().map_or_else(null, |ty| self.value(ty));
            cases.push(object_of_one(&variant.name, payload));
        }
        any_of(&cases)
    }

    fn tagged_reference(&mut self, reference: &'m Reference) -> Value {
        let mut table = one_of_texts(&self.concrete_tables(reference));
        if self.model.is_inferred() {
            table = or_null(table);
        }
        closed_object(Members::from_iter([
            (TABLE_MEMBER.to_owned(), table),
            (KEY_MEMBER.to_owned(), self.value(&reference.key)),
        ]))
    }

    /// The tables in which an export may have the row of a reference.
    fn concrete_tables(&self, reference: &Reference) -> Vec<&'m str> {
        let model = self.model;
        let destinations = reference.destinations.iter();
        let members = destinations.flat_map(|it| &model.table(it.table).members);
        let mut paths: Vec<&str> = members.map(|id| &*model.table(*id).path).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }
}

/// A plain list of names, unless a variant has a doc to carry.
fn enumeration(declared: &Enum) -> Value {
    let variants = &declared.variants;
    if variants.iter().all(|variant| variant.doc.is_none()) {
        let names: Vec<&str> = variants.iter().map(|it| it.name.as_str()).collect();
        return one_of_texts(&names);
    }
    let constants: Vec<Value> = variants
        .iter()
        .map(|variant| described(json!({ "const": variant.name }), variant.doc.as_deref()))
        .collect();
    any_of(&constants)
}

fn object_of_one(name: &str, payload: Value) -> Value {
    closed_object(Members::from_iter([(name.to_owned(), payload)]))
}
