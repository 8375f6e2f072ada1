//! Splits a column whose target depends on another, as that of `reward_id` does on `reward_type`.

use super::referring::{ReferringColumns, RowTag};
use crate::infer::hypothesis::InferredColumn;
use crate::infer::id_value::IdSet;
use crate::infer::words::ends_with_any;

/// The last word of a column that says what another holds.
const TAG_WORDS: &[&str] = &[
    "type",
    "kind",
    "category",
    "table",
    "타입",
    "종류",
    "类型",
    "種類",
    "タイプ",
];
/// The last word of a column that holds whatever its tag says.
const VALUE_WORDS: &[&str] = &["value", "val", "param", "target", "값", "值", "参数", "値"];

/// A column with more distinct values than this is no tag.
const MOST_TAGS: usize = 16;
/// The tags are those in this many first cells.
const CELLS_READ_FOR_TAGS: usize = 2000;

/// The columns under each of their tags. There are none if no column tags them.
pub(super) fn split<'a>(referring: &ReferringColumns<'a>) -> Vec<ReferringColumns<'a>> {
    let Some(column) = tag_column(referring) else {
        return Vec::new();
    };
    let values = column.ids(column.rows.iter()).take(CELLS_READ_FOR_TAGS);
    let tags: IdSet<'a> = values.collect();
    if tags.len() > MOST_TAGS {
        return Vec::new();
    }
    tags.into_iter()
        .map(|value| referring.under(RowTag { column, value }))
        .filter(|part| !part.sample.is_empty())
        .collect()
}

fn tag_column<'a>(referring: &ReferringColumns<'a>) -> Option<&'a InferredColumn> {
    let [position] = referring.positions[..] else {
        return None;
    };
    let own = referring.first_column();
    let mut subject = own.stem.words.as_slice();
    if ends_with_any(subject, VALUE_WORDS) {
        subject = &subject[..subject.len() - 1];
    } else if !own.stem.is_id {
        return None;
    }
    if referring.table.is_keyed_by(position) || !own.role.lies_in_sheet() {
        return None;
    }
    referring.table.columns.iter().find(|other| {
        let words = &other.stem.words;
        ends_with_any(words, TAG_WORDS)
            && words[..words.len() - 1] == *subject
            && other.cols.len() == own.cols.len()
            && other.rows.is_shared_with(&own.rows)
    })
}
