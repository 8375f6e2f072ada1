//! Calls with no receiver: `min(a, b)`, `Some(x)`, `Item::all()` and `Settings::get()`.

use super::build::{ZERO, call};
use super::compiler::{Compiler, RuleContext};
use super::error::{CompileError, Compiled};
use super::expr_type::{ExprType, TypedExpr};
use super::methods::{MethodCall, call_method};
use super::names::declaration_named;
use super::syntax::steps_of;
use crate::diagnostic::facts::schema::{NameList, RuleMistake};
use crate::schema::declared_names::Declared;
use crate::schema::model::{Expr, Function};

/// Each but `Some` is a method of its first argument.
const FUNCTIONS: &[&str] = &[
    "min", "max", "abs", "floor", "ceil", "round", "approx", "Some",
];

pub(super) fn compile_function_call(
    compiler: &mut Compiler<'_>,
    called: &syn::ExprCall,
) -> Compiled<TypedExpr> {
    let syn::Expr::Path(function) = &*called.func else {
        return Err(CompileError::unsupported(called));
    };
    let arguments: Vec<&syn::Expr> = called.args.iter().collect();
    match &steps_of(&function.path)[..] {
        [name] => free_function(compiler, name, &arguments),
        [owner @ .., name] => associated_function(compiler.context, owner, name, &arguments),
        [] => Err(CompileError::unsupported(called)),
    }
}

fn free_function(
    compiler: &mut Compiler<'_>,
    name: &str,
    arguments: &[&syn::Expr],
) -> Compiled<TypedExpr> {
    if arguments.is_empty() || !FUNCTIONS.contains(&name) {
        let others = FUNCTIONS.iter().copied().filter(|known| *known != name);
        return Err(CompileError::unknown_name(
            name,
            NameList::Functions,
            others,
        ));
    }
    let first = compiler.compile(arguments[0])?;
    if name == "Some" && arguments.len() == 1 {
        return Ok(TypedExpr::new(first.expr, first.ty.optional()));
    }
    let method = MethodCall {
        receiver: arguments[0],
        name,
        arguments: &arguments[1..],
    };
    call_method(compiler, first, &method)
}

fn associated_function(
    context: &RuleContext<'_>,
    owner: &[String],
    name: &str,
    arguments: &[&syn::Expr],
) -> Compiled<TypedExpr> {
    match (declaration_named(context, owner)?, name, arguments) {
        (Declared::Table(id), "all", []) => Ok(TypedExpr::new(
            Expr::Rows(*id),
            ExprType::row_of(*id).listed(),
        )),
        (Declared::Table(id), "get", []) if context.schema.table(*id).singleton => {
            let only_row = call(Function::Index, [Expr::Rows(*id), ZERO]);
            Ok(TypedExpr::new(only_row, ExprType::row_of(*id)))
        }
        (Declared::Enum(definition), "all", []) => {
            let variants = definition
                .ids()
                .map(|id| Expr::Variant(definition.clone(), id));
            let ty = ExprType::Enum(definition.clone()).listed();
            Ok(TypedExpr::new(Expr::List(variants.collect()), ty))
        }
        _ => Err(CompileError::at(name, RuleMistake::NotAllOrGet)),
    }
}
