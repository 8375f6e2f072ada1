//! The operators, functions and methods that take no closure.

use super::evaluator::{Evaluator, TraceEntry};
use super::rule_value::{Evaluated, NoValue, RuleValue};
use crate::load::Value;
use crate::notation::exact::{Number, Operator};
use crate::schema::{Expr, Function};

/// What `approx` allows when it is given no tolerance: the last place of a `Decimal`.
const DEFAULT_TOLERANCE: Number = Number::millionths(1);
/// How far a float may be off, as a share of its size, after a few operations.
const FLOAT_NOISE: f64 = 1e-15;
/// Copying this many bytes of text takes about as long as visiting one element of a list.
const BYTES_PER_FUEL: usize = 16;
/// Text that is joined to itself doubles each time, so it could fill the memory on little fuel.
const JOINED_TEXT_LIMIT: usize = 4 << 20;

impl<'a> Evaluator<'a> {
    pub(super) fn call(&mut self, function: Function, arguments: &'a [Expr]) -> Evaluated<'a> {
        use RuleValue::{Bool, Number, Text};

        let first = self.argument(arguments, 0)?;
        let second = self.argument(arguments, 1)?;
        Ok(match function {
            Function::Arithmetic(operator) => {
                Number(first.number()?.apply(operator, second.number()?)?)
            }
            Function::Round(rounding) => Number(first.number()?.rounded(rounding)),
            Function::Abs => Number(first.number()?.abs()?),
            Function::Approx => Bool(self.approx(first.number()?, second.number()?, arguments)?),

            Function::Order(inequality) => {
                let order = first.order(&second).ok_or(NoValue::Unknown)?;
                Bool(inequality.accepts(order))
            }
            Function::Equal => Bool(self.equal(&first, &second)?),
            Function::Not => Bool(!first.truth()?),

            Function::IsSome => Bool(self.is_some(&first)),
            Function::UnwrapOr if matches!(first, RuleValue::None) => second,
            Function::UnwrapOr => first,
            Function::AsList => option_as_list(first),

            Function::Len => whole_number(self.length(&first)? as i128),
            Function::Get => self.element(&first, &second)?.unwrap_or(RuleValue::None),
            Function::Index => self
                .element(&first, &second)?
                .ok_or(NoValue::NoSuchElement)?,
            Function::Contains => Bool(self.contains(&first, &second)?),

            Function::Name => Text(first.variant()?.name.as_str().into()),
            Function::TagName => Text(self.tag_name(&first)?.into()),
            Function::VariantNumber => whole_number(first.variant()?.number.into()),

            Function::ToText => Text(first.to_string().into()),
            Function::Lowercase => Text(first.text()?.to_lowercase().into()),
            Function::Uppercase => Text(first.text()?.to_uppercase().into()),
            Function::Join => Text(self.join(first.text()?, second.text()?)?.into()),
            Function::HasText => Bool(first.text()?.contains(second.text()?)),
            Function::StartsWith => Bool(first.text()?.starts_with(second.text()?)),
            Function::EndsWith => Bool(first.text()?.ends_with(second.text()?)),
            Function::Split => split(first.text()?, second.text()?),
        })
    }

    /// An argument that is not given is `None`.
    #[inline]
    fn argument(&mut self, arguments: &'a [Expr], position: usize) -> Evaluated<'a> {
        match arguments.get(position) {
            Some(argument) => self.evaluate(argument),
            None => Ok(RuleValue::None),
        }
    }

    /// Whether two numbers are within the tolerance, which is the third of the `arguments`.
    fn approx(&mut self, a: Number, b: Number, arguments: &'a [Expr]) -> Result<bool, NoValue> {
        let tolerance = self
            .argument(arguments, 2)?
            .number()
            .unwrap_or(DEFAULT_TOLERANCE);
        let gap = a.apply(Operator::Subtract, b)?.abs()?;
        let Number::Float(gap) = gap else {
            return Ok(gap <= tolerance);
        };
        // A gap that is exactly the tolerance on paper must not fail by binary noise.
        let noise = (a.to_f64().abs() + b.to_f64().abs()) * FLOAT_NOISE;
        Ok(gap <= tolerance.to_f64() + noise)
    }

    fn is_some(&mut self, option: &RuleValue<'a>) -> bool {
        // A value with parts was not recorded when it was read.
        if let RuleValue::Stored(stored) = option {
            self.record(|| TraceEntry::Read(*stored));
        }
        !matches!(option, RuleValue::None)
    }

    fn tag_name(&mut self, value: &RuleValue<'a>) -> Result<&'a str, NoValue> {
        let RuleValue::Stored(stored) = value else {
            return Err(NoValue::Unknown);
        };
        let Value::Choice(union, variant, _) = stored.slot.get() else {
            return Err(NoValue::Unknown);
        };
        self.record(|| TraceEntry::Read(*stored));
        Ok(&union.selector.variant(variant).name)
    }

    fn join(&mut self, a: &str, b: &str) -> Result<String, NoValue> {
        let length = a.len() + b.len();
        if length >= JOINED_TEXT_LIMIT {
            return Err(NoValue::OutOfFuel);
        }
        self.spend_fuel((length / BYTES_PER_FUEL) as u64)?;
        Ok([a, b].concat())
    }
}

fn whole_number<'a>(number: i128) -> RuleValue<'a> {
    RuleValue::Number(Number::whole(number))
}

fn option_as_list(option: RuleValue<'_>) -> RuleValue<'_> {
    match option {
        RuleValue::None => RuleValue::List([].into()),
        value => RuleValue::List([value].into()),
    }
}

fn split<'a>(text: &str, separator: &str) -> RuleValue<'a> {
    let pieces = text.split(separator).map(str::to_owned);
    RuleValue::List(pieces.map(|piece| RuleValue::Text(piece.into())).collect())
}
