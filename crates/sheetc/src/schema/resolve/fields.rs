//! The columns of a table or the fields of a struct, with the types that depend on a sibling.

use std::sync::Arc;

use super::column_keys::apply_column_keys;
use super::declarations::DeclaredColumn;
use super::findings::SchemaFindings;
use super::type_site::{DeclarationDepth, ResolveType, TypeSite};
use crate::diagnostic::facts::schema::{NameList, TypeMistake};
use crate::schema::document::{At, ColumnType, Named, WrittenType};
use crate::schema::model::{
    Choice, Enum, Field, FieldId, Item, Output, Selection, Separator, Type,
};
use crate::schema::naming::camel;

/// The table or the struct whose fields are being resolved.
pub(super) struct FieldOwner<'a> {
    pub(super) item: &'a Item,
    pub(super) depth: DeclarationDepth,
    /// What `targets` may name.
    pub(super) outputs: &'a [Output],
}

/// The column on which the type of another depends.
struct Selector {
    column: FieldId,
    definition: Arc<Enum>,
}

/// Gives the `inherited` fields, and after them the rest of `columns`.
pub(super) fn resolve_fields(
    owner: &FieldOwner<'_>,
    columns: &[DeclaredColumn<'_>],
    inherited: Vec<Field>,
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Vec<Field> {
    let first_own = inherited.len();
    let mut fields = inherited;
    // `by` may name a later column, so the types that stand alone come first.
    for column in &columns[first_own..] {
        fields.push(field_with_own_type(owner, column, types, findings));
    }
    for (at, column) in columns.iter().enumerate().skip(first_own) {
        let written = column.written;
        let source = column.file.source;
        match (written.ty.as_deref(), &written.by) {
            (Some(ColumnType::One(_)), None) => {}
            (Some(ColumnType::ByVariant(arms)), Some(by)) => {
                let site = type_site(owner, column);
                let choice = find_selector(by, &fields, FieldId(at), &site, findings)
                    .and_then(|selector| resolve_choice(selector, arms, site, types, findings));
                fields[at].ty = choice.unwrap_or(Type::Unknown);
            }
            (None, _) => findings.report(TypeMistake::Missing, source.locate(&written.span)),
            (Some(_), _) => {
                findings.report(TypeMistake::ByOrTypesAlone, source.locate(&written.span));
                fields[at].ty = Type::Unknown;
            }
        }
        apply_column_keys(&mut fields[at], written, source, owner.outputs, findings);
    }
    fields
}

/// A field with no key but its type, which is unknown unless it is a single one.
fn field_with_own_type(
    owner: &FieldOwner<'_>,
    column: &DeclaredColumn<'_>,
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Field {
    let mut ty = Type::Unknown;
    if let Some((written, span)) = column.written.single_type() {
        let mut site = type_site(owner, column);
        site.span = span;
        ty = types.resolve_type(written, &mut site, findings);
    }
    Field::plain(
        column.name,
        ty,
        column.file.source.locate(&column.name.span),
    )
}

/// The site of a whole column.
fn type_site<'a>(owner: &FieldOwner<'_>, column: &DeclaredColumn<'a>) -> TypeSite<'a> {
    let written = column.written;
    let name = written.rename.as_deref().unwrap_or(column.name);
    let item = Item {
        module: owner.item.module.clone(),
        name: format!("{}{}", camel(&owner.item.name), camel(name)).into(),
        doc: written.doc.clone(),
        at: column.file.source.locate(&column.name.span),
    };
    TypeSite::new(column.file, &written.span, item, owner.depth)
}

/// The sibling that the `by` of the column `dependent` names.
fn find_selector(
    by: &At<String>,
    siblings: &[Field],
    dependent: FieldId,
    site: &TypeSite<'_>,
    findings: &mut SchemaFindings,
) -> Option<Selector> {
    let source = site.file.source;
    let names = siblings.iter().map(|field| &*field.name);
    let column = FieldId(findings.position_among(NameList::SiblingColumns, names, by, source)?);
    match &siblings[column.0].ty {
        Type::Enum(definition) => {
            let definition = definition.clone();
            Some(Selector { column, definition })
        }
        Type::Unknown if column != dependent => None,
        _ => {
            findings.report(TypeMistake::ByNotAnEnum, source.locate(&by.span));
            None
        }
    }
}

fn resolve_choice<'a>(
    selector: Selector,
    written: &'a Named<At<WrittenType>>,
    mut site: TypeSite<'a>,
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Option<Type> {
    let item = site.make_up_enum();
    let mut arms = vec![None; selector.definition.variants.len()];
    let mut knows_every_variant = true;
    for (variant, arm) in &written.0 {
        site.span = &arm.span;
        let ty = types.resolve_type(arm, &mut site, findings);
        let names = selector.definition.names();
        match findings.position_among(NameList::Variants, names, variant, site.file.source) {
            Some(at) => arms[at] = Some(ty),
            None => knows_every_variant = false,
        }
    }
    if !knows_every_variant {
        return None;
    }
    Some(Type::Choice(Arc::new(Choice {
        item,
        selection: Selection::Sibling(selector.column),
        selector: selector.definition,
        arms,
        separator: Separator::default(),
    })))
}
