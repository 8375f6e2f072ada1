//! Random values of a type, with what the export and the generated code must give for each.

use serde_json::{Map, Value, json};

use super::tables::Table;
use super::types::{COLORS, Integer, Type};
use crate::support::Dice;

/// The most elements in a list.
pub const LONGEST_LIST: usize = 3;

/// The keys that a map may have.
pub const MAP_KEYS: [&str; 2] = ["left", "right"];

/// Pieces of text that mean something to CSV, to cell notation, to JSON or to Rust.
const AWKWARD_TEXT: &[&str] = &[
    "axe", "농부", "\"", "\\", "*/", "\n", ", ", "]", "{", ":", "\u{202E}", "\t", "null", "🗡", "'",
];

#[derive(Clone)]
pub struct Sample {
    pub exported: Value,
    /// How Rust's `{:?}` shows it.
    pub debug: String,
}

impl Sample {
    pub fn new(exported: Value, debug: impl Into<String>) -> Self {
        let debug = debug.into();
        Self { exported, debug }
    }

    /// A value that Rust shows as JSON does.
    pub fn plain(exported: Value) -> Self {
        let debug = exported.to_string();
        Self { exported, debug }
    }

    /// A value that is a string in JSON, and has no quotes in Rust.
    pub fn word(word: &str) -> Self {
        Self::new(json!(word), word)
    }
}

pub fn sample(ty: &Type, dice: &mut Dice) -> Sample {
    match ty {
        Type::Bool => Sample::plain(json!(dice.one_in(2))),
        Type::Integer(range) => integer(*range, dice),
        Type::F32 | Type::F64 => float(dice),
        Type::Decimal => decimal(dice),
        Type::Text => text(dice),
        Type::Date => date(dice),
        Type::Duration => duration(dice),
        Type::Color => Sample::word(dice.pick(&COLORS)),
        Type::Flags => flags(dice),
        Type::Ref(table) => {
            let row = dice.below(table.rows);
            Sample::new(table.key(row), table.handle(row))
        }
        Type::FamilyRef { children, .. } => {
            let child = dice.pick(children);
            let row = dice.below(child.rows);
            Sample::new(child.key(row), child.handle_in_family(row))
        }
        Type::Rows(table) => group(*table, dice),
        Type::Option(inner) => option(inner, dice),
        Type::Vec(element) => list(element, dice.below(LONGEST_LIST + 1), dice),
        Type::Array(element, length) => list(element, *length, dice),
        Type::Map(value) => map(value, dice),
        Type::Struct { number, fields } => structure(*number, fields, dice),
    }
}

fn integer(range: Integer, dice: &mut Dice) -> Sample {
    let between = range.least + i128::from(dice.roll()) % (range.most - range.least + 1);
    let number = dice.pick(&[range.least, range.most, between, between]);
    Sample::plain(json!(number))
}

fn float(dice: &mut Dice) -> Sample {
    let number = dice.pick(&[0.1, -2.5, 0.0, 1.125, 3e30, 1e-20, 16_000_000.0]);
    Sample::new(json!(number), format!("{number:?}"))
}

fn decimal(dice: &mut Dice) -> Sample {
    let text = dice.pick(&["0", "1.28", "-0.000001", "999999999.999999", "0.57"]);
    Sample::new(text.parse().unwrap(), text)
}

fn text(dice: &mut Dice) -> Sample {
    let pieces = dice.below(4);
    let middle: String = (0..pieces).map(|_| dice.pick(AWKWARD_TEXT)).collect();
    let text = format!("t{middle}.");
    Sample::new(json!(text), format!("{text:?}"))
}

fn date(dice: &mut Dice) -> Sample {
    let year = 1 + dice.below(9999);
    let month = 1 + dice.below(12);
    let day = 1 + dice.below(28);
    Sample::word(&format!("{year:04}-{month:02}-{day:02}"))
}

fn duration(dice: &mut Dice) -> Sample {
    let (seconds, debug) = dice.pick(&[
        ("0", "0ns"),
        ("0.25", "250ms"),
        ("90", "90s"),
        ("86400.001", "86400.001s"),
    ]);
    Sample::new(seconds.parse().unwrap(), debug)
}

fn flags(dice: &mut Dice) -> Sample {
    let mut set = COLORS.to_vec();
    set.retain(|_| dice.one_in(2));
    Sample::new(json!(set), format!("{{{}}}", set.join(", ")))
}

/// The export has the group's value, and the generated code has its rows.
fn group(table: Table, dice: &mut Dice) -> Sample {
    let group = table.group(dice.below(table.rows));
    let members: Vec<String> = (0..table.rows)
        .filter(|row| table.group(*row) == group)
        .map(|row| table.handle(row))
        .collect();
    Sample::new(json!(group), format!("[{}]", members.join(", ")))
}

fn option(inner: &Type, dice: &mut Dice) -> Sample {
    if dice.one_in(3) {
        return Sample::new(Value::Null, "None");
    }
    let inner = sample(inner, dice);
    Sample::new(inner.exported, format!("Some({})", inner.debug))
}

fn list(element: &Type, length: usize, dice: &mut Dice) -> Sample {
    let mut exported = Vec::new();
    let mut debug = Vec::new();
    for _ in 0..length {
        let element = sample(element, dice);
        exported.push(element.exported);
        debug.push(element.debug);
    }
    Sample::new(exported.into(), format!("[{}]", debug.join(", ")))
}

fn map(value: &Type, dice: &mut Dice) -> Sample {
    let mut exported = Map::new();
    let mut debug = Vec::new();
    for key in MAP_KEYS {
        if dice.one_in(2) {
            let value = sample(value, dice);
            debug.push(format!("{key:?}: {}", value.debug));
            exported.insert(key.to_owned(), value.exported);
        }
    }
    Sample::new(exported.into(), format!("{{{}}}", debug.join(", ")))
}

fn structure(number: usize, fields: &[Type], dice: &mut Dice) -> Sample {
    let mut exported = Map::new();
    let mut debug = Vec::new();
    for (at, field) in fields.iter().enumerate() {
        let field = sample(field, dice);
        debug.push(format!("f{at}: {}", field.debug));
        exported.insert(format!("f{at}"), field.exported);
    }
    let debug = format!("S{number} {{ {} }}", debug.join(", "));
    Sample::new(exported.into(), debug)
}
