//! The writer copies whole arrays. Its twin here follows `docs/pack-format.md` a value at a time.

use super::columns::pack_tables;
use super::{schema_hash, shared_hash, write_pack};
use crate::builtin::pack_header::{HEADER_LENGTH, Header};
use crate::emit::model::{
    Datum, FieldModel, FieldValues, Model, ModelValue, Referent, ScalarType, TypeModel,
};
use crate::emit::samples::{each_model, with_models};

struct PlainWriter<'a> {
    model: &'a Model<'a>,
    bytes: Vec<u8>,
}

impl PlainWriter<'_> {
    fn word(&mut self, word: usize) {
        self.bytes.extend((word as u32).to_le_bytes());
    }

    fn ends(&mut self, lengths: impl Iterator<Item = usize>) {
        let mut end = 0;
        for length in lengths {
            end += length;
            self.word(end);
        }
    }

    fn column(&mut self, ty: &TypeModel, values: &[ModelValue<'_>]) {
        match ty {
            TypeModel::Text => {
                let texts = Vec::from_iter(values.iter().map(|value| text(*value)));
                self.ends(texts.iter().map(|text| text.len()));
                self.bytes.extend(texts.concat().bytes());
            }
            TypeModel::Option(element) | TypeModel::List(element) | TypeModel::Flags(element) => {
                self.ends(values.iter().map(|value| parts(*value).len()));
                self.column(element, &all_parts(values));
            }
            TypeModel::Array { element, .. } => self.column(element, &all_parts(values)),
            TypeModel::Map { key, value } => {
                self.ends(values.iter().map(|map| parts(*map).len() / 2));
                self.interleaved(&[key, value], &all_parts(values));
            }
            TypeModel::Struct(structure) => {
                self.interleaved(&types(&structure.fields), &all_parts(values));
            }
            TypeModel::Union(union) => {
                let variants = union.variants.iter().map(|it| types(&it.fields));
                self.tagged(variants.collect(), values);
            }
            TypeModel::Choice(choice) => {
                let cases = choice.cases.iter().map(|it| Vec::from_iter(&it.payload));
                self.tagged(cases.collect(), values);
            }
            _ => values.iter().for_each(|value| self.number(ty, *value)),
        }
    }

    /// Writes a column for each type, from values that go round the types.
    fn interleaved(&mut self, types: &[&TypeModel], values: &[ModelValue<'_>]) {
        for (at, ty) in types.iter().enumerate() {
            let own = values.iter().copied().skip(at).step_by(types.len());
            self.column(ty, &Vec::from_iter(own));
        }
    }

    fn tagged(&mut self, variants: Vec<Vec<&TypeModel>>, values: &[ModelValue<'_>]) {
        for value in values {
            self.word(position(*value));
        }
        for (at, types) in variants.iter().enumerate() {
            let own = values.iter().copied().filter(|it| position(*it) == at);
            self.interleaved(types, &all_parts(&Vec::from_iter(own)));
        }
    }

    fn number(&mut self, ty: &TypeModel, value: ModelValue<'_>) {
        match (ty, value.get()) {
            (TypeModel::Scalar(ScalarType::Int(int)), Datum::Int(number)) => {
                let width = usize::from(int.bits / 8);
                self.bytes.extend(&number.to_le_bytes()[..width]);
            }
            (_, Datum::Bool(truth)) => self.bytes.push(truth.into()),
            (_, Datum::F32(number)) => self.bytes.extend(number.to_le_bytes()),
            (_, Datum::F64(number)) => self.bytes.extend(number.to_le_bytes()),
            (_, Datum::Decimal(it)) => self.bytes.extend(it.millionths().to_le_bytes()),
            (_, Datum::Date(it)) => self.bytes.extend(it.unix_days().to_le_bytes()),
            (_, Datum::DateTime(it)) => self.bytes.extend(it.unix_millis().to_le_bytes()),
            (_, Datum::Duration { millis }) => self.bytes.extend(millis.to_le_bytes()),
            (_, Datum::Variant { position, .. }) => self.word(position),
            (_, Datum::Reference { key, referent }) => {
                self.word(self.ordinal(ty, key, referent.unwrap()));
            }
            (_, other) => panic!("{other:?} is no number"),
        }
    }

    fn ordinal(&self, ty: &TypeModel, key: ModelValue<'_>, referent: Referent) -> usize {
        let model = self.model;
        let tables = ty.referred_tables().iter();
        let mut rows = tables.flat_map(|id| model.rows(model.table(*id)));
        let found = match (ty, referent) {
            (TypeModel::Group(group), _) => {
                let mut fields = model.table(group.table).fields.iter();
                let field = fields.find(|it| it.code_name == group.column).unwrap();
                rows.position(|row| model.value(row, field).to_string() == key.to_string())
            }
            (_, Referent::Row(referred)) => rows.position(|row| row == referred),
            (_, Referent::Group(_)) => None,
        };
        found.unwrap()
    }
}

fn types(fields: &[FieldModel]) -> Vec<&TypeModel> {
    fields.iter().map(|field| &field.ty).collect()
}

fn text(value: ModelValue<'_>) -> &str {
    match value.get() {
        Datum::Text(text) => text,
        other => panic!("{other:?} is no text"),
    }
}

fn position(value: ModelValue<'_>) -> usize {
    match value.get() {
        Datum::Union { position, .. } | Datum::Choice { position, .. } => position,
        other => panic!("{other:?} has no tag"),
    }
}

fn field_values(fields: FieldValues<'_>) -> Vec<ModelValue<'_>> {
    fields.iter().map(|(_, value)| value).collect()
}

fn parts(value: ModelValue<'_>) -> Vec<ModelValue<'_>> {
    match value.get() {
        Datum::Present(inner) => vec![inner],
        Datum::List(elements) => elements.iter().collect(),
        Datum::Map(entries) => entries.iter().flat_map(<[_; 2]>::from).collect(),
        Datum::Struct(fields) => field_values(fields),
        Datum::Union { fields, .. } => fields.map(field_values).unwrap_or_default(),
        Datum::Choice { payload, .. } => Vec::from_iter(payload),
        _ => Vec::new(),
    }
}

fn all_parts<'a>(values: &[ModelValue<'a>]) -> Vec<ModelValue<'a>> {
    values.iter().copied().flat_map(parts).collect()
}

fn plain_body(model: &Model<'_>) -> Vec<u8> {
    let mut writer = PlainWriter {
        model,
        bytes: Vec::new(),
    };
    let tables = pack_tables(model);
    for table in &tables {
        writer.word(table.row_count as usize);
    }
    for table in tables {
        for field in &table.fields {
            let values = model.rows(table).map(|row| model.value(row, field));
            writer.column(&field.ty, &Vec::from_iter(values));
        }
    }
    writer.bytes
}

#[test]
fn every_type_has_the_bytes_that_the_format_describes() {
    each_model(|model| assert_eq!(write_pack(model)[HEADER_LENGTH..], plain_body(model)));
}

#[test]
fn the_header_has_the_hashes_that_a_crate_has() {
    each_model(|model| {
        let header = Header {
            schema_hash: schema_hash(model),
            shared_hash: shared_hash(model),
            table_count: pack_tables(model).len() as u32,
        };
        assert_eq!(Header::read(&write_pack(model)), Ok(header));
    });
}

#[test]
fn targets_that_differ_in_tables_columns_and_enums_share_one_hash() {
    with_models(|[all, client]| {
        assert_ne!(schema_hash(&all), schema_hash(&client));
        assert_eq!(shared_hash(&all), shared_hash(&client));
    });
}
