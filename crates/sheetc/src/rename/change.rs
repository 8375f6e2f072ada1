//! Which values of a catalog spell the key that changes.

use crate::load::{Link, LoadedCatalog, RowId, Slot, Value};
use crate::schema::{FieldId, Reference};
use crate::uses::{RowKey, Target, is_leaf};

/// A value with no parts, and what it is to become if it changes.
#[derive(Clone, Copy)]
pub(super) struct Leaf<'v, 'k> {
    pub(super) slot: Slot<'v>,
    pub(super) new: Option<&'k str>,
}

impl Leaf<'_, '_> {
    /// How it prints after the rename.
    pub(super) fn expected(self) -> String {
        self.new
            .map_or_else(|| self.slot.to_string(), str::to_owned)
    }
}

/// A rename, as it applies to the base or to the base under some overlays.
pub(super) struct KeyChange<'a> {
    pub(super) catalog: &'a LoadedCatalog,
    pub(super) target: &'a Target<'a>,
    pub(super) new: &'a RowKey,
    /// The row and its twins. There is none if another overlay adds it, or one of these removes it.
    pub(super) rows: Vec<RowId>,
}

impl<'a> KeyChange<'a> {
    pub(super) fn new(catalog: &'a LoadedCatalog, target: &'a Target<'a>, new: &'a RowKey) -> Self {
        Self {
            catalog,
            target,
            new,
            rows: target.rows_with_twins(catalog),
        }
    }

    pub(super) fn of_column(&self, row: RowId, column: FieldId) -> Vec<Leaf<'a, 'a>> {
        let key = &self.catalog.schema.table(row.table).key;
        if self.rows.contains(&row)
            && let Some(position) = key.iter().position(|it| *it == column)
        {
            let values = key.iter().map(|it| self.catalog.slot(row, *it));
            return self.of_own_key(values).swap_remove(position);
        }
        self.of_value(self.catalog.slot(row, column))
    }

    /// The leaves of each column of the old key.
    pub(super) fn of_own_key<'v>(
        &self,
        columns: impl Iterator<Item = Slot<'v>>,
    ) -> Vec<Vec<Leaf<'v, 'a>>> {
        let parts = self.target.key.parts().iter().zip(self.new.parts());
        let mut parts = parts.map(|(old, new)| (old != new).then_some(new.as_str()));
        let mut of_columns = Vec::new();
        for column in columns {
            let mut leaves = self.of_value(column);
            for leaf in &mut leaves {
                leaf.new = parts.next().flatten();
            }
            of_columns.push(leaves);
        }
        of_columns
    }

    /// The leaves of a value, of which those of its references may change.
    pub(super) fn of_value<'v>(&self, value: Slot<'v>) -> Vec<Leaf<'v, 'a>> {
        let mut leaves = Vec::new();
        // The leaves of a reference's key are visited right after the reference.
        let mut of_reference = Vec::new().into_iter();
        value.walk(None, &mut |_, slot| {
            if let Value::Ref(reference, link, _) = slot.get() {
                of_reference = self.of_reference(reference, link).into_iter();
            } else if is_leaf(slot) {
                let new = of_reference.next().flatten();
                leaves.push(Leaf { slot, new });
            }
        });
        leaves
    }

    /// A reference to several rows changes only if they all do, and in the same way.
    fn of_reference(&self, reference: &Reference, link: Link) -> Vec<Option<&'a str>> {
        let rows = self.catalog.linked(reference, &link).iter();
        let mut changes = rows.map(|row| self.of_looked_up(reference, *row));
        let first = changes.next().unwrap_or_default();
        if first.iter().any(Option::is_some) && changes.all(|other| other == first) {
            return first;
        }
        Vec::new()
    }

    /// What becomes of the columns in which a reference finds a row. They may be references too.
    fn of_looked_up(&self, reference: &Reference, row: RowId) -> Vec<Option<&'a str>> {
        let schema = &self.catalog.schema;
        let mut destinations = reference.destinations.iter();
        let destination = destinations.find(|it| schema.descends_from(row.table, it.table));
        let columns = destination.iter().flat_map(|it| &it.columns);
        let leaves = columns.flat_map(|column| self.of_column(row, *column));
        leaves.map(|leaf| leaf.new).collect()
    }
}
