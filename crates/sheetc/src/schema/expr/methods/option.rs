//! The methods of a value that may be empty. Most treat it as a list of one element or none.

use super::list::list_method;
use super::method_call::MethodCall;
use crate::schema::expr::build::{call, each, first, not};
use crate::schema::expr::closures::closure;
use crate::schema::expr::compiler::Compiler;
use crate::schema::expr::error::Compiled;
use crate::schema::expr::expr_type::{ExprType, TypedExpr};
use crate::schema::model::{Expr, Fold, Function};

pub(super) const OPTION_METHODS: &[&str] = &[
    "is_some",
    "is_none",
    "is_some_and",
    "is_none_or",
    "unwrap_or",
    "map",
    "all",
    "any",
    "contains",
];

pub(super) fn option_method(
    compiler: &mut Compiler<'_>,
    option: Expr,
    inner: &ExprType,
    method: &MethodCall<'_>,
) -> Compiled<Option<TypedExpr>> {
    if let Some(name) = name_on_lists(method.name) {
        let method = MethodCall { name, ..*method };
        return list_method(compiler, call(Function::AsList, [option]), inner, &method);
    }
    Ok(Some(match (method.name, method.arguments) {
        ("is_some", []) => TypedExpr::bool(call(Function::IsSome, [option])),
        ("is_none", []) => TypedExpr::bool(not(call(Function::IsSome, [option]))),
        ("unwrap_or", [fallback]) => {
            let fallback = compiler.comparable(fallback, inner)?;
            let expr = call(Function::UnwrapOr, [option, fallback.expr]);
            TypedExpr::new(expr, fallback.ty)
        }
        ("map", [convert]) => {
            let body = closure(compiler, convert, inner)?;
            let converted = each(Fold::Map, call(Function::AsList, [option]), body.expr);
            TypedExpr::new(first(converted), body.ty.optional())
        }
        _ => return Ok(None),
    }))
}

/// The method of lists that does the same.
fn name_on_lists(name: &str) -> Option<&'static str> {
    match name {
        "contains" => Some("contains"),
        "is_some_and" | "any" => Some("any"),
        "is_none_or" | "all" => Some("all"),
        _ => None,
    }
}
