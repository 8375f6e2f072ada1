//! Finds where one element of a list, a map or a record stands in the text of its cell.
//!
//! The catalog keeps no spans, because only findings need them. So the element's value is searched
//! for, and the n-th equal value of the cell is taken to be the n-th place that spells it. That
//! needs no knowledge of how a cell is split. The text of a span is always the value as it prints.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;
use std::ptr;

use super::row_value::RowValue;
use crate::diagnostic::Span;
use crate::load::{LoadedCatalog, Slot, Value};
use crate::schema::{Field, Separator};
use crate::suggest::{is_invisible, loose};

/// Each finding searches its whole cell, so a huge list of wrong values would take quadratic time.
const LONGEST_CELL_SEARCHED: usize = 2048;
/// What stands between a field's name, or a map's key, and its value.
const NAME_SIGNS: [char; 3] = [':', '=', '：'];

/// The bytes of its cell that spell a value. There are none if the value fills the cell, or if its
/// place is in doubt, as when it is a default or 0.15 was typed as `15%`.
pub(super) fn element_span(catalog: &LoadedCatalog, value: RowValue<'_>) -> Option<Span> {
    let whole = catalog.slot(value.row, value.column);
    let element = innermost(value.slot);
    if is_same(innermost(whole), element) {
        return None;
    }
    let cell = value.cell_text(catalog)?;
    let text = printed(element);
    if cell.len() > LONGEST_CELL_SEARCHED || text.is_empty() || cell.trim() == text {
        return None;
    }
    let table = catalog.schema.table(value.row.table);
    let column = table.column(value.column);
    let mut search = CellSearch {
        cell: &cell,
        separators: Vec::new(),
        equal_values: Vec::new(),
    };
    search.add_separators(Separator::all_signs(&table.layout.separators));
    search.add_separators(Separator::all_signs(&column.separators));
    search.gather(whole, element, &text);
    let range = search.range_of(element, &text)?;
    Some(Span {
        start: range.start as u32,
        end: range.end as u32,
    })
}

/// The value inside every `Option`, reference and `by` column.
fn innermost(slot: Slot<'_>) -> Slot<'_> {
    match slot.get() {
        Value::Choice(union, ..) if union.is_union() => slot,
        Value::Option(Some(inner)) | Value::Ref(_, _, inner) | Value::Choice(_, _, Some(inner)) => {
            innermost(inner)
        }
        _ => slot,
    }
}

fn is_same(a: Slot<'_>, b: Slot<'_>) -> bool {
    ptr::eq(a.values, b.values) && a.at == b.at
}

fn printed(slot: Slot<'_>) -> Cow<'_, str> {
    match slot.get() {
        Value::Text(text) => Cow::Borrowed(text),
        _ => Cow::Owned(slot.to_string()),
    }
}

/// Whether a value of the cell needs a place there that spells `text`, as `element` does.
fn prints_as(slot: Slot<'_>, element: Slot<'_>, text: &str, scratch: &mut String) -> bool {
    let value = slot.get();
    // Lists of numbered keys are common, and comparing is far cheaper than printing.
    if let Value::Int(own) = value
        && let Value::Int(wanted) = element.get()
    {
        return own == wanted;
    }
    match value {
        Value::Text(own) => own == text,
        // These print as what they hold, which is counted for itself.
        Value::Option(_) | Value::Ref(..) => false,
        Value::Choice(choice, ..) if !choice.is_union() => false,
        Value::List(..) | Value::Record(_) | Value::Choice(..)
            if !ptr::eq(slot.values, element.values) =>
        {
            false
        }
        _ => {
            scratch.clear();
            write!(scratch, "{slot}").is_ok() && scratch == text
        }
    }
}

struct CellSearch<'a> {
    cell: &'a str,
    /// Those that the project declares for this cell.
    separators: Vec<&'a str>,
    /// The values of the cell that print as the element does, in their stored order.
    equal_values: Vec<EqualValue<'a>>,
}

#[derive(Clone, Copy)]
struct EqualValue<'a> {
    slot: Slot<'a>,
    /// The name of the struct field that holds it.
    field: Option<&'a str>,
}

