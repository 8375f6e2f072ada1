//! The values of columns that are short enough to be read whole in the search for lone slips.

use indexmap::IndexMap;

use crate::diagnostic::facts::Fact;
use crate::diagnostic::{Finding, Severity};
use crate::infer::hypothesis::TablePosition;
use crate::infer::id_value::IdValue;
use crate::infer::names::column_name;
use crate::infer::reference::referring::{PlacedId, ReferringColumns};

/// A longer column would cost a pass over its cells, and is seldom typed by hand.
const MOST_ROWS: usize = 2000;

pub(super) struct ShortColumn<'c, 'a> {
    pub(super) referring: &'c ReferringColumns<'a>,
    /// How often each value occurs.
    pub(super) uses: IndexMap<IdValue<'a>, usize, foldhash::fast::RandomState>,
    /// Whether it is surely a reference, and so has its values judged as such.
    pub(super) is_reference: bool,
}

impl<'c, 'a> ShortColumn<'c, 'a> {
    pub(super) fn of(referring: &'c ReferringColumns<'a>, is_reference: bool) -> Option<Self> {
        if referring.first_column().rows.len() > MOST_ROWS {
            return None;
        }
        let mut uses = IndexMap::default();
        for id in referring.ids() {
            *uses.entry(id).or_default() += 1;
        }
        Some(Self {
            referring,
            uses,
            is_reference,
        })
    }

    pub(super) fn is_key(&self) -> bool {
        let referring = self.referring;
        referring.table.is_keyed_by(referring.positions[0])
    }

    pub(super) fn is_headed_as_ids(&self) -> bool {
        self.referring.stem.is_id
    }

    /// A warning at the first cell that has an id, with the table that it belongs to.
    pub(super) fn warning(
        &self,
        id: &IdValue<'a>,
        fact: impl Into<Fact>,
        meant: impl Into<Option<String>>,
    ) -> Option<(TablePosition, Finding)> {
        let placed = self.referring.placed_ids().find(|it| it.id == *id)?;
        Some(self.warning_at(&placed, fact, meant))
    }

    pub(super) fn warning_at(
        &self,
        placed: &PlacedId<'_>,
        fact: impl Into<Fact>,
        meant: impl Into<Option<String>>,
    ) -> (TablePosition, Finding) {
        let id = &placed.id;
        let cell = placed.row.get(placed.col);
        let mut finding = Finding::new(fact, placed.row.locate(placed.col))
            .with_severity(Severity::Warning)
            .with_value(id.to_string())
            .in_column(&column_name(&placed.column.header).into());
        // A suggestion stands for the whole cell, which may be a list.
        if IdValue::of(cell) == *id {
            finding = finding.suggesting(meant.into());
        }
        (self.referring.table_position, finding)
    }
}
