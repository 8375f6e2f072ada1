//! Values of any type as Rust expressions.

use super::handles::HandleWriter;
use super::scalars::{write_scalar, write_text};
use crate::emit::model::{
    ChoiceModel, Datum, EnumModel, FieldModel, FieldValues, Model, ModelValue, Referent, TypeModel,
    UnionModel,
};
use crate::emit::rust::file::RustFile;
use crate::emit::rust::flags::enum_in_bits;
use crate::emit::rust::names::{field_name, type_name};
use crate::emit::rust::ordinals::group_function;
use crate::emit::rust::types::scalar_path;

/// How the values of one type are spelt in one file, worked out once for all rows.
pub(super) enum LiteralWriter {
    Scalar { type_path: String },
    Text,
    Enum { variant_paths: Vec<String> },
    Option(Box<LiteralWriter>),
    List(ListWriter),
    Map(MapWriter),
    Struct(StructWriter),
    Union(Vec<StructWriter>),
    Choice(Vec<CaseWriter>),
    Row(HandleWriter),
    Group { function_path: String },
}

/// What comes before a collection's first element and after its last.
struct Enclosure {
    open: String,
    close: &'static str,
}

pub(super) struct ListWriter {
    enclosure: Enclosure,
    element: Box<LiteralWriter>,
}

pub(super) struct MapWriter {
    enclosure: Enclosure,
    key: Box<LiteralWriter>,
    value: Box<LiteralWriter>,
}

/// Writes a struct, or one variant of a union.
pub(super) struct StructWriter {
    type_path: String,
    fields: Vec<FieldWriter>,
}

struct FieldWriter {
    name: String,
    value: LiteralWriter,
}

pub(super) struct CaseWriter {
    variant_path: String,
    payload: Option<LiteralWriter>,
}

impl LiteralWriter {
    pub(super) fn new(file: &mut RustFile<'_>, ty: &TypeModel) -> Self {
        match ty {
            TypeModel::Scalar(scalar) => Self::Scalar {
                type_path: scalar_path(file, *scalar),
            },
            TypeModel::Text => Self::Text,
            TypeModel::Enum(enumeration) => Self::for_enum(file, enumeration),
            TypeModel::Option(inner) => Self::Option(Self::boxed(file, inner)),
            TypeModel::List(_)
            | TypeModel::Flags(_)
            | TypeModel::Array { .. }
            | TypeModel::Map { .. } => {
                let enclosure = Enclosure::of(file, ty);
                Self::for_collection(file, ty, enclosure)
            }
            TypeModel::Struct(structure) => {
                let type_path = file.type_path(&structure.name);
                Self::Struct(StructWriter::new(file, type_path, &structure.fields))
            }
            TypeModel::Union(union) => Self::for_union(file, union),
            TypeModel::Choice(choice) => Self::for_choice(file, choice),
            TypeModel::Row(row) => Self::Row(HandleWriter::new(file, row)),
            TypeModel::Group(group) => Self::Group {
                function_path: group_function(file, group),
            },
            TypeModel::Unknown => unreachable!("an unknown type is an error in a project file"),
        }
    }

    /// Writes a collection as a plain slice of its elements.
    pub(super) fn as_slice(file: &mut RustFile<'_>, collection: &TypeModel) -> Self {
        let enclosure = Enclosure {
            open: "&[".to_owned(),
            close: "]",
        };
        Self::for_collection(file, collection, enclosure)
    }

    fn boxed(file: &mut RustFile<'_>, ty: &TypeModel) -> Box<Self> {
        Box::new(Self::new(file, ty))
    }

    fn for_collection(file: &mut RustFile<'_>, ty: &TypeModel, enclosure: Enclosure) -> Self {
        match ty {
            TypeModel::Map { key, value } => Self::Map(MapWriter {
                enclosure,
                key: Self::boxed(file, key),
                value: Self::boxed(file, value),
            }),
            _ => Self::List(ListWriter {
                enclosure,
                element: Self::boxed(file, ty.parts()[0]),
            }),
        }
    }

    fn for_enum(file: &mut RustFile<'_>, enumeration: &EnumModel) -> Self {
        let type_path = file.type_path(&enumeration.name);
        let variants = enumeration.variants.iter();
        let variant_paths = variants
            .map(|variant| variant_path(&type_path, &variant.name))
            .collect();
        Self::Enum { variant_paths }
    }

    fn for_union(file: &mut RustFile<'_>, union: &UnionModel) -> Self {
        let type_path = file.type_path(&union.name);
        let variants = union.variants.iter().map(|variant| {
            let path = variant_path(&type_path, &variant.name);
            StructWriter::new(file, path, &variant.fields)
        });
        Self::Union(variants.collect())
    }

    fn for_choice(file: &mut RustFile<'_>, choice: &ChoiceModel) -> Self {
        let type_path = file.type_path(&choice.name);
        let cases = choice.cases.iter().map(|case| CaseWriter {
            variant_path: variant_path(&type_path, &case.name),
            payload: case.payload.as_ref().map(|ty| Self::new(file, ty)),
        });
        Self::Choice(cases.collect())
    }

