//! Finds the changes between two snapshots: to types, then to each table's columns and rows.

mod pairing;
mod referrers;
mod rows;
mod schema;
mod table;
mod unread;
mod values;

use self::unread::{UnreadByOwner, UnreadCells, UnreadComparison};
use self::values::OneSidedFields;
use super::change::{ChangeKind, ProjectChange};
use super::model::{Diff, NotCompared, Snapshot};
use super::sides::Sides;

pub(crate) fn compare(old: Snapshot, new: Snapshot) -> Diff {
    let snapshots = Sides { old, new };
    let (changes, not_compared) = changes_between(&snapshots);
    Diff {
        snapshots,
        changes,
        not_compared,
    }
}

fn changes_between(snapshots: &Sides<Snapshot>) -> (Vec<ProjectChange>, Vec<NotCompared>) {
    let mut changes = schema::type_changes(snapshots);
    let mut not_compared = Vec::new();
    let one_sided = OneSidedFields::among(&changes);
    let unread_cells = snapshots.as_ref().map(|snapshot| {
        let catalog = snapshot.catalog.as_deref();
        catalog.map(UnreadByOwner::of).unwrap_or_default()
    });
    let no_cells = UnreadCells::default();

    for (name, tables) in schema::tables_by_name(snapshots) {
        match (tables.old, tables.new) {
            (Some(old), Some(new)) if !old.table.broken && !new.table.broken => {
                let tables = Sides { old, new };
                let cells = Sides::from_fn(|side| unread_cells[side].tables.get(&name));
                let unread = UnreadComparison {
                    owner: &name,
                    cells: cells.map(|cells| cells.unwrap_or(&no_cells)),
                };
                changes.extend(schema::key_change(tables));
                changes.extend(schema::column_changes(tables));
                changes.extend(rows::row_changes(
                    tables,
                    &one_sided,
                    &unread,
                    &mut not_compared,
                ));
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

    changes.extend(unread::changes_outside_tables(snapshots, &unread_cells));

    if let Some(old) = &snapshots.old.catalog {
        referrers::attach(old, ChangeKind::RowRemoved, &mut changes);
    }
    if let Some(new) = &snapshots.new.catalog {
        referrers::attach(new, ChangeKind::ValueChanged, &mut changes);
    }
    (changes, not_compared)
}
