//! Packs a column. One of a nested type is a tree of flat arrays, as it is in the catalog.

use super::buffers::{NumberArray, PackedBuffers, WordArray};
use crate::emit::model::{
    ChoiceModel, EnumModel, FieldModel, GroupType, Model, RowType, ScalarType, StructModel,
    TableId, TableModel, TypeModel, UnionModel,
};
use crate::load::{ChoiceTag, Link, ValueArrays, Values};

/// All the values at one place in a column's type. At the top, value `n` is that of row `n`.
#[derive(Debug)]
pub(crate) struct PackedValues<'m> {
    pub(crate) ty: &'m TypeModel,
    pub(crate) form: PackedForm<'m>,
}

/// How to read value `n`. Where there are `bounds`, it lies between bounds `n` and `n + 1`.
#[derive(Debug)]
pub(crate) enum PackedForm<'m> {
    /// A bool is 0 or 1, and a decimal is in millionths. A date is in days since 1970, a date with
    /// a time in milliseconds since then, and a duration in milliseconds.
    Scalar {
        scalar: ScalarType,
        numbers: NumberArray,
    },
    /// The bounds are of bytes in the table's text.
    Text {
        bounds: WordArray,
    },
    Enum {
        enumeration: &'m EnumModel,
        positions: NumberArray,
    },
    /// A list of no value or one.
    Option {
        bounds: WordArray,
        values: Box<PackedValues<'m>>,
    },
    /// A list or a set of flags.
    List {
        bounds: WordArray,
        elements: Box<PackedValues<'m>>,
    },
    /// Its elements start at `n * length`.
    Array {
        length: u16,
        elements: Box<PackedValues<'m>>,
    },
    Map {
        bounds: WordArray,
        keys: Box<PackedValues<'m>>,
        values: Box<PackedValues<'m>>,
    },
    /// It is made of value `n` of each field.
    Struct {
        structure: &'m StructModel,
        fields: Vec<PackedValues<'m>>,
    },
    Union(PackedUnion<'m>),
    Choice(PackedChoice<'m>),
    Row {
        row: &'m RowType,
        ordinals: NumberArray,
    },
    /// A position among the lists that [`pack_groups`](super::pack_groups) makes for that table.
    Group {
        group: &'m GroupType,
        positions: NumberArray,
    },
}

/// Which case or variant each value is, and where its payload lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedTags {
    /// The position of each value's case.
    pub(crate) cases: NumberArray,
    /// The position of each value's payload among those of its case; `None` if no case has any.
    pub(crate) positions: Option<NumberArray>,
}

#[derive(Debug)]
pub(crate) struct PackedUnion<'m> {
    pub(crate) union: &'m UnionModel,
    pub(crate) tags: PackedTags,
    /// For each variant, the values of each of its fields.
    pub(crate) fields: Vec<Vec<PackedValues<'m>>>,
}

#[derive(Debug)]
pub(crate) struct PackedChoice<'m> {
    pub(crate) choice: &'m ChoiceModel,
    pub(crate) tags: PackedTags,
    /// For each case, its payloads.
    pub(crate) payloads: Vec<Option<PackedValues<'m>>>,
}

/// Appends a column of a concrete table.
pub(crate) fn pack_column<'m>(
    buffers: &mut PackedBuffers,
    model: &Model<'_>,
    table: &TableModel,
    field: &'m FieldModel,
) -> PackedValues<'m> {
    ValuePacker { buffers, model }.pack(&field.ty, model.arrays(table, field))
}

struct ValuePacker<'a> {
    buffers: &'a mut PackedBuffers,
    model: &'a Model<'a>,
}

