//! Finds the keys that each side gave to another row, as when one renames a key to what the other adds.

use foldhash::HashMap;

use super::cells::Position;
use super::conflict::{Conflict, ConflictKind};
use super::matching::{MatchedTab, ResultRecord, Token};
use crate::edit::combine::{Side, Version};

/// No winner settles these, since both rows are wanted. It needs the records, so nothing may be dropped yet.
pub(super) fn find(tab: &MatchedTab) -> Vec<Conflict> {
    let keyed = |side| {
        tab.records
            .iter()
            .filter_map(move |it| Some((new_key(it, side)?, it)))
    };
    let ours: HashMap<Token, &ResultRecord> = keyed(Side::Ours).collect();
    let is_rekeyed = |record: &ResultRecord| record.origin.base.is_some();
    keyed(Side::Theirs)
        .filter(|(key, theirs)| {
            ours.get(key)
                .is_some_and(|ours| is_rekeyed(ours) || is_rekeyed(theirs))
        })
        .filter_map(|(_, theirs)| conflict(tab, theirs))
        .collect()
}

/// The key that one side alone gave to a record.
fn new_key(record: &ResultRecord, side: Side) -> Option<Token> {
    let keys = &record.keys;
    keys[side].filter(|_| keys[side] != keys.base && keys[side] != keys[side.opposite()])
}

fn conflict(tab: &MatchedTab, record: &ResultRecord) -> Option<Conflict> {
    let key_cols = tab.sheets.theirs.key_cols();
    let mut columns = tab.columns.iter();
    let at = Position {
        row: record.rows.start,
        col: columns.position(|it| it.theirs.is_some_and(|col| key_cols.contains(&col)))?,
    };
    let mut place = tab.place_in(Version::Theirs, at)?;
    place.cell = None;
    Some(Conflict {
        place,
        kind: ConflictKind::KeyTaken,
        winner: None,
    })
}
