//! Cells that pack tuples or lists of lists between signs: `1001,5;1002,3`, `1001_5|1002_3`, `CD|0.5`.

use std::collections::HashSet;

use super::cell_texts::CellTexts;
use super::columns::PlainColumns;
use super::packed_signs::{is_weak, may_be_packed};
use super::packing::Packing;
use super::pieces::{
    PlaceContent, WIDEST_TUPLE, id_place, place_contents, single_values, tuple_struct,
};
use crate::diagnostic::Col;
use crate::infer::column::StatedType;
use crate::infer::hypothesis::{CellNotation, CellRows, InferredField, InferredValue, LayoutDoubt};
use crate::notation::number::{self, Reading};
use crate::notation::time;
use crate::sheet::DecimalCommas;

/// Numbers of this many digits beside shorter ones are ids beside amounts.
const SHORTEST_ID: usize = 4;
/// With one group to a cell, fewer cells than this may be equally wide by chance.
const FEWEST_LONE_TUPLES: usize = 3;
/// With one group to a cell, a wider one is a list whose numbers grow.
const WIDEST_LONE_TUPLE: usize = 3;
/// The signs that a map has between a key and its value.
const ENTRY_SIGNS: [&str; 2] = [":", "="];
/// The digits in the minutes and the seconds of a time.
const MINUTE_DIGITS: usize = 2;

/// `None` unless the cells plainly have tuples or two levels. A plain list or a map is left to the
/// step that gives columns their shapes.
pub(super) fn field(
    header: &str,
    col: Col,
    stated: StatedType,
    rows: &CellRows,
    columns: &mut PlainColumns<'_>,
) -> Option<InferredField> {
    let cells = CellTexts::gather(col, rows, may_be_packed)?;
    let reader = PackedReader {
        header,
        cells: &cells,
        stated,
        decimal_commas: columns.sheet.grid().decimal_commas(),
    };
    match Packing::of_tuples(&cells) {
        Some(packing) if packing.groups().all(|group| group.len() <= WIDEST_TUPLE) => {
            reader.tuples(&packing, columns)
        }
        _ => reader.lists(&Packing::of_lists(&cells)?, columns),
    }
}

struct PackedReader<'a> {
    header: &'a str,
    cells: &'a CellTexts<'a>,
    stated: StatedType,
    decimal_commas: DecimalCommas,
}

