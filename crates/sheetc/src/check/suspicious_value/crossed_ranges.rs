//! A minimum that is above its maximum: in two columns, two fields of a struct, or one cell.

use std::collections::{BTreeMap, HashSet};
use std::ptr;
use std::sync::Arc;

use rayon::prelude::*;

use super::range_names::{NamedRange, RangeKind, named_ranges, names_a_range};
use super::range_tally::RangeTally;
use crate::check::blame::blame;
use crate::check::confidence::with_confidence;
use crate::check::row_value::{RowValue, number_of};
use crate::diagnostic::facts::suspicious_value::{BackwardRange, CrossedRange};
use crate::diagnostic::{Finding, Relation};
use crate::load::{LoadedCatalog, Value};
use crate::notation::exact::Number;
use crate::schema::{Field, FieldId, Record, Table, Type};
use crate::spell::Confidence;

/// What stands between the ends of a range that is kept as text.
const RANGE_SEPARATORS: [char; 7] = ['~', '～', '-', ',', ';', '|', ':'];
const BRACKETS: [char; 6] = ['[', ']', '(', ')', '{', '}'];

pub(super) fn find(catalog: &LoadedCatalog) -> Vec<Finding> {
    let tables: Vec<&Table> = catalog.concrete().collect();
    tables
        .into_par_iter()
        .flat_map_iter(|table| find_in_table(catalog, table))
        .collect()
}

fn find_in_table(catalog: &LoadedCatalog, table: &Table) -> Vec<Finding> {
    let mut findings = Vec::new();
    // A table with rules has an author who says for themselves what must hold.
    let mut lineage = catalog.schema.lineage(table.id);
    if lineage.any(|table| !table.assertions.is_empty()) {
        return findings;
    }
    findings.extend(compare_columns(catalog, table));
    for (id, column) in table.fields() {
        for record in records_within(&column.ty) {
            findings.extend(compare_fields(catalog, table, id, record));
        }
        if names_a_range(column) && !column.ty.required().is_number() {
            findings.extend(compare_within_cells(catalog, table, id));
        }
    }
    findings
}

/// Each record type inside a type, once.
fn records_within(ty: &Type) -> Vec<&Arc<Record>> {
    let mut records = Vec::new();
    let mut seen = HashSet::new();
    for ty in ty.all() {
        if let Type::Record(record) = ty
            && seen.insert(Arc::as_ptr(record))
        {
            records.push(record);
        }
    }
    records.sort_by_key(|record| record.item.as_ref().map(|item| &item.at));
    records
}

/// The two ends of a range in one row.
#[derive(Clone, Copy)]
struct Pair<'a> {
    low: RowValue<'a>,
    high: RowValue<'a>,
    low_field: &'a Field,
    high_field: &'a Field,
}

impl<'a> Pair<'a> {
    fn count_in(self, tally: &mut RangeTally<Self>) {
        let low = bare(self.low);
        let high = bare(self.high);
        match (low.slot.get(), high.slot.get()) {
            // Numbered columns may have been read as two lists.
            (Value::List(_, lows), Value::List(_, highs)) if lows.len() == highs.len() => {
                for (low_element, high_element) in lows.zip(highs) {
                    let low = low.part(low_element);
                    let high = high.part(high_element);
                    Self { low, high, ..self }.count_in(tally);
                }
            }
            (low_value, high_value) => {
                if let (Some(start), Some(end)) =
                    (end_of_range(low_value), end_of_range(high_value))
                {
                    tally.add(start, end, Self { low, high, ..self });
                }
            }
        }
    }

    fn has_text(&self) -> bool {
        let is_text = |end: RowValue<'_>| matches!(end.slot.get(), Value::Text(_));
        is_text(self.low) || is_text(self.high)
    }

    fn finding(&self, catalog: &LoadedCatalog) -> Finding {
        let min = self.low.slot.to_string();
        let fact = CrossedRange {
            min_name: self.low_field.name.clone(),
            min: min.clone(),
            max_name: self.high_field.name.clone(),
            max: self.high.slot.to_string(),
        };
        blame(catalog, self.low, fact)
            .with_value(min)
            .with_related(self.high.location(catalog), Relation::Maximum)
    }
}

/// A few texts make a whole column text, and its other cells are numbers still. Only whole ones
/// count, because `1.10` may be a version.
#[inline]
fn end_of_range(value: Value<'_>) -> Option<Number> {
    match value {
        Value::Text(text) => text.trim().parse().ok().map(Number::whole),
        _ => number_of(value),
    }
}

