//! Scores an inferred schema against the one that is known.

use serde::Serialize;

use crate::schema::{Schema, TypeKind};
use crate::set::Set;

/// Recall is `right` of `known`, and precision is `right` of `inferred`.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Agreement {
    pub known: usize,
    pub inferred: usize,
    pub right: usize,
}

impl Agreement {
    pub fn add(&mut self, other: Self) {
        self.known += other.known;
        self.inferred += other.inferred;
        self.right += other.right;
    }
}

#[derive(Default, Serialize)]
pub struct Truth {
    pub keys: Agreement,
    pub references: Agreement,
    pub types: Agreement,
    pub differences: Vec<String>,
}

impl Truth {
    pub fn of(set: &Set, known: &Schema, inferred: &Schema) -> Self {
        let mut truth = Self::default();
        truth.compare_keys(set, known, inferred);
        truth.compare_references(set, known, inferred);
        truth.count_other_references(set, known, inferred);
        truth.compare_types(set, known, inferred);
        truth
    }

    fn compare_keys(&mut self, set: &Set, known: &Schema, inferred: &Schema) {
        for (&sheet, key) in &known.keys {
            self.keys.known += 1;
            self.keys.inferred += usize::from(inferred.keys.contains_key(&sheet));
            if inferred.keys.get(&sheet) == Some(key) {
                self.keys.right += 1;
                continue;
            }
            self.differences.push(format!(
                "key: {} has {}, inferred {}",
                set.sheet_name(sheet),
                known.key_name(set, sheet),
                inferred.key_name(set, sheet),
            ));
        }
    }

    /// A column is right if it refers to any of the sheets that it should.
    fn compare_references(&mut self, set: &Set, known: &Schema, inferred: &Schema) {
        for &column in known.references.keys() {
            let targets = inferred.target_sheets(column);
            self.references.known += 1;
            self.references.inferred += usize::from(!targets.is_empty());
            if !targets.is_disjoint(&known.target_sheets(column)) {
                self.references.right += 1;
                continue;
            }
            self.differences.push(format!(
                "reference: {} refers to {}, inferred {}",
                known.column_name(set, column),
                known.targets_name(set, column),
                inferred.targets_name(set, column),
            ));
        }
    }

    fn count_other_references(&mut self, set: &Set, known: &Schema, inferred: &Schema) {
        for &column in inferred.references.keys() {
            if known.references.contains_key(&column)
                || known.unverified.contains(&column)
                || !known.header_rows.contains_key(&column.sheet)
            {
                continue;
            }
            self.references.inferred += 1;
            self.differences.push(format!(
                "unlisted reference: {} inferred {}",
                inferred.column_name(set, column),
                inferred.targets_name(set, column),
            ));
        }
    }

    /// References are left out, because they have a score of their own.
    fn compare_types(&mut self, set: &Set, known: &Schema, inferred: &Schema) {
        for (&column, kind) in &known.types {
            let guess = inferred.types.get(&column);
            if *kind == TypeKind::Reference || guess == Some(&TypeKind::Reference) {
                continue;
            }
            self.types.known += 1;
            self.types.inferred += usize::from(guess.is_some());
            if guess == Some(kind) {
                self.types.right += 1;
                continue;
            }
            let name = known.column_name(set, column);
            let guess = guess.map_or("nothing".to_owned(), |guess| format!("{guess:?}"));
            self.differences
                .push(format!("type: {name} is {kind:?}, inferred {guess}"));
        }
    }
}
