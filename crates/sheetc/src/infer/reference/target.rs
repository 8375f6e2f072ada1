//! The keys and group columns that other columns may refer to.

use crate::infer::hypothesis::{
    ColumnPlace, ColumnPosition, InferredColumn, InferredTable, TablePosition,
};
use crate::infer::id_value::{IdSet, IdValue};
use crate::infer::names::column_name;
use crate::infer::sheet_table::SheetTable;
use crate::infer::words::{GROUP_WORD, HeaderStem, ends_with_any};

const GROUP_WORDS: &[&str] = &[GROUP_WORD, "그룹"];

/// A column with one of these in its name cannot be spelt inside `Rows<Table::column>`.
const TYPE_PUNCTUATION: [char; 7] = ['<', '>', ',', ';', '[', ']', ':'];

/// What stands before the key in a row that is commented out, as in `// 509`.
const COMMENT_SIGNS: [char; 7] = ['/', '#', '_', '-', ';', '*', ' '];

/// Levels, counts and percentages are below this, so such a number is in many tables by chance.
const FIRST_LARGE_ID: i64 = 1000;
/// Ids are dense if more than one in this many of the numbers in their range is an id.
const NUMBERS_TO_A_DENSE_ID: u64 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TargetKind {
    /// Each value names one row.
    Key,
    /// Several rows share each value.
    Group,
}

pub(super) struct ReferenceTarget<'a> {
    pub(super) place: ColumnPlace,
    pub(super) kind: TargetKind,
    /// The words of its table and, for a group, those of its header too.
    pub(super) words: Vec<String>,
    pub(super) holds_integers: bool,
    pub(super) ids: IdSet<'a>,
    /// The keys of its comment rows, which show what was meant although they are no rows.
    commented_ids: IdSet<'a>,
    /// Whether its numbers count up from a small one, so that any number in range is likely there.
    is_dense: bool,
}

impl<'a> ReferenceTarget<'a> {
    pub(super) fn all_in(table: &'a InferredTable, table_position: TablePosition) -> Vec<Self> {
        let mut targets = Vec::new();
        for column in table.column_positions() {
            if let Some(kind) = kind_of(table, column) {
                let place = ColumnPlace {
                    table: table_position,
                    column,
                };
                targets.push(Self::new(table, place, kind));
            }
        }
        targets.retain(|target| !target.ids.is_empty());
        targets
    }

    fn new(table: &'a InferredTable, place: ColumnPlace, kind: TargetKind) -> Self {
        let column = table.column(place.column);
        let mut words = table.words.clone();
        if kind == TargetKind::Group {
            let own = column.stem.words.iter();
            words.extend(own.filter(|word| !table.words.contains(word)).cloned());
        }
        let ids = table.ids(place.column).collect();
        let commented = column.ids(table.sheets.all().flat_map(SheetTable::comment_rows));
        Self {
            place,
            kind,
            words,
            holds_integers: column.holds_integers(),
            commented_ids: commented.filter_map(uncommented_number).collect(),
            is_dense: is_dense(&ids),
            ids,
        }
    }

    pub(super) fn is_group(&self) -> bool {
        self.kind == TargetKind::Group
    }

    /// Whether a row has the id, be it only a row that is commented out.
    pub(super) fn has(&self, id: &IdValue<'a>) -> bool {
        self.ids.contains(id) || self.commented_ids.contains(id)
    }

    /// Whether finding this id here would be unlikely to be chance.
    pub(super) fn is_telling(&self, id: &IdValue<'_>) -> bool {
        match id {
            IdValue::Text(_) => true,
            IdValue::Number(number) => !self.is_dense && *number >= FIRST_LARGE_ID,
        }
    }

    /// The ids for which [`Self::has_telling`] holds.
    pub(super) fn telling_ids(&self) -> impl Iterator<Item = &IdValue<'a>> {
        let ids = self.ids.iter().chain(&self.commented_ids);
        ids.filter(|id| self.is_telling(id))
    }

    /// Whether it has the id, and that is unlikely to be chance.
    pub(super) fn has_telling(&self, id: &IdValue<'a>) -> bool {
        self.is_telling(id) && self.has(id)
    }
}

fn kind_of(table: &InferredTable, position: ColumnPosition) -> Option<TargetKind> {
    let column = table.column(position);
    let kind = if table.is_keyed_by(position) {
        is_own_key(&column.stem, &table.words).then_some(TargetKind::Key)
    } else {
        is_group(table, position).then_some(TargetKind::Group)
    }?;
    (column.may_identify_rows() && can_be_named(column)).then_some(kind)
}

/// A key that is named for another table's rows, as `item_id` is in `ItemPrice`, only extends that
/// table. References are to the other.
fn is_own_key(stem: &HeaderStem, table_words: &[String]) -> bool {
    let is_own_word = |word: &String| word == GROUP_WORD || table_words.last() == Some(word);
    !stem.is_id || stem.words == table_words || stem.words.iter().all(is_own_word)
}

/// Whether a column that is not the key gathers its table's rows, as `group` does in `Drop`.
fn is_group(table: &InferredTable, position: ColumnPosition) -> bool {
    let stem = &table.column(position).stem;
    let is_own_word = |word: &String| word == GROUP_WORD || table.words.contains(word);
    let is_own = !stem.is_id || stem.words.iter().all(is_own_word);
    let says_group = ends_with_any(&stem.words, GROUP_WORDS);
    if position == ColumnPosition::FIRST {
        says_group || (stem.is_id && is_own)
    } else {
        says_group && is_own
    }
}

fn can_be_named(column: &InferredColumn) -> bool {
    !column_name(&column.header).contains(TYPE_PUNCTUATION)
}

fn uncommented_number(id: IdValue<'_>) -> Option<IdValue<'_>> {
    let IdValue::Text(text) = id else {
        return Some(id);
    };
    let number = text.trim_start_matches(COMMENT_SIGNS).parse().ok()?;
    Some(IdValue::Number(number))
}

fn is_dense(ids: &IdSet<'_>) -> bool {
    let Some(IdValue::Number(least)) = ids.iter().min() else {
        return false;
    };
    let Some(IdValue::Number(greatest)) = ids.iter().max() else {
        return false;
    };
    let range = greatest.abs_diff(*least);
    *least < FIRST_LARGE_ID && range < NUMBERS_TO_A_DENSE_ID * ids.len() as u64
}
