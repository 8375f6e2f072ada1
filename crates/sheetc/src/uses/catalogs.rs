//! The states of a project's data that `check` looks at.

use std::sync::Arc;

use crate::load::{self, LoadedCatalog};
use crate::schema::{OverlayId, OverlayStack, Schema};

/// The base, and then the base under each overlay and under each output's list of them.
pub(crate) struct Catalogs(Vec<Arc<LoadedCatalog>>);

impl Catalogs {
    /// The base must have the sheets of all its overlays.
    pub(crate) fn of(base: &Arc<LoadedCatalog>) -> Self {
        let mut catalogs = vec![base.clone()];
        for stack in stacks(&base.schema) {
            let (overlaid, _) = load::apply_overlays(base, &stack);
            catalogs.push(Arc::new(overlaid));
        }
        Self(catalogs)
    }

    pub(crate) fn base(&self) -> &LoadedCatalog {
        &self.0[0]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &LoadedCatalog> {
        self.0.iter().map(|catalog| &**catalog)
    }
}

fn stacks(schema: &Schema) -> Vec<OverlayStack> {
    let alone = (0..schema.overlays.len()).map(|at| vec![OverlayId(at)]);
    let of_outputs = schema.outputs.iter().map(|output| output.overlays.clone());
    let mut stacks = Vec::new();
    for overlays in alone.chain(of_outputs) {
        let stack = OverlayStack::new(&schema.overlays, overlays);
        if !stack.is_empty() && !stacks.contains(&stack) {
            stacks.push(stack);
        }
    }
    stacks
}
