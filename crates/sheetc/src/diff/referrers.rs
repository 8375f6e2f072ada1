//! The rows that refer to a changed or removed row.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Change, Kind, Named, cells};
use crate::diagnostic::Location;
use crate::load::{Catalog, RowId};

/// How many are named for one row. The rest are counted.
const MOST: usize = 20;

pub(super) struct Referrer {
    pub(super) table: Arc<str>,
    pub(super) column: Arc<str>,
    pub(super) key: Named,
    pub(super) at: Location,
}

#[derive(Clone, Default)]
pub(super) struct Referrers {
    pub(super) first: Vec<Arc<Referrer>>,
    pub(super) count: usize,
    last: Option<RowId>,
}

/// Fills in the changes of one kind, whose rows are in `catalog`.
pub(super) fn attach(catalog: &Catalog, kind: Kind, changes: &mut [Change]) {
    let rows = changes
        .iter()
        .filter(|change| change.kind == kind)
        .filter_map(|change| change.row);
    let mut found: HashMap<RowId, Referrers> =
        rows.map(|row| (row, Referrers::default())).collect();
    if found.is_empty() {
        return;
    }
    for table in catalog.concrete() {
        let columns: Vec<_> = table
            .fields()
            .filter(|(_, field)| !field.ty.references().is_empty())
            .collect();
        for (row, &(column, field)) in catalog
            .rows(table.id)
            .flat_map(|row| columns.iter().map(move |it| (row, it)))
        {
            catalog.each_target(row, column, |target| {
                let Some(known) = found
                    .get_mut(&target)
                    .filter(|known| known.last != Some(row))
                else {
                    return;
                };
                known.last = Some(row);
                known.count += 1;
                if known.count <= MOST {
                    known.first.push(Arc::new(Referrer {
                        table: table.path.clone(),
                        column: field.name.clone(),
                        key: cells::named(catalog, row, table.key.clone()),
                        at: catalog.locate_column(row, column),
                    }));
                }
            });
        }
    }
    for change in changes.iter_mut().filter(|change| change.kind == kind) {
        change.referrers = change
            .row
            .and_then(|row| found.get(&row))
            .cloned()
            .unwrap_or_default();
    }
}
