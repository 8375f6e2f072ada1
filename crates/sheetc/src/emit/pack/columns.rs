//! One column as the bytes that a pack holds. They are nearly a copy of the catalog's arrays.

use crate::emit::model::{FieldModel, GroupType, Model, RowType, TableModel, TypeModel};
use crate::emit::packed::PackedBuffers;
use crate::load::{ChoiceTag, Link, ValueArrays, Values};

/// Stands for the first row of a group that has none.
const NO_ROW: u32 = u32::MAX;

/// The tables that a pack holds, in its order.
pub(crate) fn pack_tables<'m>(model: &'m Model<'_>) -> Vec<&'m TableModel> {
    let mut tables = Vec::from_iter(model.tables().filter(|table| !table.is_abstract()));
    tables.sort_by_key(|table| &table.path);
    tables
}

pub(super) fn column_bytes(model: &Model<'_>, table: &TableModel, field: &FieldModel) -> Vec<u8> {
    let mut writer = ColumnWriter {
        buffers: PackedBuffers::default(),
        model,
    };
    writer.column(&field.ty, model.arrays(table, field));
    writer.buffers.data
}

struct ColumnWriter<'a> {
    /// A pack has its text among its numbers, so only the data is used.
    buffers: PackedBuffers,
    model: &'a Model<'a>,
}

impl ColumnWriter<'_> {
    fn column(&mut self, ty: &TypeModel, values: &Values) {
        match (ty, &values.arrays) {
            (TypeModel::Scalar(scalar), ValueArrays::Words(words)) => {
                self.buffers.scalars(*scalar, words);
            }
            (TypeModel::Enum(_), ValueArrays::Words(positions)) => {
                self.buffers.words(positions.iter().map(|at| *at as u32));
            }
            (TypeModel::Text, ValueArrays::Texts { text, bounds }) => {
                self.ends(bounds);
                self.buffers.data.extend_from_slice(text.as_bytes());
            }
            (TypeModel::Array { element, .. }, ValueArrays::Lists { elements, .. }) => {
                self.column(element, elements);
            }
            (_, ValueArrays::Lists { bounds, elements }) => {
                self.ends(bounds);
                self.elements(ty, elements);
            }
            (TypeModel::Struct(structure), _) => self.fields(&structure.fields, values),
            (TypeModel::Union(union), ValueArrays::Choices { tags, arms }) => {
                self.tags(tags);
                for (variant, arm) in union.variants.iter().zip(arms) {
                    self.fields(&variant.fields, arm);
                }
            }
            (TypeModel::Choice(choice), ValueArrays::Choices { tags, arms }) => {
                self.tags(tags);
                for (case, arm) in choice.cases.iter().zip(arms) {
                    if let Some(payload) = &case.payload {
                        self.column(payload, arm);
                    }
                }
            }
            (TypeModel::Row(row), ValueArrays::Refs { links, .. }) => self.rows(row, links),
            (TypeModel::Group(group), ValueArrays::Refs { links, .. }) => self.groups(group, links),
            _ => unreachable!("a column's arrays are made from its type"),
        }
    }

    /// The first bound is always 0, so it is left out.
    fn ends(&mut self, bounds: &[u32]) {
        self.buffers.words(bounds[1..].iter().copied());
    }

    fn elements(&mut self, list: &TypeModel, elements: &Values) {
        match (list, &elements.arrays) {
            (TypeModel::Option(ty) | TypeModel::List(ty) | TypeModel::Flags(ty), _) => {
                self.column(ty, elements);
            }
            (TypeModel::Map { key, value }, ValueArrays::Records(entries)) => {
                self.column(key, &entries[0]);
                self.column(value, &entries[1]);
            }
            _ => unreachable!("a column's arrays are made from its type"),
        }
    }

    /// A variant with no fields has no records.
    fn fields(&mut self, fields: &[FieldModel], records: &Values) {
        if let ValueArrays::Records(arrays) = &records.arrays {
            for (field, values) in fields.iter().zip(arrays) {
                self.column(&field.ty, values);
            }
        }
    }

    fn tags(&mut self, tags: &[ChoiceTag]) {
        self.buffers.words(tags.iter().map(|tag| tag.variant.0));
    }

    fn rows(&mut self, ty: &RowType, links: &[Link]) {
        let numbering = self.model.numbering(ty.tables());
        self.buffers.words(links.iter().map(|link| match link {
            Link::Row(row) => numbering.ordinal(*row),
            // Each is an error, so a catalog that has passed its checks has none.
            Link::Group(_) | Link::Nothing | Link::Both => NO_ROW,
        }));
    }

    fn groups(&mut self, ty: &GroupType, links: &[Link]) {
        let numbering = self.model.numbering(&[ty.table]);
        let groups = self.model.referred_groups(ty);
        let first_rows = Vec::from_iter(groups.iter().map(|rows| rows[0]));
        self.buffers.words(links.iter().map(|link| match link {
            Link::Group(group) => numbering.ordinal(first_rows[*group as usize]),
            Link::Row(_) | Link::Nothing | Link::Both => NO_ROW,
        }));
    }
}