impl<'a> CellSearch<'a> {
    fn add_separators(&mut self, signs: impl Iterator<Item = &'a str>) {
        for sign in signs {
            if !self.separators.contains(&sign) {
                self.separators.push(sign);
            }
        }
    }

    /// Goes through a row's column for the equal values, and for the separators of its structs.
    fn gather(&mut self, whole: Slot<'a>, element: Slot<'_>, text: &str) {
        let mut scratch = String::new();
        whole.walk(None, &mut |field: Option<&'a Field>, slot| {
            if slot.origin() != element.origin() {
                return;
            }
            if let Some(field) = field {
                self.add_separators(Separator::all_signs(&field.separators));
            }
            self.add_separators(slot.ty.own_separator().iter().map(String::as_str));
            if prints_as(slot, element, text, &mut scratch) {
                let field = field.map(|field| &*field.name);
                self.equal_values.push(EqualValue { slot, field });
            }
        });
    }

    fn range_of(mut self, element: Slot<'_>, text: &str) -> Option<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = self
            .cell
            .match_indices(text)
            .map(|(start, _)| start..start + text.len())
            .filter(|range| self.is_whole_element(range))
            .collect();
        // Fields that are named, as in `max: 5, min: 5`, may be typed in any order.
        let field = self.equal_values[self.position_of(element)?].field;
        let spans_fields = self.equal_values.iter().any(|other| other.field != field);
        if spans_fields && self.last_field_named(self.cell).is_some() {
            ranges.retain(|range| self.last_field_named(&self.cell[..range.start]) == field);
            self.equal_values.retain(|other| other.field == field);
        }
        if ranges.len() != self.equal_values.len() {
            return None;
        }
        Some(ranges.swap_remove(self.position_of(element)?))
    }

    fn position_of(&self, element: Slot<'_>) -> Option<usize> {
        let mut values = self.equal_values.iter();
        values.position(|value| is_same(value.slot, element))
    }

    /// Whether a range has nothing but a separator or the cell's end on each side.
    fn is_whole_element(&self, range: &Range<usize>) -> bool {
        let before = &self.cell[..range.start];
        let after = &self.cell[range.end..];
        self.ends_with_separator(before) && self.starts_with_separator(after)
    }

    fn ends_with_separator(&self, text: &str) -> bool {
        let visible = text.trim_end_matches(is_blank);
        visible.is_empty()
            || visible.ends_with(is_punctuation)
            || self.is_separating_gap(&text[visible.len()..])
            || self
                .visible_separators()
                .any(|separator| visible.ends_with(separator))
    }

    fn starts_with_separator(&self, text: &str) -> bool {
        let visible = text.trim_start_matches(is_blank);
        visible.is_empty()
            || visible.starts_with(is_punctuation)
            || self.is_separating_gap(&text[..text.len() - visible.len()])
            || self
                .visible_separators()
                .any(|separator| visible.starts_with(separator))
    }

    fn is_separating_gap(&self, blanks: &str) -> bool {
        blanks.contains('\n')
            || self
                .separators
                .iter()
                .any(|separator| blanks.contains(separator))
    }

    fn visible_separators(&self) -> impl Iterator<Item = &str> {
        let trimmed = self.separators.iter().map(|separator| separator.trim());
        trimmed.filter(|separator| !separator.is_empty())
    }

    /// Of the fields that hold an equal value, the one that a text names last, as in `min:`.
    fn last_field_named(&self, text: &str) -> Option<&'a str> {
        text.rmatch_indices(NAME_SIGNS).find_map(|(sign, _)| {
            let name = loose(self.last_element(&text[..sign]));
            let mut fields = self.equal_values.iter().filter_map(|value| value.field);
            fields.find(|field| loose(field) == name)
        })
    }

    /// What follows the last separator of a text, without its quotes.
    fn last_element<'t>(&self, text: &'t str) -> &'t str {
        let mut element = text.trim_end().trim_end_matches('"');
        for separator in &self.separators {
            element = element.rsplit(separator).next().unwrap_or_default();
        }
        let mut pieces = element.rsplit(|c| is_punctuation(c) || c == '\n');
        pieces.next().unwrap_or_default()
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// Whether a character may stand next to an element in any project.
fn is_punctuation(c: char) -> bool {
    matches!(
        c,
        ',' | '，' | '|' | '"' | '[' | ']' | '(' | ')' | '{' | '}'
    ) || NAME_SIGNS.contains(&c)
}

