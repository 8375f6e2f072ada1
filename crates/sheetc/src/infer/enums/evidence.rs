//! What speaks for an enum: a few distinct names, each used several times.

use std::collections::HashSet;
use std::ops::ControlFlow;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use crate::infer::hypothesis::{ColumnPosition, InferredTable};
use crate::infer::id_value::IdValue;
use crate::infer::words::{ends_with_any, words};
use crate::schema::naming::camel;
use crate::spell::{Slip, is_listed, lower_case_words};
use crate::suggest::{closest, loose};

/// A column with more names than this is an open set, to which designers go on adding.
const MOST_VARIANTS: usize = 24;
/// A text with more characters than this is not a name.
const LONGEST_VARIANT: usize = 32;
/// Names that are used less often than this, on average, may repeat by chance.
const FEWEST_USES_OF_A_VARIANT: usize = 3;

/// A name that is used once may be a slip for one that is used this often.
const FEWEST_USES_BESIDE_A_SLIP: usize = 5;
/// Shorter words that differ by a letter are often codes, such as `PATK` and `MATK`.
const SHORTEST_SLIPPED_WORD: usize = 4;

/// Abbreviations of up to this many letters, such as `ATK` and `ATS`, are alike on purpose.
const LONGEST_ABBREVIATION: usize = 3;

/// The last words of headers whose texts are free, however often they repeat.
const LABEL_WORDS: &[&str] = &[
    "name",
    "desc",
    "description",
    "text",
    "path",
    "icon",
    "id",
    "이름",
];

pub(super) struct EnumEvidence {
    /// How often each value is used, in the order in which they first occur.
    uses: IndexMap<String, usize, RandomState>,
    is_label: bool,
}

impl EnumEvidence {
    /// `None` as soon as the column shows that it is no enum.
    pub(super) fn gather(table: &InferredTable, position: ColumnPosition) -> Option<Self> {
        let column = table.column(position);
        if !column.holds_text() || column.is_stated_as_text || table.key_columns() == [position] {
            return None;
        }
        let mut evidence = Self {
            uses: IndexMap::default(),
            is_label: ends_with_any(&words(&column.header), LABEL_WORDS),
        };
        let pass = column.visit_ids(|id| evidence.add(id));
        pass.is_continue().then_some(evidence)
    }

    /// Breaks off at a value that no enum would have.
    #[inline]
    fn add(&mut self, id: IdValue<'_>) -> ControlFlow<()> {
        let IdValue::Text(text) = id else {
            return ControlFlow::Break(());
        };
        if let Some(times) = self.uses.get_mut(&*text) {
            *times += 1;
        } else if is_name(&text) && self.uses.len() <= MOST_VARIANTS {
            self.uses.insert(text.into_owned(), 1);
        } else {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// The variants, if the evidence is enough.
    pub(super) fn into_variants(self) -> Option<IndexSet<String>> {
        // A slip is no variant, so that checking reports it.
        let names = self.uses.keys().filter(|name| !self.is_slip(name));
        let names: IndexSet<String> = names.cloned().collect();
        let is_enum = (2..=MOST_VARIANTS).contains(&names.len())
            && self.uses.values().sum::<usize>() >= FEWEST_USES_OF_A_VARIANT * names.len()
            && !self.is_label
            && are_distinct(&names);
        is_enum.then_some(names)
    }

    fn is_slip(&self, name: &str) -> bool {
        let is_meant = |(other, times): (&String, &usize)| {
            *times >= FEWEST_USES_BESIDE_A_SLIP && is_plainly_misspelt(name, other)
        };
        self.uses[name] == 1 && self.uses.iter().any(is_meant)
    }
}

/// Whether one slip of the fingers has made no word of a word. The value of such a cell is not
/// exported, so any lesser likeness leaves the column as text, for `suspicious-value` to judge.
fn is_plainly_misspelt(typed: &str, meant: &str) -> bool {
    let differs_in_a_letter =
        strsim::osa_distance(typed, meant) == 1 && typed.is_ascii() && loose(typed) != loose(meant);
    if !differs_in_a_letter {
        return false;
    }
    // `lhand` beside `hand` is a word and a letter.
    if Slip::between(typed, meant) == Some(Slip::AddedAtAnEnd) {
        return false;
    }
    let typed = lower_case_words(typed);
    let meant = lower_case_words(meant);
    let is_slipped = |(typed, meant): (&String, &String)| {
        meant.len() >= SHORTEST_SLIPPED_WORD && is_listed(meant) && !is_listed(typed)
    };
    typed.len() == meant.len() && typed.iter().zip(&meant).any(is_slipped)
}

fn is_name(text: &str) -> bool {
    let may_be_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    text.starts_with(char::is_alphabetic)
        && text.chars().count() <= LONGEST_VARIANT
        && text.chars().all(may_be_in_name)
}

/// Whether the names are all plainly different, in Rust and to the eye. An enum made of a name and
/// its misspelling would make the mistake official.
pub(in crate::infer) fn are_distinct(names: &IndexSet<String>) -> bool {
    differ_as(names, camel)
        && differ_as(names, loose)
        && !names.iter().any(|name| has_near_twin(name, names))
}

fn differ_as(names: &IndexSet<String>, form: fn(&str) -> String) -> bool {
    let forms: HashSet<String> = names.iter().map(|name| form(name)).collect();
    forms.len() == names.len()
}

fn has_near_twin(name: &str, names: &IndexSet<String>) -> bool {
    let others = || {
        names
            .iter()
            .map(String::as_str)
            .filter(|other| *other != name)
    };
    if name.chars().count() > LONGEST_ABBREVIATION {
        return others().any(|other| closest(name, [other]).is_some());
    }
    // Two or three syllables of Korean are a whole word. It counts as a slip only if it is near to
    // one name alone, and so is not one of a series.
    let is_swapped = |other| Slip::between(name, other) == Some(Slip::Swapped);
    !name.is_ascii() && (others().any(is_swapped) || closest(name, others()).is_some())
}
