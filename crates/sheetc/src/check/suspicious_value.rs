//! `suspicious-value`: a rare near-twin of a category's common value, or a minimum above its maximum.

use std::{cmp::Ordering, collections::HashMap, sync::Arc};

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::{Context, evaluate::number_of};
use crate::diagnostic::{Finding, MOST_FINDINGS, Relation, Rule, quoted, text};
use crate::load::{Catalog, RowId, Slot, Value};
use crate::schema::{Field, FieldId, Table, Type};
use crate::spell::{is_listed, words};
use crate::suggest::{clean_key, closest, loose};

/// A column with more different values than this is not a category.
const MOST_CATEGORIES: usize = 100;
/// A common value is in at least this many times as many rows as its rare twin.
const COMMONER: usize = 5;

pub(super) fn check(Context { catalog, .. }: &Context<'_>) -> Vec<Finding> {
    let columns: Vec<(&Table, FieldId)> = catalog
        .concrete()
        .flat_map(|table| table.fields().map(move |(id, _)| (table, id)))
        .collect();
    let twins = columns
        .par_iter()
        .flat_map_iter(|(table, column)| near_twins(catalog, table, *column));
    let mut findings: Vec<Finding> = twins.collect();
    // A table with rules has an author who says for themselves what must hold.
    let is_ruled = |table: &Table| {
        catalog
            .schema
            .lineage(table.id)
            .any(|table| !table.assertions.is_empty())
    };
    catalog
        .concrete()
        .filter(|table| !is_ruled(table))
        .for_each(|table| crossed(catalog, table, &mut findings));
    findings
}

