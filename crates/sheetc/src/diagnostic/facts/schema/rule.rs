//! Mistakes in the condition of a table's rule.

use super::operand_kind::OperandKind;
use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RuleMistake {
    NoCondition,
    TooLong,
    TooDeep,
    NotTokens,
    /// `reason` is syn's own.
    NotAnExpression {
        reason: String,
    },
    /// It is Rust, but not of the part that rules have.
    Unsupported {
        part: String,
    },
    WrongOperand {
        part: String,
        found: OperandKind,
        wanted: WantedOperand,
    },
    UnlikeBranches,
    DiffersInGroup {
        column: String,
    },
    RowsWithoutGroup,
    NoSuchEnumOrTable {
        path: String,
    },
    NotAnEnum {
        path: String,
    },
    /// A union's variant is named as an enum's would be.
    UnionAsEnum {
        path: String,
        variant: String,
    },
    /// A field is read from a union, with no variant between them.
    FieldWithoutVariant {
        owner: String,
        variant: String,
        field: String,
    },
    NotAllOrGet,
    ArgumentCount {
        method: String,
    },
    NotAClosure,
}

impl Wording for RuleMistake {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        match self {
            Self::NoCondition => {
                text!("a rule needs an `assert`", "규칙에는 `assert`가 필요합니다")
            }
            Self::TooLong => text!(
                "the rule is too long or too deeply nested; split it into several",
                "규칙이 너무 길거나 너무 깊이 중첩되었습니다. 여러 규칙으로 나누세요"
            ),
            Self::TooDeep => text!(
                "the rule is too deeply nested; split it into several",
                "규칙이 너무 깊이 중첩되었습니다. 여러 규칙으로 나누세요"
            ),
            Self::NotTokens => text!(
                "a quote or a bracket in the rule is not closed, or a character does not belong in it",
                "규칙에 닫히지 않은 따옴표나 괄호, 또는 쓸 수 없는 문자가 있습니다"
            ),
            Self::NotAnExpression { reason } => text!(
                "the rule cannot be read: {reason}",
                "규칙을 읽을 수 없습니다: {reason}"
            ),
            Self::Unsupported { part } => {
                let part = quoted(part);
                text!(
                    "{part} is not something that a rule can hold",
                    "{part}: 규칙에서 쓸 수 없는 표현입니다"
                )
            }
            Self::WrongOperand {
                part,
                found,
                wanted,
            } => {
                let part = quoted(part);
                let found = found.text();
                let wanted = wanted.text();
                text!(
                    "{part} is {found}, where {wanted} is needed",
                    "{part}의 종류가 맞지 않습니다. 필요한 종류: {wanted}, 현재 종류: {found}",
                    found,
                    wanted
                )
            }
            Self::UnlikeBranches => text!(
                "both branches of an `if` must give the same kind of value",
                "`if`의 두 갈래는 같은 종류의 값이어야 합니다"
            ),
            Self::DiffersInGroup { column } => text!(
                "the rows of a group differ in `{column}`; read it through `rows`, as in `rows.all(|r| r.{column} ...)`",
                "`{column}` 값은 그룹 안에서 행마다 다릅니다. `rows.all(|r| r.{column} ...)`처럼 `rows`를 통해 읽으세요"
            ),
            Self::RowsWithoutGroup => text!(
                "only a rule with `group_by` sees `rows`",
                "`rows`는 `group_by`가 있는 규칙에서만 쓸 수 있습니다"
            ),
            Self::NoSuchEnumOrTable { path } => text!(
                "there is no enum or table called `{path}`",
                "`{path}` 이름의 enum이나 테이블이 없습니다"
            ),
            Self::NotAnEnum { path } => {
                text!("`{path}` is not an enum", "`{path}`: enum이 아닙니다")
            }
            Self::UnionAsEnum { path, variant } => text!(
                "`{path}` is a union; test a value's variant as in `value.{variant}.is_some()`",
                "`{path}`: union입니다. 어느 값인지는 `value.{variant}.is_some()`처럼 확인하세요"
            ),
            Self::FieldWithoutVariant {
                owner,
                variant,
                field,
            } => text!(
                "`{field}` is a field of the variant `{variant}`; read it as in `{owner}.{variant}.is_none_or(|it| it.{field} ...)`",
                "`{field}`: `{variant}`의 필드입니다. `{owner}.{variant}.is_none_or(|it| it.{field} ...)`처럼 읽으세요"
            ),
            Self::NotAllOrGet => text!(
                "a table or an enum has `all()`, and a singleton `get()`",
                "테이블과 enum에는 `all()`, 싱글턴에는 `get()`만 있습니다"
            ),
            Self::ArgumentCount { method } => text!(
                "`{method}` is given the wrong number of arguments",
                "`{method}`의 인자 개수가 맞지 않습니다"
            ),
            Self::NotAClosure => text!(
                "a closure with one parameter is needed here, as in `|x| x > 0`",
                "여기에는 `|x| x > 0`처럼 매개변수가 하나인 클로저가 필요합니다"
            ),
        }
    }
}

/// What a place in a rule takes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WantedOperand {
    Exactly(OperandKind),
    /// Anything that `<` can compare.
    Ordered,
    /// Anything that has fields.
    RowOrStruct,
    ListOfNumbers,
}

impl WantedOperand {
    fn text(&self) -> Text {
        match self {
            Self::Exactly(kind) => kind.text(),
            Self::Ordered => text!(
                "a number, a date, text or a variant",
                "숫자, 날짜, 텍스트 또는 enum 값"
            ),
            Self::RowOrStruct => text!("a row or a struct", "행 또는 struct"),
            Self::ListOfNumbers => text!("a list of numbers", "숫자 목록"),
        }
    }
}
