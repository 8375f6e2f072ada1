//! The names that `languages` adds to generated code.

use std::collections::HashSet;

use super::namespace::Namespace;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::name_collision::CollisionRemedy::ChooseAnotherName;
use crate::schema::Schema;
use crate::schema::naming::camel;

/// Checks the variants of the one enum that has the languages of all tables.
pub(super) fn check_language_variants(schema: &Schema) -> Vec<Finding> {
    let mut variants = Namespace::default();
    let mut seen = HashSet::new();
    for table in &schema.tables {
        for language in table.languages.iter().flat_map(|languages| languages.all()) {
            let code = language.code.as_str();
            if seen.insert(code) {
                let at = &table.column(language.column).at;
                variants.claim(code, camel(code), at, ChooseAnotherName);
            }
        }
    }
    variants.into_findings()
}
