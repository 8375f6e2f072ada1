//! Finds where in a text some of its values stand, and how to write their new ones there.
//!
//! In `1:1, 2:1` any `1` may be a key or a count. So each place that spells the old value is tried:
//! the text is read again with the new value there, and the place is right if just the wanted value
//! has changed. That needs no knowledge of how a text is split.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::change::Leaf;
use crate::load::Value;
use crate::notation::hexadecimal;

static WHOLE_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("0[xX][0-9a-fA-F]+|[0-9]+").expect("the pattern is valid"));

/// A range of a text, and what is to stand there.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct PartEdit {
    pub(super) range: Range<usize>,
    pub(super) new: String,
}

/// Of two edits that overlap, only the first is made.
pub(super) fn edited(text: &str, edits: &[PartEdit]) -> String {
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|edit| edit.range.start);
    let mut result = String::new();
    let mut done = 0;
    for edit in edits {
        if edit.range.start >= done {
            result += &text[done..edit.range.start];
            result += &edit.new;
            done = edit.range.end;
        }
    }
    result + &text[done..]
}

/// `leaves` are all those that `text` gives, and `read` prints those that any text would give in its
/// place. A leaf that is not spelt in the text, such as a default, gets no edit.
pub(super) fn respell(
    text: &str,
    leaves: &[Leaf<'_, '_>],
    read: impl Fn(&str) -> Vec<String>,
) -> Vec<PartEdit> {
    let before = read(text);
    let mut edits = Vec::new();
    let mut tried = Vec::new();
    for leaf in leaves {
        let Some(new) = leaf.new else {
            continue;
        };
        let old = leaf.slot.to_string();
        if tried.contains(&(old.clone(), new)) {
            continue;
        }
        let places = places_of(text, *leaf);
        match wanted_positions(leaves, &before, &old, new) {
            Some(wanted) => {
                let trial = Trial {
                    text,
                    before: &before,
                    wanted,
                    new,
                    read: &read,
                };
                edits.extend(trial.edits(places));
            }
            None => edits.extend(unless_in_doubt(places, leaves, &old, new)),
        }
        tried.push((old, new));
    }
    edits
}

/// The positions in `read` of the leaves that go from `old` to `new`. There is no answer if the text
/// gives other values by itself than in its record, as when a union's tag is in an earlier row.
fn wanted_positions(
    leaves: &[Leaf<'_, '_>],
    read: &[String],
    old: &str,
    new: &str,
) -> Option<Vec<usize>> {
    let equal = Vec::from_iter(leaves.iter().filter(|it| it.slot.to_string() == old));
    let positions = Vec::from_iter((0..read.len()).filter(|at| read[*at] == old));
    if equal.len() != positions.len() {
        return None;
    }
    let pairs = equal.into_iter().zip(positions);
    let wanted = pairs.filter(|(leaf, _)| leaf.new == Some(new));
    Some(wanted.map(|(_, at)| at).collect())
}

/// Edits every place, if there is one for each leaf that goes from `old` to `new`.
fn unless_in_doubt(
    places: Vec<Range<usize>>,
    leaves: &[Leaf<'_, '_>],
    old: &str,
    new: &str,
) -> Vec<PartEdit> {
    let changed = leaves.iter().filter(|it| it.new == Some(new));
    if changed.filter(|it| it.slot.to_string() == old).count() != places.len() {
        return Vec::new();
    }
    let edits = places.into_iter().map(|range| PartEdit {
        range,
        new: new.to_owned(),
    });
    edits.collect()
}

struct Trial<'a> {
    text: &'a str,
    /// The values that the text gives.
    before: &'a [String],
    /// The positions of those that are to become `new`.
    wanted: Vec<usize>,
    new: &'a str,
    read: &'a dyn Fn(&str) -> Vec<String>,
}

impl Trial<'_> {
    fn edits(&self, places: Vec<Range<usize>>) -> Vec<PartEdit> {
        let edits = Vec::from_iter(places.into_iter().filter_map(|it| self.edit_at(it)));
        if !edits.is_empty() {
            return edits;
        }
        // A value that fills the text may be spelt in any way, as `1,000` or as a variant's alias.
        let start = self.text.len() - self.text.trim_start().len();
        let whole = start..start + self.text.trim().len();
        self.edit_at(whole).into_iter().collect()
    }

    fn edit_at(&self, range: Range<usize>) -> Option<PartEdit> {
        let spellings = spellings(self.new, &self.text[range.clone()]).into_iter();
        let mut edits = spellings.map(|new| PartEdit {
            range: range.clone(),
            new,
        });
        edits.find(|edit| self.is_right(edit))
    }

    fn is_right(&self, edit: &PartEdit) -> bool {
        let after = (self.read)(&edited(self.text, std::slice::from_ref(edit)));
        if after.len() != self.before.len() {
            return false;
        }
        let changed = Vec::from_iter((0..after.len()).filter(|at| after[*at] != self.before[*at]));
        matches!(changed[..], [only] if self.wanted.contains(&only) && after[only] == self.new)
    }
}

/// The ranges of a text that may spell a leaf.
fn places_of(text: &str, leaf: Leaf<'_, '_>) -> Vec<Range<usize>> {
    if let Value::Int(number) = leaf.slot.get() {
        return places_of_number(text, number);
    }
    let printed = leaf.slot.to_string();
    let mut forms = vec![printed.nfd().collect(), inside_quotes(&printed), printed];
    forms.sort();
    forms.dedup();
    forms.retain(|form| !form.is_empty());
    let found = forms.iter().flat_map(|form| text.match_indices(form));
    found.map(|(at, form)| at..at + form.len()).collect()
}

fn places_of_number(text: &str, number: i128) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    for digits in WHOLE_NUMBER.find_iter(text) {
        let decimal = digits.as_str().parse::<i128>().ok();
        let value = decimal.or_else(|| hexadecimal(digits.as_str()).map(i128::from));
        if value != Some(number.abs()) {
            continue;
        }
        if number >= 0 {
            places.push(digits.range());
        } else if text[..digits.start()].ends_with('-') {
            places.push(digits.start() - 1..digits.end());
        }
    }
    places
}

/// The ways to write `new` in place of `old`, the plainest first.
fn spellings(new: &str, old: &str) -> Vec<String> {
    let escaped = inside_quotes(new);
    let quoted = format!("\"{escaped}\"");
    let mut spellings = Vec::from_iter(number_in_style_of(old, new));
    spellings.extend([new.to_owned(), quoted, escaped]);
    spellings
}

/// In place of `007` a number has three digits, and in place of `0x1F` it is hexadecimal.
fn number_in_style_of(old: &str, new: &str) -> Option<String> {
    let number: u64 = new.parse().ok()?;
    if let Some(digits) = old.strip_prefix("0x") {
        let width = digits.len();
        return Some(format!("0x{number:0width$X}"));
    }
    let width = old.len();
    old.starts_with('0').then(|| format!("{number:0width$}"))
}

/// A text with JSON's escapes.
fn inside_quotes(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}
