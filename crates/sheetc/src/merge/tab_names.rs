//! Gives each tab of the result its name.

use std::sync::Arc;

use super::conflict::{Conflict, ConflictKind};
use super::matching::MatchedTab;
use crate::edit::combine::{Side, Three};
use crate::sheet::Book;

/// A spreadsheet program allows 31 characters, and a number must fit after these.
const LONGEST_STEM: usize = 25;

/// Takes each name from the side that changed it.
pub(super) fn choose(
    tabs: &mut [MatchedTab],
    books: &Three<&Book>,
    winner: Option<Side>,
) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    for tab in tabs {
        let names = Three::from_fn(|it| books[it].tabs[tab.origin[it]?.0].name.clone());
        let is_renamed = |side: Side| names[side].is_some() && names[side] != names.base;
        let is_disputed = Side::BOTH.into_iter().all(is_renamed) && names.ours != names.theirs;
        let side = match winner {
            Some(winner) if is_disputed => winner,
            _ if names.ours.is_none() || (is_renamed(Side::Theirs) && !is_disputed) => Side::Theirs,
            _ => Side::Ours,
        };
        tab.name.clone_from(&names[side]);
        if let Some(theirs) = names.theirs.filter(|_| is_disputed) {
            let mut place = tab.whole();
            place.tab = names.ours;
            let kind = ConflictKind::TabRenamed { theirs };
            conflicts.push(Conflict {
                place,
                kind,
                winner,
            });
        }
    }
    conflicts
}

/// Numbers each tab whose name an earlier one has. No winner settles that, since both tabs are wanted.
pub(super) fn make_unique(tabs: &mut [MatchedTab]) -> Vec<Conflict> {
    let mut conflicts = Vec::new();
    for at in 0..tabs.len() {
        let Some(wanted) = tabs[at]
            .name
            .clone()
            .filter(|name| is_taken(name, &tabs[..at]))
        else {
            continue;
        };
        tabs[at].name = Some(free_name(&wanted, tabs));
        conflicts.push(Conflict {
            place: tabs[at].whole(),
            kind: ConflictKind::TabNameTaken { wanted },
            winner: None,
        });
    }
    conflicts
}

/// The name itself, or else with the first number that no tab has.
pub(super) fn free_name(wanted: &str, tabs: &[MatchedTab]) -> Arc<str> {
    let stem: String = wanted.chars().take(LONGEST_STEM).collect();
    let mut name = wanted.to_owned();
    let mut number = 1;
    while is_taken(&name, tabs) {
        number += 1;
        name = format!("{stem} ({number})");
    }
    name.into()
}

fn is_taken(name: &str, tabs: &[MatchedTab]) -> bool {
    let mut names = tabs.iter().filter_map(|tab| tab.name.as_deref());
    names.any(|other| other.to_lowercase() == name.to_lowercase())
}
