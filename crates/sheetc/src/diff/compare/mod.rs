//! Finds the changes between two snapshots: to types, then to each table's columns and rows.

mod pairing;
mod referrers;
mod rows;
mod schema;
mod table;
mod values;

use self::values::OneSidedFields;
use super::change::{ChangeKind, ProjectChange};
use super::model::{Diff, NotCompared, Snapshot};
use super::sides::Sides;

pub(crate) fn compare(old: Snapshot, new: Snapshot) -> Diff {
    let snapshots = Sides { old, new };
    let mut changes = schema::type_changes(&snapshots);
    let mut not_compared = Vec::new();
    let one_sided = OneSidedFields::among(&changes);

    for (name, tables) in schema::tables_by_name(&snapshots) {
        match (tables.old, tables.new) {
            (Some(old), Some(new)) if !old.table.broken && !new.table.broken => {
                let tables = Sides { old, new };
                changes.extend(schema::key_change(tables));
                changes.extend(schema::column_changes(tables));
                changes.extend(rows::row_changes(tables, &one_sided, &mut not_compared));
            }
            (None, Some(_)) if !snapshots.old.may_be_incomplete => {
                changes.push(ProjectChange::new(ChangeKind::TableAdded, &name));
            }
            (Some(_), None) if !snapshots.new.may_be_incomplete => {
                changes.push(ProjectChange::new(ChangeKind::TableRemoved, &name));
            }
            _ => not_compared.push(NotCompared::whole_table(&name)),
        }
    }

    if let Some(old) = &snapshots.old.catalog {
        referrers::attach(old, ChangeKind::RowRemoved, &mut changes);
    }
    if let Some(new) = &snapshots.new.catalog {
        referrers::attach(new, ChangeKind::ValueChanged, &mut changes);
    }
    Diff {
        snapshots,
        changes,
        not_compared,
    }
}
