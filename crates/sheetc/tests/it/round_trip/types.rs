//! Random types, and how a schema spells them.

use std::fmt;

use super::tables::{FAMILIES, Table};
use crate::support::Dice;

/// The variants of the enum `Color`.
pub const COLORS: [&str; 3] = ["Red", "Green", "파랑"];

/// How many levels of lists, maps and structs a type may have.
const DEEPEST: usize = 3;

#[derive(Clone, Copy)]
pub struct Integer {
    name: &'static str,
    pub least: i128,
    pub most: i128,
}

const fn integer(name: &'static str, least: i128, most: i128) -> Integer {
    Integer { name, least, most }
}

const INTEGERS: [Integer; 5] = [
    integer("u8", 0, u8::MAX as i128),
    integer("i16", i16::MIN as i128, i16::MAX as i128),
    integer("u32", 0, u32::MAX as i128),
    integer("i64", i64::MIN as i128, i64::MAX as i128),
    integer("u64", 0, u64::MAX as i128),
];

#[derive(Clone)]
pub enum Type {
    Bool,
    Integer(Integer),
    F32,
    F64,
    Decimal,
    Text,
    Date,
    Duration,
    Color,
    Flags,
    Ref(Table),
    /// A reference to an abstract table, with those of its children that have rows.
    FamilyRef {
        family: usize,
        children: Vec<Table>,
    },
    Rows(Table),
    Option(Box<Type>),
    Vec(Box<Type>),
    Array(Box<Type>, usize),
    Map(Box<Type>),
    Struct {
        number: usize,
        fields: Vec<Type>,
    },
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => write!(f, "bool"),
            Self::Integer(integer) => write!(f, "{}", integer.name),
            Self::F32 => write!(f, "f32"),
            Self::F64 => write!(f, "f64"),
            Self::Decimal => write!(f, "Decimal"),
            Self::Text => write!(f, "String"),
            Self::Date => write!(f, "Date"),
            Self::Duration => write!(f, "Duration"),
            Self::Color => write!(f, "Color"),
            Self::Flags => write!(f, "Flags<Color>"),
            Self::Ref(table) => write!(f, "Ref<{}>", table.name()),
            Self::FamilyRef { family, .. } => write!(f, "Ref<F{family}>"),
            Self::Rows(table) => write!(f, "Rows<{}::group>", table.name()),
            Self::Option(inner) => write!(f, "Option<{inner}>"),
            Self::Vec(element) => write!(f, "Vec<{element}>"),
            Self::Array(element, length) => write!(f, "[{element}; {length}]"),
            Self::Map(value) => write!(f, "Map<String, {value}>"),
            Self::Struct { number, .. } => write!(f, "S{number}"),
        }
    }
}

pub struct TypeMaker {
    pub dice: Dice,
    /// The tables that have a row to refer to.
    targets: Vec<Table>,
    /// The definition of each struct so far, as TOML.
    pub structs: Vec<String>,
}

impl TypeMaker {
    pub fn new(dice: Dice, tables: &[Table]) -> Self {
        let targets = tables.iter().filter(|table| table.rows > 0);
        Self {
            dice,
            targets: targets.copied().collect(),
            structs: Vec::new(),
        }
    }

    /// A type that is `depth` levels inside a column's type.
    pub fn any(&mut self, depth: usize) -> Type {
        if depth >= DEEPEST || self.dice.one_in(2) {
            return self.simple();
        }
        match self.dice.below(6) {
            0 | 1 => Type::Option(Box::new(self.required(depth + 1))),
            2 => Type::Vec(Box::new(self.any(depth + 1))),
            3 => Type::Array(Box::new(self.any(depth + 1)), 1 + self.dice.below(3)),
            4 => Type::Map(Box::new(self.any(depth + 1))),
            _ => {
                let count = 1 + self.dice.below(3);
                let fields = (0..count).map(|_| self.any(depth + 1)).collect();
                self.struct_of(fields)
            }
        }
    }

    /// Any type but an `Option`, so that its cell is never empty.
    pub fn required(&mut self, depth: usize) -> Type {
        match self.any(depth) {
            Type::Option(inner) => *inner,
            other => other,
        }
    }

    fn simple(&mut self) -> Type {
        match self.dice.below(14) {
            0 => Type::Bool,
            1 => Type::F32,
            2 => Type::F64,
            3 => Type::Decimal,
            4 | 5 => Type::Text,
            6 => Type::Date,
            7 => Type::Duration,
            8 => Type::Color,
            9 => Type::Flags,
            10 => Type::Ref(self.dice.pick(&self.targets)),
            11 => self.family_ref(),
            _ => Type::Integer(self.dice.pick(&INTEGERS)),
        }
    }

    pub fn family_ref(&mut self) -> Type {
        let family = self.dice.below(FAMILIES.len());
        let mut children = self.targets.clone();
        children.retain(|table| table.family() == Some(family));
        Type::FamilyRef { family, children }
    }

    pub fn rows(&mut self) -> Type {
        Type::Rows(self.dice.pick(&self.targets))
    }

    /// Defines a struct whose fields are `f0`, `f1` and so on.
    pub fn struct_of(&mut self, fields: Vec<Type>) -> Type {
        let number = self.structs.len();
        let mut definition = format!("[structs.S{number}.fields]\n");
        for (at, field) in fields.iter().enumerate() {
            definition += &format!("f{at} = '{field}'\n");
        }
        self.structs.push(definition);
        Type::Struct { number, fields }
    }
}
