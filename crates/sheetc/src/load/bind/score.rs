//! Tells `structure` how well some headers suit a table, so that it can find the right rows.

use std::borrow::Cow;

use super::declared::{DeclaredHeaders, PLACEHOLDER, spellings};
use super::shortening::match_shortened;
use crate::diagnostic::Col;
use crate::schema::Table;
use crate::structure::{ExpectedHeaders, HeaderTree};
use crate::suggest::Suggester;

impl ExpectedHeaders for Table {
    fn column_count(&self) -> usize {
        self.columns_in_cells().count()
    }

    fn found_in(&self, headers: &HeaderTree) -> usize {
        let (matching, _) = match_shortened(self, headers, Col(0));
        let mut found = 0;
        for (field, binding) in self.columns.iter().zip(&matching.bindings) {
            // A pattern that takes any text proves nothing, unless there is nothing else to go by.
            let is_proof = self.column_count() == 1 || spellings(&field.header) != [PLACEHOLDER];
            if is_proof && binding.first_col().is_some() {
                found += 1;
            }
        }
        found
    }

    fn leaves_read_in(&self, headers: &HeaderTree) -> usize {
        let (matching, _) = match_shortened(self, headers, Col(0));
        let leaves = matching.headers.iter();
        leaves.filter(|leaf| matching.is_claimed(leaf)).count()
    }

    fn nearly_found_in(&self, headers: &HeaderTree) -> usize {
        let declared = DeclaredHeaders::of(self);
        let leaves = headers.leaves();
        let suggester = Suggester::new(declared.names().map(Cow::Borrowed), leaves.len());
        leaves
            .into_iter()
            .filter(|header| suggester.suggest(&header.name).is_some())
            .count()
    }
}
