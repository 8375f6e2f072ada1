//! Shorthands for the expressions that several constructs compile to.

use super::error::text_of;
use super::expr_type::ExprType;
use super::syntax::on_one_line;
use crate::notation::exact::Number;
use crate::schema::model::{Expr, Fold, Function, Inequality};

pub(super) const ZERO: Expr = Expr::Number(Number::ZERO);

pub(super) const LESS: Function = Function::Order(Inequality::Less);
pub(super) const AT_MOST: Function = Function::Order(Inequality::AtMost);
pub(super) const GREATER: Function = Function::Order(Inequality::Greater);
pub(super) const AT_LEAST: Function = Function::Order(Inequality::AtLeast);

pub(super) fn call(function: Function, arguments: impl Into<Vec<Expr>>) -> Expr {
    Expr::Call(function, arguments.into())
}

pub(super) fn not(truth: Expr) -> Expr {
    call(Function::Not, [truth])
}

pub(super) fn if_else(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    Expr::If {
        condition: Box::new(condition),
        then: Box::new(then),
        otherwise: Box::new(otherwise),
    }
}

/// `left && right`, in which `right` is worked out only if it is needed.
pub(super) fn both(left: Expr, right: Expr) -> Expr {
    if_else(left, right, Expr::Bool(false))
}

/// `left || right`, in which `right` is worked out only if it is needed.
pub(super) fn either(left: Expr, right: Expr) -> Expr {
    if_else(left, Expr::Bool(true), right)
}

pub(super) fn each(fold: Fold, list: Expr, body: Expr) -> Expr {
    Expr::Each {
        fold,
        list: Box::new(list),
        body: Box::new(body),
    }
}

/// The first element of a list, or `None`.
pub(super) fn first(list: Expr) -> Expr {
    call(Function::Get, [list, ZERO])
}

pub(super) fn is_empty(list_or_text: Expr) -> Expr {
    call(Function::Equal, [call(Function::Len, [list_or_text]), ZERO])
}

/// Marks a calculated side of a comparison, so that a failure says what it came to. A negative
/// number is a subtraction, but says nothing that its text does not.
pub(super) fn shown(expr: Expr, syntax: &syn::Expr, ty: &ExprType) -> Expr {
    let is_calculated = matches!(expr, Expr::Call(..) | Expr::Each { .. })
        && matches!(ty, ExprType::Number | ExprType::Text)
        && !matches!(syntax, syn::Expr::Unary(_));
    if !is_calculated {
        return expr;
    }
    Expr::Shown(Box::new(expr), on_one_line(&text_of(syntax)))
}
