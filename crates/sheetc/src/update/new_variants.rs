//! The values that an enum of the project file lacks.

use std::cmp::Reverse;

use indexmap::IndexMap;

use crate::diagnostic::facts::Fact;
use crate::diagnostic::{Finding, Location};
use crate::pipeline::Analysis;
use crate::schema::{Enum, Schema, Type, variant_entry};
use crate::suggest::{clean_key, closest, loose};

/// A text with one of these is several values, or a sentence.
const NOT_IN_A_NAME: [char; 4] = [',', ';', '|', '\n'];
/// With more new values than this, they are not compared with each other, which takes quadratic time.
const MOST_COMPARED: usize = 200;

/// A text that is no variant of its enum.
pub(super) struct UnknownValue<'a> {
    pub(super) text: String,
    /// One for each cell that has it. There is at least one.
    pub(super) findings: Vec<&'a Finding>,
    pub(super) kind: ValueKind,
}

#[derive(PartialEq)]
pub(super) enum ValueKind {
    New,
    /// It looks like a misspelling of this name.
    Misspelt(String),
    /// A number, a sign or a list.
    NoName,
}

/// An enum that has `values`, with what the cells have besides those.
pub(super) struct OutgrownEnum<'a> {
    pub(super) definition: &'a Enum,
    pub(super) values: Vec<UnknownValue<'a>>,
}

impl OutgrownEnum<'_> {
    pub(super) fn new_values(&self) -> impl Iterator<Item = &UnknownValue<'_>> {
        self.values.iter().filter(|it| it.kind == ValueKind::New)
    }

    /// The new values as entries of `values`. If the others have numbers, these follow the highest.
    pub(super) fn new_entries(&self) -> Vec<String> {
        let numbers = self.definition.variants.iter().map(|it| it.number);
        let mut number = numbers.max().unwrap_or(-1);
        let mut entries = Vec::new();
        for value in self.new_values() {
            number = number.saturating_add(1);
            entries.push(self.entry(&value.text, number));
        }
        entries
    }

    pub(super) fn entry(&self, name: &str, number: i64) -> String {
        variant_entry(name, self.definition.numbered.then_some(number))
    }
}

/// Enums from sheets and the tags of unions are not among them.
pub(super) fn outgrown_enums(analysis: &Analysis) -> Vec<OutgrownEnum<'_>> {
    let mut by_enum: IndexMap<&Location, IndexMap<String, UnknownValue<'_>>> = IndexMap::new();
    for finding in &analysis.findings {
        let Fact::UnknownVariant(fact) = finding.message.fact() else {
            continue;
        };
        let values = by_enum.entry(&fact.declared_at).or_default();
        let value = values.entry(loose(&fact.value)).or_insert_with(|| {
            let text = clean_key(&fact.value).into_owned();
            UnknownValue {
                kind: kind_of(&text, finding.suggestion()),
                text,
                findings: Vec::new(),
            }
        });
        value.findings.push(finding);
    }
    let mut enums = Vec::new();
    for (declared_at, values) in by_enum {
        if let Some(definition) = enum_with_values(&analysis.catalog.schema, declared_at) {
            let mut values: Vec<_> = values.into_values().collect();
            mark_slips_for_new_values(&mut values);
            enums.push(OutgrownEnum { definition, values });
        }
    }
    enums
}

fn enum_with_values<'a>(schema: &'a Schema, declared_at: &Location) -> Option<&'a Enum> {
    schema.types.iter().find_map(|ty| match ty {
        Type::Enum(it) if it.item.at == *declared_at && it.listed_in.is_none() => Some(&**it),
        _ => None,
    })
}

fn kind_of(text: &str, suggestion: Option<&str>) -> ValueKind {
    match suggestion {
        Some(meant) if is_numbered_alike(text, meant) => ValueKind::Misspelt(meant.to_owned()),
        _ if text.contains(NOT_IN_A_NAME) || !text.contains(char::is_alphabetic) => {
            ValueKind::NoName
        }
        _ => ValueKind::New,
    }
}

/// `Tier4` is nearly `Tier3`, and is no slip for it. A digit in place of a letter is one.
fn is_numbered_alike(text: &str, meant: &str) -> bool {
    let digits = |name: &str| name.matches(char::is_numeric).collect::<String>();
    let is_unnumbered = digits(meant).is_empty() && !text.ends_with(char::is_numeric);
    is_unnumbered || digits(text) == digits(meant)
}

/// Of two new values that are nearly the same, the rarer is a slip for the other.
fn mark_slips_for_new_values(values: &mut [UnknownValue<'_>]) {
    let mut by_use: Vec<_> = values.iter_mut().collect();
    by_use.retain(|value| value.kind == ValueKind::New);
    if by_use.len() > MOST_COMPARED {
        return;
    }
    by_use.sort_by_key(|value| Reverse(value.findings.len()));
    let mut kept: Vec<(String, usize)> = Vec::new();
    for value in by_use {
        let uses = value.findings.len();
        let commoner = kept.iter().filter(|(_, other_uses)| *other_uses > uses);
        let meant = closest(&value.text, commoner.map(|(text, _)| text.as_str()));
        value.kind = kind_of(&value.text, meant);
        if value.kind == ValueKind::New {
            kept.push((value.text.clone(), uses));
        }
    }
}
