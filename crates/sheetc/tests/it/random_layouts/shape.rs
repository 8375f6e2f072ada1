//! Random types and values of them, with the ways in which cells spell those.

use serde_json::{Value, json};

use crate::support::Dice;

const WORDS: [&str; 6] = ["axe", "bow", "iron ore", "물약", "gem", "torch"];
pub const COLORS: [&str; 3] = ["Red", "Green", "Blue"];
pub const FIELD_NAMES: [&str; 3] = ["size", "weight", "power"];
const VARIANT_NAMES: [&str; 3] = ["Damage", "Heal", "Flee"];
const LARGEST_NUMBER: usize = 90;

/// The most elements in a list.
pub const LONGEST_LIST: usize = 3;

#[derive(Clone)]
pub enum Shape {
    Number,
    Word,
    Color,
    Struct(Vec<Shape>),
    List(Box<Shape>),
    /// The fields of each variant.
    Union(Vec<Vec<Shape>>),
}

impl Shape {
    pub fn single(dice: &mut Dice) -> Self {
        [Self::Number, Self::Word, Self::Color][dice.below(3)].clone()
    }

    /// A struct of two or three fields, which are structs in turn down to `depth` levels.
    pub fn nested_struct(depth: usize, dice: &mut Dice) -> Self {
        let mut fields = Vec::new();
        for _ in 0..2 + dice.below(2) {
            if depth > 1 && dice.one_in(3) {
                fields.push(Self::nested_struct(depth - 1, dice));
            } else {
                fields.push(Self::single(dice));
            }
        }
        Self::Struct(fields)
    }

    /// A union whose variants have two fields, one and none.
    pub fn union(dice: &mut Dice) -> Self {
        let two = vec![Self::single(dice), Self::single(dice)];
        Self::Union(vec![two, vec![Self::single(dice)], Vec::new()])
    }

    pub fn in_list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn value(&self, dice: &mut Dice) -> Value {
        match self {
            Self::Number => json!(1 + dice.below(LARGEST_NUMBER)),
            Self::Word => json!(dice.pick(&WORDS)),
            Self::Color => json!(dice.pick(&COLORS)),
            Self::Struct(fields) => field_values(fields, dice),
            Self::List(element) => {
                let length = dice.below(LONGEST_LIST + 1);
                (0..length).map(|_| element.value(dice)).collect()
            }
            Self::Union(variants) => {
                let at = dice.below(variants.len());
                let has_fields = !variants[at].is_empty();
                json!({ VARIANT_NAMES[at]: has_fields.then(|| field_values(&variants[at], dice)) })
            }
        }
    }

    /// The most cells that a value takes when each single value in it has one.
    pub fn width(&self) -> u16 {
        match self {
            Self::Number | Self::Word | Self::Color => 1,
            Self::Struct(fields) => fields.iter().map(Self::width).sum(),
            Self::List(element) => element.width() * LONGEST_LIST as u16,
            Self::Union(variants) => 1 + variants.iter().map(Vec::len).max().unwrap() as u16,
        }
    }

    /// The single values in a value, in order, with a union's tag before its fields.
    pub fn pieces(&self, value: &Value) -> Vec<String> {
        match self {
            Self::Number => vec![value.to_string()],
            Self::Word | Self::Color => vec![value.as_str().unwrap().to_owned()],
            Self::Struct(fields) => field_pieces(fields, value),
            Self::List(element) => {
                let elements = value.as_array().unwrap().iter();
                elements.flat_map(|value| element.pieces(value)).collect()
            }
            Self::Union(variants) => {
                let (tag, fields) = value.as_object().unwrap().iter().next().unwrap();
                let at = VARIANT_NAMES.iter().position(|name| name == tag).unwrap();
                [vec![tag.clone()], field_pieces(&variants[at], fields)].concat()
            }
        }
    }

    /// A value as Unreal's data tables spell it.
    pub fn as_in_unreal(&self, value: &Value) -> String {
        let parts: Vec<String> = match self {
            Self::Struct(fields) => (fields.iter().zip(FIELD_NAMES))
                .map(|(field, name)| format!("{name}={}", field.as_in_unreal(&value[name])))
                .collect(),
            Self::List(element) => {
                let elements = value.as_array().unwrap().iter();
                elements.map(|value| element.as_in_unreal(value)).collect()
            }
            _ => return value.to_string(),
        };
        format!("({})", parts.join(","))
    }
}

fn field_values(fields: &[Shape], dice: &mut Dice) -> Value {
    let named = FIELD_NAMES.iter().zip(fields);
    named
        .map(|(name, field)| (*name, field.value(dice)))
        .collect()
}

fn field_pieces(fields: &[Shape], value: &Value) -> Vec<String> {
    let named = FIELD_NAMES.iter().zip(fields);
    named
        .flat_map(|(name, field)| field.pieces(&value[name]))
        .collect()
}

/// The structs and unions of a project file.
#[derive(Default)]
pub struct Declarations(pub Vec<String>);

impl Declarations {
    /// How a column spells a type, after declaring what that needs.
    pub fn type_of(&mut self, shape: &Shape) -> String {
        match shape {
            Shape::Number => "u32".to_owned(),
            Shape::Word => "String".to_owned(),
            Shape::Color => "Color".to_owned(),
            Shape::List(element) => format!("Vec<{}>", self.type_of(element)),
            Shape::Struct(fields) => {
                let fields = self.fields(fields);
                self.declare_struct(&fields)
            }
            Shape::Union(variants) => {
                let mut lines = Vec::new();
                for (name, fields) in VARIANT_NAMES.iter().zip(variants) {
                    lines.push(format!("{name} = {{ {} }}", self.fields(fields).join(", ")));
                }
                let name = format!("Effect{}", self.0.len());
                self.0
                    .push(format!("[unions.{name}.variants]\n{}\n", lines.join("\n")));
                name
            }
        }
    }

    /// Declares a struct with a line for each field, and gives its name.
    pub fn declare_struct(&mut self, fields: &[String]) -> String {
        let name = format!("Part{}", self.0.len());
        self.0
            .push(format!("[structs.{name}.fields]\n{}\n", fields.join("\n")));
        name
    }

    fn fields(&mut self, fields: &[Shape]) -> Vec<String> {
        let named = FIELD_NAMES.iter().zip(fields);
        named
            .map(|(name, field)| format!("{name} = '{}'", self.type_of(field)))
            .collect()
    }
}