/// A value without the `Option` or the reference around it.
fn bare(value: RowValue<'_>) -> RowValue<'_> {
    let value = value.without_option();
    match value.slot.get() {
        Value::Ref(_, _, key) => value.part(key),
        _ => value,
    }
}

/// The ranges among some fields, with numbered ones together.
fn families(fields: &[Field]) -> Vec<Vec<NamedRange>> {
    let mut families: BTreeMap<String, Vec<NamedRange>> = BTreeMap::new();
    for range in named_ranges(fields) {
        families
            .entry(range.family.clone())
            .or_default()
            .push(range);
    }
    families.into_values().collect()
}

fn findings_of(catalog: &LoadedCatalog, tally: &RangeTally<Pair<'_>>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (pair, mut confidence) in tally.suspects() {
        // A project file that asks for text may not mean numbers at all.
        if pair.has_text() && !catalog.schema.inferred {
            confidence = Confidence::Doubtful;
        }
        findings.push(with_confidence(pair.finding(catalog), confidence));
    }
    findings
}

fn compare_columns(catalog: &LoadedCatalog, table: &Table) -> Vec<Finding> {
    let mut findings = Vec::new();
    for family in families(&table.columns) {
        let mut tally = RangeTally::new(family[0].kind, &catalog.schema);
        for range in &family {
            for row in catalog.rows(table.id) {
                let pair = Pair {
                    low: RowValue::of(catalog, row, range.low),
                    high: RowValue::of(catalog, row, range.high),
                    low_field: table.column(range.low),
                    high_field: table.column(range.high),
                };
                pair.count_in(&mut tally);
            }
        }
        findings.extend(findings_of(catalog, &tally));
    }
    findings
}

/// Compares the fields of every value of one `record` type that a column holds.
fn compare_fields(
    catalog: &LoadedCatalog,
    table: &Table,
    column: FieldId,
    record: &Record,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for family in families(&record.fields) {
        let mut tally = RangeTally::new(family[0].kind, &catalog.schema);
        for row in catalog.rows(table.id) {
            let whole = RowValue::of(catalog, row, column);
            whole.slot.walk(None, &mut |_, slot| {
                if let Value::Record(fields) = slot.get()
                    && ptr::eq(fields.record, record)
                {
                    for range in &family {
                        let pair = Pair {
                            low: whole.part(fields.get(range.low.0)),
                            high: whole.part(fields.get(range.high.0)),
                            low_field: &record.fields[range.low.0],
                            high_field: &record.fields[range.high.0],
                        };
                        pair.count_in(&mut tally);
                    }
                }
            });
        }
        findings.extend(findings_of(catalog, &tally));
    }
    findings
}

/// A value that holds both ends of a range.
struct WholeRange<'a> {
    value: RowValue<'a>,
    start: Number,
    end: Number,
}

/// Compares the two numbers in each value of a column such as `levelRange`.
fn compare_within_cells(catalog: &LoadedCatalog, table: &Table, column: FieldId) -> Vec<Finding> {
    let mut tally = RangeTally::new(RangeKind::Ends, &catalog.schema);
    for row in catalog.rows(table.id) {
        let value = RowValue::of(catalog, row, column).without_option();
        if let Some([start, end]) = two_numbers(value) {
            tally.add(start, end, WholeRange { value, start, end });
        }
    }
    let mut findings = Vec::new();
    for (WholeRange { value, start, end }, confidence) in tally.suspects() {
        let fact = BackwardRange {
            name: table.column(column).name.clone(),
            start: start.to_string(),
            end: end.to_string(),
        };
        let finding = blame(catalog, *value, fact).with_value(value.slot.to_string());
        findings.push(with_confidence(finding, confidence));
    }
    findings
}

/// The numbers of a list, a tuple or a text that has just two.
fn two_numbers(value: RowValue<'_>) -> Option<[Number; 2]> {
    let number = |slot| number_of(bare(value.part(slot)).slot.get());
    match value.slot.get() {
        Value::List(_, mut elements) if elements.len() == 2 => {
            Some([number(elements.next()?)?, number(elements.next()?)?])
        }
        // Fields that are named as a minimum and a maximum are compared as such.
        Value::Record(fields)
            if fields.record.fields.len() == 2 && fields.record.item.is_none() =>
        {
            Some([number(fields.get(0))?, number(fields.get(1))?])
        }
        Value::Text(text) => {
            let (start, end) = text.trim_matches(BRACKETS).split_once(RANGE_SEPARATORS)?;
            let parse = |end: &str| end.trim().parse().ok().filter(|n: &f64| n.is_finite());
            Some([Number::Float(parse(start)?), Number::Float(parse(end)?)])
        }
        _ => None,
    }
}
