//! The functions and methods that rules can call.

use syn::ext::IdentExt;

use super::compile::{
    Compiled, Compiler, both, call, shown, source, steps, unknown, unsupported, wrong,
};
use super::kind::ExprType;
use super::{Expr, Fold, Function};
use crate::diagnostic::text;
use crate::notation::exact::{Number, Rounding};
use crate::schema::FieldId;
use crate::schema::scope::Declared;

const FUNCTIONS: &[&str] = &[
    "min", "max", "abs", "floor", "ceil", "round", "approx", "Some",
];
const OF_TEXT: &[&str] = &[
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
const OF_NUMBER: &[&str] = &[
    "min",
    "max",
    "abs",
    "floor",
    "ceil",
    "round",
    "approx",
    "to_string",
];
const OF_OPTION: &[&str] = &[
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
const OF_LIST: &[&str] = &[
    "len", "is_empty", "contains", "all", "any", "sum", "count", "filter", "map", "min", "max",
    "get", "iter",
];
const OF_MAP: &[&str] = &[
    "len", "is_empty", "contains", "all", "any", "sum", "count", "filter", "map", "min", "max",
    "get", "iter", "keys", "values",
];

fn each(fold: Fold, list: Expr, body: Expr) -> Expr {
    Expr::Each(fold, Box::new([list, body]))
}

fn is_zero(length: Expr) -> (Expr, ExprType) {
    (
        call(Function::Equal, [length, Expr::Number(Number::ZERO)]),
        ExprType::Bool,
    )
}

impl Compiler<'_> {
    pub(super) fn function(&mut self, called: &syn::ExprCall) -> Compiled {
        let syn::Expr::Path(path) = &*called.func else {
            return unsupported(called);
        };
        let (path, arguments) = (steps(&path.path), called.args.iter().collect::<Vec<_>>());
        let (name, owner) = path.split_last().ok_or(None)?;
        if owner.is_empty() {
            let Some((first, rest)) = arguments
                .split_first()
                .filter(|_| FUNCTIONS.contains(&name.as_str()))
            else {
                return unknown(
                    name,
                    &text!(
                        "a function that takes these arguments",
                        "이 인자를 받는 함수"
                    ),
                    FUNCTIONS.iter().copied().filter(|known| known != name),
                );
            };
            let (value, kind) = self.expr(first)?;
            return if name == "Some" && rest.is_empty() {
                Ok((value, kind.optional()))
            } else {
                self.dispatch(first, (value, kind), name, rest)
            };
        }
        let schema = self.context.schema;
        match (self.declared(owner)?, name.as_str(), arguments.len()) {
            (Declared::Table(id), "all", 0) => {
                Ok((Expr::Rows(id), ExprType::Row(vec![id]).listed()))
            }
            (Declared::Table(id), "get", 0) if schema.table(id).singleton => Ok((
                call(
                    Function::Index,
                    [Expr::Rows(id), Expr::Number(Number::ZERO)],
                ),
                ExprType::Row(vec![id]),
            )),
            (Declared::Enum(_), "all", 0) => {
                let definition = self.enum_named(owner)?;
                Ok((
                    Expr::List(
                        definition
                            .ids()
                            .map(|id| Expr::Variant(definition.clone(), id))
                            .collect(),
                    ),
                    ExprType::Enum(definition).listed(),
                ))
            }
            _ => wrong(
                name,
                text!(
                    "a table or an enum has `all()`, and a singleton `get()`",
                    "테이블과 enum에는 `all()`, 싱글턴에는 `get()`만 있습니다"
                ),
            ),
        }
    }

    pub(super) fn method(&mut self, method: &syn::ExprMethodCall) -> Compiled {
        let (name, arguments) = (
            method.method.unraw().to_string(),
            method.args.iter().collect::<Vec<_>>(),
        );
        if let (syn::Expr::Paren(inner), "contains", [value]) =
            (&*method.receiver, name.as_str(), &arguments[..])
            && let syn::Expr::Range(syn::ExprRange {
                start: Some(start),
                end: Some(end),
                limits,
                ..
            }) = &*inner.expr
        {
            let value = self.expect(value, &ExprType::Number)?;
            let above = call(
                Function::Order([false, true, true]),
                [value.clone(), self.expect(start, &ExprType::Number)?],
            );
            let below = call(
                Function::Order([true, matches!(limits, syn::RangeLimits::Closed(_)), false]),
                [value, self.expect(end, &ExprType::Number)?],
            );
            return Ok((both(above, below), ExprType::Bool));
        }
        let receiver = self.expr(&method.receiver)?;
        self.dispatch(&method.receiver, receiver, &name, &arguments)
    }

    fn dispatch(
        &mut self,
        syntax: &syn::Expr,
        (value, kind): (Expr, ExprType),
        name: &str,
        arguments: &[&syn::Expr],
    ) -> Compiled {
        let (found, known) = match &kind {
            ExprType::Number => (self.of_number(syntax, value, name, arguments)?, OF_NUMBER),
            ExprType::Text => (self.of_text(value, name, arguments)?, OF_TEXT),
            ExprType::Option(inner) => (self.of_option(value, inner, name, arguments)?, OF_OPTION),
            ExprType::List(element) => (
                self.of_list(syntax, value, element, name, arguments)?,
                OF_LIST,
            ),
            ExprType::Map(entry) => (self.of_map(syntax, value, entry, name, arguments)?, OF_MAP),
            ExprType::Enum(_) => match (name, arguments) {
                ("name" | "to_string", []) => (
                    Some((call(Function::Name, [value]), ExprType::Text)),
                    &[][..],
                ),
                ("number", []) => (
                    Some((call(Function::VariantNumber, [value]), ExprType::Number)),
                    &[][..],
                ),
                _ => (None, &["name", "number"][..]),
            },
            _ => (None, &[][..]),
        };
        let what = kind.describe(self.context.schema);
        match found {
            Some(compiled) => Ok(compiled),
            None if known.contains(&name) => wrong(
                name,
                text!(
                    "`{name}` is given the wrong number of arguments",
                    "`{name}`의 인자 개수가 맞지 않습니다"
                ),
            ),
            None => unknown(
                name,
                &text!("a method of {what}", "{what}의 메서드", what),
                known.iter().copied(),
            ),
        }
    }

    fn of_number(
        &mut self,
        syntax: &syn::Expr,
        value: Expr,
        name: &str,
        arguments: &[&syn::Expr],
    ) -> Compiled<Option<(Expr, ExprType)>> {
        if !OF_NUMBER.contains(&name) {
            return Ok(None);
        }
        let mut all = vec![if name == "approx" {
            shown(value, syntax, &ExprType::Number)
        } else {
            value
        }];
        for argument in arguments {
            all.push(self.expect(argument, &ExprType::Number)?);
        }
        let itself = Expr::Local(self.locals);
        Ok(Some(match (name, arguments.len()) {
            ("abs", 0) => (call(Function::Abs, all), ExprType::Number),
            ("floor", 0) => (
                call(Function::Round(Rounding::Floor), all),
                ExprType::Number,
            ),
            ("ceil", 0) => (call(Function::Round(Rounding::Ceil), all), ExprType::Number),
            ("round", 0) => (
                call(Function::Round(Rounding::Nearest), all),
                ExprType::Number,
            ),
            ("to_string", 0) => (call(Function::ToText, all), ExprType::Text),
            ("min", 1..) => (each(Fold::Min, Expr::List(all), itself), ExprType::Number),
            ("max", 1..) => (each(Fold::Max, Expr::List(all), itself), ExprType::Number),
            ("approx", 1 | 2) => (call(Function::Approx, all), ExprType::Bool),
            _ => return Ok(None),
        }))
    }

    fn of_text(
        &mut self,
        value: Expr,
        name: &str,
        arguments: &[&syn::Expr],
    ) -> Compiled<Option<(Expr, ExprType)>> {
        let (function, kind) = match (name, arguments.len()) {
            ("is_empty", 0) => return Ok(Some(is_zero(call(Function::Len, [value])))),
            ("to_string", 0) => return Ok(Some((value, ExprType::Text))),
            ("len", 0) => (Function::Len, ExprType::Number),
            ("to_lowercase", 0) => (Function::Lowercase, ExprType::Text),
            ("to_uppercase", 0) => (Function::Uppercase, ExprType::Text),
            ("contains", 1) => (Function::HasText, ExprType::Bool),
            ("starts_with", 1) => (Function::StartsWith, ExprType::Bool),
            ("ends_with", 1) => (Function::EndsWith, ExprType::Bool),
            ("split", 1) => (Function::Split, ExprType::Text.listed()),
            _ => return Ok(None),
        };
        let argument = arguments
            .first()
            .map(|argument| self.expect(argument, &ExprType::Text))
            .transpose()?;
        Ok(Some((
            Expr::Call(function, [value].into_iter().chain(argument).collect()),
            kind,
        )))
    }

    fn of_option(
        &mut self,
        value: Expr,
        inner: &ExprType,
        name: &str,
        arguments: &[&syn::Expr],
    ) -> Compiled<Option<(Expr, ExprType)>> {
        let listed = |value| call(Function::AsList, [value]);
        Ok(Some(match (name, arguments) {
            ("is_some", []) => (call(Function::IsSome, [value]), ExprType::Bool),
            ("is_none", []) => (
                call(Function::Not, [call(Function::IsSome, [value])]),
                ExprType::Bool,
            ),
            ("unwrap_or", [fallback]) => {
                let (fallback, kind) = self.comparable(fallback, inner)?;
                (call(Function::UnwrapOr, [value, fallback]), kind)
            }
            ("contains", [other]) => (
                call(
                    Function::Contains,
                    [listed(value), self.comparable(other, inner)?.0],
                ),
                ExprType::Bool,
            ),
            ("is_some_and" | "any", [test]) => (
                each(
                    Fold::Any,
                    listed(value),
                    self.closure(test, inner, Some(&ExprType::Bool))?.0,
                ),
                ExprType::Bool,
            ),
            ("is_none_or" | "all", [test]) => (
                each(
                    Fold::All,
                    listed(value),
                    self.closure(test, inner, Some(&ExprType::Bool))?.0,
                ),
                ExprType::Bool,
            ),
            ("map", [convert]) => {
                let (body, kind) = self.closure(convert, inner, None)?;
                (
                    call(
                        Function::Get,
                        [
                            each(Fold::Map, listed(value), body),
                            Expr::Number(Number::ZERO),
                        ],
                    ),
                    kind.optional(),
                )
            }
            _ => return Ok(None),
        }))
    }

    fn of_map(
        &mut self,
        syntax: &syn::Expr,
        map: Expr,
        entry: &ExprType,
        name: &str,
        arguments: &[&syn::Expr],
    ) -> Compiled<Option<(Expr, ExprType)>> {
        let part = |name| self.field(syntax, (Expr::Local(self.locals), entry.clone()), name);
        let ((key, key_kind), (value, value_kind)) = (part("key")?, part("value")?);
        Ok(Some(match (name, arguments) {
            ("keys", []) => (each(Fold::Map, map, key), key_kind.listed()),
            ("values", []) => (each(Fold::Map, map, value), value_kind.listed()),
            ("contains" | "contains_key", [wanted]) => (
                call(
                    Function::Contains,
                    [
                        each(Fold::Map, map, key),
                        self.comparable(wanted, &key_kind)?.0,
                    ],
                ),
                ExprType::Bool,
            ),
            ("get", [wanted]) => {
                // The wanted key is worked out inside the filter, one local further in.
                self.locals += 1;
                let wanted = self.comparable(wanted, &key_kind);
                self.locals -= 1;
                let found = each(Fold::Filter, map, call(Function::Equal, [key, wanted?.0]));
                (
                    call(
                        Function::Get,
                        [each(Fold::Map, found, value), Expr::Number(Number::ZERO)],
                    ),
                    value_kind.optional(),
                )
            }
            _ => return self.of_list(syntax, map, entry, name, arguments),
        }))
    }

    fn of_list(
        &mut self,
        syntax: &syn::Expr,
        list: Expr,
        element: &ExprType,
        name: &str,
        arguments: &[&syn::Expr],
    ) -> Compiled<Option<(Expr, ExprType)>> {
        let mut test = |closure| {
            self.closure(closure, element, Some(&ExprType::Bool))
                .map(|(body, _)| body)
        };
        Ok(Some(match (name, arguments) {
            ("iter", []) => (list, element.clone().listed()),
            ("len" | "count", []) => (call(Function::Len, [list]), ExprType::Number),
            ("is_empty", []) => is_zero(call(Function::Len, [list])),
            ("all", [closure]) => (each(Fold::All, list, test(closure)?), ExprType::Bool),
            ("any", [closure]) => (each(Fold::Any, list, test(closure)?), ExprType::Bool),
            ("filter", [closure]) => (
                each(Fold::Filter, list, test(closure)?),
                element.clone().listed(),
            ),
            ("count", [closure]) => (
                call(Function::Len, [each(Fold::Filter, list, test(closure)?)]),
                ExprType::Number,
            ),
            ("contains", [value]) => (
                call(
                    Function::Contains,
                    [list, self.comparable(value, element)?.0],
                ),
                ExprType::Bool,
            ),
            ("get", [position]) => (
                call(
                    Function::Get,
                    [list, self.expect(position, &ExprType::Number)?],
                ),
                element.clone().optional(),
            ),
            ("map", [closure]) => {
                let (body, kind) = self.closure(closure, element, None)?;
                (each(Fold::Map, list, body), kind.listed())
            }
            ("sum" | "min" | "max", [] | [_]) => {
                let body = match arguments.first() {
                    Some(closure) => self.closure(closure, element, Some(&ExprType::Number))?.0,
                    None if matches!(element, ExprType::Number | ExprType::Any) => {
                        Expr::Local(self.locals)
                    }
                    None => {
                        return self.mismatch(
                            syntax,
                            &element.clone().listed(),
                            &text!("a list of numbers", "숫자 목록"),
                        );
                    }
                };
                (
                    each(
                        match name {
                            "sum" => Fold::Sum,
                            "min" => Fold::Min,
                            _ => Fold::Max,
                        },
                        list,
                        body,
                    ),
                    ExprType::Number,
                )
            }
            _ => return Ok(None),
        }))
    }

    /// Compiles the body of `|x| ...` or, for a record, of `|(a, b)| ...`.
    fn closure(
        &mut self,
        syntax: &syn::Expr,
        element: &ExprType,
        result: Option<&ExprType>,
    ) -> Compiled {
        let misfit = || {
            wrong(
                source(syntax),
                text!(
                    "a closure with one parameter is needed here, as in `|x| x > 0`",
                    "여기에는 `|x| x > 0`처럼 매개변수가 하나인 클로저가 필요합니다"
                ),
            )
        };
        let syn::Expr::Closure(closure) = syntax else {
            return misfit();
        };
        let [pattern] = closure.inputs.iter().collect::<Vec<_>>()[..] else {
            return misfit();
        };
        let local = Expr::Local(self.locals);
        let parts = match (pattern, element) {
            (syn::Pat::Tuple(tuple), ExprType::Record(record))
                if tuple.elems.len() == record.fields.len() =>
            {
                let part = |(at, pattern)| {
                    Some((
                        pattern,
                        Expr::Field(Box::new(local.clone()), FieldId(at)),
                        ExprType::of(&record.fields[at].ty)?,
                    ))
                };
                tuple
                    .elems
                    .iter()
                    .enumerate()
                    .map(part)
                    .collect::<Option<_>>()
                    .ok_or(None)?
            }
            _ => vec![(pattern, local, element.clone())],
        };
        let outer = self.names.len();
        for (pattern, expr, kind) in parts {
            match pattern {
                syn::Pat::Ident(name) => {
                    self.names
                        .push((name.ident.unraw().to_string(), expr, kind))
                }
                syn::Pat::Wild(_) => {}
                _ => return misfit(),
            }
        }
        self.locals += 1;
        let (body, kind) = self.expr(&closure.body)?;
        self.locals -= 1;
        self.names.truncate(outer);
        Ok((
            self.conform(&closure.body, (body, kind.clone()), result.unwrap_or(&kind))?,
            kind,
        ))
    }
}
