//! A rule's text to a type-checked [`Expr`].

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::{BinOp, ext::IdentExt, spanned::Spanned};

use super::kind::ExprType;
use super::{Expr, Function};
use crate::diagnostic::{Text, quoted, text};
use crate::notation::exact::{Number, Operator};
use crate::notation::number::{self, Reading};
use crate::notation::time::{self, DateReading};
use crate::schema::scope::{DeclaredNames, Module};
use crate::schema::{FieldId, Schema, TableId, naming};
use crate::suggest::closest;

const LONGEST: usize = 4000;
const MOST_TOKENS: usize = 600;
const DEEPEST_BRACKETS: usize = 32;
const DEEPEST: usize = 100;

pub(super) struct Context<'a> {
    pub(super) schema: &'a Schema,
    pub(super) scope: &'a DeclaredNames,
    pub(super) module: &'a Module,
    pub(super) table: TableId,
    pub(super) group_by: Option<&'a [FieldId]>,
}

pub(super) struct Wrong {
    /// The text at fault.
    pub(super) part: String,
    pub(super) message: Text,
    pub(super) suggestion: Option<String>,
}

/// The error is `None` when its cause has been reported already.
pub(super) type Compiled<T = (Expr, ExprType)> = Result<T, Option<Box<Wrong>>>;

pub(super) fn wrong<T>(part: impl Into<String>, message: Text) -> Compiled<T> {
    Err(Some(Box::new(Wrong {
        part: part.into(),
        message,
        suggestion: None,
    })))
}

pub(super) fn unknown<'a, T>(
    name: &str,
    what: &Text,
    known: impl IntoIterator<Item = &'a str>,
) -> Compiled<T> {
    let shown = quoted(name);
    let message = text!(
        "{shown} is not {what}",
        "{shown}: {what} 중에 이런 이름은 없습니다",
        what
    );
    Err(Some(Box::new(Wrong {
        part: name.to_owned(),
        message,
        suggestion: closest(name, known).map(str::to_owned),
    })))
}

pub(super) fn source(node: &impl Spanned) -> String {
    node.span().source_text().unwrap_or_default()
}

pub(super) fn condition(context: &Context<'_>, text: &str) -> Compiled<Expr> {
    let too_much = || {
        wrong(
            "",
            text!(
                "the rule is too long or too deeply nested; split it into several",
                "규칙이 너무 길거나 너무 깊이 중첩되었습니다. 여러 규칙으로 나누세요"
            ),
        )
    };
    if text.len() > LONGEST
        || crate::schema::document::bracket_depth(text, "([{", ")]}") > DEEPEST_BRACKETS
    {
        return too_much();
    }
    let Ok(tokens) = text.parse::<TokenStream>() else {
        return wrong(
            "",
            text!(
                "a quote or a bracket in the rule is not closed, or a character does not belong in it",
                "규칙에 닫히지 않은 따옴표나 괄호, 또는 쓸 수 없는 문자가 있습니다"
            ),
        );
    };
    let mut count = 0;
    let Some(tokens) = without_keywords(tokens, 0, &mut count).filter(|_| count <= MOST_TOKENS)
    else {
        return too_much();
    };
    let syntax = match syn::parse2::<syn::Expr>(tokens) {
        Ok(syntax) => syntax,
        Err(error) => {
            return wrong(
                source(&error.span()),
                text!(
                    "the rule cannot be read: {error}",
                    "규칙을 읽을 수 없습니다: {error}"
                ),
            );
        }
    };
    let mut compiler = Compiler {
        context,
        names: Vec::new(),
        locals: 0,
        depth: 0,
    };
    if context.group_by.is_some() {
        compiler.names.push((
            "rows".to_owned(),
            Expr::Local(0),
            ExprType::Row(vec![context.table]).listed(),
        ));
        compiler.locals = 1;
    }
    compiler.expect(&syntax, &ExprType::Bool)
}

