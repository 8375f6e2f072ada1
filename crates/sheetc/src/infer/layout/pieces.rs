//! Makes values of the texts that were cut out of cells.

use std::borrow::Cow;
use std::collections::HashSet;

use indexmap::IndexMap;

use super::columns::{PlainColumns, positional_label};
use super::kind::ValueKind;
use crate::infer::hypothesis::{FieldHeader, InferredField, InferredValue};
use crate::notation::list;
use crate::sheet::Cell;
use crate::suggest::loose;

/// With more names than this, the cells are maps and not structs.
const MOST_FIELDS: usize = 64;
/// Groups of more values than this are lists, though all are equally long.
pub(super) const WIDEST_TUPLE: usize = 6;
/// So many tuples are enough to tell what each place holds.
const SAMPLED_TUPLES: usize = 200;

/// The two sides of `X=1` or `"X": 1`.
#[derive(Clone, Copy)]
pub(super) struct NamedText<'a> {
    pub(super) name: &'a str,
    pub(super) text: &'a str,
}

/// A column of values that have no parts. `subject` is the name that says what they are.
pub(super) fn single_values(
    label: &str,
    subject: &str,
    texts: &[&str],
    columns: &mut PlainColumns<'_>,
) -> Option<InferredValue> {
    // A macro such as `NSLOCTEXT("a", "b", "c")` is not taken apart.
    let is_plain = |text: &&str| text.starts_with('"') || !text.contains(['(', '[', '{']);
    if !texts.iter().all(is_plain) {
        return None;
    }
    let cells = if texts.iter().copied().any(needs_quotes) {
        columns.pieces(texts)?
    } else {
        let unquoted = texts
            .iter()
            .map(|text| list::unquoted(text).unwrap_or(Cow::Borrowed(text)));
        columns.pieces(&unquoted.collect::<Vec<_>>())?
    };
    Some(columns.add_positional(label, subject, cells).value)
}

/// `"1"`, `""` and `"-"` are texts, which only their quotes show to the later steps.
fn needs_quotes(text: &str) -> bool {
    let inside = list::unquoted(text);
    inside.is_some_and(|inside| ValueKind::of(Cell::typed(&inside)) != Some(ValueKind::Text))
}

/// The text that each struct has for each name, which is empty where it leaves the name out. `None`
/// if a struct has a name twice, or the names cannot all be fields.
pub(super) fn texts_by_name<'a>(
    structs: &[Vec<NamedText<'a>>],
) -> Option<IndexMap<&'a str, Vec<&'a str>>> {
    let mut by_name: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for (at, entries) in structs.iter().enumerate() {
        for entry in entries {
            let texts = by_name
                .entry(entry.name)
                .or_insert_with(|| vec![""; structs.len()]);
            let is_repeat = !std::mem::replace(&mut texts[at], entry.text).is_empty();
            if is_repeat || by_name.len() > MOST_FIELDS {
                return None;
            }
        }
    }
    let distinct: HashSet<String> = by_name.keys().map(|name| loose(name)).collect();
    (distinct.len() == by_name.len()).then_some(by_name)
}

/// What most tuples have at one place. The later of two is the more likely to be an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PlaceContent {
    /// With the median count of digits before the decimal point.
    Numbers {
        digits: usize,
    },
    Names,
}

/// The content of each place of some tuples, which are all equally wide.
pub(super) fn place_contents(tuples: &[Vec<&str>]) -> Vec<PlaceContent> {
    let width = tuples.first().map_or(0, Vec::len);
    let sample = &tuples[..tuples.len().min(SAMPLED_TUPLES)];
    let median_at = |place: usize| {
        let mut contents: Vec<_> = sample.iter().map(|own| content_of(own[place])).collect();
        contents.sort_unstable();
        contents[contents.len() / 2]
    };
    (0..width).map(median_at).collect()
}

fn content_of(text: &str) -> PlaceContent {
    if ValueKind::of(Cell::typed(text)) == Some(ValueKind::Text) {
        return PlaceContent::Names;
    }
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    PlaceContent::Numbers { digits }
}

/// The place that is most likely to hold ids. Of several that are alike, it is the first.
pub(super) fn id_place(contents: &[PlaceContent]) -> usize {
    let most = contents.iter().max();
    let place = contents.iter().position(|content| Some(content) == most);
    place.unwrap_or(0)
}

/// A struct with a field for each place of some tuples, which are all equally wide.
pub(super) fn tuple_struct(
    header: &str,
    tuples: &[Vec<&str>],
    columns: &mut PlainColumns<'_>,
) -> Option<InferredValue> {
    let contents = place_contents(tuples);
    let mut fields = Vec::new();
    for place in 0..contents.len() {
        let label = positional_label(place);
        // In `items: 1001,5`, the header speaks of the id alone.
        let is_named = place == id_place(&contents);
        let subject = if is_named { header } else { &label };
        let texts: Vec<&str> = tuples.iter().map(|tuple| tuple[place]).collect();
        let value = single_values(&label, subject, &texts, columns)?;
        fields.push(InferredField::new(&label, FieldHeader::Positional, value));
    }
    Some(InferredValue::Struct(fields))
}
