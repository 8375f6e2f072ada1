//! A struct: its fields, and the limits on its size.

use std::sync::Arc;

use super::declarations::{Declaration, DeclaredColumn};
use super::declaring_file::DeclaringFile;
use super::fields::{FieldOwner, resolve_fields};
use super::findings::SchemaFindings;
use super::layout::own_separator;
use super::type_site::{DeclarationDepth, ResolveType};
use crate::diagnostic::facts::schema::DeclarationMistake;
use crate::schema::document::{WrittenColumns, WrittenStruct};
use crate::schema::model::{Field, Output, Record, Type};

/// Structs that hold structs multiply, and every part costs memory in every row.
pub(super) const MOST_PARTS: usize = 2000;

/// The levels of a struct with all that it holds. Later stages recurse once for each.
const MOST_LEVELS: usize = 32;

/// `depth` is that of the struct's fields.
pub(super) fn resolve_struct(
    declaration: &Declaration<'_, WrittenStruct>,
    depth: DeclarationDepth,
    outputs: &[Output],
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Type {
    let item = &declaration.item;
    let owner = FieldOwner {
        item,
        depth,
        outputs,
    };
    let written = &declaration.written.fields;
    let separator = declaration.written.separator.as_ref();
    let ty = Type::Record(Arc::new(Record {
        item: Some(item.clone()),
        fields: record_fields(&owner, written, declaration.file, types, findings),
        separator: own_separator(separator, declaration.file.source, findings),
    }));
    if written.is_empty() || is_too_large(&ty) {
        let fact = DeclarationMistake::StructEmptyOrTooLarge {
            most_fields: MOST_PARTS,
        };
        findings.report(fact, item.at.clone());
        return Type::Unknown;
    }
    ty
}

/// The fields of a struct, or of a union's variant.
pub(super) fn record_fields(
    owner: &FieldOwner<'_>,
    written: &WrittenColumns,
    file: &DeclaringFile<'_>,
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Vec<Field> {
    let columns: Vec<_> = DeclaredColumn::all(written, file).collect();
    for column in &columns {
        report_keys_for_columns(column, findings);
    }
    resolve_fields(owner, &columns, Vec::new(), types, findings)
}

pub(super) fn is_too_large(ty: &Type) -> bool {
    ty.all().len() > MOST_PARTS || levels(ty) > MOST_LEVELS
}

/// Reports the keys that mean something only on a table's column.
fn report_keys_for_columns(field: &DeclaredColumn<'_>, findings: &mut SchemaFindings) {
    let keys = field.written;
    let spans = [
        keys.header.as_ref().map(|key| &key.span),
        keys.aliases.as_ref().map(|key| &key.span),
        keys.from.as_ref().map(|key| &key.span),
        keys.backref.as_ref().map(|key| &key.span),
        keys.unique.as_ref().map(|key| &key.span),
        keys.index.as_ref().map(|key| &key.span),
        keys.targets.as_ref().map(|key| &key.span),
    ];
    for span in spans.into_iter().flatten() {
        findings.report(
            DeclarationMistake::ColumnKeyOnField,
            field.file.source.locate(span),
        );
    }
}

fn levels(ty: &Type) -> usize {
    1 + ty.parts().into_iter().map(levels).max().unwrap_or(0)
}
