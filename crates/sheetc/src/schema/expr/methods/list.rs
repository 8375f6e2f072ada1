//! The methods of lists.

use super::method_call::MethodCall;
use crate::diagnostic::facts::schema::WantedOperand;
use crate::schema::expr::build::{call, each, is_empty};
use crate::schema::expr::closures::{closure, closure_giving};
use crate::schema::expr::compiler::Compiler;
use crate::schema::expr::error::Compiled;
use crate::schema::expr::expr_type::{ExprType, TypedExpr};
use crate::schema::model::{Expr, Fold, Function};

pub(super) const LIST_METHODS: &[&str] = &[
    "len", "is_empty", "contains", "all", "any", "sum", "count", "filter", "map", "min", "max",
    "get", "iter",
];

pub(super) fn list_method(
    compiler: &mut Compiler<'_>,
    list: Expr,
    element: &ExprType,
    method: &MethodCall<'_>,
) -> Compiled<Option<TypedExpr>> {
    Ok(Some(match (method.name, method.arguments) {
        ("iter", []) => TypedExpr::new(list, element.clone().listed()),
        ("len" | "count", []) => TypedExpr::number(call(Function::Len, [list])),
        ("is_empty", []) => TypedExpr::bool(is_empty(list)),
        ("contains", [value]) => {
            let value = compiler.comparable(value, element)?;
            TypedExpr::bool(call(Function::Contains, [list, value.expr]))
        }
        ("get", [position]) => {
            let position = compiler.expect(position, &ExprType::Number)?;
            let found = call(Function::Get, [list, position]);
            TypedExpr::new(found, element.clone().optional())
        }
        ("map", [convert]) => {
            let body = closure(compiler, convert, element)?;
            TypedExpr::new(each(Fold::Map, list, body.expr), body.ty.listed())
        }
        ("all", [test]) => TypedExpr::bool(tested(compiler, Fold::All, list, element, test)?),
        ("any", [test]) => TypedExpr::bool(tested(compiler, Fold::Any, list, element, test)?),
        ("filter", [test]) => {
            let kept = tested(compiler, Fold::Filter, list, element, test)?;
            TypedExpr::new(kept, element.clone().listed())
        }
        ("count", [test]) => {
            let kept = tested(compiler, Fold::Filter, list, element, test)?;
            TypedExpr::number(call(Function::Len, [kept]))
        }
        ("sum", [] | [_]) => of_numbers(compiler, Fold::Sum, list, element, method)?,
        ("min", [] | [_]) => of_numbers(compiler, Fold::Min, list, element, method)?,
        ("max", [] | [_]) => of_numbers(compiler, Fold::Max, list, element, method)?,
        _ => return Ok(None),
    }))
}

/// A fold whose closure tests each element.
fn tested(
    compiler: &mut Compiler<'_>,
    fold: Fold,
    list: Expr,
    element: &ExprType,
    test: &syn::Expr,
) -> Compiled<Expr> {
    let test = closure_giving(compiler, test, element, &ExprType::Bool)?;
    Ok(each(fold, list, test))
}

/// A fold of the numbers that a closure gives or, with no closure, of the elements.
fn of_numbers(
    compiler: &mut Compiler<'_>,
    fold: Fold,
    list: Expr,
    element: &ExprType,
    method: &MethodCall<'_>,
) -> Compiled<TypedExpr> {
    if let [convert] = method.arguments {
        let number = closure_giving(compiler, convert, element, &ExprType::Number)?;
        return Ok(TypedExpr::number(each(fold, list, number)));
    }
    if !matches!(element, ExprType::Number | ExprType::Any) {
        let found = element.clone().listed();
        return Err(compiler.wrong_operand(method.receiver, &found, WantedOperand::ListOfNumbers));
    }
    Ok(TypedExpr::number(each(fold, list, compiler.next_local())))
}
