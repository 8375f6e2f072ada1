//! Lists what refers to a row.

use std::sync::Arc;

use serde::Serialize;

use super::catalogs::Catalogs;
use super::key::RowKey;
use super::places::{overlay_keys, referring_columns, typed_in};
use super::target::Target;
use crate::diagnostic::Location;
use crate::load::{self, LoadedCatalog, OwnedValue, RecordColumn, RowId, Slot, Value};
use crate::schema::Schema;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum UseKind {
    Reference,
    /// A map's key in a header.
    Header,
    /// A `default` in the project file, or an empty cell that takes one.
    Default,
    /// The key of an overlay's record that changes or removes the row.
    OverlayKey,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Use {
    pub(super) at: Location,
    /// There is none for the default of a field of a struct or a union.
    pub(super) table: Option<Arc<str>>,
    pub(super) column: Arc<str>,
    pub(super) kind: UseKind,
    /// The key of the row that refers.
    pub(super) key: Option<String>,
    pub(super) overlay: Option<Arc<str>>,
}

/// In the order of a report. A cell comes once, however often it names the row.
pub(crate) fn list_uses(catalogs: &Catalogs, target: &Target<'_>) -> Vec<Use> {
    let mut uses = Vec::new();
    let mut own_cells = Vec::new();
    for catalog in catalogs.iter() {
        let Some(row) = target.row_in(catalog) else {
            continue;
        };
        let mut search = UseSearch {
            catalog,
            target,
            row,
            uses: &mut uses,
        };
        search.in_rows();
        search.in_overlay_keys();
        search.in_headers();
        search.in_defaults();
        own_cells.push(catalog.locate_column(row, target.table.key[0]));
    }
    // A record that adds the row does not use it.
    uses.retain(|it| it.kind != UseKind::OverlayKey || !own_cells.contains(&it.at));
    uses.sort();
    uses.dedup_by(|one, other| {
        one.at == other.at && one.table == other.table && one.column == other.column
    });
    uses
}

struct UseSearch<'a> {
    catalog: &'a LoadedCatalog,
    target: &'a Target<'a>,
    row: RowId,
    uses: &'a mut Vec<Use>,
}

impl UseSearch<'_> {
    fn in_rows(&mut self) {
        let catalog = self.catalog;
        for (table, column) in referring_columns(catalog, self.target) {
            for row in catalog.rows(table.id) {
                for reference in self.references_in(catalog.slot(row, column)) {
                    let key = (!table.key.is_empty()).then(|| RowKey::of_row(catalog, row));
                    if let Some(place) = typed_in(catalog, row, column, reference) {
                        self.add_cell(place, reference, UseKind::Reference, key.as_ref());
                    }
                }
            }
        }
    }

    fn in_overlay_keys(&mut self) {
        for named in overlay_keys(self.catalog, self.target) {
            let key = RowKey::of_values(named.columns.iter().map(|(_, value)| value.slot()));
            if named.is_of_target {
                let (place, value) = &named.columns[0];
                self.add_cell(*place, value.slot(), UseKind::OverlayKey, Some(&key));
            }
            for (place, value) in &named.columns {
                for reference in self.references_in(value.slot()) {
                    self.add_cell(*place, reference, UseKind::Reference, Some(&key));
                }
            }
        }
    }

    fn in_headers(&mut self) {
        for (table, part) in self.catalog.all_parts() {
            for header in load::header_keys(table, part) {
                if self.is_named_by(header.reader.read(header.key).ok()) {
                    self.uses.push(Use {
                        at: header.at,
                        table: Some(table.path.clone()),
                        column: header.reader.field.name.clone(),
                        kind: UseKind::Header,
                        key: None,
                        overlay: overlay_name(&self.catalog.schema, part),
                    });
                }
            }
        }
    }

    fn in_defaults(&mut self) {
        for default in load::defaults(&self.catalog.schema) {
            if self.is_named_by(default.reader.read(default.text).ok()) {
                self.uses.push(Use {
                    at: default.at.clone(),
                    table: default.table.map(|table| table.path.clone()),
                    column: default.reader.field.name.clone(),
                    kind: UseKind::Default,
                    key: None,
                    overlay: None,
                });
            }
        }
    }

    fn is_named_by(&self, value: Option<OwnedValue<'_>>) -> bool {
        let linked = value.map(|value| value.linked_in(self.catalog));
        linked.is_some_and(|value| !self.references_in(value.slot()).is_empty())
    }

    fn references_in<'v>(&self, value: Slot<'v>) -> Vec<Slot<'v>> {
        let mut found = Vec::new();
        value.walk(None, &mut |_, slot| {
            if let Value::Ref(reference, link, _) = slot.get()
                && self.catalog.linked(reference, &link).contains(&self.row)
            {
                found.push(slot);
            }
        });
        found
    }

    fn add_cell(
        &mut self,
        place: RecordColumn<'_>,
        value: Slot<'_>,
        kind: UseKind,
        key: Option<&RowKey>,
    ) {
        let Some(origin) = value.origin() else {
            return;
        };
        let is_empty = !origin.col.is_name() && place.is_empty(origin);
        self.uses.push(Use {
            at: place.locate(origin),
            table: Some(place.table.path.clone()),
            column: place.table.column(place.column).name.clone(),
            kind: if is_empty { UseKind::Default } else { kind },
            key: key.map(RowKey::to_string),
            overlay: overlay_name(&self.catalog.schema, place.part),
        });
    }
}

fn overlay_name(schema: &Schema, part: &load::Part) -> Option<Arc<str>> {
    Some(schema.overlays[part.overlay_id()?.0].name.clone())
}
