//! Compares the cells that two sides do not read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::cells::{LabelledCell, LooseRow, UnreadCells};
use super::labels::ColumnLabel;
use crate::diff::change::{ChangeKind, ColumnValue, ProjectChange};
use crate::diff::compare::pairing::Pairing;
use crate::diff::sides::{Side, Sides};

pub(in crate::diff::compare) struct UnreadComparison<'a> {
    /// The table, or the sheet that nothing reads.
    pub(in crate::diff::compare) owner: &'a Arc<str>,
    pub(in crate::diff::compare) cells: Sides<&'a UnreadCells<'a>>,
}

impl<'a> UnreadComparison<'a> {
    /// The changes to columns, and then to the rows that are in no record.
    pub(in crate::diff::compare) fn outside_records(&self) -> Vec<ProjectChange> {
        let mut changes = self.one_sided_columns(Side::Old, ChangeKind::UnreadColumnRemoved);
        changes.extend(self.one_sided_columns(Side::New, ChangeKind::UnreadColumnAdded));

        let pairing = self.pair_loose_rows();
        for old in pairing.unpaired(Side::Old) {
            changes.extend(self.whole_row(ChangeKind::UnreadRowRemoved, Side::Old, old));
        }
        for new in 0..self.cells.new.loose_rows.len() {
            match pairing.partner(Side::New, new) {
                Some(old) => changes.extend(self.in_loose_rows(Sides { old, new })),
                None => changes.extend(self.whole_row(ChangeKind::UnreadRowAdded, Side::New, new)),
            }
        }
        changes
    }

    /// The changes beside a record that both sides have, at these positions. They have no key yet.
    pub(in crate::diff::compare) fn in_record(&self, rows: Sides<usize>) -> Vec<ProjectChange> {
        // A column that one side reads is a change to the schema.
        let is_compared = |cell: &&LabelledCell<'_>| {
            let is_read = |side: &&UnreadCells<'_>| side.read_headers.contains(&cell.label);
            self.is_shared(&cell.label) && !self.cells.either(is_read)
        };
        self.changed_cells(Sides::from_fn(|side| {
            let cells = self.cells[side].in_records.get(&rows[side]);
            cells.into_iter().flatten().filter(is_compared).collect()
        }))
    }

    /// A column that only one side has is one change, however many cells it has.
    fn one_sided_columns(&self, side: Side, kind: ChangeKind) -> Vec<ProjectChange> {
        let headers = self.cells[side].unread_headers.iter();
        headers
            .filter(|(label, _)| !self.is_shared(label))
            .map(|(label, location)| ProjectChange {
                member: label.header(),
                location: Some(location.clone()),
                ..ProjectChange::new(kind, self.owner)
            })
            .collect()
    }

    fn is_shared(&self, label: &ColumnLabel) -> bool {
        matches!(label, ColumnLabel::Headerless(_))
            || self.cells.both(|side| side.headers.contains(label))
    }

    fn loose_row(&self, side: Side, row: usize) -> &'a LooseRow<'a> {
        &self.cells[side].loose_rows[row]
    }

    /// A loose row's cells in the columns that both sides have.
    fn shared_cells(&self, side: Side, row: usize) -> Vec<&'a LabelledCell<'a>> {
        let cells = self.loose_row(side, row).cells.iter();
        cells.filter(|cell| self.is_shared(&cell.label)).collect()
    }

    /// Equal rows match first, then those with the same first cell, then those in the same place.
    fn pair_loose_rows(&self) -> Pairing {
        let mut pairing = Pairing::new(self.cells.map(|side| side.loose_rows.len()));
        pairing.pair_equal(|side, row| {
            let cells = self.shared_cells(side, row).into_iter();
            let mut content: Vec<_> = cells.map(|cell| (&cell.label, cell.text())).collect();
            content.sort_unstable();
            content
        });
        pairing.pair_equal(|side, row| self.loose_row(side, row).cells[0].text());
        pairing.pair_equal(|side, row| self.loose_row(side, row).cells[0].row.number());
        pairing
    }

    fn in_loose_rows(&self, rows: Sides<usize>) -> Vec<ProjectChange> {
        let Sides { old, new } = Sides::from_fn(|side| self.loose_row(side, rows[side]));
        if old.is_title && new.is_title && texts(old).eq(texts(new)) {
            return Vec::new();
        }
        let cells = Sides::from_fn(|side| self.shared_cells(side, rows[side]));
        let mut changes = self.changed_cells(cells);
        let first = &new.cells[0];
        if !new.is_title && old.cells[0].text() == first.text() {
            for change in &mut changes {
                change.key = vec![column_value(first)];
            }
        }
        changes
    }

    fn whole_row(&self, kind: ChangeKind, side: Side, row: usize) -> Option<ProjectChange> {
        let cells = self.shared_cells(side, row);
        Some(ProjectChange {
            location: Some(cells.first()?.locate()),
            values: cells.into_iter().map(column_value).collect(),
            ..ProjectChange::new(kind, self.owner)
        })
    }

    fn changed_cells(&self, cells: Sides<Vec<&LabelledCell<'_>>>) -> Vec<ProjectChange> {
        // A record over several rows has several cells in one column.
        let mut by_column: BTreeMap<&ColumnLabel, Sides<Vec<&LabelledCell<'_>>>> = BTreeMap::new();
        for cell in cells.old {
            by_column.entry(&cell.label).or_default().old.push(cell);
        }
        for cell in cells.new {
            by_column.entry(&cell.label).or_default().new.push(cell);
        }
        let mut changes = Vec::new();
        for Sides { old, new } in by_column.into_values() {
            for position in 0..old.len().max(new.len()) {
                changes.extend(self.changed_cell(Sides {
                    old: old.get(position).copied(),
                    new: new.get(position).copied(),
                }));
            }
        }
        changes
    }

    fn changed_cell(&self, cells: Sides<Option<&LabelledCell<'_>>>) -> Option<ProjectChange> {
        let texts = cells.map(|cell| cell.map(LabelledCell::text).unwrap_or_default());
        if texts.old == texts.new {
            return None;
        }
        let cell = cells.new.or(cells.old)?;
        Some(ProjectChange {
            member: cell.label.header(),
            old: Some(texts.old.into_owned()),
            new: Some(texts.new.into_owned()),
            location: Some(cell.locate()),
            ..ProjectChange::new(ChangeKind::UnreadCellChanged, self.owner)
        })
    }
}

fn texts<'a>(row: &LooseRow<'a>) -> impl Iterator<Item = Cow<'a, str>> {
    row.cells.iter().map(LabelledCell::text)
}

/// A cell goes by its header or, if that does not tell it apart, by its column's letters.
fn column_value(cell: &LabelledCell<'_>) -> ColumnValue {
    let column = match &cell.label {
        ColumnLabel::Header { name, repeat: 0 } => name.clone(),
        _ => cell.col.to_string().into(),
    };
    ColumnValue {
        column,
        value: cell.text().into_owned(),
    }
}
