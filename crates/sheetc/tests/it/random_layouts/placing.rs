//! The ways in which one column's value can lie in a sheet.

use serde_json::{Map, Value};

use super::files::FileFormat;
use super::shape::{Declarations, FIELD_NAMES, LONGEST_LIST, Shape};
use super::sheet::{Place, Sheet};
use crate::support::Dice;

/// How deep structs and lists over rows may nest.
const DEEPEST: usize = 3;

/// What a project is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    MergedHeader,
    SeveralHeaderRows,
    RecordOverRows,
    UnrealCell,
    UnionsInCell,
    UnionOverColumns,
    /// Columns of all the others, in a range beside another table, with the file's name as a column.
    Mixed,
}

impl Layout {
    pub const ALL: [Self; 7] = [
        Self::MergedHeader,
        Self::SeveralHeaderRows,
        Self::RecordOverRows,
        Self::UnrealCell,
        Self::UnionsInCell,
        Self::UnionOverColumns,
        Self::Mixed,
    ];
}

#[derive(Clone)]
pub enum Placing {
    Single(Shape),
    Unreal(Shape),
    UnionsInCell(Shape),
    /// A cell for each single value, under one header.
    Run(Shape),
    TagAndValues(Shape),
    /// A struct with a lower header for each field.
    Band(Vec<Placing>),
    /// A list of such structs, each of which starts a row.
    Rows(Vec<Placing>),
}

/// A value that has been written into a sheet.
pub struct Written {
    pub value: Value,
    pub height: u16,
}

impl Placing {
    pub fn random(layout: Layout, dice: &mut Dice) -> Self {
        match layout {
            Layout::MergedHeader => Self::Run(match dice.below(4) {
                0 => Shape::single(dice).in_list(),
                1 => Shape::nested_struct(1, dice).in_list(),
                2 => Shape::union(dice),
                _ => Shape::nested_struct(DEEPEST, dice),
            }),
            Layout::SeveralHeaderRows => Self::band_of(Shape::nested_struct(DEEPEST, dice)),
            Layout::RecordOverRows => Self::rows(1 + dice.below(DEEPEST), dice),
            Layout::UnrealCell => Self::Unreal(match dice.below(3) {
                0 => Shape::single(dice).in_list(),
                1 => Shape::nested_struct(DEEPEST, dice).in_list(),
                _ => Shape::Struct(vec![Shape::Word.in_list(), Shape::nested_struct(1, dice)]),
            }),
            Layout::UnionsInCell => Self::UnionsInCell(Shape::union(dice)),
            Layout::UnionOverColumns => Self::TagAndValues(Shape::union(dice)),
            Layout::Mixed => Self::random(dice.pick(&Layout::ALL), dice),
        }
    }

    fn band_of(shape: Shape) -> Self {
        match shape {
            Shape::Struct(fields) => Self::Band(fields.into_iter().map(Self::band_of).collect()),
            single => Self::Single(single),
        }
    }

    /// Each element has a single value first, which shows where it starts.
    fn rows(depth: usize, dice: &mut Dice) -> Self {
        let mut fields = vec![Self::Single(Shape::single(dice))];
        if dice.one_in(2) {
            fields.push(Self::band_of(Shape::nested_struct(1, dice)));
        }
        if depth > 1 {
            fields.push(Self::rows(depth - 1, dice));
        }
        Self::Rows(fields)
    }

    pub fn width(&self) -> u16 {
        match self {
            Self::Single(_) | Self::Unreal(_) | Self::UnionsInCell(_) => 1,
            Self::Run(shape) | Self::TagAndValues(shape) => shape.width(),
            Self::Band(fields) | Self::Rows(fields) => fields.iter().map(Self::width).sum(),
        }
    }

    pub fn header_rows(&self) -> u16 {
        match self {
            Self::Band(fields) | Self::Rows(fields) => {
                1 + fields.iter().map(Self::header_rows).max().unwrap()
            }
            _ => 1,
        }
    }

