//! Answers the common rules, which compare a row's own numbers and variants, without building values.
//!
//! It gives `None` for anything else, and for whatever goes wrong. The full evaluator then decides.

use super::evaluate::number_of;
use crate::load::{Catalog, Link, RowId, Value};
use crate::notation::exact::Number;
use crate::schema::expr::{Expr, Function};

#[derive(Clone, Copy)]
pub(super) struct Shortcut<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) this: RowId,
}

impl<'a> Shortcut<'a> {
    pub(super) fn truth(self, expr: &Expr) -> Option<bool> {
        match expr {
            Expr::Bool(truth) => Some(*truth),
            Expr::If(parts) => self.truth(&parts[if self.truth(&parts[0])? { 1 } else { 2 }]),
            Expr::Call(Function::Not, only) => self.truth(only.first()?).map(|truth| !truth),
            Expr::Call(function @ (Function::Equal | Function::Order(_)), sides) => {
                let order = self
                    .number(sides.first()?)?
                    .partial_cmp(&self.number(sides.get(1)?)?)?;
                Some(if let Function::Order(accepted) = function {
                    accepted[(order as i8 + 1) as usize]
                } else {
                    order.is_eq()
                })
            }
            _ => {
                if let Value::Bool(truth) = self.field(expr)? {
                    Some(truth)
                } else {
                    None
                }
            }
        }
    }

    /// A number, or a variant's number, by which variants are compared.
    fn number(self, expr: &Expr) -> Option<Number> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Variant(definition, id) => {
                Some(Number::whole(definition.variant(*id).number.into()))
            }
            Expr::Shown(inner, _) => self.number(inner),
            Expr::Call(Function::Arithmetic(operator), sides) => self
                .number(sides.first()?)?
                .apply(*operator, self.number(sides.get(1)?)?)
                .ok(),
            _ => match self.field(expr)? {
                Value::Variant(definition, id) => {
                    Some(Number::whole(definition.variant(id).number.into()))
                }
                value => number_of(value),
            },
        }
    }

    #[inline]
    fn field(self, expr: &Expr) -> Option<Value<'a>> {
        let Expr::Field(owner, column) = expr else {
            return None;
        };
        let row = if let Expr::This = **owner {
            self.this
        } else {
            self.row(owner)?
        };
        Some(self.catalog.slot(row, *column).get())
    }

    fn row(self, expr: &Expr) -> Option<RowId> {
        if let Value::Ref(_, Link::Row(row), _) = self.field(expr)? {
            Some(row)
        } else {
            None
        }
    }
}
