//! Changes to unread cells that belong to no table: in the sheets of enums, and in unused sheets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::cells::{UnreadByOwner, UnreadCells};
use super::changes::UnreadComparison;
use crate::diagnostic::{FileName, Location};
use crate::diff::change::{ChangeKind, ProjectChange};
use crate::diff::model::Snapshot;
use crate::diff::sides::Sides;
use crate::load::sheet_readers;
use crate::sheet::Grid;

pub(in crate::diff::compare) fn changes_outside_tables(
    snapshots: &Sides<Snapshot>,
    unread: &Sides<UnreadByOwner<'_>>,
) -> Vec<ProjectChange> {
    let Sides { old, new } = snapshots;
    let files: BTreeSet<&FileName> = old.unused.keys().chain(new.unused.keys()).collect();
    let mut changes = enum_sheet_changes(unread);
    for file in files {
        if old.unused.get(file) != new.unused.get(file) {
            changes.extend(file_changes(snapshots, file));
        }
    }
    for change in &mut changes {
        change.is_outside_tables = true;
    }
    changes
}

fn enum_sheet_changes(unread: &Sides<UnreadByOwner<'_>>) -> Vec<ProjectChange> {
    let mut changes = Vec::new();
    for (owner, new) in &unread.new.enums {
        if let Some(old) = unread.old.enums.get(owner) {
            let cells = Sides { old, new };
            changes.extend(UnreadComparison { owner, cells }.outside_records());
        }
    }
    changes
}

fn file_changes(snapshots: &Sides<Snapshot>, file: &FileName) -> Vec<ProjectChange> {
    let grids = snapshots.as_ref().map(|side| match side.unused.get(file) {
        Some(unused) => unused.grids(file),
        None => Some(Vec::new()),
    });
    let (Some(old), Some(new)) = (grids.old, grids.new) else {
        return Vec::from_iter(unreadable_file_change(snapshots, file));
    };
    let mut sheets: BTreeMap<Location, Sides<Option<&Grid>>> = BTreeMap::new();
    for grid in &old {
        sheets.entry(grid.whole()).or_default().old = Some(grid);
    }
    for grid in &new {
        sheets.entry(grid.whole()).or_default().new = Some(grid);
    }
    let mut changes = Vec::new();
    for (sheet, grids) in sheets {
        match (grids.old, grids.new) {
            (Some(old), Some(new)) => changes.extend(cell_changes(&sheet, Sides { old, new })),
            (None, _) if !may_have(&snapshots.old, &sheet) => {
                changes.push(whole_sheet(ChangeKind::UnreadSheetAdded, sheet));
            }
            (_, None) if !may_have(&snapshots.new, &sheet) => {
                changes.push(whole_sheet(ChangeKind::UnreadSheetRemoved, sheet));
            }
            _ => {}
        }
    }
    changes
}

/// The bytes of the two sides differ, and no more can be said.
fn unreadable_file_change(snapshots: &Sides<Snapshot>, file: &FileName) -> Option<ProjectChange> {
    let whole = Location::file(file);
    let is_listed = snapshots
        .as_ref()
        .map(|side| side.unused.contains_key(file));
    let kind = match (is_listed.old, is_listed.new) {
        (true, true) => ChangeKind::UnreadCellChanged,
        (false, _) if !may_have(&snapshots.old, &whole) => ChangeKind::UnreadSheetAdded,
        (_, false) if !may_have(&snapshots.new, &whole) => ChangeKind::UnreadSheetRemoved,
        _ => return None,
    };
    Some(whole_sheet(kind, whole))
}

/// Whether a side that does not list a sheet as unused may have it all the same.
fn may_have(snapshot: &Snapshot, sheet: &Location) -> bool {
    let Some(catalog) = &snapshot.catalog else {
        return false;
    };
    let skip = &catalog.schema.skip;
    let mut read = sheet_readers(catalog).into_iter();
    snapshot.may_be_incomplete
        || skip.covers(&sheet.file, sheet.sheet.as_deref())
        || read.any(|shared| shared.sheet.saved.whole() == *sheet)
}

fn cell_changes(sheet: &Location, grids: Sides<&Grid>) -> Vec<ProjectChange> {
    let cells = grids.map(UnreadCells::of_sheet);
    let comparison = UnreadComparison {
        owner: &name_of(sheet),
        cells: cells.as_ref(),
    };
    comparison.outside_records()
}

fn whole_sheet(kind: ChangeKind, sheet: Location) -> ProjectChange {
    let change = ProjectChange::new(kind, &name_of(&sheet));
    ProjectChange {
        location: Some(sheet),
        ..change
    }
}

fn name_of(sheet: &Location) -> Arc<str> {
    sheet.to_string().into()
}
