//! One value that is in no column of a catalog.

use crate::load::catalog::LoadedCatalog;
use crate::load::store::{Slot, Values};
use crate::schema::Type;

pub(crate) struct OwnedValue<'a> {
    pub(super) ty: &'a Type,
    /// Exactly one.
    pub(super) values: Values,
}

impl OwnedValue<'_> {
    pub(crate) fn slot(&self) -> Slot<'_> {
        Slot {
            ty: self.ty,
            values: &self.values,
            at: 0,
        }
    }

    /// The same value, with its references linked to the rows of a catalog.
    pub(crate) fn linked_in(mut self, catalog: &LoadedCatalog) -> Self {
        catalog.link_values(self.ty, &mut self.values);
        self
    }
}