#[cfg(test)]
mod tests {
    use crate::pipeline::analyse;

    const PROJECT: &str = r#"
        format = 1
        [structs.Drop.fields]
        note = "String"
        item = { type = "Ref<Item>", default = "gone" }
        [structs.Roll.fields]
        base = "u8"
        bonus = { type = "u8", max = 4 }
        [tables.Item]
        source = "items.csv"
        key = "id"
        columns = { id = "String" }
        [tables.Chest]
        source = "chests.csv"
        [tables.Chest.columns]
    "#;

    /// For each finding about a cell, the cell with `<` and `>` around the finding's span.
    fn marked(column: &str, cell: &str) -> Vec<String> {
        let analysis = analyse(&[
            ("sheetc.toml", &format!("{PROJECT}loot = {column}")),
            ("items.csv", "id\niron\niron ore\n"),
            (
                "chests.csv",
                &format!("loot\n\"{}\"\n", cell.replace('"', "\"\"")),
            ),
        ]);
        let mut cells = Vec::new();
        for finding in &analysis.findings {
            assert_eq!(finding.file(), "chests.csv", "{finding:?}");
            let mut marked = cell.to_owned();
            if let Some(span) = finding.span_in_cell {
                marked.insert(span.end as usize, '>');
                marked.insert(span.start as usize, '<');
            }
            cells.push(marked);
        }
        cells
    }

    #[test]
    fn the_element_at_fault_is_marked() {
        let references = "'Vec<Ref<Item>>'";
        assert_eq!(marked(references, "iron ore, ore"), ["iron ore, <ore>"]);
        assert_eq!(
            marked(references, r#"["iron", "철"]"#),
            [r#"["iron", "<철>"]"#]
        );
        assert_eq!(
            marked(references, "a, b\na"),
            ["<a>, b\na", "a, <b>\na", "a, b\n<a>"]
        );
        assert_eq!(
            marked(
                "{ type = 'Vec<f32>', min = 0, max = 4, separator = ' ' }",
                "1.5 5 0.5"
            ),
            ["1.5 <5> 0.5"]
        );
    }

    #[test]
    fn an_equal_value_that_is_not_at_fault_is_passed_over() {
        assert_eq!(
            marked("{ type = 'Map<u8, u8>', max = 4 }", "5:1, 1:5"),
            ["5:1, 1:<5>"]
        );
        assert_eq!(
            marked("'Vec<Drop>'", "gem:iron, gem:gem"),
            ["gem:iron, gem:<gem>"]
        );
        assert_eq!(marked("'Roll'", "5, 5"), ["5, <5>"]);
        assert_eq!(
            marked("'Roll'", "Bonus: 5, base: 5"),
            ["Bonus: <5>, base: 5"]
        );
        assert_eq!(
            marked(
                "'Vec<Roll>'",
                r#"[{"base": 5, "bonus": 1}, {"bonus": 5, "base": 5}]"#
            ),
            [r#"[{"base": 5, "bonus": 1}, {"bonus": <5>, "base": 5}]"#]
        );
    }

    #[test]
    fn nothing_is_marked_in_a_whole_cell_or_in_doubt() {
        assert_eq!(marked("'Ref<Item>'", "gem"), ["gem"]);
        assert_eq!(marked("'Vec<Ref<Item>>'", "gem"), ["gem"]);
        assert_eq!(marked("'Drop'", "[gone]"), ["[gone]"]);
        assert_eq!(
            marked("{ type = 'Vec<f32>', max = 1 }", "5%, 150%"),
            ["5%, 150%"]
        );
    }
}
