//! Rule expressions: parsed with syn, type-checked once, and kept as a tree with no names in it.

mod compile;
mod kind;
mod methods;
mod names;

use std::sync::Arc;

use super::parse::mistake;
use super::resolve::Resolver;
use super::{Assertion, Enum, FieldId, Stated, TableId, VariantId};
use crate::diagnostic::text;
use crate::notation::exact::{Number, Operator, Rounding};

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Bool(bool),
    Number(Number),
    Text(String),
    Variant(Arc<Enum>, VariantId),
    None,
    /// The row that is being checked, or the first of its group.
    This,
    /// `rows`, or a closure's parameter, counted from the outermost.
    Local(usize),
    Rows(TableId),
    List(Vec<Expr>),
    /// A column of a row, or a field of a record.
    Field(Box<Expr>, FieldId),
    /// The payload of a `by` column, if it is of this variant.
    Payload(Box<Expr>, VariantId),
    /// A row, if it belongs to this table.
    Within(Box<Expr>, TableId),
    If(Box<[Expr; 3]>),
    Call(Function, Vec<Expr>),
    /// A list, and the body of the closure that is run on each element.
    Each(Fold, Box<[Expr; 2]>),
    /// An expression whose value a failure shows, with its text.
    Shown(Box<Expr>, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Arithmetic(Operator),
    Round(Rounding),
    /// The results of a comparison that make it true: less, equal, greater.
    Order([bool; 3]),
    Equal,
    Not,
    Abs,
    Approx,
    Len,
    IsSome,
    UnwrapOr,
    /// A list of the value of an `Option`, or an empty one.
    AsList,
    /// The element at a position, or `None`.
    Get,
    /// The element at a position, which must exist.
    Index,
    Contains,
    Name,
    VariantNumber,
    Join,
    ToText,
    HasText,
    StartsWith,
    EndsWith,
    Split,
    Lowercase,
    Uppercase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    All,
    Any,
    Filter,
    Map,
    Sum,
    Min,
    Max,
}

impl Resolver<'_> {
    pub(super) fn compile_rules(&mut self) {
        for (at, declaration) in self.tables.clone().into_iter().enumerate() {
            let (table, source) = (TableId(at as u32), declaration.origin.source);
            for written in declaration
                .written
                .rules
                .iter()
                .filter(|_| !self.schema.tables[at].broken)
                .collect::<Vec<_>>()
            {
                let Some(condition) = &written.assert else {
                    self.wrong(
                        source.locate(&written.span),
                        text!("a rule needs an `assert`", "규칙에는 `assert`가 필요합니다"),
                    );
                    continue;
                };
                let group_by = match written
                    .group_by
                    .as_ref()
                    .map(|names| self.columns_named(source, table, &names.0))
                {
                    Some(None) => continue,
                    group_by => group_by.flatten(),
                };
                let context = compile::Context {
                    schema: &self.schema,
                    scope: &self.scope,
                    module: &declaration.origin.module,
                    table,
                    group_by: group_by.as_deref(),
                };
                match compile::condition(&context, condition) {
                    Ok(_)
                        if written
                            .level
                            .is_some_and(|level| level.severity().is_none()) => {}
                    Ok(compiled) => self.schema.tables[at].assertions.push(Assertion {
                        condition: compiled,
                        source: Stated {
                            text: condition.split_whitespace().collect::<Vec<_>>().join(" "),
                            at: source.locate(&condition.span),
                        },
                        message: written.message.clone(),
                        level: written.level.and_then(|level| level.severity()),
                        group_by,
                    }),
                    Err(None) => {}
                    Err(Some(wrong)) => {
                        let finding = mistake(
                            source.locate_part(&condition.span, &wrong.part),
                            wrong.message,
                        );
                        self.findings
                            .push(finding.with_value(wrong.part).suggesting(wrong.suggestion));
                    }
                }
            }
        }
    }
}
