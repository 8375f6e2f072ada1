//! Enums: read from their sheet where that gives Luban's numbers, and otherwise written out.

use std::collections::{HashMap, HashSet};

use super::context::Context;
use super::names::TypeNames;
use crate::diagnostic::FileName;
use crate::import::luban::definitions::{EnumSheet, FullName, LubanEnum};
use crate::import::luban::wording;
use crate::schema::document::{At, Many, Named, WrittenEnum, WrittenEnumColumns, WrittenVariants};
use crate::suggest::loose;

/// Gives the enums that are read from a sheet, each with its file.
pub(super) fn declare_enums(
    context: &mut Context<'_>,
    declared: &mut Named<WrittenEnum>,
) -> Vec<(String, FileName)> {
    let mut files = Vec::new();
    for definition in context.project.definitions.enums.values() {
        let Some(written) = written_out(definition, context) else {
            let why = wording::empty_type(&definition.name);
            context.remark(wording::left_out(&definition.name, &why));
            continue;
        };
        let name = context.claim(definition.name.short(), &definition.name);
        context.enum_names.insert(&definition.name, name.clone());
        match readable_sheet(definition, &name, context) {
            Some(sheet) if is_item_for_item(&written, definition) => {
                files.push((name.clone(), sheet.file.clone()));
                declared.push(name, read_from(sheet, definition));
            }
            _ => declared.push(name, written),
        }
    }
    files
}

/// An item with the number of an earlier one becomes its alias. `None` if there are no items.
fn written_out(definition: &LubanEnum, context: &mut Context<'_>) -> Option<WrittenEnum> {
    let mut names = TypeNames::default();
    let mut numbers: HashMap<&str, i64> = HashMap::new();
    let mut variants: Named<At<i64>> = Named::default();
    let mut by_number: HashMap<i64, String> = HashMap::new();
    let mut spellings = Vec::new();
    let mut next = 0;
    for item in &definition.items {
        let Some(number) = number_of(&item.value, next, &numbers) else {
            let name = FullName::new(definition.name.as_str(), &item.name);
            context.remark(wording::left_out(
                &name,
                &wording::not_a_number(&item.value),
            ));
            continue;
        };
        next = number.saturating_add(1);
        let variant = by_number.entry(number).or_insert_with(|| {
            let name = names.claim(&item.name, "");
            variants.push(name.clone(), number);
            name
        });
        for spelling in [&item.name, &item.alias] {
            numbers.entry(spelling).or_insert(number);
            spellings.push((spelling.clone(), variant.clone()));
        }
    }
    if variants.is_empty() {
        return None;
    }
    Some(WrittenEnum {
        doc: definition.doc.clone(),
        aliases: aliases(variants.names(), spellings),
        values: Some(WrittenVariants::Numbered(variants)),
        ..WrittenEnum::default()
    })
}

/// Those of some spellings, each with its variant, that mean nothing else yet.
pub(super) fn aliases<'a>(
    variants: impl Iterator<Item = &'a At<String>>,
    spellings: Vec<(String, String)>,
) -> Named<At<String>> {
    let mut taken: HashSet<String> = variants.map(|name| name.value.clone()).collect();
    let mut aliases = Named::default();
    for (spelling, variant) in spellings {
        if !spelling.is_empty() && taken.insert(spelling.clone()) {
            aliases.push(spelling, variant);
        }
    }
    aliases
}

/// A value is empty, a decimal or hexadecimal number, or earlier items joined by `|`.
fn number_of(value: &str, next: i64, earlier: &HashMap<&str, i64>) -> Option<i64> {
    if value.is_empty() {
        return Some(next);
    }
    value.split('|').map(str::trim).try_fold(0, |all, part| {
        let number = match part.to_lowercase().strip_prefix("0x") {
            Some(digits) => i64::from_str_radix(digits, 16).ok(),
            None => part.parse().ok().or_else(|| earlier.get(part).copied()),
        };
        Some(all | number?)
    })
}

/// Whether each item is a variant of the same name, with an alias that a sheet's cell would not split.
fn is_item_for_item(written: &WrittenEnum, definition: &LubanEnum) -> bool {
    let Some(WrittenVariants::Numbered(variants)) = &written.values else {
        return false;
    };
    let items = || definition.items.iter();
    let names = variants.names().map(|name| &name.value);
    names.eq(items().map(|item| &item.name))
        && !items().any(|item| item.alias.contains([',', ';', '|', '\n']))
}

/// An enum's sheet, if its name tells its rows from those of every other.
fn readable_sheet<'a>(
    definition: &'a LubanEnum,
    name: &str,
    context: &Context<'_>,
) -> Option<&'a EnumSheet> {
    let sheet = definition.sheet.as_ref()?;
    let enums = context.project.definitions.enums.keys();
    let namesakes = enums.filter(|other| loose(other.short()) == loose(name));
    let is_readable = name == definition.name.short()
        && namesakes.count() == 1
        && !context.concessions.enums_written_out.contains(&sheet.file);
    is_readable.then_some(sheet)
}

fn read_from(sheet: &EnumSheet, definition: &LubanEnum) -> WrittenEnum {
    let header = |name: &str| {
        let is_there = sheet.item_headers.iter().any(|header| header == name);
        is_there.then(|| At::from(format!("{}.{name}", sheet.band)))
    };
    let columns = WrittenEnumColumns {
        owner: Some("full_name".into()),
        name: header("name"),
        number: header("value"),
        alias: header("alias").map(Many::one),
        doc: header("comment"),
    };
    WrittenEnum {
        doc: definition.doc.clone(),
        source: Some(Many::one(sheet.source.clone()).into()),
        columns: Some(columns.into()),
        ..WrittenEnum::default()
    }
}
