//! The methods that rules can call, by the type of their receiver.
//!
//! Each receiver has a list of its methods' names, for suggestions, and a function that gives
//! `None` if no method has the name and the number of arguments of a call.

mod list;
mod map;
mod method_call;
mod option;
mod scalar;

pub(super) use self::method_call::MethodCall;
use super::build::{AT_LEAST, AT_MOST, LESS, both, call};
use super::compiler::Compiler;
use super::error::{CompileError, Compiled};
use super::expr_type::{ExprType, TypedExpr};
use super::syntax::name_of;
use crate::diagnostic::facts::schema::{NameList, RuleMistake};

pub(super) fn compile_method_call(
    compiler: &mut Compiler<'_>,
    called: &syn::ExprMethodCall,
) -> Compiled<TypedExpr> {
    let arguments: Vec<&syn::Expr> = called.args.iter().collect();
    let method = MethodCall {
        receiver: &called.receiver,
        name: &name_of(&called.method),
        arguments: &arguments,
    };
    if let Some(test) = range_contains(compiler, &method)? {
        return Ok(test);
    }
    let receiver = compiler.compile(method.receiver)?;
    call_method(compiler, receiver, &method)
}

/// `(1..=5).contains(x)`, the only place for a range in a rule. `None` for any other call.
fn range_contains(
    compiler: &mut Compiler<'_>,
    method: &MethodCall<'_>,
) -> Compiled<Option<TypedExpr>> {
    let (syn::Expr::Paren(inner), "contains", [value]) =
        (method.receiver, method.name, method.arguments)
    else {
        return Ok(None);
    };
    let syn::Expr::Range(range) = &*inner.expr else {
        return Ok(None);
    };
    let (Some(start), Some(end)) = (&range.start, &range.end) else {
        return Ok(None);
    };
    let value = compiler.expect(value, &ExprType::Number)?;
    let start = compiler.expect(start, &ExprType::Number)?;
    let end = compiler.expect(end, &ExprType::Number)?;
    let before_end = match range.limits {
        syn::RangeLimits::Closed(_) => AT_MOST,
        syn::RangeLimits::HalfOpen(_) => LESS,
    };
    let above = call(AT_LEAST, [value.clone(), start]);
    let below = call(before_end, [value, end]);
    Ok(Some(TypedExpr::bool(both(above, below))))
}

/// Calls a method on a receiver that has been compiled.
pub(super) fn call_method(
    compiler: &mut Compiler<'_>,
    receiver: TypedExpr,
    method: &MethodCall<'_>,
) -> Compiled<TypedExpr> {
    let TypedExpr { expr, ty } = receiver;
    let result = match &ty {
        ExprType::Number => scalar::number_method(compiler, expr, method)?,
        ExprType::Text => scalar::text_method(compiler, expr, method)?,
        ExprType::Enum(_) => scalar::variant_method(expr, method),
        ExprType::Choice(union) if union.is_union() => scalar::union_method(expr, method),
        ExprType::Option(inner) => option::option_method(compiler, expr, inner, method)?,
        ExprType::List(element) => list::list_method(compiler, expr, element, method)?,
        ExprType::Map(entry) => map::map_method(compiler, expr, entry, method)?,
        _ => None,
    };
    result.ok_or_else(|| no_such_method(compiler, &ty, method.name))
}

fn no_such_method(compiler: &Compiler<'_>, receiver: &ExprType, name: &str) -> CompileError {
    let known = method_names(receiver);
    if known.contains(&name) {
        let method = name.to_owned();
        return CompileError::at(name, RuleMistake::ArgumentCount { method });
    }
    let among = NameList::MethodsOf(receiver.kind(compiler.schema()));
    CompileError::unknown_name(name, among, known)
}

fn method_names(receiver: &ExprType) -> Vec<&'static str> {
    match receiver {
        ExprType::Number => scalar::NUMBER_METHODS.to_vec(),
        ExprType::Text => scalar::TEXT_METHODS.to_vec(),
        ExprType::Enum(_) => scalar::VARIANT_METHODS.to_vec(),
        ExprType::Choice(union) if union.is_union() => scalar::UNION_METHODS.to_vec(),
        ExprType::Option(_) => option::OPTION_METHODS.to_vec(),
        ExprType::List(_) => list::LIST_METHODS.to_vec(),
        ExprType::Map(_) => [list::LIST_METHODS, map::MAP_ONLY_METHODS].concat(),
        _ => Vec::new(),
    }
}
