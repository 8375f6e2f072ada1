//! The type of each column.

use std::borrow::Cow;

use super::headers::grouped;
use super::lists::{as_list, pieces};
use super::profile::Profile;
use super::sheet_table::SheetTable;
use super::{Table, names};
use crate::diagnostic::{Col, Finding, Rule, quoted, text};
use crate::notation::list;
use crate::notation::number::{self, Mark};
use crate::sheet::{Cell, DecimalCommas, NumberLook, Row};
use crate::suggest::{clean_key, loose};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Single,
    /// A list in one cell, with its separator.
    List(&'static str),
    /// `name:number` entries in one cell, with the type of the numbers.
    Map(&'static str),
}

/// One sheet column, or the numbered ones that share a header.
pub(super) struct Column {
    /// With `{}` for the number, if there are several `cols`.
    pub(super) header: String,
    pub(super) cols: Vec<Col>,
    pub(super) shape: Shape,
    /// The type of a single value, as the project file spells it.
    pub(super) ty: String,
    pub(super) optional: bool,
    pub(super) nulls: Vec<&'static str>,
    /// Whether the sheet's row of types asks for plain text.
    pub(super) declared_text: bool,
    pub(super) doubt: Option<String>,
}

/// A value as ids are compared.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Id<'a> {
    Number(i64),
    Text(Cow<'a, str>),
}

impl<'a> Id<'a> {
    #[inline]
    pub(super) fn of(cell: Cell<'a>) -> Self {
        match cell {
            Cell::Number(number, NumberLook::Plain | NumberLook::Grouped)
                if number.fract() == 0.0 =>
            {
                Self::Number(number as i64)
            }
            Cell::Text(text) => text
                .trim()
                .parse()
                .ok()
                .filter(|_| !matches!(text.as_bytes(), [b'0', _, ..]))
                .map_or_else(|| Self::Text(clean_key(text)), Self::Number),
            _ => Self::Text(cell.shown()),
        }
    }
}

impl Column {
    pub(super) fn is_whole(&self) -> bool {
        ["u32", "i32", "i64"].contains(&self.ty.as_str())
    }

    pub(super) fn holds_ids(&self) -> bool {
        self.is_whole() || self.ty == "String"
    }

    pub(super) fn is_vacant(&self, cell: Cell<'_>) -> bool {
        cell.is_blank() || (!self.nulls.is_empty() && self.nulls.contains(&cell.shown().trim()))
    }

    /// Its values in some rows: a list's elements, or a map's keys.
    pub(super) fn ids<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>>,
    ) -> impl Iterator<Item = Id<'a>> {
        let cells = rows
            .flat_map(|row| self.cols.iter().map(move |col| row.get(*col)))
            .filter(|cell| {
                !self.is_vacant(*cell) && !matches!(cell, Cell::Error(_) | Cell::Uncalculated)
            });
        cells.flat_map(|cell| {
            let (one, many) = match (self.shape, cell) {
                (Shape::List(separator), Cell::Text(text)) => {
                    (None, pieces(text, separator).unwrap_or_default())
                }
                (Shape::Map(_), Cell::Text(text)) => (
                    None,
                    pieces(text, ",")
                        .unwrap_or_default()
                        .into_iter()
                        .filter_map(|entry| Some(list::pair(entry)?.0))
                        .collect(),
                ),
                _ => (Some(cell), Vec::new()),
            };
            one.into_iter()
                .chain(many.into_iter().map(Cell::Text))
                .map(Id::of)
        })
    }
}

/// What a cell of the row of types asks for: a list or not, and of what.
fn declared(text: &str) -> (bool, Option<&'static str>) {
    let words: Vec<String> = text
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .map(str::to_owned)
        .collect();
    let element = words.iter().find_map(|word| match word.as_str() {
        "int" | "int32" | "i32" | "integer" | "short" | "byte" => Some("i32"),
        "long" | "int64" | "i64" => Some("i64"),
        "float" | "f32" => Some("f32"),
        "double" | "f64" => Some("f64"),
        "bool" | "boolean" => Some("bool"),
        "string" | "str" | "text" => Some("String"),
        _ => None,
    });
    let is_map = words
        .iter()
        .any(|word| ["map", "dict"].contains(&word.as_str()));
    (
        text.contains("[]")
            || words
                .iter()
                .any(|word| ["list", "array", "vec", "set"].contains(&word.as_str())),
        element.filter(|_| !is_map),
    )
}

pub(super) fn infer(table: &mut Table) {
    let groups = grouped(&table.frame.headers.read);
    let mut profiles = vec![Profile::default(); groups.len()];
    for row in table.frame.data() {
        groups
            .iter()
            .zip(&mut profiles)
            .for_each(|((_, cols), profile)| {
                cols.iter().for_each(|col| profile.add(row.get(*col)))
            });
    }
    let total = |count: fn(&Profile) -> usize| {
        profiles
            .iter()
            .filter(|profile| profile.words == 0)
            .map(count)
            .sum::<usize>()
    };
    // In a file that commas separate, `1,2` is far more often a list than a decimal.
    let shows_commas = match table.frame.grid().decimal_commas() {
        DecimalCommas::Unlikely => false,
        DecimalCommas::Possible => total(|profile| profile.commas) > 0,
        DecimalCommas::Likely => true,
    };
    let mark = if shows_commas && total(|profile| profile.points) == 0 {
        Mark::Comma
    } else {
        Mark::Point
    };
    table.decimal =
        (total(|profile| profile.unsure_points + profile.unsure_commas) > 0).then_some(mark);
    for ((header, cols), profile) in groups.into_iter().zip(profiles) {
        let optional = profile.empty > 0 || !profile.nulls.is_empty() || profile.filled() == 0;
        let mut column = Column {
            header,
            cols,
            shape: Shape::Single,
            ty: "String".to_owned(),
            optional,
            nulls: profile.nulls.clone(),
            declared_text: false,
            doubt: None,
        };
        decide(
            &table.frame,
            &mut column,
            &profile,
            mark,
            &mut table.findings,
        );
        table.columns.push(column);
    }
}

