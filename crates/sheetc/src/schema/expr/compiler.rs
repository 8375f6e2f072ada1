//! The state of compiling one condition, and the checks of an operand's type.

use super::error::{CompileError, Compiled, text_of};
use super::expr_type::{ExprType, TypedExpr};
use crate::diagnostic::facts::schema::{RuleMistake, WantedOperand};
use crate::notation::exact::Number;
use crate::notation::time::{self, DateReading};
use crate::schema::declared_names::{DeclaredNames, ModuleName};
use crate::schema::model::{Expr, FieldId, Schema, TableId};

/// The levels of an expression. Checking a row recurses once for each.
const DEEPEST_EXPRESSION: usize = 100;

/// The name under which a rule with `group_by` sees its group.
pub(super) const GROUP_NAME: &str = "rows";

/// Where a rule is written.
pub(in crate::schema) struct RuleContext<'a> {
    pub(in crate::schema) schema: &'a Schema,
    pub(in crate::schema) names: &'a DeclaredNames,
    pub(in crate::schema) module: &'a ModuleName,
    pub(in crate::schema) table: TableId,
    pub(in crate::schema) group_by: Option<&'a [FieldId]>,
}

/// `rows`, or a name in a closure's parameter.
pub(super) struct LocalName {
    pub(super) name: String,
    pub(super) value: TypedExpr,
}

/// Compiles an expression of any form. Every form has operands of every other, so the compiler is
/// handed this function, and the file for each form needs to know only the compiler.
type CompileAny = fn(&mut Compiler<'_>, &syn::Expr) -> Compiled<TypedExpr>;

pub(super) struct Compiler<'a> {
    pub(super) context: &'a RuleContext<'a>,
    compile_any: CompileAny,
    /// Innermost last.
    local_names: Vec<LocalName>,
    /// How many values [`Expr::Local`] can name here. One value may have no name, or several.
    locals: usize,
    depth: usize,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(context: &'a RuleContext<'a>, compile_any: CompileAny) -> Self {
        let mut compiler = Self {
            context,
            compile_any,
            local_names: Vec::new(),
            locals: 0,
            depth: 0,
        };
        if context.group_by.is_some() {
            let ty = ExprType::row_of(context.table).listed();
            compiler.local_names.push(LocalName {
                name: GROUP_NAME.to_owned(),
                value: TypedExpr::new(compiler.next_local(), ty),
            });
            compiler.locals += 1;
        }
        compiler
    }

    pub(super) fn schema(&self) -> &'a Schema {
        self.context.schema
    }

    /// Innermost last.
    pub(super) fn local_names(&self) -> &[LocalName] {
        &self.local_names
    }

    /// The element, as the body of an [`Expr::Each`] that is made here sees it.
    pub(super) fn next_local(&self) -> Expr {
        Expr::Local(self.locals)
    }

    /// Compiles something for the body of an [`Expr::Each`], in which `names` are known too.
    pub(super) fn inside_each<T>(
        &mut self,
        names: Vec<LocalName>,
        compile: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer_names = self.local_names.len();
        self.local_names.extend(names);
        self.locals += 1;
        let compiled = compile(self);
        self.locals -= 1;
        self.local_names.truncate(outer_names);
        compiled
    }

    pub(super) fn compile(&mut self, syntax: &syn::Expr) -> Compiled<TypedExpr> {
        if self.depth >= DEEPEST_EXPRESSION {
            return Err(CompileError::in_whole(RuleMistake::TooDeep));
        }
        self.depth += 1;
        let compiled = (self.compile_any)(self, syntax);
        self.depth -= 1;
        compiled
    }

    /// Compiles a value that must be of the `wanted` type.
    pub(super) fn expect(&mut self, syntax: &syn::Expr, wanted: &ExprType) -> Compiled<Expr> {
        let value = self.compile(syntax)?;
        self.check_type(syntax, &value.ty, wanted)?;
        Ok(value.expr)
    }

    /// Checks that a value is of the `wanted` type, and no more optional than it.
    pub(super) fn check_type(
        &self,
        syntax: &syn::Expr,
        found: &ExprType,
        wanted: &ExprType,
    ) -> Compiled<()> {
        match found.common(wanted, self.schema()) {
            Some(common) if common.is_optional() == wanted.is_optional() => Ok(()),
            _ => Err(self.wrong_type(syntax, found, wanted)),
        }
    }

    /// Compiles a value that is compared with one of the `other` type, and gives it their common
    /// type. Beside a date, a text that spells a date is one.
    pub(super) fn comparable(
        &mut self,
        syntax: &syn::Expr,
        other: &ExprType,
    ) -> Compiled<TypedExpr> {
        let value = self.compile(syntax)?;
        if let (ExprType::Moment, Expr::Text(text)) = (other.required(), &value.expr)
            && let Some(DateReading::Sure(moment)) = time::date(text)
        {
            let seconds = Expr::Number(Number::seconds(moment.unix_millis()));
            return Ok(TypedExpr::new(seconds, other.clone()));
        }
        match other.common(&value.ty, self.schema()) {
            Some(common) => Ok(TypedExpr::new(value.expr, common)),
            None => Err(self.wrong_type(syntax, &value.ty, other.required())),
        }
    }

    pub(super) fn wrong_type(
        &self,
        syntax: &syn::Expr,
        found: &ExprType,
        wanted: &ExprType,
    ) -> CompileError {
        let wanted = WantedOperand::Exactly(wanted.kind(self.schema()));
        self.wrong_operand(syntax, found, wanted)
    }

    pub(super) fn wrong_operand(
        &self,
        syntax: &syn::Expr,
        found: &ExprType,
        wanted: WantedOperand,
    ) -> CompileError {
        let part = text_of(syntax);
        let mistake = RuleMistake::WrongOperand {
            part: part.clone(),
            found: found.kind(self.schema()),
            wanted,
        };
        CompileError::at(&part, mistake)
    }
}
