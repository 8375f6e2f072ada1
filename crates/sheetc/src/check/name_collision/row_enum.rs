//! Checks the variants of a table's `row_enum`, each named after a key.

use super::constants::{KeyedRow, text_keys};
use super::namespace::Namespace;
use crate::diagnostic::Finding;
use crate::diagnostic::facts::name_collision::CollisionRemedy::ChooseAnotherName;
use crate::diagnostic::facts::schema::RustSettingMistake;
use crate::load::LoadedCatalog;
use crate::schema::Table;
use crate::schema::key_names::with_signs_as_words;
use crate::schema::limits::MOST_ROWS_OF_AN_ENUM;
use crate::schema::naming::camel;

pub(super) fn check_row_enum(catalog: &LoadedCatalog, table: &Table) -> Vec<Finding> {
    let (Some(item), [column]) = (&table.row_enum, &table.key[..]) else {
        return Vec::new();
    };
    let rows = table.members.iter().map(|id| catalog.data(*id).len).sum();
    if rows > MOST_ROWS_OF_AN_ENUM {
        let most = MOST_ROWS_OF_AN_ENUM;
        let fact = RustSettingMistake::TooManyRowsForEnum { rows, most };
        return vec![Finding::new(fact, item.at.clone())];
    }
    let mut variants = Namespace::default();
    for KeyedRow { row, key } in text_keys(catalog, table, *column) {
        let at = catalog.locate_column(row, *column);
        let variant = camel(&with_signs_as_words(key));
        variants.claim(key, variant, &at, ChooseAnotherName);
    }
    variants.into_findings()
}