    pub(super) fn write(&self, out: &mut String, model: &Model<'_>, value: ModelValue<'_>) {
        match (self, value.get()) {
            (_, Datum::Absent) => out.push_str("None"),
            (Self::Scalar { type_path }, datum) => write_scalar(out, type_path, datum),
            (Self::Text, Datum::Text(text)) => write_text(out, text),
            (Self::Enum { variant_paths }, Datum::Variant { position, .. }) => {
                out.push_str(&variant_paths[position]);
            }
            (Self::Option(writer), Datum::Present(inner)) => {
                out.push_str("Some");
                writer.write_in_parentheses(out, model, inner);
            }
            (Self::List(list), Datum::List(elements)) => list.write(out, model, elements.iter()),
            (Self::Map(map), Datum::Map(entries)) => map.write(out, model, entries.iter()),
            (Self::Struct(structure), Datum::Struct(fields)) => structure.write(out, model, fields),
            (
                Self::Union(variants),
                Datum::Union {
                    position, fields, ..
                },
            ) => match fields {
                Some(fields) => variants[position].write(out, model, fields),
                None => out.push_str(&variants[position].type_path),
            },
            (
                Self::Choice(cases),
                Datum::Choice {
                    position, payload, ..
                },
            ) => cases[position].write(out, model, payload),
            (_, Datum::Reference { referent, .. }) => self.write_reference(out, model, referent),
            _ => unreachable!("a writer is made from the type of its values"),
        }
    }

    fn write_in_parentheses(&self, out: &mut String, model: &Model<'_>, value: ModelValue<'_>) {
        out.push('(');
        self.write(out, model, value);
        out.push(')');
    }

    fn write_reference(&self, out: &mut String, model: &Model<'_>, referent: Option<Referent>) {
        match (self, referent) {
            (Self::Row(handles), Some(Referent::Row(row))) => handles.write(out, model, row),
            (Self::Group { function_path }, Some(Referent::Group(group))) => {
                out.extend([function_path, "(", itoa::Buffer::new().format(group), ")"]);
            }
            _ => unreachable!("a reference that names nothing is an error"),
        }
    }
}

impl Enclosure {
    fn of(file: &mut RustFile<'_>, collection: &TypeModel) -> Self {
        if let Some(enumeration) = enum_in_bits(collection) {
            return Self {
                open: format!("{}::flags(&[", file.type_path(&enumeration.name)),
                close: "])",
            };
        }
        match collection {
            TypeModel::Flags(_) => Self::around_list(&(file.builtin_path("Flags") + "::listed")),
            TypeModel::Map { .. } => Self::around_list(&file.builtin_path("Map")),
            TypeModel::List(_) => Self {
                open: format!("{}::of(&[", file.builtin_path("List")),
                close: "])",
            },
            _ => Self {
                open: "[".to_owned(),
                close: "]",
            },
        }
    }

    fn around_list(wrapper_path: &str) -> Self {
        Self {
            open: format!("{wrapper_path}(crate::builtin::List::of(&["),
            close: "]))",
        }
    }
}

impl ListWriter {
    fn write<'v>(
        &self,
        out: &mut String,
        model: &Model<'_>,
        elements: impl Iterator<Item = ModelValue<'v>>,
    ) {
        out.push_str(&self.enclosure.open);
        for (position, element) in elements.enumerate() {
            if position > 0 {
                out.push_str(", ");
            }
            self.element.write(out, model, element);
        }
        out.push_str(self.enclosure.close);
    }
}

impl MapWriter {
    fn write<'v>(
        &self,
        out: &mut String,
        model: &Model<'_>,
        entries: impl Iterator<Item = (ModelValue<'v>, ModelValue<'v>)>,
    ) {
        out.push_str(&self.enclosure.open);
        for (position, (key, value)) in entries.enumerate() {
            out.push_str(if position == 0 { "(" } else { ", (" });
            self.key.write(out, model, key);
            out.push_str(", ");
            self.value.write(out, model, value);
            out.push(')');
        }
        out.push_str(self.enclosure.close);
    }
}

impl StructWriter {
    fn new(file: &mut RustFile<'_>, type_path: String, fields: &[FieldModel]) -> Self {
        let fields = fields.iter().map(|field| FieldWriter {
            name: field_name(field),
            value: LiteralWriter::new(file, &field.ty),
        });
        Self {
            type_path,
            fields: fields.collect(),
        }
    }

    fn write(&self, out: &mut String, model: &Model<'_>, values: FieldValues<'_>) {
        let values = values.iter().map(|(_, value)| value);
        out.extend([&self.type_path, " {"]);
        for (position, (field, value)) in self.fields.iter().zip(values).enumerate() {
            let separator = if position == 0 { " " } else { ", " };
            out.extend([separator, &field.name, ": "]);
            field.value.write(out, model, value);
        }
        out.push_str(" }");
    }
}

impl CaseWriter {
    fn write(&self, out: &mut String, model: &Model<'_>, payload: Option<ModelValue<'_>>) {
        out.push_str(&self.variant_path);
        if let (Some(writer), Some(payload)) = (&self.payload, payload) {
            writer.write_in_parentheses(out, model, payload);
        }
    }
}

fn variant_path(type_path: &str, variant: &str) -> String {
    format!("{type_path}::{}", type_name(variant))
}