/// Makes keywords raw, so that a column called `type` needs no `r#`.
fn without_keywords(tokens: TokenStream, depth: usize, count: &mut usize) -> Option<TokenStream> {
    let convert = |token| {
        *count += 1;
        Some(match token {
            TokenTree::Group(_) if depth >= DEEPEST_BRACKETS => return None,
            TokenTree::Group(old) => {
                let mut group = Group::new(
                    old.delimiter(),
                    without_keywords(old.stream(), depth + 1, count)?,
                );
                group.set_span(old.span());
                group.into()
            }
            TokenTree::Ident(name)
                if naming::is_keyword(&name.to_string())
                    && !["if", "else", "true", "false", "as"]
                        .iter()
                        .any(|kept| name == kept) =>
            {
                Ident::new_raw(&name.to_string(), name.span()).into()
            }
            other => other,
        })
    };
    tokens.into_iter().map(convert).collect()
}

pub(super) struct Compiler<'a> {
    pub(super) context: &'a Context<'a>,
    /// What each name in scope stands for, innermost last.
    pub(super) names: Vec<(String, Expr, ExprType)>,
    pub(super) locals: usize,
    depth: usize,
}

pub(super) fn call(function: Function, arguments: impl Into<Vec<Expr>>) -> Expr {
    Expr::Call(function, arguments.into())
}

pub(super) fn both(left: Expr, right: Expr) -> Expr {
    Expr::If(Box::new([left, right, Expr::Bool(false)]))
}

