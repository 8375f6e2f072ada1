//! Counts the labels in each column: its categories, and the patterns of its keys and paths.
//!
//! Numbers are left out, so `Armor_Name_1` and `Armor_Name_20` are one label.

use std::ops::Range;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use rayon::prelude::*;

use crate::check::blame::blame;
use crate::check::row_value::RowValue;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::Fact;
use crate::load::{LoadedCatalog, Value};
use crate::notation::hexadecimal;
use crate::schema::{FieldId, Table, Type};

/// A slip may be copied once. A label in more places than this was probably meant.
pub(super) const MOST_RARE_USES: usize = 2;
/// Stands for a run of digits in a label.
pub(super) const NUMBER: char = '0';
/// A column is read until it has shown this many different labels, or this much prose.
const MOST_LABELS: usize = 2000;
const MOST_PHRASES: usize = 200;
/// Text with more bytes or more words than these is a phrase, and not a label.
const LONGEST_LABEL: usize = 160;
const MOST_WORDS_IN_LABEL: usize = 3;
/// What sets apart the elements of a list that is kept as text.
const LIST_SEPARATORS: [u8; 3] = *b"|;,";
/// The marks that end a sentence.
const SENTENCE_ENDS: [char; 7] = ['.', '!', '?', '。', '！', '？', '…'];
/// The marks that only running text has inside it.
const PROSE_MARKS: [char; 4] = ['\n', '。', '、', '，'];

/// One place where a label is used.
#[derive(Clone)]
pub(super) struct LabelUse<'a> {
    value: RowValue<'a>,
    /// All of the value's text.
    text: &'a str,
    range: Range<usize>,
}

impl<'a> LabelUse<'a> {
    /// The label as it is typed here, with its numbers.
    pub(super) fn typed(&self) -> &'a str {
        &self.text[self.range.clone()]
    }

    /// Whether it is only a clause of some running text.
    pub(super) fn is_in_prose(&self) -> bool {
        let mut pieces = self.text.split(LIST_SEPARATORS.map(char::from));
        self.text.contains(PROSE_MARKS)
            || pieces.any(|piece| piece.split_whitespace().count() > MOST_WORDS_IN_LABEL)
    }

    /// A finding that suggests another text in place of this label.
    pub(super) fn finding(
        &self,
        catalog: &LoadedCatalog,
        fact: impl Into<Fact>,
        meant: &str,
    ) -> Finding {
        let mut corrected = self.text.to_owned();
        corrected.replace_range(self.range.clone(), meant);
        blame(catalog, self.value, fact)
            .with_value(self.text)
            .suggesting(Some(corrected))
    }
}

#[derive(Default)]
pub(super) struct LabelUses<'a> {
    pub(super) count: usize,
    /// The first of them, which are all of them if the label is rare.
    pub(super) first: Vec<LabelUse<'a>>,
}

/// The labels of one column, in the order in which they first occur.
#[derive(Default)]
pub(super) struct ColumnLabels<'a> {
    pub(super) uses: IndexMap<String, LabelUses<'a>, RandomState>,
    /// How many texts are phrases.
    phrases: usize,
    /// The label that is being counted, kept so that a cell needs no allocation.
    buffer: String,
}

pub(super) fn of_each_column(catalog: &LoadedCatalog) -> Vec<ColumnLabels<'_>> {
    let mut columns = Vec::new();
    for table in catalog.concrete() {
        for (id, column) in table.fields() {
            if holds_free_text(&column.ty) {
                columns.push((table, id));
            }
        }
    }
    columns
        .into_par_iter()
        .filter_map(|(table, column)| ColumnLabels::of(catalog, table, column))
        .collect()
}

/// A slip in a reference has a rule of its own.
fn holds_free_text(ty: &Type) -> bool {
    match ty {
        Type::Ref(_) => false,
        _ => ty.is_text() || ty.parts().into_iter().any(holds_free_text),
    }
}

impl<'a> ColumnLabels<'a> {
    /// `None` for a column of prose.
    fn of(catalog: &'a LoadedCatalog, table: &Table, column: FieldId) -> Option<Self> {
        let mut labels = Self::default();
        for row in catalog.rows(table.id) {
            labels.add_value(RowValue::of(catalog, row, column));
            if labels.uses.len() > MOST_LABELS || labels.phrases > MOST_PHRASES {
                break;
            }
        }
        (labels.phrases < labels.total()).then_some(labels)
    }

    /// How many times any label is used.
    pub(super) fn total(&self) -> usize {
        self.uses.values().map(|uses| uses.count).sum()
    }

    fn add_value(&mut self, value: RowValue<'a>) {
        match value.slot.get() {
            Value::Text(text) => self.add_text(value, text),
            Value::Option(Some(inner)) | Value::Choice(_, _, Some(inner)) => {
                self.add_value(value.part(inner));
            }
            Value::List(_, elements) => {
                for element in elements {
                    self.add_value(value.part(element));
                }
            }
            Value::Record(fields) => {
                for (_, field) in fields.iter() {
                    self.add_value(value.part(field));
                }
            }
            _ => {}
        }
    }

    fn add_text(&mut self, value: RowValue<'a>, text: &'a str) {
        // Its letters are digits, and spell nothing.
        if hexadecimal(text).is_some() {
            return;
        }
        if text.ends_with(SENTENCE_ENDS) {
            self.phrases += 1;
            return;
        }
        let mut start = 0;
        for piece in text.as_bytes().split(|byte| LIST_SEPARATORS.contains(byte)) {
            let untrimmed = &text[start..start + piece.len()];
            let first = start + untrimmed.len() - untrimmed.trim_start().len();
            let range = first..first + untrimmed.trim().len();
            self.add_label(LabelUse { value, text, range });
            start += piece.len() + 1;
        }
    }

    fn add_label(&mut self, label: LabelUse<'a>) {
        let typed = label.typed();
        if typed.len() > LONGEST_LABEL {
            self.phrases += 1;
            return;
        }
        write_without_numbers(&mut self.buffer, typed);
        if let Some(uses) = self.uses.get_mut(&self.buffer) {
            uses.count += 1;
            if uses.count <= MOST_RARE_USES {
                uses.first.push(label);
            }
        } else if typed.split_whitespace().count() > MOST_WORDS_IN_LABEL {
            self.phrases += 1;
        } else if !typed.is_empty() && self.uses.len() <= MOST_LABELS {
            let first = vec![label];
            let uses = LabelUses { count: 1, first };
            self.uses.insert(self.buffer.clone(), uses);
        }
    }
}

fn write_without_numbers(label: &mut String, text: &str) {
    label.clear();
    let mut rest = text;
    while let Some(at) = rest.bytes().position(|byte| byte.is_ascii_digit()) {
        label.push_str(&rest[..at]);
        label.push(NUMBER);
        rest = rest[at..].trim_start_matches(|c: char| c.is_ascii_digit());
    }
    label.push_str(rest);
}

/// A label with the numbers of a text put back, if it has room for just those.
pub(super) fn with_numbers_of(label: &str, text: &str) -> Option<String> {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    let mut numbers = runs.filter(|run| !run.is_empty());
    let mut pieces = label.split(NUMBER);
    let mut filled = pieces.next()?.to_owned();
    for piece in pieces {
        filled.push_str(numbers.next()?);
        filled.push_str(piece);
    }
    numbers.next().is_none().then_some(filled)
}
