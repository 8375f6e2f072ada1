//! The keys and group columns that other columns may refer to.

use super::Table;
use super::column::{Column, Id, Shape};
use super::names::{Stem, table_words};
use indexmap::IndexSet;

pub(super) type Ids<'a> = IndexSet<Id<'a>, foldhash::fast::RandomState>;

/// A column that others may refer to.
pub(super) struct Target<'a> {
    pub(super) table: usize,
    pub(super) column: usize,
    /// Whether rows share its values.
    pub(super) is_group: bool,
    pub(super) words: Vec<String>,
    pub(super) is_whole: bool,
    pub(super) ids: Ids<'a>,
    /// The keys of its comment rows, which show what was meant although they are no rows.
    pub(super) commented: Ids<'a>,
    /// Whether its numbers fill most of their range, so that any number in it is likely there.
    pub(super) is_dense: bool,
}

impl<'a> Target<'a> {
    pub(super) fn has(&self, id: &Id<'a>) -> bool {
        self.ids.contains(id) || self.commented.contains(id)
    }

    /// Whether finding this id here is unlikely to be chance.
    pub(super) fn is_telling(&self, id: &Id<'_>) -> bool {
        matches!(id, Id::Text(_)) || (!self.is_dense && matches!(id, Id::Number(1000..)))
    }
}

pub(super) fn targets_of(at: usize, table: &Table) -> Vec<Target<'_>> {
    let words = table_words(table.frame.grid());
    let target = |(position, column): (usize, &'_ Column)| {
        let (stem, is_key) = (Stem::of(&column.header), table.key == [position]);
        // A key that is named for another table's rows only extends that table.
        let is_own = !stem.is_id
            || stem.words.iter().all(|word| {
                word == "group" || words.last() == Some(word) || (!is_key && words.contains(word))
            })
            || stem.words == words;
        let says_group = stem
            .words
            .last()
            .is_some_and(|word| word == "group" || word == "그룹");
        let leads_with_own_id = position == 0 && stem.is_id && is_own;
        let is_group = !is_key && ((says_group && (is_own || position == 0)) || leads_with_own_id);
        let is_plain = column.holds_ids()
            && column.shape == Shape::Single
            && column.cols.len() == 1
            && !super::render::column_name(&column.header)
                .contains(['<', '>', ',', ';', '[', ']', ':']);
        (((is_key && is_own) || is_group) && is_plain).then_some((position, is_group, stem))
    };
    let build = |(column, is_group, stem): (usize, bool, Stem)| {
        let (frame, own) = (&table.frame, &table.columns[column]);
        let ids: Ids<'_> = own.ids(frame.data()).collect();
        let uncomment = |id| {
            if let Id::Text(text) = id {
                text.trim_start_matches(['/', '#', '_', '-', ';', '*', ' '])
                    .parse()
                    .ok()
                    .map(Id::Number)
            } else {
                Some(id)
            }
        };
        let commented = own
            .ids(
                frame
                    .region
                    .skipped_rows(crate::structure::RowRole::Comment),
            )
            .filter_map(uncomment)
            .collect();
        let is_dense = matches!((ids.iter().min(), ids.iter().max()), (Some(Id::Number(least)), Some(Id::Number(most))) if *least < 1000 && most.abs_diff(*least) < 5 * ids.len() as u64);
        let words = words
            .iter()
            .chain(
                stem.words
                    .iter()
                    .filter(|word| is_group && !words.contains(word)),
            )
            .cloned()
            .collect();
        Target {
            table: at,
            column,
            is_group,
            words,
            is_whole: own.is_whole(),
            ids,
            commented,
            is_dense,
        }
    };
    table
        .columns
        .iter()
        .enumerate()
        .filter_map(target)
        .map(build)
        .filter(|target| !target.ids.is_empty())
        .collect()
}
