//! Logic, arithmetic and comparisons.

use syn::{BinOp, UnOp};

use super::build::{AT_LEAST, AT_MOST, GREATER, LESS, ZERO, both, call, either, not, shown};
use super::compiler::Compiler;
use super::error::{CompileError, Compiled};
use super::expr_type::{ExprType, TypedExpr};
use crate::diagnostic::facts::schema::WantedOperand;
use crate::notation::exact::Operator;
use crate::schema::model::{Expr, Function};

pub(super) fn compile_unary(
    compiler: &mut Compiler<'_>,
    unary: &syn::ExprUnary,
) -> Compiled<TypedExpr> {
    match unary.op {
        UnOp::Not(_) => {
            let truth = compiler.expect(&unary.expr, &ExprType::Bool)?;
            Ok(TypedExpr::bool(not(truth)))
        }
        UnOp::Neg(_) => {
            let number = compiler.expect(&unary.expr, &ExprType::Number)?;
            let subtract = Function::Arithmetic(Operator::Subtract);
            Ok(TypedExpr::number(call(subtract, [ZERO, number])))
        }
        // A Rust programmer may write `*x` from habit. Rules have no references, so it is `x`.
        _ => compiler.compile(&unary.expr),
    }
}

pub(super) fn compile_binary(
    compiler: &mut Compiler<'_>,
    binary: &syn::ExprBinary,
) -> Compiled<TypedExpr> {
    match binary.op {
        BinOp::And(_) => logic(compiler, binary, both),
        BinOp::Or(_) => logic(compiler, binary, either),
        BinOp::Eq(_) => comparison(compiler, binary, Function::Equal).map(TypedExpr::bool),
        BinOp::Ne(_) => comparison(compiler, binary, Function::Equal)
            .map(not)
            .map(TypedExpr::bool),
        BinOp::Lt(_) => comparison(compiler, binary, LESS).map(TypedExpr::bool),
        BinOp::Le(_) => comparison(compiler, binary, AT_MOST).map(TypedExpr::bool),
        BinOp::Gt(_) => comparison(compiler, binary, GREATER).map(TypedExpr::bool),
        BinOp::Ge(_) => comparison(compiler, binary, AT_LEAST).map(TypedExpr::bool),
        BinOp::Add(_) => arithmetic(compiler, binary, Operator::Add),
        BinOp::Sub(_) => arithmetic(compiler, binary, Operator::Subtract),
        BinOp::Mul(_) => arithmetic(compiler, binary, Operator::Multiply),
        BinOp::Div(_) => arithmetic(compiler, binary, Operator::Divide),
        BinOp::Rem(_) => arithmetic(compiler, binary, Operator::Remainder),
        _ => Err(CompileError::unsupported(&binary.op)),
    }
}

fn logic(
    compiler: &mut Compiler<'_>,
    binary: &syn::ExprBinary,
    join: fn(Expr, Expr) -> Expr,
) -> Compiled<TypedExpr> {
    let left = compiler.expect(&binary.left, &ExprType::Bool)?;
    let right = compiler.expect(&binary.right, &ExprType::Bool)?;
    Ok(TypedExpr::bool(join(left, right)))
}

fn comparison(
    compiler: &mut Compiler<'_>,
    binary: &syn::ExprBinary,
    function: Function,
) -> Compiled<Expr> {
    let left = compiler.compile(&binary.left)?;
    let right = compiler.comparable(&binary.right, &left.ty)?;
    let common = right.ty;
    if function != Function::Equal && !common.is_ordered() {
        let at_fault = if left.ty.is_ordered() {
            &binary.right
        } else {
            &binary.left
        };
        return Err(compiler.wrong_operand(at_fault, &common, WantedOperand::Ordered));
    }
    let left = shown(left.expr, &binary.left, &common);
    let right = shown(right.expr, &binary.right, &common);
    Ok(call(function, [left, right]))
}

fn arithmetic(
    compiler: &mut Compiler<'_>,
    binary: &syn::ExprBinary,
    operator: Operator,
) -> Compiled<TypedExpr> {
    let left = compiler.compile(&binary.left)?;
    let Some(signature) = OperatorSignature::of(&left.ty, operator) else {
        return Err(compiler.wrong_type(&binary.left, &left.ty, &ExprType::Number));
    };
    let right = compiler.expect(&binary.right, &signature.right)?;
    let expr = call(signature.function, [left.expr, right]);
    Ok(TypedExpr::new(expr, signature.result))
}

/// What an operator does after a left side of some type.
struct OperatorSignature {
    function: Function,
    right: ExprType,
    result: ExprType,
}

impl OperatorSignature {
    fn of(left: &ExprType, operator: Operator) -> Option<Self> {
        let function = Function::Arithmetic(operator);
        match (left, operator) {
            (ExprType::Number, _) => Some(Self {
                function,
                right: ExprType::Number,
                result: ExprType::Number,
            }),
            (ExprType::Text, Operator::Add) => Some(Self {
                function: Function::Join,
                right: ExprType::Text,
                result: ExprType::Text,
            }),
            (ExprType::Moment, Operator::Add) => Some(Self {
                function,
                right: ExprType::Number,
                result: ExprType::Moment,
            }),
            (ExprType::Moment, Operator::Subtract) => Some(Self {
                function,
                right: ExprType::Moment,
                result: ExprType::Number,
            }),
            _ => None,
        }
    }
}
