//! Applies overlays to a catalog, and gives another in which every value still knows its cell.
//!
//! `sheets` finds a table in each sheet of an overlay, with `layout`, and keeps it beside the table's
//! own. `edits` says what each `record` there does to the `plan` of a table's rows. `records` then
//! reads the values that change, from the cells that `mix` takes from each sheet, and copies the rest.

mod edits;
mod layout;
mod mix;
mod plan;
mod record;
mod records;
mod sheets;

use indexmap::IndexMap;

use self::edits::OverlayEditor;
use self::plan::TablePlan;
pub(super) use self::sheets::{attach, overlay_tables};
use super::catalog::LoadedCatalog;
use crate::diagnostic::{Finding, bounded};
use crate::schema::OverlayStack;

/// The base with some overlays, whose sheets it must have, and what is wrong in their records.
pub(crate) fn apply_overlays(
    base: &LoadedCatalog,
    stack: &OverlayStack,
) -> (LoadedCatalog, Vec<Finding>) {
    let mut plans = IndexMap::new();
    let mut findings = Vec::new();
    for overlay in stack.iter() {
        let sources = &base.schema.overlays[overlay.0].sources;
        for table in sources.iter().flat_map(|source| &source.tables) {
            let plan = plans.entry(*table);
            let plan = plan.or_insert_with(|| TablePlan::of_base(base, *table));
            plan.complete &= !base.data(*table).unread_overlays.contains(&overlay);
        }
        OverlayEditor::new(&base.schema, overlay, &mut plans, &mut findings).apply();
    }
    let mut tables = Vec::new();
    for table in &base.schema.tables {
        tables.push(match plans.swap_remove(&table.id) {
            Some(plan) => plan.into_data(&mut findings),
            None => base.data(table.id).clone(),
        });
    }
    (base.with_tables(tables), bounded(findings))
}
