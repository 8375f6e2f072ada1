//! The three versions of a row.

use super::compare::{CellView, OwnCell};
use crate::edit::combine::axis::{Axis, address};
use crate::edit::combine::layout::{CellChange, Side, Three};
use crate::edit::combine::workbook::formula::LAST_COLUMN;
use crate::edit::combine::workbook::read::{Sheet, SheetCell, SheetRow};
use crate::edit::combine::workbook::sources::{Sources, TabSources};

/// A row of the result, in each version that has it.
pub(crate) struct RowView<'a> {
    pub(super) tab: &'a TabSources<'a>,
    pub(super) number: u32,
    pub(super) versions: Three<Option<OwnRow<'a>>>,
}

#[derive(Clone, Copy)]
pub(super) struct OwnRow<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) columns: &'a Axis,
    pub(super) number: u32,
    /// There is none if the sheet does not list it.
    pub(super) row: Option<&'a SheetRow>,
}

impl<'a> RowView<'a> {
    pub(crate) fn new(tab: &'a TabSources<'a>, number: u32) -> Self {
        let versions = Three::from_fn(|version| {
            let sheet = tab.sheets[version]?;
            let axes = tab.aligned.axes(version)?;
            let number = axes.rows.origin(number)?;
            Some(OwnRow {
                sheet,
                columns: &axes.columns,
                number,
                row: sheet.row(number),
            })
        });
        Self {
            tab,
            number,
            versions,
        }
    }

    /// Whether both sides list the same plain cells with the same looks, which is so in most rows.
    pub(super) fn is_plainly_agreed(&self) -> bool {
        let [Some(ours), Some(theirs)] = Side::BOTH.map(|side| self.versions[side]) else {
            return false;
        };
        let Sources { books, looks, .. } = self.tab.all;
        let mut pairs = ours.cells().iter().zip(theirs.cells());
        ours.cells().len() == theirs.cells().len()
            && pairs.all(|(one, other)| {
                let is_plain =
                    ours.sheet.formula(one).is_none() && theirs.sheet.formula(other).is_none();
                is_plain
                    && ours.columns.position(one.col.into())
                        == theirs.columns.position(other.col.into())
                    && books.ours.stored(ours.sheet, one)
                        == books.theirs.stored(theirs.sheet, other)
                    && looks.ours.of(one.style) == looks.theirs.of(other.style)
            })
    }

    /// The columns of the result in which a side lists a cell, in order.
    pub(super) fn listed_columns(&self) -> Vec<u32> {
        let mut columns = Vec::new();
        for own in Side::BOTH.iter().filter_map(|side| self.versions[*side]) {
            let cells = own.cells();
            let positions = cells
                .iter()
                .filter_map(|cell| own.columns.position(cell.col.into()));
            let positions = positions.filter(|col| *col <= LAST_COLUMN);
            if !positions.clone().eq(columns.iter().copied()) {
                columns.extend(positions);
            }
        }
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    #[inline]
    pub(super) fn cell(&self, col: u32) -> CellView<'a> {
        CellView {
            tab: self.tab,
            address: address(self.number, col),
            cells: self.versions.map(|own| own.as_ref()?.cell(col)),
        }
    }

    pub(crate) fn change(&self, side: Side, col: u32) -> CellChange {
        let view = self.cell(col);
        let Some(own) = view.cells[side] else {
            return CellChange::None;
        };
        if view.has_edited(side, &view.contents()) {
            return CellChange::Content;
        }
        if view.base_look(side) != view.tab.all.looks[side].of(own.style) {
            return CellChange::Look;
        }
        CellChange::None
    }
}

impl<'a> OwnRow<'a> {
    pub(super) fn cells(&self) -> &'a [SheetCell] {
        self.row.map_or(&[], |row| self.sheet.cells_of(row))
    }

    #[inline]
    fn cell(&self, position: u32) -> Option<OwnCell<'a>> {
        let col = self.columns.origin(position)?;
        let cell = self.row.and_then(|row| self.sheet.cell(row, col));
        let style = cell.map(|cell| cell.style).or_else(|| self.row?.style);
        Some(OwnCell {
            sheet: self.sheet,
            address: address(self.number, col),
            cell,
            style: style.unwrap_or_else(|| self.sheet.column_style(col)),
        })
    }
}