impl ValuePacker<'_> {
    fn pack<'m>(&mut self, ty: &'m TypeModel, values: &Values) -> PackedValues<'m> {
        let form = match (ty, &values.arrays) {
            (TypeModel::Scalar(scalar), ValueArrays::Words(words)) => PackedForm::Scalar {
                scalar: *scalar,
                numbers: self.buffers.scalars(*scalar, words),
            },
            (TypeModel::Enum(enumeration), ValueArrays::Words(words)) => {
                self.variants(enumeration, words)
            }
            (TypeModel::Text, ValueArrays::Texts { text, bounds }) => PackedForm::Text {
                bounds: self.buffers.texts(text, bounds),
            },
            (_, ValueArrays::Lists { bounds, elements }) => self.lists(ty, bounds, elements),
            (TypeModel::Struct(structure), ValueArrays::Records(fields)) => PackedForm::Struct {
                structure,
                fields: self.fields(&structure.fields, fields),
            },
            (TypeModel::Union(union), ValueArrays::Choices { tags, arms }) => {
                PackedForm::Union(self.unions(union, tags, arms))
            }
            (TypeModel::Choice(choice), ValueArrays::Choices { tags, arms }) => {
                PackedForm::Choice(self.choices(choice, tags, arms))
            }
            (TypeModel::Row(row), ValueArrays::Refs { links, .. }) => PackedForm::Row {
                row,
                ordinals: self.links(row.tables(), links),
            },
            (TypeModel::Group(group), ValueArrays::Refs { links, .. }) => PackedForm::Group {
                group,
                positions: self.links(&[group.table], links),
            },
            _ => unreachable!("a column's arrays are made from its type"),
        };
        PackedValues { ty, form }
    }

    fn boxed<'m>(&mut self, ty: &'m TypeModel, values: &Values) -> Box<PackedValues<'m>> {
        Box::new(self.pack(ty, values))
    }

    fn variants<'m>(&mut self, enumeration: &'m EnumModel, words: &[u64]) -> PackedForm<'m> {
        let count = enumeration.variants.len() as u32;
        let positions = words.iter().map(|word| *word as u32);
        PackedForm::Enum {
            enumeration,
            positions: self.buffers.positions(count, positions),
        }
    }

    /// Packs any of the types that the catalog holds as lists of elements.
    fn lists<'m>(&mut self, ty: &'m TypeModel, bounds: &[u32], inner: &Values) -> PackedForm<'m> {
        let bounds = bounds.iter().copied();
        match (ty, &inner.arrays) {
            (TypeModel::Option(value), _) => PackedForm::Option {
                values: self.boxed(value, inner),
                bounds: self.buffers.words(bounds),
            },
            (TypeModel::List(element) | TypeModel::Flags(element), _) => PackedForm::List {
                elements: self.boxed(element, inner),
                bounds: self.buffers.words(bounds),
            },
            (TypeModel::Array { element, length }, _) => PackedForm::Array {
                length: *length,
                elements: self.boxed(element, inner),
            },
            (TypeModel::Map { key, value }, ValueArrays::Records(entries)) => PackedForm::Map {
                keys: self.boxed(key, &entries[0]),
                values: self.boxed(value, &entries[1]),
                bounds: self.buffers.words(bounds),
            },
            _ => unreachable!("a column's arrays are made from its type"),
        }
    }

    fn fields<'m>(&mut self, fields: &'m [FieldModel], arrays: &[Values]) -> Vec<PackedValues<'m>> {
        let mut packed = Vec::new();
        for (field, values) in fields.iter().zip(arrays) {
            packed.push(self.pack(&field.ty, values));
        }
        packed
    }

    /// `has_payload` says for each case whether it has one.
    fn tags(
        &mut self,
        tags: &[ChoiceTag],
        mut has_payload: impl ExactSizeIterator<Item = bool>,
    ) -> PackedTags {
        let cases = tags.iter().map(|tag| tag.variant.0);
        let cases = self.buffers.positions(has_payload.len() as u32, cases);
        let positions = if has_payload.any(|has| has) {
            let positions = tags.iter().map(|tag| tag.payload);
            Some(self.buffers.positions(tags.len() as u32, positions))
        } else {
            None
        };
        PackedTags { cases, positions }
    }

    fn unions<'m>(
        &mut self,
        union: &'m UnionModel,
        tags: &[ChoiceTag],
        arms: &[Values],
    ) -> PackedUnion<'m> {
        let variants = union.variants.iter();
        let tags = self.tags(tags, variants.map(|variant| !variant.fields.is_empty()));
        let mut fields = Vec::new();
        for (variant, values) in union.variants.iter().zip(arms) {
            fields.push(match &values.arrays {
                ValueArrays::Records(arrays) => self.fields(&variant.fields, arrays),
                _ => Vec::new(),
            });
        }
        PackedUnion {
            union,
            tags,
            fields,
        }
    }

    fn choices<'m>(
        &mut self,
        choice: &'m ChoiceModel,
        tags: &[ChoiceTag],
        arrays: &[Values],
    ) -> PackedChoice<'m> {
        let tags = self.tags(tags, choice.cases.iter().map(|case| case.payload.is_some()));
        let mut payloads = Vec::new();
        for (case, values) in choice.cases.iter().zip(arrays) {
            payloads.push(case.payload.as_ref().map(|ty| self.pack(ty, values)));
        }
        PackedChoice {
            choice,
            tags,
            payloads,
        }
    }

    /// There are no more groups than rows, so one bound serves both kinds of reference.
    fn links(&mut self, tables: &[TableId], links: &[Link]) -> NumberArray {
        let numbering = self.model.numbering(tables);
        let numbers = links.iter().map(|link| match link {
            Link::Row(row) => numbering.ordinal(*row),
            Link::Group(group) => *group,
            // Either is an error, so a catalog that is generated has none that can be read.
            Link::Nothing | Link::Both => 0,
        });
        self.buffers.positions(numbering.count(), numbers)
    }
}
