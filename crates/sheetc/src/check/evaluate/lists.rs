//! Goes through the values that have parts, wherever those are kept.

use std::ops::ControlFlow;

use super::evaluator::{Evaluator, TraceEntry};
use super::rule_value::{NoValue, RuleValue};
use crate::check::row_value::RowValue;
use crate::load::{Slot, Value};
use crate::schema::{TableId, VariantId};

/// A list that has cost this many visits, which take under a second, shows its pace.
const FUEL_BEFORE_FORECAST: u64 = 5_000_000;

/// Whether to go on to the next element.
type Visited = Result<ControlFlow<()>, NoValue>;

impl<'a> Evaluator<'a> {
    /// Visits the elements of a list, the fields of a record or the payload of a choice.
    pub(super) fn each_part(
        &mut self,
        whole: &RuleValue<'a>,
        visit: impl FnMut(&mut Self, RuleValue<'a>) -> Visited,
    ) -> Result<(), NoValue> {
        let catalog = self.catalog;
        match whole {
            RuleValue::List(elements) => self.visit_values(whole, elements.iter().cloned(), visit),
            RuleValue::Rows(rows) => {
                self.visit_values(whole, rows.iter().copied().map(RuleValue::Row), visit)
            }
            RuleValue::Table(table) => {
                self.visit_values(whole, catalog.rows(*table).map(RuleValue::Row), visit)
            }
            RuleValue::Stored(stored) => match stored.slot.get() {
                Value::List(_, elements) => self.visit_stored(*stored, elements, visit),
                Value::Record(fields) => {
                    self.visit_stored(*stored, fields.iter().map(|(_, slot)| slot), visit)
                }
                Value::Choice(_, _, payload) => {
                    self.visit_stored(*stored, payload.into_iter(), visit)
                }
                _ => Err(NoValue::Unknown),
            },
            _ => Err(NoValue::Unknown),
        }
    }

    fn visit_values(
        &mut self,
        whole: &RuleValue<'a>,
        values: impl Iterator<Item = RuleValue<'a>>,
        mut visit: impl FnMut(&mut Self, RuleValue<'a>) -> Visited,
    ) -> Result<(), NoValue> {
        let fuel_at_start = self.fuel;
        for (visited, value) in (0..).zip(values) {
            let spent = fuel_at_start - self.fuel;
            if spent > FUEL_BEFORE_FORECAST {
                self.forecast(whole, visited, spent)?;
            }
            self.spend_fuel(1)?;
            if visit(self, value)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Gives up at once if the rest of a list, at the cost of its start, would use up the fuel.
    #[cold]
    fn forecast(&mut self, list: &RuleValue<'a>, visited: u64, spent: u64) -> Result<(), NoValue> {
        let unvisited = self.length(list)? as u64 - visited;
        if (spent / visited).saturating_mul(unvisited) > self.fuel {
            return Err(NoValue::OutOfFuel);
        }
        Ok(())
    }

    fn visit_stored(
        &mut self,
        whole: RowValue<'a>,
        parts: impl Iterator<Item = Slot<'a>>,
        mut visit: impl FnMut(&mut Self, RuleValue<'a>) -> Visited,
    ) -> Result<(), NoValue> {
        for part in parts {
            let value = self.read(whole.part(part))?;
            self.spend_fuel(1)?;
            if visit(self, value)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    fn parts(&mut self, whole: &RuleValue<'a>) -> Result<Vec<RuleValue<'a>>, NoValue> {
        let mut parts = Vec::new();
        self.each_part(whole, |_, part| {
            parts.push(part);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(parts)
    }

    pub(super) fn equal(&mut self, a: &RuleValue<'a>, b: &RuleValue<'a>) -> Result<bool, NoValue> {
        match (a, b) {
            (RuleValue::None, RuleValue::None) => Ok(true),
            (RuleValue::None, _) | (_, RuleValue::None) => Ok(false),
            (RuleValue::Bool(a), RuleValue::Bool(b)) => Ok(a == b),
            (RuleValue::Row(a), RuleValue::Row(b)) => Ok(a == b),
            (RuleValue::Number(_) | RuleValue::Text(_) | RuleValue::Variant(_), _) => {
                Ok(a.order(b).is_some_and(|order| order.is_eq()))
            }
            _ => self.have_equal_parts(a, b),
        }
    }

    fn have_equal_parts(&mut self, a: &RuleValue<'a>, b: &RuleValue<'a>) -> Result<bool, NoValue> {
        let left = self.parts(a)?;
        let right = self.parts(b)?;
        if left.len() != right.len() || chosen_variant(a) != chosen_variant(b) {
            return Ok(false);
        }
        for (left, right) in left.iter().zip(&right) {
            if !self.equal(left, right)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn contains(
        &mut self,
        list: &RuleValue<'a>,
        wanted: &RuleValue<'a>,
    ) -> Result<bool, NoValue> {
        let mut found = false;
        self.each_part(list, |evaluator, element| {
            found = evaluator.equal(&element, wanted)?;
            Ok(stop_if(found))
        })?;
        Ok(found)
    }

    /// The elements of a list, or the characters of a text.
    pub(super) fn length(&mut self, value: &RuleValue<'a>) -> Result<usize, NoValue> {
        match value {
            RuleValue::Text(text) => Ok(text.chars().count()),
            RuleValue::List(elements) => Ok(elements.len()),
            RuleValue::Rows(rows) => Ok(rows.len()),
            RuleValue::Table(table) => Ok(self.count_rows(*table)),
            RuleValue::Stored(list) => self.stored_length(*list),
            _ => Err(NoValue::Unknown),
        }
    }

    fn count_rows(&self, table: TableId) -> usize {
        let members = self.catalog.schema.table(table).members.iter();
        members
            .map(|member| self.catalog.data(*member).len as usize)
            .sum()
    }

    fn stored_length(&mut self, list: RowValue<'a>) -> Result<usize, NoValue> {
        self.record(|| TraceEntry::Read(list));
        let Value::List(_, mut elements) = list.slot.get() else {
            return Err(NoValue::Unknown);
        };
        let length = elements.len();
        // What could not be read as one element may have been meant as several, or as none.
        if elements.any(|element| !element.is_valid()) {
            return Err(NoValue::Unknown);
        }
        Ok(length)
    }

    /// The element at a position, if the list is that long.
    pub(super) fn element(
        &mut self,
        list: &RuleValue<'a>,
        position: &RuleValue<'a>,
    ) -> Result<Option<RuleValue<'a>>, NoValue> {
        let Some(position) = position.number()?.to_index() else {
            return Ok(None);
        };
        match list {
            RuleValue::List(elements) => Ok(elements.get(position).cloned()),
            RuleValue::Rows(rows) => Ok(rows.get(position).copied().map(RuleValue::Row)),
            RuleValue::Table(table) if self.is_faulty_singleton(*table) => Err(NoValue::Unknown),
            RuleValue::Table(table) => {
                Ok(self.catalog.rows(*table).nth(position).map(RuleValue::Row))
            }
            RuleValue::Stored(list) => {
                let Value::List(_, mut elements) = list.slot.get() else {
                    return Err(NoValue::Unknown);
                };
                let element = elements.nth(position).map(|slot| list.part(slot));
                element.map(|element| self.read(element)).transpose()
            }
            _ => Err(NoValue::Unknown),
        }
    }

    /// A singleton that does not have exactly one row has been reported already.
    fn is_faulty_singleton(&self, table: TableId) -> bool {
        self.catalog.schema.table(table).singleton && self.catalog.data(table).len != 1
    }
}

#[inline]
pub(super) fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// A union's variant, or the one that selects the type of a `by` column.
fn chosen_variant(value: &RuleValue<'_>) -> Option<VariantId> {
    let RuleValue::Stored(stored) = value else {
        return None;
    };
    match stored.slot.get() {
        Value::Choice(_, variant, _) => Some(variant),
        _ => None,
    }
}
