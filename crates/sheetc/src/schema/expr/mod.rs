//! The condition of a rule: parsed with syn, type-checked once, and kept as an [`Expr`].
//!
//! A new method is a name and an arm in the file of `methods` for its receiver, a `Function`, and
//! its meaning in `check`.

mod build;
mod closures;
mod compiler;
mod error;
mod expr_type;
mod expressions;
mod fields;
mod functions;
mod invariants;
mod methods;
mod names;
mod operators;
mod syntax;

use self::compiler::Compiler;
pub(super) use self::compiler::RuleContext;
use self::error::Compiled;
use self::expr_type::ExprType;
pub(super) use self::invariants::mark_invariants;
pub(super) use self::syntax::on_one_line;
use super::model::Expr;

pub(super) fn compile_condition(text: &str, context: &RuleContext<'_>) -> Compiled<Expr> {
    let syntax = syntax::parse_rule(text)?;
    let mut compiler = Compiler::new(context, expressions::compile_expression);
    compiler.expect(&syntax, &ExprType::Bool)
}
