//! Enums: their variants, numbers and aliases.

use std::collections::HashSet;

use super::findings::SchemaFindings;
use crate::diagnostic::facts::schema::{DeclarationMistake, NameList};
use crate::schema::document::{At, Named, WrittenEnum, WrittenVariants};
use crate::schema::model::{Enum, Item, ListedEnum, Variant, VariantId};
use crate::schema::source_text::SourceText;

pub(super) fn resolve_enum(
    item: Item,
    written: &WrittenEnum,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Enum {
    let variants = written_variants(written, source);
    if variants.is_empty() {
        findings.report(DeclarationMistake::NoVariants, item.at.clone());
    }
    let mut definition = Enum::new(item);
    definition.numbered = matches!(written.values, Some(WrittenVariants::Numbered(_)));
    add_variants(&mut definition, variants, findings);
    add_aliases(
        &mut definition,
        &written.aliases,
        &NameList::OwnVariants,
        source,
        findings,
    );
    definition
}

/// An enum with a `source`, given what its sheets list if they could be read.
pub(super) fn resolve_listed_enum(
    item: Item,
    written: &WrittenEnum,
    listed: Option<&ListedEnum>,
    source: &SourceText,
    findings: &mut SchemaFindings,
) -> Enum {
    let mut definition = Enum::new(item);
    let Some(listed) = listed else {
        definition.is_unknown = true;
        return definition;
    };
    let columns = written.columns.as_ref();
    definition.numbered = columns.is_some_and(|columns| columns.number.is_some());
    definition.listed_in = Some(listed.sheet.clone());
    for (row, position) in listed.variants.iter().zip(0..) {
        definition.add_variant(row.variant.clone());
        for alias in &row.aliases {
            definition.add_spelling(alias, VariantId(position));
        }
    }
    add_aliases(
        &mut definition,
        &written.aliases,
        &NameList::OwnVariants,
        source,
        findings,
    );
    definition
}

/// A plain list of names is numbered from 0.
fn written_variants(written: &WrittenEnum, source: &SourceText) -> Vec<Variant> {
    let numbered: Vec<(&At<String>, i64)> = match &written.values {
        Some(WrittenVariants::Names(names)) => names.iter().zip(0..).collect(),
        Some(WrittenVariants::Numbered(numbers)) => {
            let entries = numbers.0.iter();
            entries.map(|(name, number)| (name, number.value)).collect()
        }
        None => Vec::new(),
    };
    let variants = numbered.into_iter().map(|(name, number)| Variant {
        name: name.value.clone(),
        number,
        doc: None,
        at: source.locate(&name.span),
    });
    variants.collect()
}

pub(super) fn add_variants(
    definition: &mut Enum,
    variants: Vec<Variant>,
    findings: &mut SchemaFindings,
) {
    let mut numbers = HashSet::new();
    for variant in variants {
        if variant.name.trim().is_empty() || definition.spellings.contains_key(&variant.name) {
            let fact = DeclarationMistake::VariantEmptyOrRepeated {
                variant: variant.name,
            };
            findings.report(fact, variant.at);
            continue;
        }
        if !numbers.insert(variant.number) {
            let fact = DeclarationMistake::NumberTaken {
                variant: variant.name.clone(),
                number: variant.number,
            };
            findings.report(fact, variant.at.clone());
        }
        definition.add_variant(variant);
    }
}

/// `among` is what a finding calls the variants.
pub(super) fn add_aliases(
    definition: &mut Enum,
    aliases: &Named<At<String>>,
    among: &NameList,
    source: &SourceText,
    findings: &mut SchemaFindings,
) {
    for (alias, name) in &aliases.0 {
        let names = definition.names();
        let Some(position) = findings.position_among(among.clone(), names, name, source) else {
            continue;
        };
        let id = VariantId(position as u32);
        let meaning = definition.spellings.get(&alias.value);
        if meaning.is_some_and(|other| *other != id) {
            let fact = DeclarationMistake::AliasTaken {
                alias: alias.value.clone(),
            };
            findings.report(fact, source.locate(&alias.span));
        } else {
            definition.add_spelling(alias, id);
        }
    }
}
