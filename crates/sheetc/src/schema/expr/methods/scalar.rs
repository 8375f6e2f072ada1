//! The methods of numbers, texts, variants and unions.

use super::method_call::MethodCall;
use crate::notation::exact::Rounding;
use crate::schema::expr::build::{call, each, is_empty, shown};
use crate::schema::expr::compiler::Compiler;
use crate::schema::expr::error::Compiled;
use crate::schema::expr::expr_type::{ExprType, TypedExpr};
use crate::schema::model::{Expr, Fold, Function};

pub(super) const NUMBER_METHODS: &[&str] = &[
    "min",
    "max",
    "abs",
    "floor",
    "ceil",
    "round",
    "approx",
    "to_string",
];

pub(super) fn number_method(
    compiler: &mut Compiler<'_>,
    mut number: Expr,
    method: &MethodCall<'_>,
) -> Compiled<Option<TypedExpr>> {
    if !NUMBER_METHODS.contains(&method.name) {
        return Ok(None);
    }
    if method.name == "approx" {
        number = shown(number, method.receiver, &ExprType::Number);
    }
    let mut numbers = vec![number];
    for argument in method.arguments {
        numbers.push(compiler.expect(argument, &ExprType::Number)?);
    }
    let element = compiler.next_local();
    Ok(Some(match (method.name, method.arguments.len()) {
        ("abs", 0) => TypedExpr::number(call(Function::Abs, numbers)),
        ("floor", 0) => TypedExpr::number(call(Function::Round(Rounding::Floor), numbers)),
        ("ceil", 0) => TypedExpr::number(call(Function::Round(Rounding::Ceil), numbers)),
        ("round", 0) => TypedExpr::number(call(Function::Round(Rounding::Nearest), numbers)),
        ("to_string", 0) => TypedExpr::text(call(Function::ToText, numbers)),
        ("min", 1..) => TypedExpr::number(each(Fold::Min, Expr::List(numbers), element)),
        ("max", 1..) => TypedExpr::number(each(Fold::Max, Expr::List(numbers), element)),
        ("approx", 1 | 2) => TypedExpr::bool(call(Function::Approx, numbers)),
        _ => return Ok(None),
    }))
}

pub(super) const TEXT_METHODS: &[&str] = &[
    "len",
    "is_empty",
    "contains",
    "starts_with",
    "ends_with",
    "split",
    "to_lowercase",
    "to_uppercase",
    "to_string",
];

pub(super) fn text_method(
    compiler: &mut Compiler<'_>,
    text: Expr,
    method: &MethodCall<'_>,
) -> Compiled<Option<TypedExpr>> {
    let mut with = |other| Ok([text.clone(), compiler.expect(other, &ExprType::Text)?]);
    Ok(Some(match (method.name, method.arguments) {
        ("contains", [part]) => TypedExpr::bool(call(Function::HasText, with(part)?)),
        ("starts_with", [part]) => TypedExpr::bool(call(Function::StartsWith, with(part)?)),
        ("ends_with", [part]) => TypedExpr::bool(call(Function::EndsWith, with(part)?)),
        ("split", [separator]) => {
            let parts = call(Function::Split, with(separator)?);
            TypedExpr::new(parts, ExprType::Text.listed())
        }
        ("len", []) => TypedExpr::number(call(Function::Len, [text])),
        ("is_empty", []) => TypedExpr::bool(is_empty(text)),
        ("to_lowercase", []) => TypedExpr::text(call(Function::Lowercase, [text])),
        ("to_uppercase", []) => TypedExpr::text(call(Function::Uppercase, [text])),
        ("to_string", []) => TypedExpr::text(text),
        _ => return Ok(None),
    }))
}

pub(super) const VARIANT_METHODS: &[&str] = &["name", "number"];

pub(super) fn variant_method(variant: Expr, method: &MethodCall<'_>) -> Option<TypedExpr> {
    match (method.name, method.arguments) {
        ("name" | "to_string", []) => Some(TypedExpr::text(call(Function::Name, [variant]))),
        ("number", []) => Some(TypedExpr::number(call(Function::VariantNumber, [variant]))),
        _ => None,
    }
}

pub(super) const UNION_METHODS: &[&str] = &["name"];

pub(super) fn union_method(value: Expr, method: &MethodCall<'_>) -> Option<TypedExpr> {
    match (method.name, method.arguments) {
        ("name", []) => Some(TypedExpr::text(call(Function::TagName, [value]))),
        _ => None,
    }
}