    /// Its line in the project file, as a column or a field.
    pub fn declaration(&self, name: &str, format: FileFormat, types: &mut Declarations) -> String {
        let ty = match self {
            Self::Single(shape)
            | Self::Unreal(shape)
            | Self::Run(shape)
            | Self::TagAndValues(shape) => types.type_of(shape),
            Self::UnionsInCell(union) => format!("Vec<{}>", types.type_of(union)),
            Self::Band(fields) => declare_struct(fields, format, types),
            Self::Rows(fields) => format!("Vec<{}>", declare_struct(fields, format, types)),
        };
        let keys = match self {
            Self::UnionsInCell(_) => ", separator = [';', ',']".to_owned(),
            Self::Run(_) if !format.has_merges() => ", span = true".to_owned(),
            Self::TagAndValues(_) => {
                format!(", header = {{ tag = '{name}', values = '{name}_value{{}}' }}")
            }
            Self::Rows(_) => ", rows = true".to_owned(),
            _ => String::new(),
        };
        format!("{name} = {{ type = '{ty}'{keys} }}")
    }

    pub fn write_headers(&self, name: &str, at: Place, sheet: &mut Sheet) {
        if let Self::TagAndValues(_) = self {
            sheet.set(at, name);
            for number in 1..self.width() {
                sheet.set(at.right(number), &format!("{name}_value{number}"));
            }
            return;
        }
        sheet.set_merged(at, self.width(), name);
        if let Self::Band(fields) | Self::Rows(fields) = self {
            let mut next = at.down(1);
            for (field, name) in fields.iter().zip(FIELD_NAMES) {
                field.write_headers(name, next, sheet);
                next = next.right(field.width());
            }
        }
    }

    /// Writes a random value.
    pub fn write(&self, at: Place, sheet: &mut Sheet, dice: &mut Dice) -> Written {
        let value = match self {
            Self::Band(fields) => return write_fields(fields, &FIELD_NAMES, at, sheet, dice),
            Self::Rows(fields) => return write_rows(fields, at, sheet, dice),
            Self::UnionsInCell(union) => return write_unions(union, at, sheet, dice),
            Self::Unreal(shape) => {
                let value = shape.value(dice);
                sheet.set(at, &shape.as_in_unreal(&value));
                value
            }
            Self::Single(shape) | Self::Run(shape) | Self::TagAndValues(shape) => {
                let value = shape.value(dice);
                for (piece, offset) in shape.pieces(&value).iter().zip(0..) {
                    sheet.set(at.right(offset), piece);
                }
                value
            }
        };
        Written { value, height: 1 }
    }
}

fn declare_struct(fields: &[Placing], format: FileFormat, types: &mut Declarations) -> String {
    let named = fields.iter().zip(FIELD_NAMES);
    let lines: Vec<String> = named
        .map(|(field, name)| field.declaration(name, format, types))
        .collect();
    types.declare_struct(&lines)
}

/// Writes the fields of a struct, or the columns of a record, side by side.
pub fn write_fields(
    fields: &[Placing],
    names: &[&str],
    mut at: Place,
    sheet: &mut Sheet,
    dice: &mut Dice,
) -> Written {
    let mut values = Map::new();
    let mut height = 1;
    for (field, name) in fields.iter().zip(names) {
        let written = field.write(at, sheet, dice);
        values.insert((*name).to_owned(), written.value);
        height = height.max(written.height);
        at = at.right(field.width());
    }
    let value = values.into();
    Written { value, height }
}

fn write_rows(fields: &[Placing], at: Place, sheet: &mut Sheet, dice: &mut Dice) -> Written {
    let mut elements = Vec::new();
    let mut height = 0;
    for _ in 0..dice.below(LONGEST_LIST + 1) {
        let written = write_fields(fields, &FIELD_NAMES, at.down(height), sheet, dice);
        elements.push(written.value);
        height += written.height;
    }
    let value = elements.into();
    Written { value, height }
}

/// Each is spelt `Damage,1,2` or `Damage(1, 2)`.
fn write_unions(union: &Shape, at: Place, sheet: &mut Sheet, dice: &mut Dice) -> Written {
    let value = union.clone().in_list().value(dice);
    let mut spellings = Vec::new();
    for element in value.as_array().unwrap() {
        let pieces = union.pieces(element);
        if pieces.len() > 1 && dice.one_in(2) {
            spellings.push(format!("{}({})", pieces[0], pieces[1..].join(", ")));
        } else {
            spellings.push(pieces.join(","));
        }
    }
    sheet.set(at, &spellings.join(";"));
    Written { value, height: 1 }
}