fn decide(
    frame: &SheetTable,
    column: &mut Column,
    profile: &Profile,
    mark: Mark,
    findings: &mut Vec<Finding>,
) {
    let (is_list, declared) = frame
        .stated_type(column.cols[0])
        .as_deref()
        .map(declared)
        .unwrap_or_default();
    let (filled, numbers) = (
        profile.filled(),
        profile.numbers()
            - if mark == Mark::Point {
                profile.commas
            } else {
                0
            },
    );
    let asks = names::words(&column.header)
        .first()
        .is_some_and(|word| ["is", "ha", "can", "use"].contains(&word.as_str()));
    let is_flag = profile.truths + profile.whole == filled
        && profile.least >= 0
        && profile.most <= 1
        && (declared == Some("bool")
            || profile.plainly_truths
            || (asks && declared.is_none() && filled > 0));
    column.declared_text = declared == Some("String") && !is_list;
    column.ty = match () {
        () if column.declared_text => "String",
        () if (is_list || numbers < filled)
            && profile.dates + profile.times == 0
            && as_list(frame, column, is_list, declared) =>
        {
            return;
        }
        () if is_flag => "bool",
        () if filled == 0 => declared.unwrap_or("String"),
        () if numbers == filled => profile.number_type(mark, declared.filter(|ty| *ty != "bool")),
        // Checking then reports the few cells that are no dates.
        () if profile.dates > 0 && (filled - profile.dates) * 10 <= filled => {
            if profile.has_clock {
                "DateTime"
            } else {
                "Date"
            }
        }
        () if profile.times == filled => "Duration",
        () => {
            let strays = filled - numbers - profile.padded - profile.dates - profile.times;
            let are_few = strays * 5 <= filled && numbers >= 4 && strays <= 3 + filled / 50;
            let defy_the_type = declared.is_some_and(|ty| ty != "bool") && strays <= numbers;
            // A list of settings mixes words and numbers on purpose.
            let holds_settings =
                frame.singleton || ["value", "val", "값"].contains(&loose(&column.header).as_str());
            if strays > 0 && (are_few || defy_the_type) && !holds_settings {
                report_strays(frame, column, mark, findings);
            }
            "String"
        }
    }
    .to_owned();
    if column.ty == "String" {
        // In text, `None` and `NA` are as likely to be values.
        column
            .nulls
            .retain(|null| ["-", "null", "NULL"].contains(null));
        column.optional = profile.empty > 0
            || !column.nulls.is_empty()
            || (filled == 0 && profile.nulls.is_empty());
    } else if profile.unsure_commas > 0 && profile.unsure_commas == filled && mark == Mark::Point {
        column.doubt = Some("read as thousands; if these are lists, use Vec<u32>".to_owned());
    }
    if filled == 0 && declared.is_none() && frame.data().len() > 0 {
        column.doubt = Some("always empty".to_owned());
    }
}

fn report_strays(frame: &SheetTable, column: &mut Column, mark: Mark, findings: &mut Vec<Finding>) {
    let is_number = |text: &str| {
        number::parse(text).is_some_and(|reading| {
            mark == Mark::Comma || !matches!(reading, number::Reading::Shows(Mark::Comma, _))
        })
    };
    // One column of a numbered group may simply hold text.
    let has_numbers = |col: &&Col| {
        frame
            .data()
            .any(|row| number::parse(&row.get(**col).shown()).is_some())
    };
    let (cols, mut places): (Vec<Col>, _) = (
        column.cols.iter().filter(has_numbers).copied().collect(),
        Vec::new(),
    );
    for (row, col) in frame
        .data()
        .flat_map(|row| cols.iter().map(move |col| (row, *col)))
    {
        let cell = row.get(col);
        if matches!(cell, Cell::Bool(_))
            || matches!(cell, Cell::Text(text) if !column.is_vacant(cell) && !is_number(text))
        {
            let (value, at) = (cell.shown(), row.locate(col));
            let shown = quoted(&value);
            places.extend(at.cell.map(|cell| cell.to_string()));
            let finding = Finding::legacy(
                Rule::SuspiciousValue,
                at,
                text!(
                    "{shown} is not a number, though the rest of its column is",
                    "{shown} 값은 숫자가 아니지만 이 열의 나머지는 숫자입니다"
                ),
            );
            findings.push(
                finding
                    .with_value(value.as_ref())
                    .suggesting(number::with_look_alikes_as_digits(&value))
                    .in_column(&column.header.as_str().into())
                    .because(text!(
                        "words stand in a column of numbers",
                        "숫자 열에 숫자가 아닌 값이 있습니다"
                    )),
            );
        }
    }
    places.truncate(4);
    column.doubt =
        (!places.is_empty()).then(|| format!("numbers, except at {}", places.join(", ")));
}
