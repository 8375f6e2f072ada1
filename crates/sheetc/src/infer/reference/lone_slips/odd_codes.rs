//! Finds a lone code that is one key-stroke from the form of the others, as `C-86` is among `C-085`.

use indexmap::IndexMap;

use super::short_column::ShortColumn;
use crate::diagnostic::facts::mistyped_id::OddCode;
use crate::infer::id_value::IdValue;
use crate::infer::reference::keystroke::{is_sentinel, is_slip_of};

/// Fewer codes of one form show no habit.
const FEWEST_ALIKE: usize = 5;
/// A column with more codes than this that each have a form of their own keeps to no form.
const MOST_LONE_FORMS: usize = 2;

/// A text that ends in a number.
#[derive(Clone, Copy)]
struct SerialCode<'t> {
    text: &'t str,
    prefix: &'t str,
    digits: &'t str,
    number: i64,
}

#[derive(PartialEq, Eq, Hash)]
struct CodeForm<'t> {
    prefix: &'t str,
    width: usize,
}

pub(super) fn find(column: &ShortColumn<'_, '_>) -> Option<OddCode> {
    if column.is_reference
        || !(column.is_key() || column.is_headed_as_ids())
        || is_made_from_keys(column)
    {
        return None;
    }
    let mut by_form: IndexMap<CodeForm<'_>, Vec<SerialCode<'_>>> = IndexMap::new();
    let texts = column.uses.keys().filter_map(IdValue::text);
    for code in texts.filter_map(SerialCode::of) {
        by_form.entry(code.form()).or_default().push(code);
    }
    let lone_forms = by_form.values().filter(|codes| codes.len() == 1);
    let lone: Vec<SerialCode<'_>> = lone_forms.map(|codes| codes[0]).collect();
    if lone.len() > MOST_LONE_FORMS {
        return None;
    }
    for code in lone {
        let is_used_once = column.uses.get(&IdValue::Text(code.text.into())) == Some(&1);
        let mut habits = by_form.values().filter(|codes| codes.len() >= FEWEST_ALIKE);
        if is_used_once && let Some(usual) = habits.find(|usual| code.is_slip_among(usual)) {
            return Some(OddCode {
                id: code.text.to_owned(),
                example: usual[0].text.to_owned(),
                alike: usual.len(),
            });
        }
    }
    None
}

/// Whether most values have their row's key in them. Those are compared with it in a later check.
fn is_made_from_keys(column: &ShortColumn<'_, '_>) -> bool {
    let table = column.referring.table;
    let [key] = table.key_columns() else {
        return false;
    };
    if column.is_key() {
        return false;
    }
    let key_col = table.column(*key).cols[0];
    let first_values = column.referring.placed_ids().take(FEWEST_ALIKE);
    let made = first_values.filter(|placed| {
        let key = IdValue::of(placed.row.get(key_col)).to_string();
        placed.id.text().is_some_and(|text| text.contains(&key))
    });
    made.count() * 2 > FEWEST_ALIKE
}

impl<'t> SerialCode<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let prefix = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &text[prefix.len()..];
        Some(Self {
            text,
            prefix,
            digits,
            number: digits.parse().ok()?,
        })
    }

    fn form(self) -> CodeForm<'t> {
        CodeForm {
            prefix: self.prefix,
            width: self.digits.len(),
        }
    }

    /// The `usual` codes are all of one form.
    fn is_slip_among(self, usual: &[Self]) -> bool {
        if self.prefix == usual[0].prefix {
            self.has_wrong_width(usual)
        } else {
            self.has_wrong_prefix(usual)
        }
    }

    /// Only numbers that are padded with zeros promise a width, and even those outgrow it after 99.
    fn has_wrong_width(self, usual: &[Self]) -> bool {
        let width = usual[0].digits.len();
        let is_padded = width > 1 && usual.iter().any(|code| code.digits.starts_with('0'));
        let has_doubled_digit = self.digits.as_bytes().windows(2).any(|it| it[0] == it[1]);
        let is_longer = self.digits.len() == width + 1 && has_doubled_digit;
        let is_shorter = self.digits.len() + 1 == width;
        let may_be_meant = !self.digits.starts_with('0') && is_sentinel(self.number);
        is_padded && (is_longer || is_shorter) && !may_be_meant
    }

    /// Another series would start afresh, so the number must fill a hole in this one.
    fn has_wrong_prefix(self, usual: &[Self]) -> bool {
        let has = |number: i64| usual.iter().any(|code| code.number == number);
        let typed = IdValue::Text(self.prefix.into());
        let meant = IdValue::Text(usual[0].prefix.into());
        self.digits.len() == usual[0].digits.len()
            && !has(self.number)
            && has(self.number - 1)
            && is_slip_of(&typed, &meant)
    }
}
