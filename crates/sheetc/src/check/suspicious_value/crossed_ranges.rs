//! A minimum that is above its maximum, in two columns or two fields of a struct.

use std::collections::{HashMap, HashSet};
use std::ptr;
use std::sync::Arc;

use crate::check::blame::blame;
use crate::check::row_value::{RowValue, number_of};
use crate::diagnostic::facts::suspicious_value::CrossedRange;
use crate::diagnostic::{Finding, MOST_FINDINGS, Relation};
use crate::load::{LoadedCatalog, Value};
use crate::notation::exact::Number;
use crate::schema::{Field, FieldId, Record, Table, Type};
use crate::spell::words;
use crate::suggest::loose;

/// The words by which the names of a minimum and its maximum differ.
const RANGE_WORDS: [(&str, &str); 4] = [
    ("minimum", "maximum"),
    ("min", "max"),
    ("최소", "최대"),
    ("최솟", "최댓"),
];
/// The maximums that designers type to mean that there is none.
const NO_LIMIT: [Number; 2] = [Number::ZERO, Number::whole(-1)];

pub(super) fn find(catalog: &LoadedCatalog) -> Vec<Finding> {
    let mut findings = Vec::new();
    for table in catalog.concrete() {
        // A table with rules has an author who says for themselves what must hold.
        let mut lineage = catalog.schema.lineage(table.id);
        if lineage.any(|table| !table.assertions.is_empty()) {
            continue;
        }
        for range in named_ranges(&table.columns) {
            findings.extend(compare_columns(catalog, table, range).findings(catalog, range));
        }
        for (id, column) in table.fields() {
            for record in records_within(&column.ty) {
                for range in named_ranges(&record.fields) {
                    let tally = compare_fields(catalog, table, id, record, range);
                    findings.extend(tally.findings(catalog, range));
                }
            }
        }
    }
    findings
}

/// Two of some columns or fields, whose names say that they are a minimum and its maximum.
#[derive(Clone, Copy)]
struct NamedRange<'a> {
    fields: &'a [Field],
    min: FieldId,
    max: FieldId,
}

fn named_ranges(fields: &[Field]) -> Vec<NamedRange<'_>> {
    let mut quantities = HashMap::new();
    for (at, field) in fields.iter().enumerate() {
        if is_quantity(field) {
            quantities.entry(loose(&field.name)).or_insert(at);
        }
    }
    let mut ranges = Vec::new();
    for (min, field) in fields.iter().enumerate() {
        if !is_quantity(field) {
            continue;
        }
        for max_name in names_of_maximum(&field.name) {
            if let Some(&max) = quantities.get(&max_name) {
                ranges.push(NamedRange {
                    fields,
                    min: FieldId(min),
                    max: FieldId(max),
                });
            }
        }
    }
    ranges
}

fn is_quantity(field: &Field) -> bool {
    let ty = field.ty.required();
    ty.is_number() || matches!(ty, Type::Duration)
}

/// What a maximum would be called, in loose form, if this is the name of a minimum.
fn names_of_maximum(name: &str) -> Vec<String> {
    let loose_name = loose(name);
    let mut names = Vec::new();
    for (min, max) in RANGE_WORDS {
        // The `min` in `stamina` is no word. Korean has no capitals to show where a word starts.
        let says_minimum = if min.is_ascii() {
            loose_name.starts_with(min) || words(name).iter().any(|word| word.lower == min)
        } else {
            loose_name.contains(min)
        };
        if says_minimum {
            names.push(loose_name.replacen(min, max, 1));
        }
    }
    names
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

fn compare_columns<'a>(
    catalog: &'a LoadedCatalog,
    table: &Table,
    range: NamedRange<'_>,
) -> RangeTally<'a> {
    let mut tally = RangeTally::default();
    for row in catalog.rows(table.id) {
        let min = RowValue::of(catalog, row, range.min);
        let max = RowValue::of(catalog, row, range.max);
        tally.add(min, max);
    }
    tally
}

/// Compares two fields in every value of one `record` type that a column holds.
fn compare_fields<'a>(
    catalog: &'a LoadedCatalog,
    table: &Table,
    column: FieldId,
    record: &Record,
    range: NamedRange<'_>,
) -> RangeTally<'a> {
    let mut tally = RangeTally::default();
    for row in catalog.rows(table.id) {
        let whole = RowValue::of(catalog, row, column);
        whole.slot.walk(None, &mut |_, slot| {
            if let Value::Record(fields) = slot.get()
                && ptr::eq(fields.record, record)
            {
                let min = whole.part(fields.get(range.min.0));
                let max = whole.part(fields.get(range.max.0));
                tally.add(min, max);
            }
        });
    }
    tally
}

/// How the values of one minimum and its maximum compare.
#[derive(Default)]
struct RangeTally<'a> {
    in_order: usize,
    crossed: Vec<CrossedPair<'a>>,
}

struct CrossedPair<'a> {
    min: RowValue<'a>,
    max: RowValue<'a>,
}

impl<'a> RangeTally<'a> {
    fn add(&mut self, min: RowValue<'a>, max: RowValue<'a>) {
        let min = min.without_option();
        let max = max.without_option();
        let (Some(low), Some(high)) = (number_of(min.slot.get()), number_of(max.slot.get())) else {
            return;
        };
        if low <= high {
            self.in_order += 1;
            return;
        }
        // Penalties are often written from the mildest to the worst, as in -5 to -10.
        let is_penalty = low <= Number::ZERO;
        if !is_penalty && !NO_LIMIT.contains(&high) {
            self.crossed.push(CrossedPair { min, max });
        }
    }

    fn findings(self, catalog: &LoadedCatalog, range: NamedRange<'_>) -> Vec<Finding> {
        // Where most rows run backward, as ranks do, that is the table's convention.
        if self.crossed.len() > self.in_order.max(1) {
            return Vec::new();
        }
        // One more than can be reported shows that the list was cut.
        let pairs = self.crossed.iter().take(MOST_FINDINGS + 1);
        pairs.map(|pair| pair.finding(catalog, range)).collect()
    }
}

impl CrossedPair<'_> {
    fn finding(&self, catalog: &LoadedCatalog, range: NamedRange<'_>) -> Finding {
        let min = self.min.slot.to_string();
        let fact = CrossedRange {
            min_name: range.fields[range.min.0].name.clone(),
            min: min.clone(),
            max_name: range.fields[range.max.0].name.clone(),
            max: self.max.slot.to_string(),
        };
        blame(catalog, self.min, fact)
            .with_value(min)
            .with_related(self.max.location(catalog), Relation::Maximum)
    }
}
