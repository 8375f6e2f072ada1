//! The references on the page, both ways: from a cell to its row, and from a row to those who use it.

use foldhash::HashMap;
use rayon::prelude::*;

use super::sheets::{PageCell, PageSheets};
use super::uses::{UseList, UseListId};
use crate::load::{Link, RowId, Slot, Value};
use crate::schema::{FieldId, LookupColumns, Reference, Table};

/// A key in a cell, and the row that it names.
pub(super) struct CellLink<'a> {
    pub(super) from: PageCell,
    pub(super) to: PageCell,
    pub(super) key: Slot<'a>,
}

/// A record that is referred to. It may have several lists: its own, and those of its groups.
pub(super) struct UsedRecord {
    pub(super) key_cell: PageCell,
    pub(super) list: UseListId,
}

#[derive(Default)]
pub(super) struct References<'a> {
    /// In the order of the cells that hold them.
    pub(super) links: Vec<CellLink<'a>>,
    /// In the order of their cells.
    pub(super) used: Vec<UsedRecord>,
    pub(super) lists: Vec<UseList>,
    targets: HashMap<Target<'a>, KnownTarget>,
}

/// A row, or the group of rows that starts with it.
#[derive(PartialEq, Eq, Hash)]
struct Target<'a> {
    first: RowId,
    grouped_by: Option<&'a LookupColumns>,
}

#[derive(Clone, Copy)]
struct KnownTarget {
    key_cell: PageCell,
    list: UseListId,
}

struct FoundReference<'a> {
    /// The cell in which it is typed or, if it is in none, the key of its record.
    from: PageCell,
    is_typed: bool,
    reference: &'a Reference,
    link: Link,
    key: Slot<'a>,
}

impl<'a> References<'a> {
    pub(super) fn of(sheets: &PageSheets<'a>) -> Self {
        let tables = Vec::from_iter(sheets.catalog.concrete());
        let found = tables.par_iter().map(|table| in_table(sheets, table));
        let mut references = Self::default();
        for found in found.collect::<Vec<_>>().into_iter().flatten() {
            references.add(sheets, &found);
        }
        references.links.sort_by_key(|link| link.from);
        references.used.sort_by_key(|record| record.key_cell);
        for list in &mut references.lists {
            list.sort();
        }
        references
    }

    fn add(&mut self, sheets: &PageSheets<'a>, found: &FoundReference<'a>) {
        let Some(target) = self.target_of(sheets, found) else {
            return;
        };
        self.lists[target.list.0].push(found.from);
        if found.is_typed {
            self.links.push(CellLink {
                from: found.from,
                to: target.key_cell,
                key: found.key,
            });
        }
    }

    /// The rows of a group share one list, so that a large group does not repeat it.
    fn target_of(
        &mut self,
        sheets: &PageSheets<'a>,
        found: &FoundReference<'a>,
    ) -> Option<KnownTarget> {
        let reference = found.reference;
        let rows = sheets.catalog.linked(reference, &found.link);
        let target = Target {
            first: *rows.first()?,
            grouped_by: reference.destinations.first().filter(|_| reference.many),
        };
        if let Some(known) = self.targets.get(&target) {
            return Some(*known);
        }
        let list = UseListId(self.lists.len());
        let key_cell = sheets.key_cell(target.first)?;
        for key_cell in rows.iter().filter_map(|row| sheets.key_cell(*row)) {
            self.used.push(UsedRecord { key_cell, list });
        }
        self.lists.push(UseList::default());
        let known = KnownTarget { key_cell, list };
        self.targets.insert(target, known);
        Some(known)
    }
}

fn in_table<'a>(sheets: &PageSheets<'a>, table: &Table) -> Vec<FoundReference<'a>> {
    let mut found = Vec::new();
    for (column, field) in table.fields() {
        if field.ty.references().is_empty() {
            continue;
        }
        for row in sheets.catalog.rows(table.id) {
            find_in_column(sheets, row, column, &mut found);
        }
    }
    found
}

/// It looks inside lists, maps, structs and unions too.
fn find_in_column<'a>(
    sheets: &PageSheets<'a>,
    row: RowId,
    column: FieldId,
    found: &mut Vec<FoundReference<'a>>,
) {
    sheets.catalog.slot(row, column).walk(None, &mut |_, slot| {
        let Value::Ref(reference, link, key) = slot.get() else {
            return;
        };
        let typed_in = sheets.cell_of(row, slot.origin());
        if let Some(from) = typed_in.or_else(|| sheets.key_cell(row)) {
            found.push(FoundReference {
                from,
                is_typed: typed_in.is_some(),
                reference,
                link,
                key,
            });
        }
    });
}
