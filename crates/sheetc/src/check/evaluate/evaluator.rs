//! Walks the tree of an expression, and reads the cells that it names.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::rule_value::{Evaluated, NoValue, RuleValue};
use crate::check::row_value::{RowValue, number_of};
use crate::load::{Link, LoadedCatalog, RowId, Value};
use crate::schema::Expr;
use crate::schema::{Assertion, FieldId, InvariantId, LookupColumns, TableId, VariantId};

/// Something that an evaluation came across, and that may explain a failure.
#[derive(Clone)]
pub(in crate::check) enum TraceEntry<'a> {
    Read(RowValue<'a>),
    Result {
        expression: &'a str,
        value: String,
    },
    /// Stands for all the entries that [`Evaluator::trace_of`] gives.
    Invariant(InvariantId),
}

/// What came of working out an invariant.
struct KnownInvariant<'a> {
    value: Evaluated<'a>,
    trace: Vec<TraceEntry<'a>>,
}

pub(in crate::check) struct Evaluator<'a> {
    pub(super) catalog: &'a LoadedCatalog,
    /// The row that is being checked, or the first of its group. An empty table's group has none.
    this: Option<RowId>,
    /// `rows`, if the rule is about groups, and then the parameter of each open closure.
    pub(super) locals: Vec<RuleValue<'a>>,
    /// Kept only on a second run, to explain a failure.
    pub(super) trace: Option<Vec<TraceEntry<'a>>>,
    /// How many more elements of lists may be visited.
    pub(super) fuel: u64,
    /// The same for the invariants, whose cost says nothing of what a row costs.
    fuel_for_invariants: u64,
    invariants: HashMap<InvariantId, KnownInvariant<'a>, RandomState>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator that may visit `fuel` elements of lists, over all its runs, and as many again
    /// for the invariants. All its runs must be of one rule.
    pub(in crate::check) fn new(catalog: &'a LoadedCatalog, fuel: u64) -> Self {
        Self {
            catalog,
            this: None,
            locals: Vec::new(),
            trace: None,
            fuel,
            fuel_for_invariants: fuel,
            invariants: HashMap::default(),
        }
    }

    /// Sets how many elements the next runs may visit.
    pub(in crate::check) fn refuel(&mut self, fuel: u64) {
        self.fuel = fuel;
    }

    /// Whether a rule holds for one row or, if it has `group_by`, for the rows of one group.
    pub(in crate::check) fn holds(
        &mut self,
        rule: &'a Assertion,
        rows: &'a [RowId],
    ) -> Result<bool, NoValue> {
        self.this = rows.first().copied();
        self.locals.clear();
        if rule.group_by.is_some() {
            self.locals.push(RuleValue::Rows(rows));
        }
        self.evaluate(&rule.condition)?.truth()
    }

    /// What [`Self::holds`] reads and works out on its way, whatever its answer. An evaluator
    /// that traces must do so in all its runs, since it works out an invariant only once.
    pub(in crate::check) fn trace(
        &mut self,
        rule: &'a Assertion,
        rows: &'a [RowId],
    ) -> Vec<TraceEntry<'a>> {
        self.trace = Some(Vec::new());
        self.holds(rule, rows).ok();
        self.trace.take().unwrap_or_default()
    }

    /// What was read and worked out for an invariant.
    pub(in crate::check) fn trace_of(&self, id: InvariantId) -> &[TraceEntry<'a>] {
        self.invariants.get(&id).map_or(&[], |known| &known.trace)
    }

    #[inline]
    pub(super) fn record(&mut self, entry: impl FnOnce() -> TraceEntry<'a>) {
        if let Some(trace) = &mut self.trace {
            trace.push(entry());
        }
    }

    #[inline]
    pub(super) fn spend_fuel(&mut self, amount: u64) -> Result<(), NoValue> {
        self.fuel = self.fuel.checked_sub(amount).ok_or(NoValue::OutOfFuel)?;
        Ok(())
    }

    pub(super) fn evaluate(&mut self, expr: &'a Expr) -> Evaluated<'a> {
        match expr {
            Expr::Bool(truth) => Ok(RuleValue::Bool(*truth)),
            Expr::Number(number) => Ok(RuleValue::Number(*number)),
            Expr::Text(text) => Ok(RuleValue::Text(text.into())),
            Expr::Variant(definition, id) => Ok(RuleValue::Variant(definition.variant(*id))),
            Expr::None => Ok(RuleValue::None),
            Expr::This => self.this.map(RuleValue::Row).ok_or(NoValue::Unknown),
            Expr::Local(depth) => self.locals.get(*depth).cloned().ok_or(NoValue::Unknown),
            Expr::Rows(table) => self.whole_table(*table),
            Expr::List(elements) => self.list(elements),
            Expr::Field(owner, field) => self.field(owner, *field),
            Expr::Payload(owner, variant) => self.payload(owner, *variant),
            Expr::Within(row, table) => self.row_within(row, *table),
            Expr::If {
                condition,
                then,
                otherwise,
            } => {
                let holds = self.evaluate(condition)?.truth()?;
                self.evaluate(if holds { then } else { otherwise })
            }
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Each { fold, list, body } => self.fold(*fold, list, body),
            Expr::Shown(inner, expression) => self.shown(inner, expression),
            Expr::Invariant(inner, id) => self.invariant(inner, *id),
        }
    }

    fn invariant(&mut self, inner: &'a Expr, id: InvariantId) -> Evaluated<'a> {
        self.record(|| TraceEntry::Invariant(id));
        if let Some(known) = self.invariants.get(&id) {
            return known.value.clone();
        }
        let known = self.evaluate_apart(inner);
        let value = known.value.clone();
        self.invariants.insert(id, known);
        value
    }

    /// Works out an invariant with fuel and a trace of its own.
    #[cold]
    fn evaluate_apart(&mut self, inner: &'a Expr) -> KnownInvariant<'a> {
        let outer_fuel = std::mem::replace(&mut self.fuel, self.fuel_for_invariants);
        let outer_trace = self.trace.as_mut().map(std::mem::take);
        let value = self.evaluate(inner);
        self.fuel_for_invariants = std::mem::replace(&mut self.fuel, outer_fuel);
        let trace = std::mem::replace(&mut self.trace, outer_trace).unwrap_or_default();
        KnownInvariant { value, trace }
    }

    fn whole_table(&self, table: TableId) -> Evaluated<'a> {
        if !self.catalog.is_complete(table) {
            return Err(NoValue::Unknown);
        }
        Ok(RuleValue::Table(table))
    }

    fn list(&mut self, elements: &'a [Expr]) -> Evaluated<'a> {
        let values = elements.iter().map(|element| self.evaluate(element));
        Ok(RuleValue::List(values.collect::<Result<_, _>>()?))
    }

    /// A column of a row, or a field of a record.
    fn field(&mut self, owner: &'a Expr, field: FieldId) -> Evaluated<'a> {
        match self.evaluate(owner)? {
            RuleValue::Row(row) => self.read(RowValue::of(self.catalog, row, field)),
            RuleValue::Stored(record) => match record.slot.get() {
                Value::Record(fields) => self.read(record.part(fields.get(field.0))),
                _ => Err(NoValue::Unknown),
            },
            _ => Err(NoValue::Unknown),
        }
    }

    /// What a union or a `by` column holds, if it is of the wanted variant.
    fn payload(&mut self, owner: &'a Expr, wanted: VariantId) -> Evaluated<'a> {
        let RuleValue::Stored(choice) = self.evaluate(owner)? else {
            return Err(NoValue::Unknown);
        };
        match choice.slot.get() {
            Value::Choice(_, variant, Some(payload)) if variant == wanted => {
                self.read(choice.part(payload))
            }
            Value::Choice(union, variant, _) if union.is_union() => {
                // No field is read, so the tag is what explains a failure.
                self.record(|| TraceEntry::Read(choice));
                if variant == wanted {
                    Ok(RuleValue::Bool(true))
                } else {
                    Ok(RuleValue::None)
                }
            }
            _ => Ok(RuleValue::None),
        }
    }

    /// A row, if it belongs to this table.
    fn row_within(&mut self, row: &'a Expr, table: TableId) -> Evaluated<'a> {
        let schema = &self.catalog.schema;
        match self.evaluate(row)? {
            RuleValue::Row(row) if schema.descends_from(row.table, table) => {
                Ok(RuleValue::Row(row))
            }
            _ => Ok(RuleValue::None),
        }
    }

    /// An expression whose value a failure shows.
    fn shown(&mut self, inner: &'a Expr, expression: &'a str) -> Evaluated<'a> {
        let value = self.evaluate(inner)?;
        self.record(|| TraceEntry::Result {
            expression,
            value: value.to_string(),
        });
        Ok(value)
    }

    /// Takes a value out of the catalog. One with parts stays there until a part is asked for.
    pub(super) fn read(&mut self, stored: RowValue<'a>) -> Evaluated<'a> {
        let value = match stored.slot.get() {
            Value::Invalid | Value::Ref(_, Link::Nothing | Link::Both, _) => {
                return Err(NoValue::Unknown);
            }
            Value::Option(Some(inner)) => return self.read(stored.part(inner)),
            Value::List(..) | Value::Record(_) | Value::Choice(..) => {
                return Ok(RuleValue::Stored(stored));
            }
            Value::Option(None) => RuleValue::None,
            Value::Bool(truth) => RuleValue::Bool(truth),
            Value::Text(text) => RuleValue::Text(text.into()),
            Value::Variant(definition, id) => RuleValue::Variant(definition.variant(id)),
            Value::Ref(_, Link::Row(row), _) => RuleValue::Row(row),
            Value::Ref(reference, Link::Group(group), _) => {
                self.group(&reference.destinations[0], group)?
            }
            other => RuleValue::Number(number_of(other).ok_or(NoValue::Unknown)?),
        };
        self.record(|| TraceEntry::Read(stored));
        Ok(value)
    }

    /// The rows that a `Rows` column names, unless a row that was not read may be among them.
    fn group(&self, lookup: &LookupColumns, group: u32) -> Evaluated<'a> {
        let index = self.catalog.index(lookup);
        if !self.catalog.is_complete(lookup.table) || !index.unreadable.is_empty() {
            return Err(NoValue::Unknown);
        }
        Ok(RuleValue::Rows(index.group(group)))
    }
}