impl Compiler<'_> {
    pub(super) fn expect(&mut self, syntax: &syn::Expr, wanted: &ExprType) -> Compiled<Expr> {
        let compiled = self.expr(syntax)?;
        self.conform(syntax, compiled, wanted)
    }

    /// Checks that a value is of the `wanted` kind, and no more optional than it.
    pub(super) fn conform(
        &self,
        syntax: &syn::Expr,
        (expr, kind): (Expr, ExprType),
        wanted: &ExprType,
    ) -> Compiled<Expr> {
        match kind.common(wanted, self.context.schema) {
            Some(common)
                if matches!(common, ExprType::Option(_))
                    == matches!(wanted, ExprType::Option(_)) =>
            {
                Ok(expr)
            }
            _ => self.mismatch(syntax, &kind, &wanted.describe(self.context.schema)),
        }
    }

    pub(super) fn mismatch<T>(
        &self,
        syntax: &syn::Expr,
        found: &ExprType,
        wanted: &Text,
    ) -> Compiled<T> {
        let (part, found) = (source(syntax), found.describe(self.context.schema));
        let shown = quoted(&part).to_string();
        wrong(
            part,
            text!(
                "{shown} is {found}, where {wanted} is needed",
                "{shown}의 종류가 맞지 않습니다. 필요한 종류: {wanted}, 현재 종류: {found}",
                found,
                wanted
            ),
        )
    }

    pub(super) fn expr(&mut self, syntax: &syn::Expr) -> Compiled {
        if self.depth >= DEEPEST {
            return wrong(
                "",
                text!(
                    "the rule is too deeply nested; split it into several",
                    "규칙이 너무 깊이 중첩되었습니다. 여러 규칙으로 나누세요"
                ),
            );
        }
        self.depth += 1;
        let compiled = self.any(syntax);
        self.depth -= 1;
        compiled
    }

    fn any(&mut self, syntax: &syn::Expr) -> Compiled {
        match syntax {
            syn::Expr::Paren(inner) => self.expr(&inner.expr),
            syn::Expr::Reference(inner) => self.expr(&inner.expr),
            syn::Expr::Block(inner) => self.block(&inner.block),
            syn::Expr::Lit(literal) => {
                literal_of(&literal.lit).map_or_else(|| unsupported(syntax), Ok)
            }
            syn::Expr::Path(path) => self.path(&steps(&path.path)),
            syn::Expr::Field(syn::ExprField {
                base,
                member: syn::Member::Named(name),
                ..
            }) => {
                let owner = self.expr(base)?;
                self.field(base, owner, &name.unraw().to_string())
            }
            syn::Expr::Unary(unary) => match unary.op {
                syn::UnOp::Not(_) => Ok((
                    call(Function::Not, [self.expect(&unary.expr, &ExprType::Bool)?]),
                    ExprType::Bool,
                )),
                syn::UnOp::Neg(_) => Ok((
                    call(
                        Function::Arithmetic(Operator::Subtract),
                        [
                            Expr::Number(Number::ZERO),
                            self.expect(&unary.expr, &ExprType::Number)?,
                        ],
                    ),
                    ExprType::Number,
                )),
                _ => self.expr(&unary.expr),
            },
            syn::Expr::Binary(binary) => self.binary(binary),
            syn::Expr::If(syn::ExprIf {
                cond,
                then_branch,
                else_branch,
                ..
            }) => {
                let (condition, (then, kind)) = (
                    self.expect(cond, &ExprType::Bool)?,
                    self.block(then_branch)?,
                );
                // With no `else`, it reads as "if this, then that must hold".
                let (otherwise, other) = else_branch
                    .as_ref()
                    .map_or(Ok((Expr::Bool(true), ExprType::Bool)), |(_, branch)| {
                        self.expr(branch)
                    })?;
                let Some(kind) = kind.common(&other, self.context.schema) else {
                    return wrong(
                        source(syntax),
                        text!(
                            "both branches of an `if` must give the same kind of value",
                            "`if`의 두 갈래는 같은 종류의 값이어야 합니다"
                        ),
                    );
                };
                Ok((Expr::If(Box::new([condition, then, otherwise])), kind))
            }
            syn::Expr::Array(array) => {
                let (mut elements, mut all) = (Vec::new(), ExprType::Any);
                for element in &array.elems {
                    let (expr, kind) = self.comparable(element, &all)?;
                    elements.push(expr);
                    all = kind;
                }
                Ok((Expr::List(elements), all.listed()))
            }
            syn::Expr::Index(index) => match self.expr(&index.expr)? {
                (list, ExprType::List(element)) => Ok((
                    call(
                        Function::Index,
                        [list, self.expect(&index.index, &ExprType::Number)?],
                    ),
                    *element,
                )),
                (_, kind) => self.mismatch(&index.expr, &kind, &text!("a list", "목록")),
            },
            syn::Expr::Call(called) => self.function(called),
            syn::Expr::MethodCall(method) => self.method(method),
            _ => unsupported(syntax),
        }
    }

    fn block(&mut self, block: &syn::Block) -> Compiled {
        match &block.stmts[..] {
            [syn::Stmt::Expr(only, None)] => self.expr(only),
            _ => unsupported(block),
        }
    }

    /// Compiles a value that is compared with one of `other`'s kind, and gives their common kind.
    pub(super) fn comparable(&mut self, syntax: &syn::Expr, other: &ExprType) -> Compiled {
        let (expr, kind) = self.expr(syntax)?;
        let plain = if let ExprType::Option(inner) = other {
            inner
        } else {
            other
        };
        if let (ExprType::Moment, Expr::Text(text)) = (plain, &expr)
            && let Some(DateReading::Sure(moment)) = time::date(text)
        {
            return Ok((
                Expr::Number(Number::seconds(moment.unix_millis())),
                other.clone(),
            ));
        }
        match other.common(&kind, self.context.schema) {
            Some(common) => Ok((expr, common)),
            None => self.mismatch(syntax, &kind, &plain.describe(self.context.schema)),
        }
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> Compiled {
        let operator = match binary.op {
            BinOp::And(_) => {
                return Ok((
                    both(
                        self.expect(&binary.left, &ExprType::Bool)?,
                        self.expect(&binary.right, &ExprType::Bool)?,
                    ),
                    ExprType::Bool,
                ));
            }
            BinOp::Or(_) => {
                return Ok((
                    Expr::If(Box::new([
                        self.expect(&binary.left, &ExprType::Bool)?,
                        Expr::Bool(true),
                        self.expect(&binary.right, &ExprType::Bool)?,
                    ])),
                    ExprType::Bool,
                ));
            }
            BinOp::Eq(_)
            | BinOp::Ne(_)
            | BinOp::Lt(_)
            | BinOp::Le(_)
            | BinOp::Gt(_)
            | BinOp::Ge(_) => {
                return self.comparison(binary);
            }
            BinOp::Add(_) => Operator::Add,
            BinOp::Sub(_) => Operator::Subtract,
            BinOp::Mul(_) => Operator::Multiply,
            BinOp::Div(_) => Operator::Divide,
            BinOp::Rem(_) => Operator::Remainder,
            _ => return unsupported(&binary.op),
        };
        let (left, kind) = self.expr(&binary.left)?;
        let (function, right, result) = match (&kind, operator) {
            (ExprType::Number, _) => (
                Function::Arithmetic(operator),
                ExprType::Number,
                ExprType::Number,
            ),
            (ExprType::Text, Operator::Add) => (Function::Join, ExprType::Text, ExprType::Text),
            (ExprType::Moment, Operator::Add) => (
                Function::Arithmetic(operator),
                ExprType::Number,
                ExprType::Moment,
            ),
            (ExprType::Moment, Operator::Subtract) => (
                Function::Arithmetic(operator),
                ExprType::Moment,
                ExprType::Number,
            ),
            _ => return self.mismatch(&binary.left, &kind, &text!("a number", "숫자")),
        };
        Ok((
            call(function, [left, self.expect(&binary.right, &right)?]),
            result,
        ))
    }

    fn comparison(&mut self, binary: &syn::ExprBinary) -> Compiled {
        let (left, kind) = self.expr(&binary.left)?;
        let (right, common) = self.comparable(&binary.right, &kind)?;
        let sides = [
            shown(left, &binary.left, &common),
            shown(right, &binary.right, &common),
        ];
        let order = match binary.op {
            BinOp::Eq(_) => return Ok((call(Function::Equal, sides), ExprType::Bool)),
            BinOp::Ne(_) => {
                return Ok((
                    call(Function::Not, [call(Function::Equal, sides)]),
                    ExprType::Bool,
                ));
            }
            BinOp::Lt(_) => [true, false, false],
            BinOp::Le(_) => [true, true, false],
            BinOp::Gt(_) => [false, false, true],
            _ => [false, true, true],
        };
        let ordered = |kind: &ExprType| {
            matches!(
                kind,
                ExprType::Number | ExprType::Text | ExprType::Moment | ExprType::Enum(_)
            )
        };
        if !ordered(&common) {
            return self.mismatch(
                if ordered(&kind) {
                    &binary.right
                } else {
                    &binary.left
                },
                &common,
                &text!(
                    "a number, a date, text or a variant",
                    "숫자, 날짜, 텍스트 또는 enum 값"
                ),
            );
        }
        Ok((call(Function::Order(order), sides), ExprType::Bool))
    }
}