impl PackedReader<'_> {
    fn tuples(
        &self,
        packing: &Packing<'_>,
        columns: &mut PlainColumns<'_>,
    ) -> Option<InferredField> {
        let tuples: Vec<Vec<&str>> = packing.groups().cloned().collect();
        let contents = place_contents(&tuples);
        let has_numbers = contents
            .iter()
            .any(|content| *content != PlaceContent::Names);
        let is_shown = if packing.outer.is_empty() {
            self.shows_lone_tuples(packing, &contents)
        } else {
            (!is_weak(packing.inner) || packing.inner == " " || has_id_place(&contents))
                && !self.is_map(packing, &contents)
        };
        if !has_numbers || !is_shown || self.splits_values_apart(packing) {
            return None;
        }
        let mut value = tuple_struct(self.header, &tuples, columns)?;
        for _ in &packing.outer {
            value = InferredValue::in_cell(value);
        }
        let is_optional = packing.outer.is_empty() && self.cells.has_vacancies();
        let field = self.field(value.optional_if(is_optional), packing);
        Some(field.doubted(LayoutDoubt::UnnamedFields))
    }

    /// Lists of lists of numbers, or one list in which ids and amounts take turns.
    fn lists(
        &self,
        packing: &Packing<'_>,
        columns: &mut PlainColumns<'_>,
    ) -> Option<InferredField> {
        let values: Vec<&str> = packing.groups().flatten().copied().collect();
        let is_all_numbers = values.iter().all(|text| text.parse::<f64>().is_ok());
        if !is_all_numbers || is_weak(packing.inner) || self.splits_values_apart(packing) {
            return None;
        }
        if packing.outer.is_empty() {
            return self.alternating_pairs(packing, &values, columns);
        }
        let element = single_values(self.header, self.header, &values, columns)?;
        let value = InferredValue::in_cell(InferredValue::in_cell(element));
        Some(self.field(value, packing))
    }

    /// `1001,5,1002,3`, in which every id is longer than its amount.
    fn alternating_pairs(
        &self,
        packing: &Packing<'_>,
        values: &[&str],
        columns: &mut PlainColumns<'_>,
    ) -> Option<InferredField> {
        if self.stated.is_list || packing.groups().any(|group| group.len() % 2 == 1) {
            return None;
        }
        let pairs: Vec<Vec<&str>> = values.chunks(2).map(<[&str]>::to_vec).collect();
        let has_ids_first = pairs.iter().all(|pair| pair[0].len() >= SHORTEST_ID);
        let contents = place_contents(&pairs);
        if !has_ids_first || !has_id_place(&contents) || id_place(&contents) != 0 {
            return None;
        }
        let value = InferredValue::in_cell(tuple_struct(self.header, &pairs, columns)?);
        let mut field = self.field(value, packing);
        field.notation.flows = true;
        Some(field.doubted(LayoutDoubt::UnnamedFields))
    }

    fn field(&self, value: InferredValue, packing: &Packing<'_>) -> InferredField {
        let mut separators = packing.outer.clone();
        separators.push(packing.inner);
        InferredField::under(self.header, value).written_in(CellNotation {
            separators,
            nulls: self.cells.nulls.clone(),
            flows: packing.has_trailing_separator,
        })
    }

    /// `1001|5` in every cell is an id and an amount, and `1001|1002` a list.
    fn shows_lone_tuples(&self, packing: &Packing<'_>, contents: &[PlaceContent]) -> bool {
        let has_names = contents.contains(&PlaceContent::Names);
        // `sword*2` is a count of something, and `atk*0.5` or `2*level` a formula.
        let is_count = |group: &Vec<&str>| group[1].parse::<u32>().is_ok();
        let is_formula = packing.inner == "*" && !packing.groups().all(is_count);
        packing.cells.len() >= FEWEST_LONE_TUPLES
            && !is_formula
            && contents.len() <= WIDEST_LONE_TUPLE
            && has_id_place(contents)
            && !is_weak(packing.inner)
            && !self.stated.is_collection()
            && !(has_names && self.stated.is_plain_text())
    }

    /// Whether the cells are like `tin:1|slate:2`, and can be read as maps.
    fn is_map(&self, packing: &Packing<'_>, contents: &[PlaceContent]) -> bool {
        let has_distinct_keys = |groups: &Vec<Vec<&str>>| {
            let keys: HashSet<&str> = groups.iter().map(|group| group[0]).collect();
            keys.len() == groups.len()
        };
        let has_ids_as_values = has_id_place(contents) && id_place(contents) != 0;
        ENTRY_SIGNS.contains(&packing.inner)
            && packing.outer.len() == 1
            && contents.len() == 2
            && (self.stated.is_map || !has_ids_as_values)
            && !packing.has_trailing_separator
            && !self
                .cells
                .nulls
                .iter()
                .any(|null| number::parse(null).is_some())
            && packing.cells.iter().all(has_distinct_keys)
    }

    /// Whether the groups are single values after all: numbers with commas, times or dates.
    fn splits_values_apart(&self, packing: &Packing<'_>) -> bool {
        let mut groups = packing.groups().filter(|group| group.len() > 1);
        match packing.inner {
            "," if self.decimal_commas == DecimalCommas::Likely => {
                groups.all(|group| number::parse(&group.join(",")).is_some())
            }
            "," | " " => groups.all(|group| is_in_thousands(group)),
            ":" => groups.all(|group| is_time(group)),
            "/" => groups.all(|group| time::date(&group.join("/")).is_some()),
            _ => false,
        }
    }
}

/// Whether one place holds names or long numbers, and another holds smaller numbers.
fn has_id_place(contents: &[PlaceContent]) -> bool {
    let ids = contents[id_place(contents)];
    let shortest = PlaceContent::Numbers {
        digits: SHORTEST_ID,
    };
    ids >= shortest && contents.iter().any(|other| *other < ids)
}

fn is_in_thousands(group: &[&str]) -> bool {
    match number::parse(&group.join(",")) {
        Some(Reading::Either { .. } | Reading::Shows(number::Mark::Point, _)) => true,
        Some(Reading::Sure(_) | Reading::Shows(number::Mark::Comma, _)) | None => false,
    }
}

fn is_time(group: &[&str]) -> bool {
    let is_digits = |text: &&str| text.bytes().all(|byte| byte.is_ascii_digit());
    group.iter().all(is_digits)
        && group[0].len() <= MINUTE_DIGITS
        && group[1..].iter().all(|text| text.len() == MINUTE_DIGITS)
}