/// What an `Option` holds, or the slot itself.
fn inner(slot: Slot<'_>) -> Slot<'_> {
    if let Value::Option(Some(inner)) = slot.get() {
        inner
    } else {
        slot
    }
}

fn near_twins(catalog: &Catalog, table: &Table, column: FieldId) -> Vec<Finding> {
    if !table.column(column).ty.required().is_text() || table.key == [column] {
        return Vec::new();
    }
    let mut seen: HashMap<&str, (usize, [RowId; 2]), foldhash::fast::RandomState> =
        HashMap::default();
    for row in catalog.rows(table.id) {
        let Value::Text(text) = inner(catalog.slot(row, column)).get() else {
            continue;
        };
        if !text.trim().is_empty() {
            let (count, rows) = seen.entry(text.trim()).or_insert((0, [row; 2]));
            (*count, rows[1]) = (*count + 1, row);
        }
        if seen.len() > MOST_CATEGORIES {
            return Vec::new();
        }
    }
    let filled: usize = seen.values().map(|(count, _)| count).sum();
    let singles = seen.values().filter(|(count, _)| *count == 1).count();
    if filled < seen.len() * 3 || (singles > 1 && singles * 10 > filled) {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for (rare, (count, rows)) in seen
        .iter()
        .filter(|(text, (count, _))| *count <= 2 && is_label(text))
    {
        let common = seen
            .iter()
            .filter(|(text, (often, _))| *often >= count * COMMONER && is_label(text));
        let Some(meant) =
            closest(rare, common.map(|(text, _)| *text)).filter(|meant| is_slip(rare, meant))
        else {
            continue;
        };
        let (shown, twin, often) = (quoted(rare), quoted(meant), seen[meant].0);
        for row in &rows[..*count] {
            let message = text!(
                "{shown} is nearly {twin}, which {often} other rows have",
                "{shown} 값이 다른 {often}개 행에 쓰인 {twin} 값과 거의 같습니다"
            );
            let slot = inner(catalog.slot(*row, column));
            let finding = catalog.blame(Rule::SuspiciousValue, *row, column, slot, message);
            findings.push(
                finding
                    .with_value(slot.to_string())
                    .suggesting(Some(meant))
                    .because(text!(
                        "rare values are nearly the same as common ones",
                        "드물게 쓰인 값이 자주 쓰인 값과 거의 같습니다"
                    )),
            );
        }
    }
    findings
}

/// Whether a text could name a category, which a sentence, a list or a formula does not.
fn is_label(text: &str) -> bool {
    text.len() <= 40
        && text.split_whitespace().count() <= 2
        && text.contains(char::is_alphabetic)
        && !text.contains(|c: char| c.is_ascii_punctuation() && !"_-/".contains(c))
}

/// Whether two close texts differ as a slip does, and not as two members of a family do.
fn is_slip(rare: &str, common: &str) -> bool {
    if clean_key(rare) == clean_key(common) {
        // Invisible characters have a rule of their own.
        return false;
    }
    if loose(rare) == loose(common) {
        return rare.chars().count() > 2;
    }
    let digits = |text| {
        str::chars(text)
            .filter(|c| c.is_numeric())
            .collect::<String>()
    };
    if digits(rare) != digits(common) || digits(rare).len() > 2 {
        return false;
    }
    if !rare.is_ascii() && !common.is_ascii() {
        // There is no dictionary for these, and short Korean words often differ by one jamo.
        let is_hangul = |text: &str| {
            text.chars()
                .all(|c| matches!(c, '가'..='힣' | 'ㄱ'..='ㅣ' | ' '))
        };
        let has_loose_jamo = rare.contains(|c| matches!(c, 'ㄱ'..='ㅣ'));
        let keys = |text: &str| text.nfd().collect::<String>();
        return is_hangul(rare)
            && is_hangul(common)
            && (has_loose_jamo
                || (common.chars().count() > 2
                    && strsim::osa_distance(&keys(rare), &keys(common)) == 1));
    }
    if !rare.is_ascii() || !common.is_ascii() {
        return common.chars().count() > 1;
    }
    let (typed, meant) = (words(rare), words(common));
    let mut changed = typed
        .iter()
        .zip(&meant)
        .filter(|(typed, meant)| typed.lower != meant.lower);
    match (changed.next(), changed.next()) {
        (Some((word, right)), None) if typed.len() == meant.len() => {
            let (word, right) = (&word.lower, &right.lower);
            // `PATK` and `MATK`, or `typea` and `typeb`, are codes that differ on purpose.
            let is_code = !is_listed(right) && (right.len() < 6 || word[1..] == right[1..]);
            right.len() > 3
                && !is_code
                && !is_listed(word)
                && strsim::osa_distance(word, right) == 1
        }
        _ => false,
    }
}

/// The positions of each numeric field named as a minimum, and of the sibling named as its maximum.
fn ranges(fields: &[Field]) -> Vec<(usize, usize)> {
    let is_ordered = |field: &Field| {
        field.ty.required().is_number() || matches!(field.ty.required(), Type::Duration)
    };
    let mut pairs = Vec::new();
    for (low, field) in fields
        .iter()
        .enumerate()
        .filter(|(_, field)| is_ordered(field))
    {
        let name = loose(&field.name);
        let has_word = |wanted| words(&field.name).iter().any(|word| word.lower == wanted);
        for (min, max) in [
            ("minimum", "maximum"),
            ("min", "max"),
            ("최소", "최대"),
            ("최솟", "최댓"),
        ] {
            let is_named =
                name.contains(min) && (!min.is_ascii() || name.starts_with(min) || has_word(min));
            if is_named {
                let wanted = name.replacen(min, max, 1);
                let high = fields
                    .iter()
                    .position(|other| is_ordered(other) && loose(&other.name) == wanted);
                pairs.extend(high.map(|high| (low, high)));
            }
        }
    }
    pairs
}

fn crossed(catalog: &Catalog, table: &Table, findings: &mut Vec<Finding>) {
    for (low, high) in ranges(&table.columns) {
        let mut tally = Tally::default();
        for row in catalog.rows(table.id) {
            tally.add(
                row,
                catalog.slot(row, FieldId(low)),
                catalog.slot(row, FieldId(high)),
            );
        }
        tally.report(
            catalog,
            FieldId(low),
            [&table.columns[low], &table.columns[high]],
            findings,
        );
    }
    for (column, field) in table.fields() {
        let mut records: Vec<_> = field
            .ty
            .all()
            .into_iter()
            .filter_map(|ty| {
                if let Type::Record(it) = ty {
                    Some(it)
                } else {
                    None
                }
            })
            .collect();
        records.sort_by_key(|record| record.item.as_ref().map(|item| &item.at));
        records.dedup_by(|a, b| Arc::ptr_eq(a, b));
        for (record, (low, high)) in records
            .iter()
            .flat_map(|it| ranges(&it.fields).into_iter().map(move |at| (it, at)))
        {
            let mut tally = Tally::default();
            for row in catalog.rows(table.id) {
                catalog
                    .slot(row, column)
                    .walk(None, &mut |_, slot| match slot.get() {
                        Value::Record(fields) if std::ptr::eq(fields.record, &***record) => {
                            tally.add(row, fields.get(low), fields.get(high));
                        }
                        _ => {}
                    });
            }
            tally.report(
                catalog,
                column,
                [&record.fields[low], &record.fields[high]],
                findings,
            );
        }
    }
}

/// How the values of one minimum and its maximum compare.
#[derive(Default)]
struct Tally<'a> {
    in_order: usize,
    crossed: Vec<(RowId, Slot<'a>, Slot<'a>)>,
}

impl<'a> Tally<'a> {
    fn add(&mut self, row: RowId, low: Slot<'a>, high: Slot<'a>) {
        let (low, high) = (inner(low), inner(high));
        let Some((min, max)) = number_of(low.get()).zip(number_of(high.get())) else {
            return;
        };
        let means_no_limit = |marker| {
            number_of(Value::Int(marker))
                .is_some_and(|it| max.partial_cmp(&it) == Some(Ordering::Equal))
        };
        // Penalties are often written from the mildest to the worst, as in -5 to -10.
        let is_penalty = || number_of(Value::Int(0)).is_some_and(|zero| min <= zero);
        if min <= max {
            self.in_order += 1;
        } else if !means_no_limit(0) && !means_no_limit(-1) && !is_penalty() {
            self.crossed.push((row, low, high));
        }
    }

    fn report(
        self,
        catalog: &Catalog,
        column: FieldId,
        [low, high]: [&Field; 2],
        findings: &mut Vec<Finding>,
    ) {
        // Where most rows run backward, as ranks do, that is the table's convention.
        if self.crossed.len() > self.in_order.max(1) {
            return;
        }
        let (low, high) = (quoted(&low.name), quoted(&high.name));
        let cause = Arc::new(text!(
            "{low} is above {high}",
            "{low} 값이 {high} 값보다 큽니다"
        ));
        findings.extend(
            self.crossed
                .into_iter()
                .take(MOST_FINDINGS + 1)
                .map(|(row, min, max)| {
                    let message = text!(
                        "{low} is {min}, which is above {high}, {max}",
                        "{low} 값({min})이 {high} 값({max})보다 큽니다"
                    );
                    catalog
                        .blame(Rule::SuspiciousValue, row, column, min, message)
                        .with_value(min.to_string())
                        .with_related(catalog.locate(row, max.origin()), Relation::Maximum)
                        .because(cause.clone())
                }),
        );
    }
}
