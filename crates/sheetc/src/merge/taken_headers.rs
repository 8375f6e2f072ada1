//! Finds the headers that each side gave to another column, as when one renames a header to what the other adds.

use foldhash::{HashMap, HashSet};

use super::cells::Position;
use super::conflict::{Conflict, ConflictKind};
use super::matching::{MatchedTab, Token, header_paths};
use crate::edit::combine::{Origin, Side, Three, Version};

/// No winner settles these, since both columns are wanted.
pub(super) fn find(tab: &MatchedTab) -> Vec<Conflict> {
    let paths = tab.sheets.map(header_paths);
    // A header that the base has may be one that repeats.
    let known = HashSet::from_iter(paths.base.iter().copied());
    let headers = Vec::from_iter(tab.columns.iter().map(|column| {
        Three::from_fn(|it| paths[it].get(usize::from(column[it]?.0))?.unless_blank())
    }));
    let given = |side| {
        let columns = headers.iter().enumerate();
        let new = columns.filter_map(move |(col, it)| Some((new_header(it, side)?, col)));
        new.filter(|(header, _)| !known.contains(header))
    };
    let ours: HashMap<Token, usize> = given(Side::Ours).collect();
    let is_old = |col: usize| tab.columns[col].base.is_some();
    given(Side::Theirs)
        .filter(|(header, theirs)| {
            ours.get(header)
                .is_some_and(|ours| is_old(*ours) || is_old(*theirs))
        })
        .filter_map(|(_, theirs)| conflict(tab, theirs))
        .collect()
}

/// The header that one side alone has for a column.
fn new_header(headers: &Origin<Token>, side: Side) -> Option<Token> {
    headers[side].filter(|_| headers[side] != headers[side.opposite()])
}

fn conflict(tab: &MatchedTab, col: usize) -> Option<Conflict> {
    let header_row = *tab.sheets.theirs.tables.first()?.header_rows.last()?;
    let mut rows = tab.rows.iter();
    let row = rows.position(|it| it.theirs == Some(header_row))?;
    let mut place = tab.place_in(Version::Theirs, Position { row, col })?;
    place.cell = None;
    Some(Conflict {
        place,
        kind: ConflictKind::HeaderTaken,
        winner: None,
    })
}
