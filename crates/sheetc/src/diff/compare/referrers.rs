//! Finds the rows that refer to a changed or removed row.

use std::sync::Arc;

use foldhash::HashMap;

use super::values;
use crate::diff::change::{ChangeKind, ProjectChange, Referrers, ReferringRow};
use crate::load::{LoadedCatalog, RowId};
use crate::schema::FieldId;

/// How many are named for one row. The rest are counted.
const MOST_NAMED: usize = 20;

/// The referrers of one row that have been found so far.
#[derive(Default)]
struct ReferrerTally {
    referrers: Referrers,
    /// A row counts once, however many of its cells refer to the same row.
    last_counted: Option<RowId>,
}

impl ReferrerTally {
    fn add(&mut self, catalog: &LoadedCatalog, row: RowId, column: FieldId) {
        if self.last_counted == Some(row) {
            return;
        }
        self.last_counted = Some(row);
        self.referrers.count += 1;
        if self.referrers.count <= MOST_NAMED {
            let table = catalog.schema.table(row.table);
            self.referrers.first.push(Arc::new(ReferringRow {
                table: table.path.clone(),
                column: table.column(column).name.clone(),
                key: values::key_of(catalog, row),
                location: catalog.locate_column(row, column),
            }));
        }
    }
}

/// Fills in the referrers of the changes of one kind, whose rows are in `catalog`.
pub(super) fn attach(catalog: &LoadedCatalog, kind: ChangeKind, changes: &mut [ProjectChange]) {
    let mut tallies: HashMap<RowId, ReferrerTally> = changes
        .iter()
        .filter(|change| change.kind == kind)
        .filter_map(|change| change.row)
        .map(|row| (row, ReferrerTally::default()))
        .collect();
    if tallies.is_empty() {
        return;
    }
    count_references(catalog, &mut tallies);
    for change in changes {
        if change.kind == kind
            && let Some(row) = change.row
        {
            change.referrers = tallies[&row].referrers.clone();
        }
    }
}

fn count_references(catalog: &LoadedCatalog, tallies: &mut HashMap<RowId, ReferrerTally>) {
    for table in catalog.concrete() {
        let reference_columns: Vec<FieldId> = table
            .fields()
            .filter(|(_, field)| !field.ty.references().is_empty())
            .map(|(column, _)| column)
            .collect();
        for row in catalog.rows(table.id) {
            for &column in &reference_columns {
                catalog.each_target(row, column, |target| {
                    if let Some(tally) = tallies.get_mut(&target) {
                        tally.add(catalog, row, column);
                    }
                });
            }
        }
    }
}
