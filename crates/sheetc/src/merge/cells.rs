//! A matched tab's cells: where each is as saved, what each version typed there, and what it is called.

use super::conflict::{Edit, Line, Place};
use super::matching::{MatchedTab, Sheet};
use crate::diagnostic::{Address, Col};
use crate::edit::combine::{
    Aligned, CellChange, ResultCell, Side, TabIndex, TabLayout, Version, Versions,
};

/// A cell by its positions among a matched tab's rows and columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) row: usize,
    pub(super) col: usize,
}

impl MatchedTab {
    pub(super) fn layout(&self) -> TabLayout {
        let mut layout = TabLayout {
            name: self.name.clone(),
            origin: self.origin,
            ..TabLayout::default()
        };
        if self.is_transposed {
            let rows = self.columns.iter();
            layout.rows = rows
                .map(|it| it.map(|col| col.map(|col| col.0.into())))
                .collect();
            let columns = self.rows.iter();
            layout.columns = columns
                .map(|it| it.map(|row| row.map(|row| Col(row as u16))))
                .collect();
        } else {
            layout.rows.clone_from(&self.rows);
            layout.columns.clone_from(&self.columns);
        }
        layout
    }

    /// Turns an address to what it is in the saved sheet, or back.
    fn turned(&self, cell: Address) -> Address {
        if !self.is_transposed {
            return cell;
        }
        Address {
            row: cell.col.0.into(),
            col: Col(cell.row as u16),
        }
    }

    /// What a row or a column of the matched tab is in the saved sheet.
    pub(super) fn as_saved(&self, line: Line) -> Line {
        match (line, self.is_transposed) {
            (line, false) => line,
            (Line::Row, true) => Line::Column,
            (Line::Column, true) => Line::Row,
        }
    }

    pub(super) fn address(&self, at: Position) -> Address {
        self.turned(Address {
            row: at.row as u32,
            col: Col(at.col as u16),
        })
    }

    pub(super) fn position(&self, cell: Address) -> Position {
        let cell = self.turned(cell);
        Position {
            row: cell.row as usize,
            col: cell.col.0.into(),
        }
    }

    /// Where a cell is in the sheet of a version that has it.
    pub(super) fn in_version(&self, version: Version, at: Position) -> Option<Address> {
        Some(Address {
            row: self.rows.get(at.row)?[version]?,
            col: self.columns.get(at.col)?[version]?,
        })
    }

    /// The place of the tab as a whole.
    pub(super) fn whole(&self) -> Place {
        Place {
            tab: self.name.clone(),
            ..Place::default()
        }
    }

    /// The names are those of the first version that has the cell.
    pub(super) fn place(&self, at: Position) -> Place {
        let mut versions = [Version::Base, Version::Ours, Version::Theirs].into_iter();
        let named = versions.find_map(|version| self.place_in(version, at));
        named.unwrap_or_else(|| self.unnamed_place(at))
    }

    /// With the names that one version has for the cell.
    pub(super) fn place_in(&self, version: Version, at: Position) -> Option<Place> {
        let mut place = self.unnamed_place(at);
        name_cell(
            &self.sheets[version],
            self.in_version(version, at)?,
            &mut place,
        );
        Some(place)
    }

    fn unnamed_place(&self, at: Position) -> Place {
        Place {
            cell: Some(self.address(at)),
            ..self.whole()
        }
    }
}

fn name_cell(sheet: &Sheet, cell: Address, place: &mut Place) {
    let Some(table) = sheet.table_at(cell) else {
        return;
    };
    place.table = Some(table.name.clone());
    let headers = table
        .header_rows
        .iter()
        .map(|row| Address { row: *row, ..cell });
    place.column = joined(sheet, headers, ".");
    if sheet.rows_of(table).contains(&cell.row) {
        let row = sheet.record_at(cell.row).start;
        let key = table.key.iter().map(|col| Address { row, col: *col });
        place.key = joined(sheet, key, ", ");
    }
}

fn joined(sheet: &Sheet, cells: impl Iterator<Item = Address>, separator: &str) -> Option<String> {
    let cells = cells.map(|it| sheet.cell(it.row, it.col));
    let texts = Vec::from_iter(cells.filter(|it| !it.is_blank()).map(|it| it.shown()));
    (!texts.is_empty()).then(|| texts.join(separator))
}

/// A matched tab, with the comparison of its cells.
#[derive(Clone, Copy)]
pub(super) struct ComparedTab<'a> {
    pub(super) tab: &'a MatchedTab,
    /// Its position in the layout that was aligned.
    pub(super) index: TabIndex,
    pub(super) versions: &'a Versions<'a>,
    pub(super) aligned: &'a Aligned<'a>,
}

impl ComparedTab<'_> {
    pub(super) fn result_cell(&self, at: Position) -> ResultCell {
        ResultCell {
            tab: self.index,
            address: self.tab.address(at),
        }
    }

    /// Whether a side changed a cell's value or its formula.
    pub(super) fn has_changed(&self, side: Side, at: Position) -> bool {
        self.aligned.change(side, self.result_cell(at)) == CellChange::Content
    }

    /// Whether a side changed a cell's format and nothing else of it.
    pub(super) fn has_reformatted(&self, side: Side, at: Position) -> bool {
        self.aligned.change(side, self.result_cell(at)) == CellChange::Look
    }

    /// There is nothing if the version lacks the cell's row or its column.
    pub(super) fn typed(&self, version: Version, at: Position) -> Option<String> {
        let cell = self.tab.turned(self.tab.in_version(version, at)?);
        Some(
            self.versions
                .typed(version, self.tab.origin[version]?, cell),
        )
    }

    pub(super) fn edit(&self, side: Side, at: Position) -> Edit {
        Edit {
            before: self.typed(Version::Base, at).unwrap_or_default(),
            after: self.typed(side.into(), at).unwrap_or_default(),
        }
    }
}
