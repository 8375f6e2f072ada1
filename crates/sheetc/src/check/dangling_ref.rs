//! `dangling-ref`: a reference names no row, or a row in each of two tables.

use std::{borrow::Cow, collections::HashMap, sync::Arc};

use indexmap::IndexMap;
use rayon::prelude::*;

use super::Context;
use crate::diagnostic::{Finding, Location, MOST_FINDINGS, Relation, Rule, Text, quoted, text};
use crate::load::{Catalog, Key, Link, RowId, Slot, Value};
use crate::notation::wildcard;
use crate::schema::{FieldId, LookupColumns, Type};
use crate::structure::RowRole;
use crate::suggest::{Suggester, closest};

struct Miss<'a> {
    row: RowId,
    column: FieldId,
    key: Slot<'a>,
    link: Link,
}

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let mut misses: IndexMap<&[LookupColumns], Vec<Miss<'_>>, foldhash::fast::RandomState> =
        IndexMap::default();
    let (mut scratch, mut room) = (Key::default(), 2 * MOST_FINDINGS);
    for table in catalog.concrete() {
        for (column, _) in table
            .fields()
            .filter(|(_, field)| !field.ty.references().is_empty())
        {
            for row in catalog.rows(table.id) {
                catalog.slot(row, column).walk(None, &mut |_, slot| {
                    if let Value::Ref(reference, link @ (Link::Nothing | Link::Both), key) =
                        slot.get()
                        && scratch.set([key]).is_ok()
                        && room > 0
                    {
                        room -= 1;
                        misses
                            .entry(&reference.destinations)
                            .or_default()
                            .push(Miss {
                                row,
                                column,
                                key,
                                link,
                            });
                    }
                });
            }
        }
    }
    let knowable = |targets: &[LookupColumns]| {
        targets
            .iter()
            .all(|target| catalog.is_complete(target.table) && catalog.has_index(target))
    };
    misses
        .into_iter()
        .filter(|(targets, _)| knowable(targets))
        .flat_map(|(targets, misses)| explain(catalog, targets, &misses))
        .collect()
}

/// What can be said about a value that names no row.
#[derive(Default)]
struct Lead {
    suggestion: Option<String>,
    why: Option<(Text, Option<Location>)>,
}

fn explain(catalog: &Catalog, targets: &[LookupColumns], misses: &[Miss<'_>]) -> Vec<Finding> {
    let schema = &catalog.schema;
    let tables = targets
        .iter()
        .map(|target| &*schema.table(target.table).item.name)
        .collect::<Vec<_>>()
        .join("` / `");
    let names = schema.table(targets[0].table).names(&targets[0].columns);
    let values: Vec<String> = misses.par_iter().map(|miss| miss.key.to_string()).collect();
    let distinct: IndexMap<&str, Slot<'_>, foldhash::fast::RandomState> = values
        .iter()
        .zip(misses)
        .map(|(value, miss)| (value.as_str(), miss.key))
        .collect();
    let leads = leads(catalog, targets, &distinct);
    let excused = excused(catalog, targets, &distinct, &leads);
    let cause = Arc::new(text!(
        "cells name rows that `{tables}` does not have",
        "`{tables}` 테이블에 없는 행을 가리키는 셀이 있습니다"
    ));
    let finding = |(miss, value): (&Miss<'_>, &String)| {
        let (shown, at) = (quoted(value), distinct.get_index_of(value.as_str())?);
        let blame = |message| {
            catalog
                .blame(Rule::DanglingRef, miss.row, miss.column, miss.key, message)
                .with_value(value)
        };
        if miss.link == Link::Both {
            let finding = blame(text!(
                "{shown} is in more than one of `{tables}`, so it is not clear which row is meant",
                "{shown} 값이 `{tables}` 중 여러 테이블에 있어 어느 행인지 알 수 없습니다"
            ));
            return Some(
                rows_with(catalog, targets, miss.key).fold(finding, |finding, at| {
                    finding.with_related(at, Relation::RowMeant)
                }),
            );
        }
        let mut finding = blame(text!(
            "no row of `{tables}` has the {names} {shown}",
            "`{tables}` 테이블에 {names} 값이 {shown}인 행이 없습니다"
        ))
        .suggesting(leads[at].suggestion.clone())
        .because(cause.clone());
        if let Some((why, place)) = &leads[at].why {
            finding = finding.legacy_then(why);
            finding = place.iter().fold(finding, |finding, place| {
                finding.with_related(place.clone(), Relation::RowMeant)
            });
        }
        (!excused[at]).then_some(finding)
    };
    misses.par_iter().zip(&values).filter_map(finding).collect()
}

/// The key cell of the row with this key, in each target that has one.
fn rows_with<'a>(
    catalog: &'a Catalog,
    targets: &'a [LookupColumns],
    slot: Slot<'_>,
) -> impl Iterator<Item = Location> + use<'a> {
    let mut key = Key::default();
    let readable = key.set([slot]).is_ok();
    targets
        .iter()
        .filter(move |_| readable)
        .filter_map(move |target| {
            let index = catalog.index(target);
            Some(catalog.locate_column(index.group(index.find(&key)?)[0], target.columns[0]))
        })
}

