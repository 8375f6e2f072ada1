//! A text that is made from its row's key in every row but one or two, as when a row is copied and
//! its `Item_Name_19` is not made `Item_Name_20`.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use rayon::prelude::*;

use super::labels::MOST_RARE_USES;
use crate::check::blame::blame;
use crate::check::confidence::with_confidence;
use crate::check::row_value::RowValue;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::suspicious_value::UnlikeItsKey;
use crate::load::{LoadedCatalog, RowId, Value};
use crate::schema::{FieldId, Table};
use crate::spell::{Confidence, Slip, lower_case_words};

/// A column's pattern is taken from this many of its first rows.
const SAMPLED_ROWS: usize = 12;
/// There must be this many regular rows for each odd one.
const REGULAR_ROWS_PER_ODD_ROW: usize = 7;
/// Words in the names of columns whose values two rows may well share.
const ASSET_WORDS: &[&str] = &[
    "anim",
    "animation",
    "asset",
    "audio",
    "bgm",
    "effect",
    "icon",
    "image",
    "img",
    "mesh",
    "model",
    "path",
    "pic",
    "portrait",
    "prefab",
    "res",
    "resource",
    "sfx",
    "sound",
    "sprite",
    "texture",
    "vfx",
];

pub(super) fn find(catalog: &LoadedCatalog) -> Vec<Finding> {
    let mut columns = Vec::new();
    for table in catalog.concrete() {
        let [key] = table.key[..] else {
            continue;
        };
        for (column, field) in table.fields() {
            if column != key && field.ty.required().is_text() {
                columns.push(KeyedColumn {
                    catalog,
                    table,
                    key,
                    column,
                });
            }
        }
    }
    columns
        .into_par_iter()
        .flat_map_iter(|column| column.findings().unwrap_or_default())
        .collect()
}

/// What stands around the key in a text.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct KeyPattern<'a> {
    before: &'a str,
    after: &'a str,
}

impl KeyPattern<'_> {
    fn filling(self, text: &str) -> Option<&str> {
        text.strip_prefix(self.before)?.strip_suffix(self.after)
    }

    fn filled(self, key: &str) -> String {
        [self.before, key, self.after].concat()
    }
}

struct OddRow<'a> {
    row: RowId,
    text: &'a str,
    key: String,
}

struct KeyedColumn<'a> {
    catalog: &'a LoadedCatalog,
    table: &'a Table,
    key: FieldId,
    column: FieldId,
}

impl<'a> KeyedColumn<'a> {
    fn findings(&self) -> Option<Vec<Finding>> {
        let pattern = self.pattern()?;
        let mut regular_rows = 0;
        let mut odd_rows = Vec::new();
        let mut key = String::new();
        for row in self.catalog.rows(self.table.id) {
            let Some(text) = self.read(row, &mut key) else {
                continue;
            };
            if pattern.filling(text) == Some(&key) {
                regular_rows += 1;
            } else if odd_rows.len() == MOST_RARE_USES {
                return None;
            } else {
                let key = key.clone();
                odd_rows.push(OddRow { row, text, key });
            }
        }
        if regular_rows < odd_rows.len() * REGULAR_ROWS_PER_ODD_ROW {
            return None;
        }
        let is_alone = odd_rows.len() == 1;
        let findings = odd_rows.iter().filter_map(|odd| {
            let confidence = self.confidence(pattern, odd, is_alone)?;
            let finding = self.finding(pattern, odd, regular_rows);
            Some(with_confidence(finding, confidence))
        });
        Some(findings.collect())
    }

    /// A row's text, if it has one. Its key is written to `key`.
    fn read(&self, row: RowId, key: &mut String) -> Option<&'a str> {
        let value = RowValue::of(self.catalog, row, self.column).without_option();
        let Value::Text(text) = value.slot.get() else {
            return None;
        };
        let slot = self.catalog.slot(row, self.key);
        key.clear();
        write!(key, "{slot}").ok()?;
        let text = text.trim();
        (slot.is_valid() && !text.is_empty() && !key.is_empty()).then_some(text)
    }

    /// The pattern of most of the first rows.
    fn pattern(&self) -> Option<KeyPattern<'a>> {
        let mut votes: HashMap<KeyPattern<'a>, usize> = HashMap::new();
        let mut key = String::new();
        let mut filled_rows = 0;
        for row in self.catalog.rows(self.table.id).take(SAMPLED_ROWS) {
            let Some(text) = self.read(row, &mut key) else {
                continue;
            };
            filled_rows += 1;
            if let Some((before, after)) = text.rsplit_once(&key) {
                *votes.entry(KeyPattern { before, after }).or_default() += 1;
            }
        }
        let mut votes = votes.into_iter();
        let (pattern, _) = votes.find(|(_, count)| count * 2 > filled_rows)?;
        Some(pattern)
    }

    fn confidence(
        &self,
        pattern: KeyPattern<'_>,
        odd: &OddRow<'_>,
        is_alone: bool,
    ) -> Option<Confidence> {
        let keys = self.other_keys(odd.row);
        // A key that is used twice has a finding of its own, and is what is wrong.
        if keys.contains(&odd.key) {
            return None;
        }
        let filling = pattern.filling(odd.text);
        let is_copied = filling.is_some_and(|filling| keys.contains(filling));
        if is_copied {
            let is_sure = is_alone && !self.names_assets(pattern);
            return Some(if is_sure {
                Confidence::Sure
            } else {
                Confidence::Doubtful
            });
        }
        let expected = pattern.filled(&odd.key);
        if Slip::between(odd.text, &expected).is_some() {
            // `hero_12b` is a variant of `hero_12`.
            let suffix = odd.text.strip_prefix(&expected);
            let is_variant = suffix.is_some_and(|suffix| {
                suffix.starts_with(char::is_alphabetic) && !expected.ends_with(suffix)
            });
            return Some(if is_variant {
                Confidence::Doubtful
            } else {
                Confidence::Sure
            });
        }
        // Anything else may be a stand-in, such as `Icon_Default`.
        let is_number = |text: &str| text.parse::<u64>().is_ok();
        filling
            .is_some_and(is_number)
            .then_some(Confidence::Doubtful)
    }

    fn other_keys(&self, row: RowId) -> HashSet<String> {
        let rows = self.catalog.rows(self.table.id);
        rows.filter(|other| *other != row)
            .map(|other| self.catalog.slot(other, self.key).to_string())
            .collect()
    }

    fn names_assets(&self, pattern: KeyPattern<'_>) -> bool {
        let name = &self.table.column(self.column).name;
        let mut words = lower_case_words(name);
        words.extend(lower_case_words(pattern.before));
        let is_path = pattern.before.contains(['/', '\\']);
        is_path
            || words
                .iter()
                .any(|word| ASSET_WORDS.contains(&word.as_str()))
    }

    fn finding(&self, pattern: KeyPattern<'_>, odd: &OddRow<'_>, regular_rows: usize) -> Finding {
        let fact = UnlikeItsKey {
            value: odd.text.to_owned(),
            key_name: self.table.column(self.key).name.clone(),
            key: odd.key.clone(),
            regular_rows,
        };
        let value = RowValue::of(self.catalog, odd.row, self.column).without_option();
        blame(self.catalog, value, fact)
            .with_value(value.slot.to_string())
            .suggesting(Some(pattern.filled(&odd.key)))
    }
}
