//! The forms of expression that a rule can hold. The larger ones have files of their own.

use super::build::{call, if_else};
use super::compiler::Compiler;
use super::error::{CompileError, Compiled, text_of};
use super::expr_type::{ExprType, TypedExpr};
use super::fields::field_of;
use super::functions::compile_function_call;
use super::methods::compile_method_call;
use super::names::compile_path;
use super::operators::{compile_binary, compile_unary};
use super::syntax::{name_of, steps_of};
use crate::diagnostic::facts::schema::RuleMistake;
use crate::notation::exact::Number;
use crate::notation::number::{self, Reading};
use crate::schema::model::{Expr, Function};

pub(super) fn compile_expression(
    compiler: &mut Compiler<'_>,
    syntax: &syn::Expr,
) -> Compiled<TypedExpr> {
    match syntax {
        syn::Expr::Paren(inner) => compiler.compile(&inner.expr),
        syn::Expr::Reference(inner) => compiler.compile(&inner.expr),
        syn::Expr::Block(inner) => block(compiler, &inner.block),
        syn::Expr::Lit(inner) => {
            literal(&inner.lit).ok_or_else(|| CompileError::unsupported(syntax))
        }
        syn::Expr::Path(inner) => compile_path(compiler, &steps_of(&inner.path)),
        syn::Expr::Field(access) => field_access(compiler, access),
        syn::Expr::Unary(unary) => compile_unary(compiler, unary),
        syn::Expr::Binary(binary) => compile_binary(compiler, binary),
        syn::Expr::If(branching) => conditional(compiler, branching),
        syn::Expr::Array(array) => list(compiler, array),
        syn::Expr::Index(indexing) => element(compiler, indexing),
        syn::Expr::Call(called) => compile_function_call(compiler, called),
        syn::Expr::MethodCall(called) => compile_method_call(compiler, called),
        _ => Err(CompileError::unsupported(syntax)),
    }
}

fn block(compiler: &mut Compiler<'_>, block: &syn::Block) -> Compiled<TypedExpr> {
    match &block.stmts[..] {
        [syn::Stmt::Expr(only, None)] => compiler.compile(only),
        _ => Err(CompileError::unsupported(block)),
    }
}

fn literal(literal: &syn::Lit) -> Option<TypedExpr> {
    match literal {
        syn::Lit::Bool(truth) => Some(TypedExpr::bool(Expr::Bool(truth.value))),
        syn::Lit::Str(text) => Some(TypedExpr::text(Expr::Text(text.value()))),
        syn::Lit::Char(c) => Some(TypedExpr::text(Expr::Text(c.value().to_string()))),
        syn::Lit::Int(int) if int.suffix().is_empty() => number_literal(int.base10_digits()),
        syn::Lit::Float(float) if float.suffix().is_empty() => {
            number_literal(float.base10_digits())
        }
        _ => None,
    }
}

fn number_literal(digits: &str) -> Option<TypedExpr> {
    let written = match number::parse(digits)? {
        Reading::Sure(written) | Reading::Shows(_, written) => written,
        Reading::Either { point, .. } => point,
    };
    Some(TypedExpr::number(Expr::Number(Number::from_written(
        written,
    ))))
}

fn field_access(compiler: &mut Compiler<'_>, access: &syn::ExprField) -> Compiled<TypedExpr> {
    let syn::Member::Named(name) = &access.member else {
        return Err(CompileError::unsupported(access));
    };
    let owner = compiler.compile(&access.base)?;
    field_of(compiler, &access.base, owner, &name_of(name))
}

fn conditional(compiler: &mut Compiler<'_>, syntax: &syn::ExprIf) -> Compiled<TypedExpr> {
    let condition = compiler.expect(&syntax.cond, &ExprType::Bool)?;
    let then = block(compiler, &syntax.then_branch)?;
    let otherwise = match &syntax.else_branch {
        Some((_, branch)) => compiler.compile(branch)?,
        // With no `else`, it reads as "if this, then that must hold".
        None => TypedExpr::bool(Expr::Bool(true)),
    };
    let Some(ty) = then.ty.common(&otherwise.ty, compiler.schema()) else {
        return Err(CompileError::at(
            &text_of(syntax),
            RuleMistake::UnlikeBranches,
        ));
    };
    let expr = if_else(condition, then.expr, otherwise.expr);
    Ok(TypedExpr::new(expr, ty))
}

fn list(compiler: &mut Compiler<'_>, array: &syn::ExprArray) -> Compiled<TypedExpr> {
    let mut elements = Vec::new();
    let mut element_type = ExprType::Any;
    for syntax in &array.elems {
        let element = compiler.comparable(syntax, &element_type)?;
        elements.push(element.expr);
        element_type = element.ty;
    }
    Ok(TypedExpr::new(Expr::List(elements), element_type.listed()))
}

fn element(compiler: &mut Compiler<'_>, syntax: &syn::ExprIndex) -> Compiled<TypedExpr> {
    let list = compiler.compile(&syntax.expr)?;
    let ExprType::List(element_type) = list.ty else {
        return Err(compiler.wrong_type(&syntax.expr, &list.ty, &ExprType::Any.listed()));
    };
    let position = compiler.expect(&syntax.index, &ExprType::Number)?;
    let expr = call(Function::Index, [list.expr, position]);
    Ok(TypedExpr::new(expr, *element_type))
}
