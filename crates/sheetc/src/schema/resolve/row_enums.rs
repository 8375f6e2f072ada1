//! A table's `row_enum`: the name of a Rust enum that has a variant for each row.

use super::findings::SchemaFindings;
use super::outline::TableOutline;
use crate::diagnostic::facts::schema::RustSettingMistake;
use crate::schema::model::{Item, Table, Type};

/// The table must have its columns already.
pub(super) fn add_row_enum(
    table: &mut Table,
    outlined: &TableOutline<'_>,
    findings: &mut SchemaFindings,
) {
    let Some(name) = &outlined.declaration.written.row_enum else {
        return;
    };
    let at = outlined.declaration.file.source.locate(&name.span);
    if !name.starts_with(char::is_alphabetic) {
        findings.report(RustSettingMistake::RowEnumWithoutName, at);
        return;
    }
    let key_type = match table.key[..] {
        [key] => Some(&table.column(key).ty),
        _ => None,
    };
    if key_type.is_some_and(Type::is_text) {
        table.row_enum = Some(Item {
            module: table.item.module.clone(),
            name: name.as_str().into(),
            doc: None,
            at,
        });
    } else if !table.broken && !matches!(key_type, Some(Type::Unknown)) {
        findings.report(RustSettingMistake::RowEnumWithoutTextKey, at);
    }
}
