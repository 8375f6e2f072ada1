//! Works out a rule's expression for one row or one group.

use std::{borrow::Cow, cmp::Ordering, fmt, rc::Rc, sync::Arc};

use crate::load::{Catalog, Link, RowId, Slot, Value};
use crate::notation::exact::{ArithmeticFault, Number, Operator};
use crate::schema::expr::{Expr, Fold, Function};
use crate::schema::{Enum, FieldId, TableId, VariantId};

/// A value while a rule runs. An `Option` is `None` or its plain value.
#[derive(Clone)]
pub(super) enum Val<'a> {
    None,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    Variant(&'a Arc<Enum>, VariantId),
    Row(RowId),
    /// A list, a record or a choice that is still in its column.
    Stored(Source, Slot<'a>),
    Rows(&'a [RowId]),
    Table(TableId),
    List(Rc<[Val<'a>]>),
}

/// The column of a row from which something was read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Source {
    pub(super) row: RowId,
    pub(super) column: FieldId,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It depends on something that has been reported as wrong.
    Unknown,
    Arithmetic(ArithmeticFault),
    NoSuchElement,
    TooSlow,
}

type Outcome<'a> = Result<Val<'a>, Stop>;

/// What an evaluation read and worked out on its way.
pub(super) enum Step<'a> {
    Read(Source, Slot<'a>),
    Result(&'a str, String),
}

pub(super) struct Machine<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) this: RowId,
    pub(super) locals: Vec<Val<'a>>,
    /// Kept only on a second run, to explain a failure.
    pub(super) trace: Option<Vec<Step<'a>>>,
    /// How many more elements may be visited.
    pub(super) fuel: u64,
}

/// A number, or a date or duration in seconds.
#[inline]
pub(super) fn number_of(value: Value<'_>) -> Option<Number> {
    Some(match value {
        Value::Int(number) => Number::whole(number),
        Value::Float(number) => Number::Float(number),
        Value::Decimal(number) => Number::millionths(number.millionths()),
        Value::Duration(millis) => Number::seconds(millis),
        Value::DateTime(moment) => Number::seconds(moment.unix_millis()),
        Value::Date(date) => Number::whole(i128::from(date.unix_days()) * 86_400),
        _ => return None,
    })
}

impl<'a> Machine<'a> {
    fn read(&mut self, source: Source, slot: Slot<'a>) -> Outcome<'a> {
        let value = match slot.get() {
            Value::Invalid | Value::Ref(_, Link::Nothing | Link::Both, _) => {
                return Err(Stop::Unknown);
            }
            Value::Option(Some(inner)) => return self.read(source, inner),
            Value::List(..) | Value::Record(_) | Value::Choice(..) => {
                return Ok(Val::Stored(source, slot));
            }
            Value::Option(None) => Val::None,
            Value::Bool(truth) => Val::Bool(truth),
            Value::Text(text) => Val::Text(text.into()),
            Value::Variant(definition, id) => Val::Variant(definition, id),
            Value::Ref(_, Link::Row(row), _) => Val::Row(row),
            Value::Ref(reference, Link::Group(group), _)
                if self.catalog.is_complete(reference.destinations[0].table) =>
            {
                let index = self.catalog.index(&reference.destinations[0]);
                Val::Rows(
                    Some(index.group(group))
                        .filter(|_| index.unreadable.is_empty())
                        .ok_or(Stop::Unknown)?,
                )
            }
            other => Val::Number(number_of(other).ok_or(Stop::Unknown)?),
        };
        self.note(|| Step::Read(source, slot));
        Ok(value)
    }

    #[inline]
    fn note(&mut self, step: impl FnOnce() -> Step<'a>) {
        if let Some(trace) = &mut self.trace {
            trace.push(step());
        }
    }

    pub(super) fn truth(&mut self, expr: &'a Expr) -> Result<bool, Stop> {
        if let Val::Bool(truth) = self.eval(expr)? {
            Ok(truth)
        } else {
            Err(Stop::Unknown)
        }
    }

    fn eval(&mut self, expr: &'a Expr) -> Outcome<'a> {
        Ok(match expr {
            Expr::Bool(truth) => Val::Bool(*truth),
            Expr::Number(number) => Val::Number(*number),
            Expr::Text(text) => Val::Text(text.into()),
            Expr::Variant(definition, id) => Val::Variant(definition, *id),
            Expr::None => Val::None,
            Expr::This => Val::Row(self.this),
            Expr::Local(at) => self.locals.get(*at).ok_or(Stop::Unknown)?.clone(),
            Expr::Rows(table) => Some(Val::Table(*table))
                .filter(|_| self.catalog.is_complete(*table))
                .ok_or(Stop::Unknown)?,
            Expr::List(elements) => Val::List(
                elements
                    .iter()
                    .map(|element| self.eval(element))
                    .collect::<Result<_, _>>()?,
            ),
            Expr::Field(owner, column) => match self.eval(owner)? {
                Val::Row(row) => self.read(
                    Source {
                        row,
                        column: *column,
                    },
                    self.catalog.slot(row, *column),
                )?,
                Val::Stored(source, slot) => {
                    if let Value::Record(fields) = slot.get() {
                        self.read(source, fields.get(column.0))?
                    } else {
                        return Err(Stop::Unknown);
                    }
                }
                _ => return Err(Stop::Unknown),
            },
            Expr::Payload(owner, wanted) => match self.eval(owner)? {
                Val::Stored(source, slot) => match slot.get() {
                    Value::Choice(_, variant, Some(payload)) if variant == *wanted => {
                        self.read(source, payload)?
                    }
                    _ => Val::None,
                },
                _ => return Err(Stop::Unknown),
            },
            Expr::Within(owner, table) => match self.eval(owner)? {
                Val::Row(row)
                    if self
                        .catalog
                        .schema
                        .table(*table)
                        .members
                        .contains(&row.table) =>
                {
                    Val::Row(row)
                }
                _ => Val::None,
            },
            Expr::If(parts) => {
                let branch = if self.truth(&parts[0])? { 1 } else { 2 };
                self.eval(&parts[branch])?
            }
            Expr::Call(function, arguments) => self.call(*function, arguments)?,
            Expr::Each(fold, parts) => self.fold(*fold, &parts[0], &parts[1])?,
            Expr::Shown(inner, source) => {
                let value = self.eval(inner)?;
                self.note(|| Step::Result(source, value.to_string()));
                value
            }
        })
    }

    /// Visits a list's elements until `visit` returns false.
    fn each(
        &mut self,
        list: &Val<'a>,
        mut visit: impl FnMut(&mut Self, Val<'a>) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let mut step = |machine: &mut Self, element: Val<'a>| {
            machine.fuel = machine.fuel.checked_sub(1).ok_or(Stop::TooSlow)?;
            visit(machine, element)
        };
        let catalog = self.catalog;
        let stopped = |outcome: &Result<bool, Stop>| *outcome != Ok(true);
        let last = match list {
            Val::List(elements) => elements
                .iter()
                .map(|element| step(self, element.clone()))
                .find(stopped),
            Val::Rows(rows) => rows
                .iter()
                .map(|row| step(self, Val::Row(*row)))
                .find(stopped),
            Val::Table(table) => catalog
                .rows(*table)
                .map(|row| step(self, Val::Row(row)))
                .find(stopped),
            Val::Stored(source, slot) => match slot.get() {
                Value::List(_, elements) => elements
                    .map(|element| {
                        self.read(*source, element)
                            .and_then(|element| step(self, element))
                    })
                    .find(stopped),
                Value::Record(fields) => fields
                    .iter()
                    .map(|(_, field)| {
                        self.read(*source, field)
                            .and_then(|field| step(self, field))
                    })
                    .find(stopped),
                Value::Choice(_, _, payload) => payload.map(|payload| {
                    self.read(*source, payload)
                        .and_then(|payload| step(self, payload))
                }),
                _ => Some(Err(Stop::Unknown)),
            },
            _ => Some(Err(Stop::Unknown)),
        };
        last.transpose().map(drop)
    }

    fn elements(&mut self, list: &Val<'a>) -> Result<Vec<Val<'a>>, Stop> {
        let mut all = Vec::new();
        self.each(list, |_, element| {
            all.push(element);
            Ok(true)
        })?;
        Ok(all)
    }

    fn fold(&mut self, fold: Fold, list: &'a Expr, body: &'a Expr) -> Outcome<'a> {
        let list = self.eval(list)?;
        let (mut kept, mut number, mut decided) = (Vec::new(), None::<Number>, false);
        let mut mark = self.trace.as_ref().map_or(0, Vec::len);
        self.each(&list, |machine, element| {
            machine.locals.push(element);
            let result = machine.eval(body);
            let element = machine.locals.pop().ok_or(Stop::Unknown)?;
            let result = result?;
            match (fold, &result, number) {
                (Fold::All, Val::Bool(false), _) | (Fold::Any, Val::Bool(true), _) => {
                    decided = true
                }
                (Fold::Filter, Val::Bool(true), _) => kept.push(element),
                (Fold::Map, ..) => kept.push(result.clone()),
                (Fold::Sum, Val::Number(next), Some(sum)) => {
                    number = Some(sum.apply(Operator::Add, *next).map_err(Stop::Arithmetic)?)
                }
                (Fold::Min, Val::Number(next), Some(least)) if least <= *next => {}
                (Fold::Max, Val::Number(next), Some(most)) if most >= *next => {}
                (_, Val::Number(next), _) => number = Some(*next),
                _ => {}
            }
            // An element that passed, or that a filter dropped, explains nothing.
            if let Some(trace) = &mut machine.trace {
                if matches!(
                    (fold, &result),
                    (Fold::All, Val::Bool(true)) | (Fold::Filter, Val::Bool(false))
                ) {
                    trace.truncate(mark);
                }
                mark = trace.len();
            }
            Ok(!decided)
        })?;
        if let (Fold::Any, false, Val::Stored(source, slot)) = (fold, decided, &list) {
            self.note(|| Step::Read(*source, *slot));
        }
        Ok(match fold {
            Fold::All => Val::Bool(!decided),
            Fold::Any => Val::Bool(decided),
            Fold::Filter | Fold::Map => Val::List(kept.into()),
            Fold::Sum => Val::Number(number.unwrap_or(Number::ZERO)),
            Fold::Min | Fold::Max => Val::Number(number.ok_or(Stop::NoSuchElement)?),
        })
    }

    fn equal(&mut self, a: &Val<'a>, b: &Val<'a>) -> Result<bool, Stop> {
        let variant = |value: &Val<'a>| {
            if let Val::Stored(_, slot) = value
                && let Value::Choice(_, variant, _) = slot.get()
            {
                Some(variant)
            } else {
                None
            }
        };
        Ok(match (a, b) {
            (Val::None, Val::None) => true,
            (Val::None, _) | (_, Val::None) => false,
            (Val::Bool(a), Val::Bool(b)) => a == b,
            (Val::Row(a), Val::Row(b)) => a == b,
            (Val::Number(_) | Val::Text(_) | Val::Variant(..), _) => {
                order(a, b) == Some(Ordering::Equal)
            }
            _ => {
                let (left, right) = (self.elements(a)?, self.elements(b)?);
                let same_shape = left.len() == right.len() && variant(a) == variant(b);
                left.iter()
                    .zip(&right)
                    .try_fold(same_shape, |same, (a, b)| Ok(same && self.equal(a, b)?))?
            }
        })
    }

    fn length(&mut self, value: &Val<'a>) -> Result<usize, Stop> {
        Ok(match value {
            Val::Text(text) => text.chars().count(),
            Val::List(elements) => elements.len(),
            Val::Rows(rows) => rows.len(),
            Val::Table(table) => {
                let members = &self.catalog.schema.table(*table).members;
                members
                    .iter()
                    .map(|member| self.catalog.data(*member).len as usize)
                    .sum()
            }
            Val::Stored(source, slot) => {
                self.note(|| Step::Read(*source, *slot));
                let Value::List(_, mut elements) = slot.get() else {
                    return Err(Stop::Unknown);
                };
                Some(elements.len())
                    .filter(|_| elements.all(|element| element.origin().is_some()))
                    .ok_or(Stop::Unknown)?
            }
            _ => return Err(Stop::Unknown),
        })
    }

    fn call(&mut self, function: Function, arguments: &'a [Expr]) -> Outcome<'a> {
        let mut next = |at: usize| {
            arguments
                .get(at)
                .map_or(Ok(Val::None), |argument| self.eval(argument))
        };
        let (first, second) = (next(0)?, next(1)?);
        let number = |result: Result<Number, ArithmeticFault>| {
            result.map(Val::Number).map_err(Stop::Arithmetic)
        };
        Ok(match (function, &first, &second) {
            (Function::Arithmetic(operator), Val::Number(a), Val::Number(b)) => {
                number(a.apply(operator, *b))?
            }
            (Function::Order(accepted), ..) => {
                let [less, equal, greater] = accepted;
                Val::Bool(match order(&first, &second).ok_or(Stop::Unknown)? {
                    Ordering::Less => less,
                    Ordering::Equal => equal,
                    Ordering::Greater => greater,
                })
            }
            (Function::Equal, ..) => Val::Bool(self.equal(&first, &second)?),
            (Function::Not, Val::Bool(truth), _) => Val::Bool(!truth),
            (Function::Round(rounding), Val::Number(a), _) => Val::Number(a.rounded(rounding)),
            (Function::Abs, Val::Number(a), _) => number(a.abs())?,
            (Function::Approx, Val::Number(a), Val::Number(b)) => {
                let tolerance = if let Val::Number(given) = next(2)? {
                    given
                } else {
                    Number::millionths(1)
                };
                let gap = a
                    .apply(Operator::Subtract, *b)
                    .and_then(Number::abs)
                    .map_err(Stop::Arithmetic)?;
                // A float's gap that is exactly the tolerance on paper must not fail by binary noise.
                let noise = if let Number::Float(_) = gap {
                    (a.to_f64().abs() + b.to_f64().abs()) * 1e-15
                } else {
                    0.0
                };
                Val::Bool(
                    gap <= tolerance || (noise > 0.0 && gap.to_f64() <= tolerance.to_f64() + noise),
                )
            }
            (Function::Len, ..) => Val::Number(Number::whole(self.length(&first)? as i128)),
            (Function::IsSome, ..) => {
                if let Val::Stored(source, slot) = first {
                    self.note(|| Step::Read(source, slot));
                }
                Val::Bool(!matches!(first, Val::None))
            }
            (Function::UnwrapOr, Val::None, _) => second,
            (Function::UnwrapOr, ..) => first,
            (Function::AsList, Val::None, _) => Val::List([].into()),
            (Function::AsList, ..) => Val::List([first].into()),
            (Function::Get | Function::Index, _, Val::Number(position)) => self
                .element(&first, position.to_index())?
                .or((function == Function::Get).then_some(Val::None))
                .ok_or(Stop::NoSuchElement)?,
            (Function::Contains, ..) => {
                let mut found = false;
                self.each(&first, |machine, element| {
                    found = machine.equal(&element, &second)?;
                    Ok(!found)
                })?;
                Val::Bool(found)
            }
            (Function::Name, Val::Variant(definition, id), _) => {
                Val::Text(definition.variant(*id).name.as_str().into())
            }
            (Function::VariantNumber, Val::Variant(definition, id), _) => {
                Val::Number(Number::whole(definition.variant(*id).number.into()))
            }
            (Function::ToText, ..) => Val::Text(first.to_string().into()),
            (Function::Lowercase, Val::Text(text), _) => Val::Text(text.to_lowercase().into()),
            (Function::Uppercase, Val::Text(text), _) => Val::Text(text.to_uppercase().into()),
            (Function::Join, Val::Text(a), Val::Text(b)) => {
                self.fuel = self
                    .fuel
                    .checked_sub((a.len() + b.len()) as u64 / 16)
                    .filter(|_| a.len() + b.len() < 1 << 22)
                    .ok_or(Stop::TooSlow)?;
                Val::Text(format!("{a}{b}").into())
            }
            (Function::HasText, Val::Text(a), Val::Text(b)) => Val::Bool(a.contains(&**b)),
            (Function::StartsWith, Val::Text(a), Val::Text(b)) => Val::Bool(a.starts_with(&**b)),
            (Function::EndsWith, Val::Text(a), Val::Text(b)) => Val::Bool(a.ends_with(&**b)),
            (Function::Split, Val::Text(a), Val::Text(b)) => Val::List(
                a.split(&**b)
                    .map(|piece| Val::Text(piece.to_owned().into()))
                    .collect(),
            ),
            _ => return Err(Stop::Unknown),
        })
    }

    fn element(
        &mut self,
        list: &Val<'a>,
        position: Option<usize>,
    ) -> Result<Option<Val<'a>>, Stop> {
        let Some(position) = position else {
            return Ok(None);
        };
        match list {
            Val::List(elements) => Ok(elements.get(position).cloned()),
            Val::Rows(rows) => Ok(rows.get(position).copied().map(Val::Row)),
            // An empty singleton has been reported already.
            Val::Table(table)
                if self.catalog.schema.table(*table).singleton
                    && self.catalog.data(*table).len != 1 =>
            {
                Err(Stop::Unknown)
            }
            Val::Table(table) => Ok(self.catalog.rows(*table).nth(position).map(Val::Row)),
            Val::Stored(source, slot) => {
                if let Value::List(_, mut elements) = slot.get() {
                    elements
                        .nth(position)
                        .map(|element| self.read(*source, element))
                        .transpose()
                } else {
                    Err(Stop::Unknown)
                }
            }
            _ => Err(Stop::Unknown),
        }
    }
}

fn order(a: &Val<'_>, b: &Val<'_>) -> Option<Ordering> {
    match (a, b) {
        (Val::Number(a), Val::Number(b)) => a.partial_cmp(b),
        (Val::Text(a), Val::Text(b)) => Some(a.cmp(b)),
        (Val::Variant(definition, a), Val::Variant(_, b)) => Some(
            definition
                .variant(*a)
                .number
                .cmp(&definition.variant(*b).number),
        ),
        _ => None,
    }
}

impl fmt::Display for Val<'_> {
    /// Only numbers and texts are ever shown as results.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            _ => Ok(()),
        }
    }
}
