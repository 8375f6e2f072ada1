//! A union: its tags, and the fields of each variant.

use std::sync::Arc;

use super::declarations::Declaration;
use super::enums::{add_aliases, add_variants};
use super::fields::FieldOwner;
use super::findings::SchemaFindings;
use super::layout::own_separator;
use super::structs::{MOST_PARTS, is_too_large, record_fields};
use super::type_site::{DeclarationDepth, ResolveType};
use crate::diagnostic::facts::schema::{DeclarationMistake, NameList};
use crate::schema::document::WrittenUnion;
use crate::schema::model::{Choice, Enum, Item, Output, Record, Selection, Type, Variant};
use crate::schema::naming::camel;

/// `depth` is that of the variants' fields.
pub(super) fn resolve_union(
    declaration: &Declaration<'_, WrittenUnion>,
    depth: DeclarationDepth,
    outputs: &[Output],
    types: &mut impl ResolveType,
    findings: &mut SchemaFindings,
) -> Type {
    let item = &declaration.item;
    let Some(tags) = tags_of(declaration, findings) else {
        return Type::Unknown;
    };
    let mut arms = Vec::new();
    for (name, written) in &declaration.written.variants.0 {
        let owner = FieldOwner {
            item: &variant_item(item, name),
            depth,
            outputs,
        };
        let fields = record_fields(&owner, &written.0, declaration.file, types, findings);
        let has_fields = !fields.is_empty();
        arms.push(has_fields.then(|| Type::Record(Arc::new(Record::unnamed(fields)))));
    }
    let separator = declaration.written.separator.as_ref();
    let ty = Type::Choice(Arc::new(Choice {
        item: item.clone(),
        selection: Selection::OwnTag,
        selector: Arc::new(tags),
        arms,
        separator: own_separator(separator, declaration.file.source, findings),
    }));
    if is_too_large(&ty) {
        let fact = DeclarationMistake::UnionTooLarge {
            most_fields: MOST_PARTS,
        };
        findings.report(fact, item.at.clone());
        return Type::Unknown;
    }
    ty
}

/// The variants as an enum. `None` if there are none or one has no name, which is then reported.
fn tags_of(
    declaration: &Declaration<'_, WrittenUnion>,
    findings: &mut SchemaFindings,
) -> Option<Enum> {
    let written = declaration.written;
    let source = declaration.file.source;
    if written.variants.is_empty() {
        findings.report(
            DeclarationMistake::UnionWithoutVariants,
            declaration.item.at.clone(),
        );
        return None;
    }
    let numbered = written.variants.names().zip(0..);
    let variants = numbered.map(|(name, number)| Variant {
        name: name.value.clone(),
        number,
        doc: None,
        at: source.locate(&name.span),
    });
    let mut tags = Enum::new(declaration.item.clone());
    add_variants(&mut tags, variants.collect(), findings);
    let among = NameList::VariantsOfUnion {
        union: declaration.item.name.to_string(),
    };
    add_aliases(&mut tags, &written.aliases, &among, source, findings);
    (tags.variants.len() == written.variants.0.len()).then_some(tags)
}

/// A variant under the name with which enums that are made up for its fields start.
fn variant_item(union: &Item, variant: &str) -> Item {
    Item {
        name: format!("{}{}", camel(&union.name), camel(variant)).into(),
        ..union.clone()
    }
}
