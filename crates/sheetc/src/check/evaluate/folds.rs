//! The methods that run a closure on each element of a list, such as `all`, `filter` and `sum`.

use super::evaluator::{Evaluator, TraceEntry};
use super::lists::stop_if;
use super::rule_value::{Evaluated, NoValue, RuleValue};
use crate::notation::exact::{Number, Operator};
use crate::schema::{Expr, Fold};

impl<'a> Evaluator<'a> {
    pub(super) fn fold(&mut self, fold: Fold, list: &'a Expr, body: &'a Expr) -> Evaluated<'a> {
        let (list, field) = self.elements_and_field(list);
        let list = self.evaluate(list)?;
        let first_entry = self.trace.as_ref().map_or(0, Vec::len);
        let mut accumulator = Accumulator::new(fold);
        let mut telling_entries = first_entry;
        self.each_part(&list, |evaluator, mut element| {
            if let Some(field) = field {
                evaluator.locals.push(element);
                let value = evaluator.evaluate(field);
                evaluator.locals.pop();
                element = value?;
            }
            evaluator.locals.push(element);
            let result = evaluator.evaluate(body);
            let element = evaluator.locals.pop().ok_or(NoValue::Unknown)?;
            let result = result?;
            if let Some(trace) = &mut evaluator.trace {
                if explains_nothing(fold, &result) {
                    trace.truncate(telling_entries);
                } else if matches!((fold, &result), (Fold::Any, RuleValue::Bool(true))) {
                    // The element that was found is the whole reason.
                    trace.drain(first_entry..telling_entries);
                }
                telling_entries = trace.len();
            }
            accumulator.add(element, result)?;
            Ok(stop_if(accumulator.is_decided))
        })?;
        // An empty list has no element to point at, so `any` points at the list.
        if let RuleValue::Stored(stored) = list
            && fold == Fold::Any
            && !accumulator.is_decided
        {
            self.record(|| TraceEntry::Read(stored));
        }
        accumulator.finish()
    }

    /// Splits `map.values()` and the like into the list and the field that is taken of each element.
    /// A trace then reads each cell beside its test, and can drop those that pass.
    fn elements_and_field(&self, list: &'a Expr) -> (&'a Expr, Option<&'a Expr>) {
        if self.trace.is_some()
            && let Expr::Each {
                fold: Fold::Map,
                list: elements,
                body: field,
            } = list
            && matches!(**field, Expr::Field(..))
        {
            return (elements, Some(field));
        }
        (list, None)
    }
}

/// An element that passed, or that a filter dropped, is no reason for a failure.
fn explains_nothing(fold: Fold, result: &RuleValue<'_>) -> bool {
    matches!(
        (fold, result),
        (Fold::All, RuleValue::Bool(true)) | (Fold::Filter, RuleValue::Bool(false))
    )
}

/// What a fold has made of the elements so far.
struct Accumulator<'a> {
    fold: Fold,
    /// Whether an element has settled `all` or `any`.
    is_decided: bool,
    /// The list that `filter` or `map` makes.
    kept: Vec<RuleValue<'a>>,
    /// The sum, the least or the most.
    number: Option<Number>,
}

impl<'a> Accumulator<'a> {
    fn new(fold: Fold) -> Self {
        Self {
            fold,
            is_decided: false,
            kept: Vec::new(),
            number: None,
        }
    }

    /// Takes in an element, with what the closure gave for it.
    #[inline]
    fn add(&mut self, element: RuleValue<'a>, result: RuleValue<'a>) -> Result<(), NoValue> {
        match (self.fold, result) {
            (Fold::All, RuleValue::Bool(false)) | (Fold::Any, RuleValue::Bool(true)) => {
                self.is_decided = true;
            }
            (Fold::Filter, RuleValue::Bool(true)) => self.kept.push(element),
            (Fold::Map, result) => self.kept.push(result),
            (_, RuleValue::Number(next)) => self.number = Some(self.combined_with(next)?),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn combined_with(&self, next: Number) -> Result<Number, NoValue> {
        Ok(match (self.fold, self.number) {
            (Fold::Sum, Some(sum)) => sum.apply(Operator::Add, next)?,
            (Fold::Min, Some(least)) if least <= next => least,
            (Fold::Max, Some(most)) if most >= next => most,
            _ => next,
        })
    }

    fn finish(self) -> Evaluated<'a> {
        Ok(match self.fold {
            Fold::All => RuleValue::Bool(!self.is_decided),
            Fold::Any => RuleValue::Bool(self.is_decided),
            Fold::Filter | Fold::Map => RuleValue::List(self.kept.into()),
            Fold::Sum => RuleValue::Number(self.number.unwrap_or(Number::ZERO)),
            Fold::Min | Fold::Max => RuleValue::Number(self.number.ok_or(NoValue::NoSuchElement)?),
        })
    }
}
