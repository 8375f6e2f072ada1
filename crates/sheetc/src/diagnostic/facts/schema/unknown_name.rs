//! A name in the project file is none of those that can stand in its place.

use super::operand_kind::OperandKind;
use crate::diagnostic::facts::Wording;
use crate::diagnostic::{Rule, Text, quoted, text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnknownName {
    pub(crate) name: String,
    pub(crate) among: NameList,
}

impl Wording for UnknownName {
    fn rule(&self) -> Rule {
        Rule::InvalidSchema
    }

    fn message(&self) -> Text {
        let name = quoted(&self.name);
        let among = self.among.text();
        text!(
            "{name} is not {among}",
            "{name}: {among} 중에 이런 이름은 없습니다",
            among
        )
    }
}

/// The names among which one was looked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NameList {
    Rules,
    Levels,
    Targets,
    Overlays,
    /// The tables among the `sources` of the overlay that is being declared.
    TablesOfOverlay,
    Encodings,
    ColumnsOf {
        table: String,
    },
    /// The columns of the table that a rule belongs to.
    OwnColumns,
    /// The columns that `by` can name.
    SiblingColumns,
    /// The fields for which `header` gives headers.
    Fields,
    /// The parts of a union for which `header` gives headers.
    UnionHeaders,
    /// The variants of the enum that is being declared.
    OwnVariants,
    /// The variants of an enum that is declared elsewhere.
    Variants,
    /// The variants for which a `by` column has a type.
    VariantsWithType,
    VariantsOfUnion {
        union: String,
    },
    Functions,
    MethodsOf(OperandKind),
    PartsOf(OperandKind),
}

impl NameList {
    pub(super) fn text(&self) -> Text {
        match self {
            Self::Rules => text!("the name of a rule", "규칙"),
            Self::Levels => text!(
                "one of `error`, `warning`, `note` and `off`",
                "수준(`error`, `warning`, `note`, `off`)"
            ),
            Self::Targets => text!(
                "a target that `[targets]` declares",
                "`[targets]`에 선언된 타깃"
            ),
            Self::Overlays => text!(
                "an overlay that `[overlays]` declares",
                "`[overlays]`에 선언된 오버레이"
            ),
            Self::TablesOfOverlay => text!(
                "a table in this overlay's `sources`",
                "이 오버레이의 `sources`에 있는 테이블"
            ),
            Self::Encodings => text!(
                "an encoding, such as `utf-8`, `cp949`, `gbk` or `shift-jis`",
                "인코딩(`utf-8`, `cp949`, `gbk`, `shift-jis` 등)"
            ),
            Self::ColumnsOf { table } => text!("a column of `{table}`", "`{table}` 테이블의 열"),
            Self::OwnColumns => text!("a column of this table", "이 테이블의 열"),
            Self::SiblingColumns => text!("a column beside this one", "같은 곳의 열"),
            Self::Fields => text!("one of the fields", "필드"),
            Self::UnionHeaders => text!("`tag` or `values`", "union의 헤더(`tag`, `values`)"),
            Self::OwnVariants => text!("one of this enum's values", "이 enum의 값"),
            Self::Variants => text!("one of the enum's values", "enum의 값"),
            Self::VariantsWithType => text!(
                "a variant that has a type in this column",
                "이 열에서 타입이 지정된 값"
            ),
            Self::VariantsOfUnion { union } => {
                text!("a variant of the union `{union}`", "`{union}` union의 값")
            }
            Self::Functions => text!(
                "a function that takes these arguments",
                "이 인자를 받는 함수"
            ),
            Self::MethodsOf(owner) => {
                let owner = owner.text();
                text!("a method of {owner}", "{owner}의 메서드", owner)
            }
            Self::PartsOf(owner) => {
                let owner = owner.text();
                text!("a part of {owner}", "{owner}의 필드", owner)
            }
        }
    }
}
