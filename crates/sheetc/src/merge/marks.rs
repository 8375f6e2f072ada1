//! Leaves a mark for each open conflict, so that `check` refuses the file until a person settles it.

use super::conflict::{Conflict, ConflictKind};
use super::matching::MatchedTab;
use super::{tab_names, wording};
use crate::diagnostic::{Address, Col, Language};
use crate::edit::combine::{CellChoice, Choices, Origin, ResultCell, Side, TabIndex, TabLayout};
use crate::sheet::{NOTE_SIGN, conflict_marker};

/// The tab that lists the conflicts which no cell can show.
const NOTES_TAB: &str = "MERGE CONFLICTS";

/// Puts a marker into the cell of each conflict that has one, and gives the notes for the others.
pub(super) fn mark_cells(
    conflicts: &[Conflict],
    tabs: &[MatchedTab],
    choices: &mut Choices,
    language: Language,
) -> Vec<String> {
    let mut notes = Vec::new();
    for conflict in conflicts.iter().filter(|it| it.winner.is_none()) {
        let tab = tabs.iter().position(|tab| tab.name == conflict.place.tab);
        match (tab, conflict.place.cell, marker(conflict, language)) {
            (Some(tab), Some(address), Some(marker)) => {
                let tab = TabIndex(tab);
                choices
                    .cells
                    .insert(ResultCell { tab, address }, CellChoice::Text(marker));
            }
            _ => notes.push(note(conflict, language)),
        }
    }
    notes
}

fn marker(conflict: &Conflict, language: Language) -> Option<String> {
    match &conflict.kind {
        ConflictKind::Cell(values) => Some(conflict_marker(
            values.ours.as_deref().unwrap_or_default(),
            values.theirs.as_deref().unwrap_or_default(),
        )),
        ConflictKind::Removed { line, by, edit } => {
            let removed = wording::removed(*line);
            Some(match by {
                Side::Ours => conflict_marker(removed.get(language), &edit.after),
                Side::Theirs => conflict_marker(&edit.after, removed.get(language)),
            })
        }
        _ => None,
    }
}

pub(super) fn note(conflict: &Conflict, language: Language) -> String {
    conflict_marker(NOTE_SIGN, wording::note(conflict).get(language))
}

/// A workbook gets a tab for its notes. A text file has them after its last row.
pub(super) fn add_notes(
    notes: Vec<String>,
    tabs: &[MatchedTab],
    layout: &mut Vec<TabLayout>,
    choices: &mut Choices,
) {
    if notes.is_empty() {
        return;
    }
    let is_text_file = matches!(&layout[..], [only] if only.name.is_none());
    if !is_text_file {
        layout.push(TabLayout {
            name: Some(tab_names::free_name(NOTES_TAB, tabs)),
            columns: vec![Origin::default()],
            ..TabLayout::default()
        });
    }
    let tab = TabIndex(layout.len() - 1);
    let rows = &mut layout[tab.0].rows;
    for note in notes {
        let address = Address {
            row: rows.len() as u32,
            col: Col(0),
        };
        rows.push(Origin::default());
        choices
            .cells
            .insert(ResultCell { tab, address }, CellChoice::Text(note));
    }
}