fn leads(
    catalog: &Catalog,
    targets: &[LookupColumns],
    values: &IndexMap<&str, Slot<'_>, foldhash::fast::RandomState>,
) -> Vec<Lead> {
    let schema = &catalog.schema;
    let Some(key_type) = values.first().map(|(_, slot)| slot.ty) else {
        return Vec::new();
    };
    // Nothing about one number says which other number was meant.
    let guessable = key_type.all().iter().any(|ty| ty.is_text());
    let known = targets.iter().filter(|_| guessable).flat_map(|target| {
        catalog
            .index(target)
            .groups()
            .map(|rows| spelling(catalog, rows[0], &target.columns))
    });
    let suggester = Suggester::new(known, values.len());
    let commented = commented_keys(catalog, targets);
    let members: Vec<_> = targets
        .iter()
        .flat_map(|target| &schema.table(target.table).members)
        .collect();
    let retired: Vec<&String> = targets
        .iter()
        .filter(|target| schema.table(target.table).key == target.columns)
        .flat_map(|target| {
            schema
                .table(target.table)
                .members
                .iter()
                .chain([&target.table])
        })
        .flat_map(|id| &schema.table(*id).retired)
        .collect();
    let same_kind = |ty: &Type| {
        std::mem::discriminant(ty) == std::mem::discriminant(key_type)
            && (ty.is_text() || matches!(ty, Type::Int(_)))
    };
    let others: Vec<LookupColumns> = catalog
        .concrete()
        .filter(|table| {
            !members.contains(&&table.id)
                && matches!(table.key[..], [only] if same_kind(&table.column(only).ty))
        })
        .map(|table| table.lookup_columns(&table.key))
        .collect();
    let lead = |at: usize| {
        let Some((value, slot)) = values.get_index(at) else {
            return Lead::default();
        };
        if let Some(place) = commented.get(*value) {
            return Lead {
                suggestion: None,
                why: Some((
                    text!("its row is commented out", "그 행은 주석 처리되어 있습니다"),
                    Some(place.clone()),
                )),
            };
        }
        if retired.iter().any(|pattern| wildcard(pattern, value)) {
            return Lead {
                suggestion: None,
                why: Some((text!("that key is retired", "폐기된 키입니다"), None)),
            };
        }
        // A small number is the key of some row of nearly every table.
        let telling = !matches!(slot.get(), Value::Int(..1000));
        let mut holders = others.iter().filter(|_| telling).filter_map(|other| {
            Some((
                other,
                rows_with(catalog, std::slice::from_ref(other), *slot).next()?,
            ))
        });
        let why = holders
            .next()
            .filter(|_| guessable || holders.next().is_none())
            .map(|(other, place)| {
                let name = &schema.table(other.table).item.name;
                (
                    text!(
                        "it is a row of `{name}`",
                        "그 값은 `{name}` 테이블의 행입니다"
                    ),
                    Some(place),
                )
            });
        Lead {
            suggestion: suggester.suggest(value).map(str::to_owned),
            why,
        }
    };
    (0..values.len()).into_par_iter().map(lead).collect()
}

fn spelling<'a>(catalog: &'a Catalog, row: RowId, columns: &[FieldId]) -> Cow<'a, str> {
    match (columns, catalog.slot(row, columns[0]).get()) {
        ([_], Value::Text(text)) => text.into(),
        _ => catalog.spell(row, columns).into(),
    }
}

/// The keys in the targets' comment rows, with their cells.
fn commented_keys(catalog: &Catalog, targets: &[LookupColumns]) -> HashMap<String, Location> {
    let mut keys = HashMap::new();
    for target in targets {
        for table in catalog
            .schema
            .table(target.table)
            .members
            .iter()
            .map(|id| catalog.schema.table(*id))
        {
            for part in &catalog.data(table.id).parts {
                let cols: Vec<_> = target
                    .columns
                    .iter()
                    .flat_map(|id| part.cols(*id))
                    .collect();
                for row in part.region.skipped_rows(RowRole::Comment) {
                    let marker = part.region.outline.comment_marker(row).unwrap_or_default();
                    let key: Vec<String> = cols
                        .iter()
                        .map(|col| {
                            row.get(*col)
                                .shown()
                                .trim()
                                .trim_start_matches(marker)
                                .trim()
                                .to_owned()
                        })
                        .collect();
                    keys.extend(cols.first().map(|col| (key.join(", "), row.locate(*col))));
                }
            }
        }
    }
    keys
}

/// Which values may be the keys that could not be read, and so may not be wrong at all.
///
/// Each such key can account for one value that has no better explanation, or for those that look
/// like its cell.
fn excused(
    catalog: &Catalog,
    targets: &[LookupColumns],
    values: &IndexMap<&str, Slot<'_>, foldhash::fast::RandomState>,
    leads: &[Lead],
) -> Vec<bool> {
    const MOST_COMPARED: usize = 100;
    let unreadable = targets.iter().flat_map(|target| {
        catalog
            .index(target)
            .unreadable
            .iter()
            .map(move |row| (*row, target.columns[0]))
    });
    let cell = |(row, column): (RowId, FieldId)| {
        let (part, cells) = catalog.data(row.table).row(row.at)?;
        Some(cells.get(*part.cols(column).first()?).shown())
    };
    let cells: Vec<Option<Cow<'_, str>>> = unreadable.map(cell).collect();
    let unexplained = |lead: &Lead| lead.suggestion.is_none() && lead.why.is_none();
    let (all, few) = (
        cells.contains(&None),
        leads.iter().filter(|lead| unexplained(lead)).count() <= cells.len(),
    );
    let alike = |value: &str| {
        !cells.is_empty()
            && closest(
                value,
                cells
                    .iter()
                    .flatten()
                    .take(MOST_COMPARED)
                    .map(|cell| &**cell),
            )
            .is_some()
    };
    values
        .keys()
        .zip(leads)
        .map(|(value, lead)| all || (few && unexplained(lead)) || alike(value))
        .collect()
}