/// Marks a calculated side of a comparison, so that a failure says what it came to.
pub(super) fn shown(expr: Expr, syntax: &syn::Expr, kind: &ExprType) -> Expr {
    let calculated = matches!(expr, Expr::Call(..) | Expr::Each(..))
        && matches!(kind, ExprType::Number | ExprType::Text)
        && !matches!(syntax, syn::Expr::Unary(_));
    if calculated {
        Expr::Shown(
            Box::new(expr),
            source(syntax)
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        )
    } else {
        expr
    }
}

pub(super) fn steps(path: &syn::Path) -> Vec<String> {
    path.segments
        .iter()
        .map(|step| step.ident.unraw().to_string())
        .collect()
}

pub(super) fn unsupported<T>(syntax: &impl Spanned) -> Compiled<T> {
    let part = source(syntax);
    let shown = quoted(&part).to_string();
    wrong(
        part,
        text!(
            "{shown} is not something that a rule can hold",
            "{shown}: 규칙에서 쓸 수 없는 표현입니다"
        ),
    )
}

fn literal_of(literal: &syn::Lit) -> Option<(Expr, ExprType)> {
    let digits = match literal {
        syn::Lit::Bool(truth) => return Some((Expr::Bool(truth.value), ExprType::Bool)),
        syn::Lit::Str(text) => return Some((Expr::Text(text.value()), ExprType::Text)),
        syn::Lit::Char(c) => return Some((Expr::Text(c.value().to_string()), ExprType::Text)),
        syn::Lit::Int(number) if number.suffix().is_empty() => number.base10_digits(),
        syn::Lit::Float(number) if number.suffix().is_empty() => number.base10_digits(),
        _ => return None,
    };
    let (Reading::Sure(written)
    | Reading::Shows(_, written)
    | Reading::Either { point: written, .. }) = number::parse(digits)?;
    Some((
        Expr::Number(Number::from_written(written)),
        ExprType::Number,
    ))
}
