//! Random columns: how each is declared, and how its value is typed into cells.

use serde_json::{Value, json};

use super::samples::{LONGEST_LIST, MAP_KEYS, Sample, sample};
use super::types::{COLORS, Type, TypeMaker};
use crate::support::Dice;

/// The fields of each struct that is spread over columns.
const FIELDS: [&str; 2] = ["f0", "f1"];

#[derive(Clone, Copy)]
pub enum Kind {
    /// Any type in one cell.
    OneCell,
    FamilyRef,
    Rows,
    /// Its type depends on the row's `color`.
    ByColor,
    /// An array, with an element under each numbered header.
    NumberedArray,
    /// A list, with an element or nothing under each numbered header.
    NumberedList,
    /// A map, with a header for each key.
    KeyedMap,
    /// A struct, with a header for each field.
    Fields,
    /// A list of structs, with a numbered header for each field of each.
    NumberedGroups,
    /// A list of structs, with a list in one cell for each field.
    ParallelLists,
}

impl Kind {
    pub const ALL: [Self; 10] = [
        Self::OneCell,
        Self::FamilyRef,
        Self::Rows,
        Self::ByColor,
        Self::NumberedArray,
        Self::NumberedList,
        Self::KeyedMap,
        Self::Fields,
        Self::NumberedGroups,
        Self::ParallelLists,
    ];
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    kind: Kind,
    /// Its one type or, if that depends on the colour, a type for each colour but the last.
    types: Vec<Type>,
}

/// A column's value in one row.
pub struct Filled {
    pub sample: Sample,
    /// The text under each of its headers.
    pub cells: Vec<String>,
}

impl Column {
    pub fn new(name: String, kind: Kind, maker: &mut TypeMaker) -> Self {
        let types = match kind {
            Kind::OneCell => vec![maker.any(0)],
            Kind::FamilyRef => vec![maker.family_ref()],
            Kind::Rows => vec![maker.rows()],
            Kind::ByColor => vec![maker.any(1), maker.any(1)],
            Kind::NumberedArray => vec![Type::Array(Box::new(maker.any(1)), LONGEST_LIST)],
            Kind::NumberedList => vec![Type::Vec(Box::new(maker.required(1)))],
            Kind::KeyedMap => vec![Type::Map(Box::new(maker.required(1)))],
            Kind::Fields => vec![pair(maker)],
            Kind::NumberedGroups | Kind::ParallelLists => vec![Type::Vec(Box::new(pair(maker)))],
        };
        Self { name, kind, types }
    }

    /// Its line in the schema.
    pub fn declaration(&self) -> String {
        let name = &self.name;
        let ty = &self.types[0];
        let keys = match self.kind {
            Kind::OneCell | Kind::FamilyRef | Kind::Rows => format!("type = '{ty}'"),
            Kind::ByColor => {
                let second = &self.types[1];
                format!("by = 'color', type = {{ Red = '{ty}', Green = '{second}' }}")
            }
            Kind::NumberedArray | Kind::NumberedList | Kind::KeyedMap => {
                format!("type = '{ty}', header = '{name}_{{}}'")
            }
            Kind::Fields | Kind::ParallelLists => {
                format!("type = '{ty}', header = {{ f0 = '{name}_x', f1 = '{name}_y' }}")
            }
            Kind::NumberedGroups => {
                format!("type = '{ty}', header = {{ f0 = '{name}_x{{}}', f1 = '{name}_y{{}}' }}")
            }
        };
        format!("columns.{name} = {{ {keys} }}\n")
    }

    pub fn headers(&self) -> Vec<String> {
        let endings: &[&str] = match self.kind {
            Kind::OneCell | Kind::FamilyRef | Kind::Rows | Kind::ByColor => {
                return vec![self.name.clone()];
            }
            Kind::NumberedArray | Kind::NumberedList => &["1", "2", "3"],
            Kind::KeyedMap => &MAP_KEYS,
            Kind::Fields | Kind::ParallelLists => &["x", "y"],
            Kind::NumberedGroups => &["x1", "y1", "x2", "y2", "x3", "y3"],
        };
        let header = |ending| format!("{}_{ending}", self.name);
        endings.iter().map(header).collect()
    }

    /// A value for a row whose `color` is at this position in [`COLORS`].
    pub fn fill(&self, color: usize, dice: &mut Dice) -> Filled {
        if matches!(self.kind, Kind::ByColor) {
            return self.fill_by_color(color, dice);
        }
        let sample = sample(&self.types[0], dice);
        let value = &sample.exported;
        let cells = match self.kind {
            Kind::OneCell | Kind::FamilyRef | Kind::Rows | Kind::ByColor => vec![typed(value)],
            Kind::NumberedArray | Kind::NumberedList => {
                with_gaps(value, dice).iter().map(typed).collect()
            }
            Kind::KeyedMap => MAP_KEYS.map(|key| typed(&value[key])).into(),
            Kind::Fields => typed_fields(value).into(),
            Kind::NumberedGroups => with_gaps(value, dice)
                .iter()
                .flat_map(typed_fields)
                .collect(),
            Kind::ParallelLists => FIELDS.map(|field| typed_list_of(field, value)).into(),
        };
        Filled { sample, cells }
    }

    fn fill_by_color(&self, color: usize, dice: &mut Dice) -> Filled {
        let variant = COLORS[color];
        let Some(ty) = self.types.get(color) else {
            return Filled {
                sample: Sample::new(json!({ variant: null }), variant),
                cells: vec![String::new()],
            };
        };
        let held = sample(ty, dice);
        let debug = format!("{variant}({})", held.debug);
        Filled {
            cells: vec![typed(&held.exported)],
            sample: Sample::new(json!({ variant: held.exported }), debug),
        }
    }
}

/// A struct with [`FIELDS`]. The first is never empty, or a group might be taken for a gap.
fn pair(maker: &mut TypeMaker) -> Type {
    let fields = vec![maker.required(2), maker.any(2)];
    maker.struct_of(fields)
}

/// A list's elements, with `null` in random places until there is one for each number.
fn with_gaps(list: &Value, dice: &mut Dice) -> Vec<Value> {
    let mut elements = list.as_array().unwrap().clone();
    while elements.len() < LONGEST_LIST {
        elements.insert(dice.below(elements.len() + 1), Value::Null);
    }
    elements
}

/// A value as it is typed into one cell.
pub fn typed(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn typed_fields(pair: &Value) -> [String; 2] {
    FIELDS.map(|field| typed(&pair[field]))
}

fn typed_list_of(field: &str, pairs: &Value) -> String {
    let pairs = pairs.as_array().unwrap();
    typed(&pairs.iter().map(|pair| pair[field].clone()).collect())
}
